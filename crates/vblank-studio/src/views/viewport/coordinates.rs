//! Between the scene's whole pixels and egui's coordinates, before any zoom.

use egui::{Pos2, Rect, pos2, vec2};
use vblank_core::Point;

pub(super) fn pixel_center(point: Point) -> Pos2 {
    pos2(point.x as f32 + 0.5, point.y as f32 + 0.5)
}

pub(super) fn pixel_at(position: Pos2) -> Point {
    Point::new(position.x.floor() as i32, position.y.floor() as i32)
}

pub(super) fn rect(area: vblank_core::Rect) -> Rect {
    let size = vec2(area.width as f32, area.height as f32);
    Rect::from_min_size(pos2(area.x as f32, area.y as f32), size)
}
