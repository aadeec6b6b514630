//! Names on the map, placed so that they hide as little as they can.

use vblank_core::{Anchor, Figure, Point, Rect, Rgba, Shape, Size};

use super::palette::PANEL;

/// One line of text, in the letters that the font has.
pub(super) fn text(at: Point, anchor: Anchor, words: &str, color: Rgba) -> Shape {
    let plain = words
        .replace(['“', '”'], "\"")
        .replace(['‘', '’'], "'")
        .replace('…', "...")
        .replace(char::is_control, " ");
    Figure::Text { at, anchor, text: plain }.colored(color)
}

pub(super) struct Label {
    pub(super) name: String,
    pub(super) color: Rgba,
    /// The points that it may stand beside, best first, each with the room to leave round it.
    pub(super) beside: Vec<(Point, i32)>,
    /// A few words to show by the name for a moment. They move nothing.
    pub(super) flash: Option<(&'static str, Rgba)>,
}

#[derive(Default)]
pub(super) struct Labels {
    labels: Vec<Label>,
    /// What should stay in view.
    obstacles: Vec<Rect>,
}

impl Labels {
    /// More could not be read anyway.
    const MAX: usize = 64;

    pub(super) fn add(&mut self, label: Label) {
        if self.labels.len() < Self::MAX {
            self.labels.push(label);
        }
    }

    pub(super) fn avoid(&mut self, [a, b]: [Point; 2]) {
        const DOTS: i32 = 12;
        let dot = |count| {
            Rect::new(
                a.x + (b.x - a.x) * count / DOTS - 3,
                a.y + (b.y - a.y) * count / DOTS - 3,
                7,
                7,
            )
        };
        self.obstacles.extend((0..=DOTS).map(dot));
    }

    pub(super) fn avoid_box(&mut self, area: Rect) {
        self.obstacles.push(area);
    }

    /// Places the labels that were added since the last call. Earlier ones choose first, so those
    /// of moving things should come last.
    pub(super) fn place(&mut self, area: Rect) -> Vec<Shape> {
        let inside = |place| inside(area, place);
        let (mut shapes, mut flashes) = (Vec::new(), Vec::new());
        for Label { name, color, mut beside, flash } in std::mem::take(&mut self.labels) {
            beside.retain(|&(point, _)| area.contains(point));
            let size = chip_size(&name);
            let places = beside.iter().copied().flat_map(|(point, room)| around(point, room, size));
            let hidden = |place: &Rect| {
                self.obstacles
                    .iter()
                    .map(|other| other.intersection(place.grown(1)).size().area())
                    .sum::<usize>()
            };
            let Some(place) = places.map(inside).min_by_key(hidden) else { continue };
            self.obstacles.push(place);
            shapes.extend(chip(place, &name, color, PANEL.with_alpha(200)));
            if let Some((words, color)) = flash {
                let size = chip_size(words);
                let is_above = beside.iter().all(|&(point, _)| place.center().y < point.y + 4);
                let top = if is_above { place.y - size.height as i32 } else { place.bottom() };
                flashes.extend(chip(
                    inside(Rect::at(Point::new(place.center().x - size.center().x, top), size)),
                    words,
                    PANEL,
                    color,
                ));
            }
        }
        [shapes, flashes].concat()
    }
}

fn chip_size(words: &str) -> Size {
    Size::new(Figure::GLYPH.width * words.chars().count() as u32 + 5, Figure::GLYPH.height + 2)
}

fn chip(place: Rect, words: &str, ink: Rgba, paper: Rgba) -> [Shape; 2] {
    [
        Figure::Block(place).colored(paper),
        text(place.corner() + Point::new(3, 1), Anchor::Left, words, ink),
    ]
}

/// Above, below, right and left of a point.
fn around(point: Point, room: i32, size: Size) -> [Rect; 4] {
    let half = size.center();
    let steps = [
        (0, -room - half.y),
        (0, room + half.y + 1),
        (room + half.x + 1, 0),
        (-room - half.x - 1, 0),
    ];
    steps.map(|(x, y)| Rect::at(point + Point::new(x, y) - half, size))
}

fn inside(area: Rect, place: Rect) -> Rect {
    let x = place.x.min(area.right() - place.width as i32).max(area.x);
    Rect { x, y: place.y.clamp(area.y, area.bottom() - place.height as i32), ..place }
}
