//! The rows of the timeline: a lane's commands and events, or one of its curves.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use egui::{Align2, Color32, Painter, Rangef, Rect, Shape, Stroke, pos2, vec2};
use vblank_system::Event;

use super::scale::Scale;
use crate::player::{Curve, LoadedClip, Track};
use crate::views::theme;

/// With no more lanes than this, all show their curves; otherwise only the chosen one does.
const MAX_LANES_WITH_CURVES: usize = 3;
/// With more lanes than this, those of one kind share a row until it is unfolded.
const MAX_UNGROUPED_LANES: usize = 12;
const MIN_GROUP_SIZE: usize = 3;

/// Each `usize` is the index of a track.
#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    /// The events that belong to no lane.
    Events,
    /// The lanes of one kind, by the first of them.
    Group {
        first: usize,
        name: &'a str,
        size: usize,
        is_folded: bool,
    },
    Lane(usize, &'a Track),
    Curve(usize, &'a Curve),
}

impl<'a> Row<'a> {
    /// The chosen lane has a row even in a folded group.
    pub(super) fn all(
        loaded: &'a LoadedClip,
        chosen: Option<usize>,
        unfolded: &HashSet<String>,
    ) -> Vec<Self> {
        let timeline = loaded.run.timeline();
        let tracks = timeline.tracks();
        let mut groups: HashMap<&str, Vec<usize>> = HashMap::new();
        for (index, track) in tracks.iter().enumerate() {
            groups.entry(&track.group).or_default().push(index);
        }
        groups.retain(|_, it| tracks.len() > MAX_UNGROUPED_LANES && it.len() >= MIN_GROUP_SIZE);
        let lane_rows = |index: usize| {
            let is_open = tracks.len() <= MAX_LANES_WITH_CURVES || chosen == Some(index);
            let curves =
                tracks[index].curves.iter().filter(move |it| is_open && it.steps.len() > 1);
            let curves = curves.map(move |curve| Self::Curve(index, curve));
            [Self::Lane(index, &tracks[index])].into_iter().chain(curves)
        };

        let has_events = timeline.events().iter().any(|(_, event)| event.lane.is_none());
        let mut rows = Vec::from_iter(has_events.then_some(Self::Events));
        for (index, Track { group: name, .. }) in tracks.iter().enumerate() {
            match groups.get(name.as_str()) {
                None => rows.extend(lane_rows(index)),
                Some(members) if members[0] == index => {
                    let is_folded = !unfolded.contains(name);
                    rows.push(Self::Group { first: index, name, size: members.len(), is_folded });
                    let shown = members.iter().filter(|&&it| !is_folded || chosen == Some(it));
                    rows.extend(shown.copied().flat_map(lane_rows));
                }
                Some(_) => {}
            }
        }
        rows
    }

    pub(super) fn height(self) -> f32 {
        if let Self::Curve(..) = self { 34.0 } else { 22.0 }
    }

    pub(super) fn lane(self) -> Option<usize> {
        match self {
            Self::Events | Self::Group { .. } => None,
            Self::Lane(index, _) | Self::Curve(index, _) => Some(index),
        }
    }

    pub(super) fn label(self, playhead: u32) -> (String, Color32) {
        match self {
            Self::Events => ("events".to_owned(), theme::WEAK_TEXT),
            Self::Group { first, name, size, .. } => {
                (format!("{size}× {name}"), theme::lane(first))
            }
            Self::Lane(index, track) => (track.name.clone(), theme::lane(index)),
            Self::Curve(_, curve) => (format!("  {}", reading(curve, playhead)), theme::WEAK_TEXT),
        }
    }

    pub(super) fn paint(self, painter: &Painter, loaded: &LoadedClip, scale: Scale, band: Rangef) {
        match self {
            Self::Events => {}
            // Where lives overlap the colour builds up, which shows how many there are.
            Self::Group { first, name, .. } => members(loaded, name).for_each(|track| {
                let color = theme::lane(first).gamma_multiply(0.16);
                life(painter, &track.life, color, scale, band.shrink(2.0));
            }),
            Self::Lane(index, track) => {
                let color = theme::lane(index);
                if track.spans.is_empty() {
                    life(painter, &track.life, color.gamma_multiply(0.3), scale, band.shrink(9.0));
                }
                spans(painter, loaded, track, color, scale, band.shrink(2.0));
            }
            Self::Curve(index, curve) => plot(
                painter,
                curve,
                loaded.run.frames(),
                theme::lane(index),
                scale,
                band.shrink(4.0),
            ),
        }
        let mut last_x = f32::NEG_INFINITY;
        for (frame, _) in self.events(loaded).filter(|(frame, _)| scale.visible().contains(frame)) {
            let center = pos2(scale.middle(*frame), band.min + 5.0);
            if center.x - last_x >= 3.0 {
                let corners = [vec2(0.0, -5.0), vec2(4.5, 0.0), vec2(0.0, 5.0), vec2(-4.5, 0.0)]
                    .map(|it| center + it);
                painter.add(Shape::convex_polygon(
                    corners.into(),
                    theme::YELLOW,
                    Stroke::new(1.0, theme::BACKGROUND),
                ));
                last_x = center.x;
            }
        }
    }

    /// What there is to say about the place `x` of this row.
    pub(super) fn describe(self, loaded: &LoadedClip, scale: Scale, x: f32) -> Vec<String> {
        let frame = scale.frame(x);
        let own = match self {
            Self::Events => None,
            Self::Group { name, .. } => {
                let alive = members(loaded, name).filter(|it| it.life.contains(&frame)).count();
                Some(format!("frame {frame}: {alive} of them"))
            }
            Self::Curve(_, curve) => Some(format!("frame {frame}: {}", reading(curve, frame))),
            Self::Lane(_, track) => {
                track.spans.iter().find(|it| it.frames.contains(&frame)).and_then(|span| {
                    let (command, frames) = (loaded.command(span.command)?, &span.frames);
                    Some(format!(
                        "frames {} to {}: {}\n{}",
                        frames.start,
                        frames.end - 1,
                        command.text,
                        command.meaning
                    ))
                })
            }
        };
        let near = self
            .events(loaded)
            .filter(|(at, _)| *at == frame || (scale.middle(*at) - x).abs() <= 5.0);
        own.into_iter()
            .chain(near.take(8).map(|(at, event)| format!("frame {at}: {}", event.text)))
            .collect()
    }

    fn events(self, loaded: &'a LoadedClip) -> impl Iterator<Item = &'a (u32, Event)> {
        loaded.run.timeline().events().iter().filter(move |(_, event)| match self {
            Self::Events => event.lane.is_none(),
            Self::Lane(_, track) => event.lane.as_ref() == Some(&track.name),
            Self::Group { name, .. } => {
                let timeline = loaded.run.timeline();
                let track = event.lane.as_ref().and_then(|lane| timeline.index_of(lane));
                track.is_some_and(|index| timeline.tracks()[index].group == name)
            }
            Self::Curve(..) => false,
        })
    }
}

fn members<'a>(loaded: &'a LoadedClip, group: &'a str) -> impl Iterator<Item = &'a Track> {
    loaded.run.timeline().tracks().iter().filter(move |track| track.group == group)
}

fn life(painter: &Painter, frames: &Range<u32>, color: Color32, scale: Scale, band: Rangef) {
    let across = scale.x(frames.start)..=scale.x(frames.end);
    painter.rect_filled(Rect::from_x_y_ranges(across, band), 2, color);
}

fn reading(curve: &Curve, frame: u32) -> String {
    let value = curve.at(frame).map(|value| format!(" {}", (value * 1000.0).round() / 1000.0));
    format!("{}{}", curve.name, value.unwrap_or_default())
}

fn spans(
    painter: &Painter,
    loaded: &LoadedClip,
    track: &Track,
    color: Color32,
    scale: Scale,
    band: Rangef,
) {
    let visible = scale.visible();
    let first = track.spans.partition_point(|span| span.frames.end <= visible.start);
    let mut painted_to = f32::NEG_INFINITY;
    for span in track.spans[first..].iter().take_while(|span| span.frames.start < visible.end) {
        let (left, right) = (scale.x(span.frames.start), scale.x(span.frames.end));
        // Far out, many spans share a pixel.
        if right < painted_to {
            continue;
        }
        let is_narrow = right - left < 4.0;
        painted_to = if is_narrow { right.max(left + 2.0) } else { right - 1.0 };
        let block = Rect::from_x_y_ranges(left..=painted_to, band);
        let strength = if span.frames.contains(&loaded.run.playhead()) { 0.55 } else { 0.26 };
        painter.rect_filled(
            block,
            if is_narrow { 0 } else { 2 },
            theme::BACKGROUND.lerp_to_gamma(color, strength),
        );
        if let Some(command) = loaded.command(span.command).filter(|_| block.width() > 30.0) {
            let at = pos2(left.max(scale.across.min) + 4.0, band.center());
            let inside = painter.with_clip_rect(block.shrink2(vec2(2.0, 0.0)));
            inside.text(at, Align2::LEFT_CENTER, &command.text, theme::SMALL_CODE, theme::TEXT);
        }
    }
}

fn plot(painter: &Painter, curve: &Curve, frames: u32, color: Color32, scale: Scale, band: Rangef) {
    let values = || curve.steps.iter().map(|&(_, value)| value);
    let (low, high) = (values().fold(f64::MAX, f64::min), values().fold(f64::MIN, f64::max));
    let y = |value: f64| {
        band.max - band.span() * ((value - low) / (high - low).max(f64::EPSILON)) as f32
    };
    let visible = scale.visible();
    let stride = (1.0 / scale.frame_width).max(1.0) as usize;
    let points = (visible.start..visible.end.min(frames)).step_by(stride);
    let points = points.filter_map(|frame| Some(pos2(scale.middle(frame), y(curve.at(frame)?))));
    painter.line(points.collect(), Stroke::new(1.5, color));
}
