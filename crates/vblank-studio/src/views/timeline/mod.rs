//! A ruler to scrub on, over a row for each lane.

mod rows;
mod scale;

use eframe::egui::{Align2, Rangef, Rect, Response, ScrollArea, Sense, Stroke, Ui, pos2, vec2};

use self::rows::Row;
use self::scale::Scale;
use super::focus::{Focus, Moment};
use super::theme;
use crate::session::{Motion, Session, Take};

const LABELS: f32 = 150.0;
const RULER: f32 = 20.0;
const WIDEST_FRAME: f32 = 120.0;
/// While input is recorded the ruler grows by this many frames at a time, and so mostly stands still.
const RECORDING_ROOM: u32 = 600;

#[derive(Default)]
pub(super) struct TimelineView {
    /// How many frames are in view; `None` is all of them.
    span: Option<f32>,
    first: f32,
    /// Where the playhead was when the view last made sure to show it.
    followed: u32,
}

impl TimelineView {
    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        session: &mut Session,
        moment: &Moment,
        focus: &mut Focus,
    ) {
        let whole = ui.available_rect_before_wrap();
        ui.painter().rect_filled(whole, 4, theme::WELL);
        let Some(take) = &session.take else { return };
        let frames = match session.transport.motion() {
            Motion::Steering => take.run.frames().next_multiple_of(RECORDING_ROOM),
            _ => take.run.frames(),
        };
        let scale = self.scale(ui, whole, frames as f32, take.run.playhead());
        ui.spacing_mut().item_spacing.y = 0.0;
        let mut wanted = scrubbed(&ruler(ui, scale), scale);

        let chosen = moment.chosen().map(|(index, _)| *index);
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for row in Row::all(take, chosen) {
                let (rect, response) = ui.allocate_exact_size(
                    vec2(whole.width(), row.height()),
                    Sense::click_and_drag(),
                );
                if let Some(index) =
                    row.lane().filter(|_| response.clicked() || response.drag_started())
                {
                    focus.lane = Some(take.run.timeline().tracks()[index].name.clone());
                }
                wanted = wanted.or(scrubbed(&response, scale));
                if ui.is_rect_visible(rect) {
                    paint_row(ui, row, take, scale, rect, chosen.is_some() && row.lane() == chosen);
                    explain(response, row, take, scale);
                }
            }
        });
        let x = scale.middle(take.run.playhead());
        let painter = ui.painter_at(Rect::from_x_y_ranges(scale.across, whole.y_range()));
        painter.vline(x, whole.y_range(), Stroke::new(1.5, theme::INK));
        painter.rect_filled(
            Rect::from_center_size(pos2(x, whole.top() + 4.0), vec2(7.0, 8.0)),
            2,
            theme::INK,
        );
        wanted.inspect(|&frame| session.go_to(frame));
    }

    /// Takes in zooming and sideways scrolling, and follows the playhead.
    fn scale(&mut self, ui: &Ui, whole: Rect, frames: f32, playhead: u32) -> Scale {
        let across = Rangef::new(
            whole.left() + LABELS,
            (whole.right() - 12.0).max(whole.left() + LABELS + 1.0),
        );
        let least = across.span() / WIDEST_FRAME;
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

fn ruler(ui: &mut Ui, scale: Scale) -> Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), RULER), Sense::click_and_drag());
    ui.painter().hline(rect.x_range(), rect.bottom() - 0.5, Stroke::new(1.0, theme::RULE));
    let painter = ui.painter_at(Rect::from_x_y_ranges(scale.across.expand(10.0), rect.y_range()));
    let (visible, step) = (scale.visible(), scale.ruler_step());
    for frame in (visible.start.next_multiple_of(step)..visible.end).step_by(step as usize) {
        let x = scale.x(frame);
        painter.vline(x, rect.top() + 6.0..=rect.bottom(), Stroke::new(1.0, theme::RULE));
        painter.text(
            pos2(x + 4.0, rect.center().y + 1.0),
            Align2::LEFT_CENTER,
            frame,
            theme::SMALL_CODE,
            theme::FAINT,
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

fn paint_row(ui: &Ui, row: Row, take: &Take, scale: Scale, rect: Rect, is_chosen: bool) {
    if is_chosen {
        ui.painter().rect_filled(rect, 0, theme::WELL.lerp_to_gamma(theme::RAISED, 0.5));
    }
    let (label, color) = row.label(take.run.playhead());
    let labels = ui.painter_at(rect.with_max_x(scale.across.min - 6.0));
    labels.text(
        rect.left_center() + vec2(8.0, 0.0),
        Align2::LEFT_CENTER,
        label,
        theme::SMALL_CODE,
        color,
    );
    row.paint(
        &ui.painter_at(Rect::from_x_y_ranges(scale.across, rect.y_range())),
        take,
        scale,
        rect.y_range(),
    );
}

fn explain(response: Response, row: Row, take: &Take, scale: Scale) {
    let lines = match response.hover_pos() {
        Some(pointer) if pointer.x >= scale.across.min => row.describe(take, scale, pointer.x),
        Some(_) => vec![row.label(take.run.playhead()).0],
        None => Vec::new(),
    };
    if !lines.is_empty() {
        response.on_hover_text_at_pointer(lines.join("\n"));
    }
}
