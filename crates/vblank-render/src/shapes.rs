//! Lines, areas and text. Nothing is smoothed, which keeps pictures crisp and GIFs small.

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_6X10};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude as graphics;
use embedded_graphics::prelude::Drawable;
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};
use vblank_core::{Anchor, BlendMode, Figure, Point, Rect, Rgba, Shape};

use crate::Canvas;

pub(crate) fn draw(canvas: &mut Canvas, shapes: &[Shape], blend: BlendMode) {
    let mut brush = Brush {
        painted_by: vec![0; canvas.size().area()],
        canvas,
        blend,
        stroke: 0,
        color: Rgba::TRANSPARENT,
    };
    for shape in shapes {
        if brush.stroke == u8::MAX {
            brush.painted_by.fill(0);
            brush.stroke = 0;
        }
        brush.stroke += 1;
        brush.color = shape.color;
        brush.figure(&shape.figure);
    }
}

/// Paints each pixel at most once a stroke, so a translucent figure is even where it overlaps itself.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    /// For each pixel, the number of the last stroke that painted it. A byte keeps this much
    /// smaller than the canvas, so the allocator need not fetch fresh pages for every frame.
    painted_by: Vec<u8>,
    blend: BlendMode,
    stroke: u8,
    color: Rgba,
}

impl Brush<'_> {
    // The lints catch a new figure that is not drawn.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    fn figure(&mut self, figure: &Figure) {
        match *figure {
            Figure::Path { ref points, width } => {
                points.array_windows().for_each(|&ends| self.segment(ends, width))
            }
            Figure::Triangle(ref corners) => self.convex(corners),
            Figure::Polygon(ref corners) => self.convex(corners),
            Figure::Block(area) => self.fill(area, |_| true),
            Figure::Outline(area) => self.fill(area, |point| !area.grown(-1).contains(point)),
            Figure::Capsule { ends, radius } => self.band(ends, -1.0, f64::from(radius)),
            Figure::CapsuleOutline { ends, radius } => {
                self.band(ends, f64::from(radius) - 0.5, f64::from(radius) + 0.5)
            }
            Figure::Cross(at) => {
                self.fill(around(&[at], 2.0), |point| point.x == at.x || point.y == at.y)
            }
            Figure::Text { at, anchor, ref text } => self.text(at, anchor, text),
            _ => {}
        }
    }

    fn segment(&mut self, ends: [Point; 2], width: u32) {
        if width > 1 {
            return self.band(ends, -1.0, f64::from(width) / 2.0);
        }
        // One pixel for each step along the longer axis, and only for the steps that are in view.
        let [from, to] = ends.map(Vector::from);
        let view = around(&ends, 0.0).intersection(self.canvas.area());
        let across = |a: f64, b: f64, share: f64| (a + (b - a) * share).round() as i32;
        if (to.x - from.x).abs() > (to.y - from.y).abs() {
            let y = |x| across(from.y, to.y, (f64::from(x) - from.x) / (to.x - from.x));
            (view.x..view.right()).for_each(|x| self.dot(Point::new(x, y(x))));
        } else {
            let x = |y| {
                across(from.x, to.x, (f64::from(y) - from.y).abs() / (to.y - from.y).abs().max(1.0))
            };
            (view.y..view.bottom()).for_each(|y| self.dot(Point::new(x(y), y)));
        }
    }

    /// The pixels further than `inner` from a segment, and no further than `outer`.
    fn band(&mut self, ends: [Point; 2], inner: f64, outer: f64) {
        let [from, to] = ends.map(Vector::from);
        let along = to.minus(from);
        let length_squared = along.dot(along).max(f64::MIN_POSITIVE);
        self.fill(around(&ends, outer), |point| {
            let offset = Vector::from(point).minus(from);
            let share = (offset.dot(along) / length_squared).clamp(0.0, 1.0);
            let away = offset.minus(Vector { x: along.x * share, y: along.y * share });
            let distance = away.dot(away).sqrt();
            inner < distance && distance <= outer
        });
    }

    fn convex(&mut self, corners: &[Point]) {
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        let edges: Vec<[Vector; 2]> = edges.map(|(&from, &to)| [from.into(), to.into()]).collect();
        self.fill(around(corners, 0.0), |point| {
            let point = Vector::from(point);
            let mut sides = edges.iter().map(|&[from, to]| to.minus(from).cross(point.minus(from)));
            sides.clone().all(|side| side >= 0.0) || sides.all(|side| side <= 0.0)
        });
    }

    fn text(&mut self, at: Point, anchor: Anchor, text: &str) {
        if !self.canvas.area().grown(Canvas::MAX_SIDE as i32).contains(at) {
            return;
        }
        let alignment = match anchor {
            Anchor::Left => Alignment::Left,
            Anchor::Center => Alignment::Center,
            Anchor::Right => Alignment::Right,
        };
        let layout = TextStyleBuilder::new().alignment(alignment).baseline(Baseline::Top).build();
        let font = MonoTextStyle::new(&FONT_6X10, BinaryColor::On);
        let Ok(_) =
            Text::with_text_style(text, graphics::Point::new(at.x, at.y), font, layout).draw(self);
    }

    fn fill(&mut self, area: Rect, holds: impl Fn(Point) -> bool) {
        let area = area.intersection(self.canvas.area());
        for y in area.y..area.bottom() {
            (area.x..area.right())
                .map(|x| Point::new(x, y))
                .filter(|&point| holds(point))
                .for_each(|point| self.dot(point));
        }
    }

    #[inline]
    fn dot(&mut self, point: Point) {
        // A negative coordinate becomes a large one.
        let (size, x, y) = (self.canvas.size(), point.x as u32, point.y as u32);
        if x >= size.width || y >= size.height {
            return;
        }
        let index = y as usize * size.width as usize + x as usize;
        if std::mem::replace(&mut self.painted_by[index], self.stroke) != self.stroke {
            let pixel = &mut self.canvas.pixels_mut()[index];
            *pixel = self.blend.apply(self.color, *pixel);
        }
    }
}

impl graphics::OriginDimensions for Brush<'_> {
    fn size(&self) -> graphics::Size {
        graphics::Size::new(self.canvas.size().width, self.canvas.size().height)
    }
}

impl graphics::DrawTarget for Brush<'_> {
    type Color = BinaryColor;
    type Error = std::convert::Infallible;

    fn draw_iter<I: IntoIterator<Item = graphics::Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Self::Error> {
        pixels.into_iter().for_each(|graphics::Pixel(at, _)| self.dot(Point::new(at.x, at.y)));
        Ok(())
    }
}

/// The box that holds everything within `margin` of `points`.
fn around(points: &[Point], margin: f64) -> Rect {
    let pixels = points.iter().map(|point| Rect::new(point.x, point.y, 1, 1));
    pixels.fold(Rect::default(), Rect::union).grown(margin.ceil() as i32)
}

#[derive(Clone, Copy)]
struct Vector {
    x: f64,
    y: f64,
}

impl From<Point> for Vector {
    fn from(point: Point) -> Self {
        Self { x: point.x.into(), y: point.y.into() }
    }
}

impl Vector {
    fn minus(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }

    fn dot(self, other: Self) -> f64 {
        self.x * other.x + self.y * other.y
    }

    fn cross(self, other: Self) -> f64 {
        self.x * other.y - self.y * other.x
    }
}
