//! The points of the picture that can be dragged, which edits the source.

use egui::emath::TSTransform;
use egui::{CursorIcon, Rect, Sense, Stroke, Ui, Vec2};
use vblank_core::Point;

use super::coordinates::{pixel_at, pixel_center};
use crate::player::PlayState;
use crate::session::Session;
use crate::views::theme;

/// A handle shows within this many points of the pointer. All at once would spoil the picture.
const SHOWN_WITHIN: f32 = 120.0;

#[derive(Default)]
pub(super) struct Handles {
    /// A drag that waits until the last one's edit has loaded, by the handle's index.
    pending: Option<(usize, Point)>,
}

impl Handles {
    pub(super) fn show(&mut self, ui: &Ui, session: &mut Session, to_screen: TSTransform) {
        let Some(loaded) = session.loaded.as_ref().filter(|_| session.errors.is_empty()) else {
            return;
        };
        let pointer =
            ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(ui.clip_rect()));
        for (index, handle) in loaded.run.now().handles().into_iter().enumerate() {
            let center = to_screen * pixel_center(handle.at);
            let grip = Rect::from_center_size(center, Vec2::splat(12.0));
            let response = ui.interact(grip, ui.scope_id().with(("handle", index)), Sense::drag());
            let response =
                response.accessible_name(&handle.label).on_hover_cursor(CursorIcon::Grab);
            if response.dragged() || pointer.is_some_and(|it| it.distance(center) < SHOWN_WITHIN) {
                let radius = if response.hovered() || response.dragged() { 5.0 } else { 3.0 };
                let rim = Stroke::new(1.5, theme::TEXT);
                ui.painter().circle(center, radius, theme::BACKGROUND, rim);
            }
            // On another frame the same index may stand for another handle.
            if response.dragged() {
                session.transport.set_state(PlayState::Paused);
            }
            if let Some(to) =
                response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)
            {
                self.pending = Some((index, pixel_at(to_screen.inverse() * to)));
            }
            response.on_hover_text(handle.label);
        }
        let dragged = self.pending.take_if(|_| session.is_current());
        if let Some(edit) = dragged.and_then(|(index, to)| loaded.run.now().drag(index, to)) {
            session.apply(edit);
        }
    }
}
