//! The scene's marks as hairlines on the screen. As enlarged pixels they would cover small sprites.

use std::f32::consts::PI;

use egui::emath::TSTransform;
use egui::{Align2, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, vec2};
use vblank_core::{Anchor, Figure, Mark, MarkKind, Point};

use super::coordinates::{pixel_center, rect};
use crate::views::theme;

pub(super) fn paint(painter: &Painter, mark: &Mark, to_screen: TSTransform) {
    // Every picture has a box, and those must not crowd out the ones that the author has set.
    let strength = if mark.kind == MarkKind::SpriteBox { 0.45 } else { 1.0 };
    let color = theme::color(mark.kind.color()).gamma_multiply(strength);
    let stroke = Stroke::new(1.0, color);
    let at = |point: &Point| to_screen * pixel_center(*point);
    let closed = |mut points: Vec<Pos2>| {
        points.extend(points.first().copied());
        painter.line(points, stroke);
    };
    match &mark.figure {
        Figure::Outline(area) | Figure::Block(area) => {
            painter.rect_stroke(to_screen * rect(*area), 0, stroke, StrokeKind::Inside);
        }
        Figure::Path { points, .. } => _ = painter.line(points.iter().map(at).collect(), stroke),
        Figure::Triangle(corners) => closed(corners.iter().map(at).collect()),
        Figure::Polygon(corners) => closed(corners.iter().map(at).collect()),
        Figure::Capsule { ends, radius } | Figure::CapsuleOutline { ends, radius } => {
            closed(capsule(ends.each_ref().map(at), *radius as f32 * to_screen.scaling));
        }
        Figure::Cross(point) => {
            let reach = Rect::from_center_size(at(point), Vec2::splat(11.0));
            painter.hline(reach.x_range(), reach.center().y, stroke);
            painter.vline(reach.center().x, reach.y_range(), stroke);
        }
        Figure::Text { at: point, anchor, text } => {
            let align = match anchor {
                Anchor::Left => Align2::LEFT_TOP,
                Anchor::Center => Align2::CENTER_TOP,
                Anchor::Right => Align2::RIGHT_TOP,
            };
            painter.text(at(point) + vec2(1.0, 1.0), align, text, theme::CODE, theme::BACKGROUND);
            painter.text(at(point), align, text, theme::CODE, color);
        }
        _ => {}
    }
}

/// A half circle round each end.
fn capsule([from, to]: [Pos2; 2], radius: f32) -> Vec<Pos2> {
    const STEPS: u8 = 16;
    let half = |center: Pos2, start: f32| {
        let angle = move |step| start + PI * f32::from(step) / f32::from(STEPS);
        (0..=STEPS).map(move |step| center + Vec2::angled(angle(step)) * radius)
    };
    let along = (to - from).angle();
    half(to, along - PI / 2.0).chain(half(from, along + PI / 2.0)).collect()
}
