//! The rows of the timeline: a lane's commands and events, or one of its curves.

use eframe::egui::{Align2, Color32, Painter, Rangef, Rect, Shape, Stroke, pos2, vec2};
use vblank_system::Event;

use super::scale::Scale;
use crate::session::{Curve, Take, Track};
use crate::views::theme;

/// With no more lanes than this, all show their curves; otherwise only the chosen one does.
const FEW_LANES: usize = 3;

#[derive(Clone, Copy)]
pub(super) enum Row<'a> {
    /// The events that belong to no lane.
    Events,
    Lane(usize, &'a Track),
    Curve(usize, &'a Curve),
}

impl<'a> Row<'a> {
    pub(super) fn all(take: &'a Take, chosen: Option<usize>) -> Vec<Self> {
        let timeline = take.run.timeline();
        let has_events = timeline.events().iter().any(|(_, event)| event.lane.is_none());
        let lanes = timeline.tracks().iter().enumerate().flat_map(|(index, track)| {
            let is_open = timeline.tracks().len() <= FEW_LANES || chosen == Some(index);
            let curves = track.curves.iter().filter(move |curve| is_open && curve.steps.len() > 1);
            [Self::Lane(index, track)]
                .into_iter()
                .chain(curves.map(move |curve| Self::Curve(index, curve)))
        });
        has_events.then_some(Self::Events).into_iter().chain(lanes).collect()
    }

    pub(super) fn height(self) -> f32 {
        if let Self::Curve(..) = self { 34.0 } else { 22.0 }
    }

    pub(super) fn lane(self) -> Option<usize> {
        match self {
            Self::Events => None,
            Self::Lane(index, _) | Self::Curve(index, _) => Some(index),
        }
    }

    pub(super) fn label(self, playhead: u32) -> (String, Color32) {
        match self {
            Self::Events => ("events".to_owned(), theme::FAINT),
            Self::Lane(index, track) => (track.name.clone(), theme::lane(index)),
            Self::Curve(_, curve) => (format!("  {}", reading(curve, playhead)), theme::FAINT),
        }
    }

    pub(super) fn paint(self, painter: &Painter, take: &Take, scale: Scale, band: Rangef) {
        match self {
            Self::Events => {}
            Self::Lane(index, track) => {
                spans(painter, take, track, theme::lane(index), scale, band.shrink(2.0))
            }
            Self::Curve(index, curve) => {
                plot(painter, curve, take.run.frames(), theme::lane(index), scale, band.shrink(4.0))
            }
        }
        let mut last_x = f32::NEG_INFINITY;
        for (frame, _) in self.events(take).filter(|(frame, _)| scale.visible().contains(frame)) {
            let center = pos2(scale.middle(*frame), band.min + 5.0);
            if center.x - last_x >= 3.0 {
                let corners = [vec2(0.0, -5.0), vec2(4.5, 0.0), vec2(0.0, 5.0), vec2(-4.5, 0.0)]
                    .map(|it| center + it);
                painter.add(Shape::convex_polygon(
                    corners.into(),
                    theme::YELLOW,
                    Stroke::new(1.0, theme::WELL),
                ));
                last_x = center.x;
            }
        }
    }

    /// What there is to say about the place `x` of this row.
    pub(super) fn describe(self, take: &Take, scale: Scale, x: f32) -> Vec<String> {
        let frame = scale.frame(x);
        let own = match self {
            Self::Events => None,
            Self::Curve(_, curve) => Some(format!("frame {frame}: {}", reading(curve, frame))),
            Self::Lane(_, track) => {
                track.spans.iter().find(|it| it.frames.contains(&frame)).and_then(|span| {
                    let (command, frames) = (take.command(span.command)?, &span.frames);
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
            .events(take)
            .filter(|(at, _)| *at == frame || (scale.middle(*at) - x).abs() <= 5.0);
        own.into_iter()
            .chain(near.take(8).map(|(at, event)| format!("frame {at}: {}", event.text)))
            .collect()
    }

    fn events(self, take: &'a Take) -> impl Iterator<Item = &'a (u32, Event)> {
        take.run.timeline().events().iter().filter(move |(_, event)| match self {
            Self::Events => event.lane.is_none(),
            Self::Lane(_, track) => event.lane.as_ref() == Some(&track.name),
            Self::Curve(..) => false,
        })
    }
}

fn reading(curve: &Curve, frame: u32) -> String {
    let value = curve.at(frame).map(|value| format!(" {}", (value * 1000.0).round() / 1000.0));
    format!("{}{}", curve.name, value.unwrap_or_default())
}

fn spans(
    painter: &Painter,
    take: &Take,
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
        let strength = if span.frames.contains(&take.run.playhead()) { 0.55 } else { 0.26 };
        painter.rect_filled(
            block,
            if is_narrow { 0 } else { 2 },
            theme::WELL.lerp_to_gamma(color, strength),
        );
        if let Some(command) = take.command(span.command).filter(|_| block.width() > 30.0) {
            let at = pos2(left.max(scale.across.min) + 4.0, band.center());
            let inside = painter.with_clip_rect(block.shrink2(vec2(2.0, 0.0)));
            inside.text(at, Align2::LEFT_CENTER, &command.text, theme::SMALL_CODE, theme::INK);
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
