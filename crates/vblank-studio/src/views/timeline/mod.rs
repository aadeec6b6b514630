//! A ruler to scrub on, over a row for each lane.

mod rows;
mod scale;

use std::collections::HashSet;

use egui::{Align2, Rangef, Rect, Response, ScrollArea, Sense, Stroke, Ui, pos2, vec2};

use self::rows::Row;
use self::scale::Scale;
use super::selection::{CurrentLanes, Selection};
use super::{icons, theme};
use crate::player::{LoadedClip, PlayState};
use crate::session::Session;

/// The least and the most width of the column of names.
const LABEL_WIDTH: Rangef = Rangef { min: 150.0, max: 270.0 };
const RULER: f32 = 20.0;
const MAX_FRAME_WIDTH: f32 = 120.0;
/// While input is recorded the ruler grows by this many frames at a time, and so mostly stands still.
const RECORDING_ROOM: u32 = 600;

#[derive(Default)]
pub(super) struct TimelineView {
    /// How many frames are in view; `None` is all of them.
    span: Option<f32>,
    first: f32,
    /// Where the playhead was when the view last made sure to show it.
    followed: u32,
    /// The lane that was last scrolled into view.
    followed_lane: Option<String>,
    /// The groups whose lanes have a row each.
    unfolded: HashSet<String>,
}

impl TimelineView {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        lanes: &CurrentLanes,
        selection: &mut Selection,
    ) {
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 4, theme::BACKGROUND);
        let Some(loaded) = &session.loaded else { return };
        let frames = match session.transport.state() {
            PlayState::Recording => loaded.run.frames().next_multiple_of(RECORDING_ROOM),
            _ => loaded.run.expected_frames(),
        };
        let scale =
            self.scale(ui, whole, label_width(loaded), frames as f32, loaded.run.playhead());
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut wanted = scrubbed(&ruler(ui, scale), scale);

        let timeline = loaded.run.timeline();
        let chosen = selection.lane.as_ref().and_then(|lane| timeline.index_of(lane));
        let chosen = chosen.or(lanes.chosen().map(|lane| lane.track));
        let is_new = self.followed_lane != selection.lane;
        self.followed_lane.clone_from(&selection.lane);
        ScrollArea::vertical().auto_shrink(false).animated(false).show(ui, |ui| {
            for row in Row::all(loaded, chosen, &self.unfolded) {
                let size = vec2(whole.width(), row.height());
                let (rect, response) = ui.allocate_exact_size(size, Sense::click_and_drag());
                let frame = scrubbed(&response, scale);
                wanted = wanted.or(frame);
                match row {
                    Row::Group { name, .. } if response.clicked() && frame.is_none() => {
                        toggle(&mut self.unfolded, name.to_owned());
                    }
                    Row::Lane(_, track) if response.clicked() || response.drag_started() => {
                        selection.choose(track.name.clone());
                        ui.ctx().request_repaint();
                        let is_alive = track.life.contains(&loaded.run.playhead());
                        wanted = wanted.or((!is_alive).then_some(track.life.start));
                    }
                    Row::Lane(index, _) if is_new && chosen == Some(index) => {
                        ui.scroll_to_rect(rect, None);
                    }
                    _ => {}
                }
                if ui.is_rect_visible(rect) {
                    let is_chosen = chosen.is_some() && row.lane() == chosen;
                    paint_row(ui, row, loaded, scale, rect, is_chosen);
                    explain(response, row, loaded, scale);
                }
            }
        });
        let x = scale.middle(loaded.run.playhead());
        let painter = ui.painter_at(Rect::from_x_y_ranges(scale.across, whole.y_range()));
        painter.vline(x, whole.y_range(), Stroke::new(1.5, theme::TEXT));
        painter.rect_filled(
            Rect::from_center_size(pos2(x, whole.top() + 4.0), vec2(7.0, 8.0)),
            2,
            theme::TEXT,
        );
        wanted.inspect(|&frame| session.go_to(frame));
    }

    /// Takes in zooming and sideways scrolling, and follows the playhead.
    fn scale(&mut self, ui: &Ui, whole: Rect, labels: f32, frames: f32, playhead: u32) -> Scale {
        let across = Rangef::new(
            whole.left() + labels,
            (whole.right() - 12.0).max(whole.left() + labels + 1.0),
        );
        let least = across.span() / MAX_FRAME_WIDTH;
        let mut span = self.span.unwrap_or(frames).min(frames).max(least);
        if let Some(pointer) =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(whole))
        {
            let (zoom, scroll) =
                ui.input(|input| (input.zoom_delta(), input.smooth_scroll_delta.x));
            let narrowed = (span / zoom).min(frames).max(least);
            self.first +=
                ((span - narrowed) * (pointer.x - across.min) - scroll * span) / across.span();
            span = narrowed;
            self.span = (span < frames).then_some(span);
        }
        let is_in_view = (self.first..self.first + span).contains(&(playhead as f32 + 0.5));
        if std::mem::replace(&mut self.followed, playhead) != playhead && !is_in_view {
            self.first = playhead as f32 - span * 0.1;
        }
        self.first = self.first.min(frames - span).max(0.0);
        Scale { across, first: self.first, frame_width: across.span() / span }
    }
}

fn toggle(groups: &mut HashSet<String>, group: String) {
    if !groups.remove(&group) {
        groups.insert(group);
    }
}

fn label_width(loaded: &LoadedClip) -> f32 {
    let longest = loaded.run.timeline().tracks().iter().map(|track| track.name.len()).max();
    LABEL_WIDTH.clamp(longest.unwrap_or(0) as f32 * 6.4 + 36.0)
}

fn ruler(ui: &mut Ui, scale: Scale) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), RULER), Sense::click_and_drag());
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, Stroke::new(1.0, theme::BORDER));
    let painter = ui.painter_at(Rect::from_x_y_ranges(scale.across.expand(10.0), rect.y_range()));
    let (visible, step) = (scale.visible(), scale.ruler_step());
    for frame in (visible.start.next_multiple_of(step)..visible.end).step_by(step as usize) {
        let x = scale.x(frame);
        painter.vline(x, rect.top() + 6.0..=rect.bottom(), Stroke::new(1.0, theme::BORDER));
        painter.text(
            pos2(x + 4.0, rect.center().y + 1.0),
            Align2::LEFT_CENTER,
            frame,
            theme::SMALL_CODE,
            theme::WEAK_TEXT,
        );
    }
    response.accessible_name("Ruler")
}

/// The frame under the pointer while its button is down, unless it went down on a label.
fn scrubbed(response: &Response, scale: Scale) -> Option<u32> {
    let pointer = response.interact_pointer_pos()?;
    let origin = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
    (origin.x >= scale.across.min).then(|| scale.frame(pointer.x))
}

fn paint_row(ui: &Ui, row: Row, loaded: &LoadedClip, scale: Scale, rect: Rect, is_chosen: bool) {
    if is_chosen {
        ui.painter().rect_filled(rect, 0, theme::BACKGROUND.lerp_to_gamma(theme::WIDGET, 0.5));
    }
    let (label, color) = row.label(loaded.run.playhead());
    let labels = ui.painter_at(rect.with_max_x(scale.across.min - 6.0));
    if let Row::Group { is_folded, .. } = row {
        labels.add(icons::fold_arrow(rect.left_center() + vec2(7.0, 0.0), is_folded, color));
    }
    labels.text(
        rect.left_center() + vec2(15.0, 0.0),
        Align2::LEFT_CENTER,
        label,
        theme::SMALL_CODE,
        color,
    );
    row.paint(
        &ui.painter_at(Rect::from_x_y_ranges(scale.across, rect.y_range())),
        loaded,
        scale,
        rect.y_range(),
    );
}

fn explain(response: Response, row: Row, loaded: &LoadedClip, scale: Scale) {
    let label = row.label(loaded.run.playhead()).0;
    let response = response.accessible_name(&label);
    let lines = match response.hover_pos() {
        Some(pointer) if pointer.x >= scale.across.min => row.describe(loaded, scale, pointer.x),
        Some(_) => vec![label],
        None => Vec::new(),
    };
    if !lines.is_empty() {
        response.on_hover_text_at_pointer(lines.join("\n"));
    }
}
