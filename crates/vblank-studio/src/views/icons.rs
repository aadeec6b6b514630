//! Symbols that are painted, since the built-in fonts lack them.

use egui::{Button, Color32, Pos2, Rect, Response, Shape, Stroke, Ui, vec2};

use super::theme;

/// A piece of a symbol, by where it lies left to right.
#[derive(Clone, Copy)]
pub(super) enum Part {
    Bar(f32),
    /// A triangle from its base to its tip.
    Arrow(f32, f32),
}

pub(super) const FIRST: &[Part] = &[Part::Bar(-6.0), Part::Arrow(1.0, -5.0), Part::Arrow(7.0, 1.0)];
pub(super) const BACK: &[Part] = &[Part::Arrow(2.0, -5.0), Part::Bar(4.5)];
pub(super) const PLAY: &[Part] = &[Part::Arrow(-4.0, 5.5)];
pub(super) const PAUSE: &[Part] = &[Part::Bar(-2.5), Part::Bar(2.5)];
pub(super) const FORWARDS: &[Part] = &[Part::Bar(-4.5), Part::Arrow(-2.0, 5.0)];
pub(super) const LAST: &[Part] = &[Part::Arrow(-7.0, -1.0), Part::Arrow(-1.0, 5.0), Part::Bar(6.0)];

pub(super) fn button(ui: &mut Ui, icon: &[Part]) -> Response {
    const REACH: f32 = 5.0;
    let response = ui.add(Button::new("").min_size(vec2(30.0, 0.0)));
    let at = |x, y| response.rect.center() + vec2(x, y);
    ui.painter().extend(icon.iter().map(|part| match *part {
        Part::Bar(x) => Shape::rect_filled(
            Rect::from_two_pos(at(x - 1.2, -REACH), at(x + 1.2, REACH)),
            0,
            theme::TEXT,
        ),
        Part::Arrow(base, tip) => {
            // Corners go clockwise, whichever way it points.
            let reach = REACH.copysign(tip - base);
            Shape::convex_polygon(
                vec![at(base, -reach), at(tip, 0.0), at(base, reach)],
                theme::TEXT,
                Stroke::NONE,
            )
        }
    }));
    response
}

/// The triangle before a group that can be folded.
pub(super) fn fold_arrow(center: Pos2, is_folded: bool, color: Color32) -> Shape {
    let corners = match is_folded {
        true => [vec2(-2.0, -4.0), vec2(3.0, 0.0), vec2(-2.0, 4.0)],
        false => [vec2(-4.0, -2.0), vec2(4.0, -2.0), vec2(0.0, 3.0)],
    };
    Shape::convex_polygon(corners.map(|it| center + it).into(), color, Stroke::NONE)
}
