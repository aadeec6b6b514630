//! Lines, areas and text. Nothing is smoothed, which keeps pictures crisp and GIFs small.

use std::ops::Range;

use embedded_graphics::mono_font::{MonoTextStyle, iso_8859_1::FONT_6X10};
use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude as graphics;
use embedded_graphics::prelude::Drawable;
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};
use vblank_core::{Anchor, BlendMode, Figure, Point, Rect, Rgba, Shape};

use crate::Canvas;

pub(crate) fn draw(canvas: &mut Canvas, shapes: &[Shape], blend: BlendMode) {
    for shape in shapes {
        Brush { canvas, blend, color: shape.color, held: None }.figure(&shape.figure);
    }
}

/// Paints one figure, and each of its pixels once, so that a translucent one is even.
struct Brush<'a> {
    canvas: &'a mut Canvas,
    blend: BlendMode,
    color: Rgba,
    /// For a figure that may overlap itself: the columns of each row that it has covered so far.
    held: Option<Vec<(i32, Range<i32>)>>,
}

impl Brush<'_> {
    // The lints catch a new figure that is not drawn.
    #[deny(clippy::wildcard_enum_match_arm, clippy::match_wildcard_for_single_variants)]
    fn figure(&mut self, figure: &Figure) {
        match *figure {
            Figure::Path { ref points, width } => self.path(points, width),
            Figure::Triangle(ref corners) => self.convex(corners),
            Figure::Polygon(ref corners) => self.convex(corners),
            Figure::Block(area) => self.fill(area, |_| area.x..area.right()),
            Figure::Outline(area) => self.outline(area),
            Figure::Capsule { ends, radius } => self.band(ends, -1.0, f64::from(radius)),
            Figure::CapsuleOutline { ends, radius } => {
                self.band(ends, f64::from(radius) - 0.5, f64::from(radius) + 0.5)
            }
            Figure::Cross(at) => {
                let area = around(&[at], 2.0);
                self.fill(area, |y| if y == at.y { area.x..area.right() } else { at.x..at.x + 1 })
            }
            Figure::Text { at, anchor, ref text } => self.text(at, anchor, text),
            _ => {}
        }
    }

    fn path(&mut self, points: &[Point], width: u32) {
        self.held = (points.len() > 2 && !self.covers()).then(Vec::new);
        points.array_windows().for_each(|&ends| self.segment(ends, width));
        let mut held = self.held.take().unwrap_or_default();
        held.sort_unstable_by_key(|(y, columns)| (*y, columns.start));
        for row in held.chunk_by(|a, b| a.0 == b.0) {
            let mut done = 0;
            for (y, columns) in row {
                self.paint(*y, columns.start.max(done)..columns.end);
                done = done.max(columns.end);
            }
        }
    }

    fn outline(&mut self, area: Rect) {
        let (inner, view) = (area.grown(-1), area.intersection(self.canvas.area()));
        for y in view.y..view.bottom() {
            if inner.is_empty() || !(inner.y..inner.bottom()).contains(&y) {
                self.paint(y, area.x..area.right());
            } else {
                self.paint(y, area.x..inner.x);
                self.paint(y, inner.right()..area.right());
            }
        }
    }

    fn segment(&mut self, ends: [Point; 2], width: u32) {
        if width > 1 {
            return self.band(ends, -1.0, f64::from(width) / 2.0);
        }
        // One pixel for each step along the longer axis, and only for the steps that are in view.
        let [from, to] = ends.map(Vector::from);
        let view = around(&ends, 0.0).intersection(self.canvas.area());
        let across = |a: f64, b: f64, share: f64| nearest(a + (b - a) * share);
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
        let holds = |point| {
            let offset = Vector::from(point).minus(from);
            let share = (offset.dot(along) / length_squared).clamp(0.0, 1.0);
            let away = offset.minus(Vector { x: along.x * share, y: along.y * share });
            let distance = away.dot(away).sqrt();
            inner < distance && distance <= outer
        };
        let view = around(&ends, outer).intersection(self.canvas.area());
        // How far the band reaches along a row, to either side of the segment's line.
        let reach = outer * length_squared.sqrt() / along.y.abs() + 2.0;
        for y in view.y..view.bottom() {
            let mut columns = view.x..view.right();
            if along.y != 0.0 {
                let middle = from.x + along.x * (f64::from(y) - from.y) / along.y;
                columns = overlap(columns, (middle - reach) as i32..(middle + reach) as i32);
            }
            columns.map(|x| Point::new(x, y)).filter(|&it| holds(it)).for_each(|it| self.dot(it));
        }
    }

    /// The pixels that lie on the inner side of every edge, or on it.
    fn convex(&mut self, corners: &[Point]) {
        /// Keeps the products below in 64 bits.
        const FAR: i32 = 1 << 28;
        let wide = |point: &Point| [point.x, point.y].map(|n| i64::from(n.clamp(-FAR, FAR)));
        let edges = corners.iter().map(wide).zip(corners.iter().cycle().skip(1).map(wide));
        let edges: Vec<_> = edges.map(|([x, y], to)| ([x, y], [to[0] - x, to[1] - y])).collect();
        let area = edges.iter().map(|&([x, y], [dx, dy])| i128::from(x * dy - y * dx));
        let turn = if area.sum::<i128>() < 0 { -1 } else { 1 };
        let view = around(corners, 0.0).intersection(self.canvas.area());
        self.fill(view, |row| {
            let (mut first, mut last) = (i64::from(view.x), i64::from(view.right() - 1));
            for &([x, y], [dx, dy]) in &edges {
                let (rise, slope) = (turn * dx * (i64::from(row) - y), turn * dy);
                match slope {
                    1.. => last = last.min(x + rise.div_euclid(slope)),
                    ..0 => first = first.max(x - rise.div_euclid(-slope)),
                    0 if rise < 0 => return 0..0,
                    0 => {}
                }
            }
            if first <= last { first as i32..last as i32 + 1 } else { 0..0 }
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

    /// Paints these columns of each row of `area` that is in view.
    fn fill(&mut self, area: Rect, columns: impl Fn(i32) -> Range<i32>) {
        let area = area.intersection(self.canvas.area());
        (area.y..area.bottom()).filter(|_| area.width > 0).for_each(|y| self.paint(y, columns(y)));
    }

    /// Whether nothing shows through, so that painting a pixel twice does no harm.
    #[inline]
    fn covers(&self) -> bool {
        self.blend == BlendMode::Normal && self.color.a == u8::MAX
    }

    #[inline]
    fn dot(&mut self, point: Point) {
        if !self.canvas.area().contains(point) {
            return;
        }
        let pixel = &mut self.canvas.row_mut(point.y)[point.x as usize];
        match &mut self.held {
            Some(held) => held.push((point.y, point.x..point.x + 1)),
            None => *pixel = self.blend.apply(self.color, *pixel),
        }
    }

    #[inline]
    fn paint(&mut self, y: i32, columns: Range<i32>) {
        let (size, covers) = (self.canvas.size(), self.covers());
        let columns = overlap(columns, 0..size.width as i32);
        if columns.is_empty() || !(0..size.height as i32).contains(&y) {
            return;
        }
        let pixels = &mut self.canvas.row_mut(y)[columns.start as usize..columns.end as usize];
        match &mut self.held {
            Some(held) => held.push((y, columns)),
            None if covers => pixels.fill(self.color),
            None => pixels.iter_mut().for_each(|it| *it = self.blend.apply(self.color, *it)),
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

#[inline]
fn overlap(one: Range<i32>, other: Range<i32>) -> Range<i32> {
    one.start.max(other.start)..one.end.min(other.end)
}

/// [`f64::round`], which is a call into a library on most x86 targets.
#[inline]
fn nearest(number: f64) -> i32 {
    (number + 0.5_f64.copysign(number)) as i32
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
}
