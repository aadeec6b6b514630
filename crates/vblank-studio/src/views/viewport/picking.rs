//! Choosing a lane by clicking what it draws.

use std::collections::HashSet;

use egui::emath::TSTransform;
use egui::{Color32, Painter, Rect, Response, Stroke, vec2};

use super::coordinates::rect;
use crate::player::LoadedClip;
use crate::views::selection::Selection;
use crate::views::theme;

/// Frames the chosen lane, and gives the lane that a click would choose.
///
/// Of the boxes under the pointer that is the smallest, since a large one is mostly empty there.
/// If one of them is chosen already it is the next, so that clicks reach them all.
pub(super) fn show(
    painter: &Painter,
    picture: &Response,
    loaded: &LoadedClip,
    selection: &Selection,
    to_screen: TSTransform,
) -> Option<String> {
    let boxes = loaded.run.now().lane_boxes().into_iter();
    let mut boxes: Vec<_> = boxes.map(|(lane, area)| (lane, to_screen * rect(area))).collect();
    let is_chosen = |(lane, _): &(String, Rect)| selection.lane.as_ref() == Some(lane);
    let color = |lane: &str| loaded.run.timeline().index_of(lane).map_or(theme::TEXT, theme::lane);
    let chosen = boxes.iter().filter(|it| is_chosen(it)).map(|&(_, area)| area).reduce(Rect::union);
    if let (Some(lane), Some(area)) = (&selection.lane, chosen) {
        corners(painter, area, color(lane));
    }

    let pointer = picture.hover_pos()?;
    boxes.retain(|(_, area)| area.contains(pointer));
    boxes.sort_by_key(|(_, area)| area.area().round() as u64);
    let mut seen = HashSet::new();
    boxes.retain(|(lane, _)| seen.insert(lane.clone()));
    let next = boxes.iter().position(is_chosen).map_or(0, |index| (index + 1) % boxes.len());
    let (lane, area) = boxes.into_iter().nth(next)?;
    corners(painter, area, color(&lane).gamma_multiply(0.5));
    picture.clone().on_hover_text_at_pointer(&lane);
    Some(lane)
}

fn corners(painter: &Painter, area: Rect, color: Color32) {
    let area = area.expand(2.0);
    let arm = (area.size().min_elem() / 4.0).min(10.0);
    for corner in [area.left_top(), area.right_top(), area.right_bottom(), area.left_bottom()] {
        let inwards = area.center() - corner;
        let [across, down] =
            [vec2(arm.copysign(inwards.x), 0.0), vec2(0.0, arm.copysign(inwards.y))];
        let points = vec![corner + across, corner, corner + down];
        // The dark edge lets a pale colour show on a pale picture.
        painter.line(points.clone(), Stroke::new(4.0, Color32::from_black_alpha(color.a() / 2)));
        painter.line(points, Stroke::new(2.0, color));
    }
}
