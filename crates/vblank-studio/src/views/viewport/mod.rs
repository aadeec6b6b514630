//! The picture.

mod backdrop;
mod picture;

use std::collections::BTreeSet;

use eframe::egui::emath::{GuiRounding, TSTransform};
use eframe::egui::{
    Align2, Color32, ComboBox, CursorIcon, FontId, Pos2, Rect, RichText, Sense, Stroke,
    TextureFilter, TextureHandle, TextureOptions, Ui, UiBuilder, Vec2, pos2, vec2,
};
use vblank_core::{Diagnostic, MarkKind, Point};
use vblank_project::Look;
use vblank_render::Canvas;

use self::backdrop::Backdrop;
use self::picture::Overlays;
use super::theme;
use crate::session::{Session, Take};

const ZOOMS: [u32; 9] = [1, 2, 3, 4, 6, 8, 12, 16, 24];
const LARGEST_FIT: f32 = 8.0;

#[derive(Default)]
pub(super) struct Viewport {
    /// Screen pixels to one of the scene's; `None` is as many as fit.
    zoom: Option<u32>,
    fitting_zoom: f32,
    /// In the scene's pixels.
    pan: Vec2,
    backdrop: Backdrop,
    overlays: Overlays,
    kinds_seen: BTreeSet<MarkKind>,
    texture: Option<(Shown, TextureHandle)>,
    /// A drag that waits for the last one's edit to load.
    dragged: Option<(usize, Point)>,
}

/// All that the picture depends on.
#[derive(PartialEq)]
struct Shown {
    revision: u64,
    playhead: u32,
    frames: u32,
    overlays: Overlays,
}

impl Viewport {
    pub(super) fn zoom_by(&mut self, steps: i32) {
        if steps != 0 {
            let now = self.zoom.unwrap_or(self.fitting_zoom as u32);
            let place =
                ZOOMS.partition_point(|&zoom| zoom < now).saturating_add_signed(steps as isize);
            self.zoom = Some(ZOOMS[place.min(ZOOMS.len() - 1)]);
        }
    }

    pub(super) fn fit(&mut self) {
        (self.zoom, self.pan) = (None, Vec2::ZERO);
    }

    pub(super) fn toggle_onion_skin(&mut self) {
        self.overlays.onion_skin ^= true;
    }

    pub(super) fn toggle_overlays(&mut self) {
        self.overlays.marks ^= true;
    }

    pub(super) fn picture(&self, take: &Take) -> Canvas {
        self.overlays.canvas(take)
    }

    pub(super) fn look(&self) -> Look {
        let mut look = Look::default();
        (look.zoom, look.backdrop, look.marks) =
            (self.zoom, self.backdrop.color(), self.overlays.marks);
        look
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session) {
        ui.horizontal(|ui| self.toolbar(ui));
        let (frame, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(frame));
        ui.shrink_clip_rect(frame);
        ui.painter().rect_filled(frame, 4, theme::WELL);
        if response.double_clicked() {
            self.fit();
        }
        if let Some(take) = &session.take {
            let to_screen = self.placement(take, frame, ui.pixels_per_point());
            self.pan += response.drag_delta() / to_screen.scaling;
            self.paint(ui, take, session.revision, to_screen);
            self.handles(ui, session, to_screen);
        } else if session.errors.is_empty() {
            let words = session
                .progress()
                .map_or("There is nothing to play here".into(), |it| format!("{it}…"));
            ui.painter().text(
                frame.center(),
                Align2::CENTER_CENTER,
                words,
                FontId::proportional(16.0),
                theme::FAINT,
            );
        }
        let fault =
            session.take.as_ref().filter(|it| it.run.is_at_end()).and_then(|it| it.run.fault());
        if let Some(error) = session.errors.first().or(fault) {
            let is_stale = session.take.is_some() && !session.errors.is_empty();
            banner(
                &mut ui.new_child(UiBuilder::new().max_rect(frame.shrink(10.0))),
                error,
                is_stale,
            );
        }
    }

    fn toolbar(&mut self, ui: &mut Ui) {
        let label = |zoom: Option<u32>| zoom.map_or("Fit".to_owned(), |zoom| format!("{zoom}×"));
        ComboBox::from_id_salt("zoom")
            .width(56.0)
            .height(400.0)
            .selected_text(label(self.zoom))
            .show_ui(ui, |ui| {
                for zoom in [None].into_iter().chain(ZOOMS.map(Some)) {
                    if ui.selectable_value(&mut self.zoom, zoom, label(zoom)).clicked() {
                        self.pan = Vec2::ZERO;
                    }
                }
            })
            .response
            .accessible_name("Zoom");
        ComboBox::from_id_salt("backdrop")
            .width(70.0)
            .selected_text(self.backdrop.label())
            .show_ui(ui, |ui| {
                for backdrop in Backdrop::ALL {
                    ui.selectable_value(&mut self.backdrop, backdrop, backdrop.label());
                }
            })
            .response
            .accessible_name("Backdrop");
        ui.toggle_value(&mut self.overlays.onion_skin, "Onion skin");
        ui.toggle_value(&mut self.overlays.marks, "Overlays");
        if self.overlays.marks && !self.kinds_seen.is_empty() {
            ComboBox::from_id_salt("marks")
                .width(70.0)
                .selected_text("Which")
                .show_ui(ui, |ui| {
                    for &kind in &self.kinds_seen {
                        let mut is_shown = !self.overlays.hidden.remove(&kind);
                        ui.checkbox(
                            &mut is_shown,
                            RichText::new(kind.label()).color(theme::color(kind.color())),
                        );
                        self.overlays.hidden.extend((!is_shown).then_some(kind));
                    }
                })
                .response
                .accessible_name("Which overlays");
        }
    }

    /// From the scene's pixels to the window's points, such that each covers whole screen pixels.
    fn placement(&mut self, take: &Take, frame: Rect, pixels_per_point: f32) -> TSTransform {
        let area = Rect::from_min_size(
            position(take.area.corner()),
            vec2(take.area.width as f32, take.area.height as f32),
        );
        let room = (frame.size() / area.size()).min_elem().min(LARGEST_FIT) * pixels_per_point;
        self.fitting_zoom = if room < 1.0 { room.max(0.01) } else { room.floor() };
        let scaling = self.zoom.map_or(self.fitting_zoom, |zoom| zoom as f32) / pixels_per_point;
        let translation = frame.center() - (area.center() - self.pan) * scaling;
        TSTransform::new(translation.round_to_pixels(pixels_per_point), scaling)
    }

    fn paint(&mut self, ui: &Ui, take: &Take, revision: u64, to_screen: TSTransform) {
        let (playhead, frames) = (take.run.playhead(), take.run.frames());
        let shown = Shown { revision, playhead, frames, overlays: self.overlays.clone() };
        let texture = match self.texture.take_if(|(old, _)| *old == shown) {
            Some((_, texture)) => texture,
            None => {
                self.kinds_seen.extend(take.run.now().scene().marks.iter().map(|mark| mark.kind));
                let crisp = TextureOptions {
                    minification: TextureFilter::Linear,
                    ..TextureOptions::NEAREST
                };
                ui.ctx().load_texture("scene", self.overlays.image(take), crisp)
            }
        };
        let screen = to_screen * Rect::from_min_size(Pos2::ZERO, texture.resolution_vec2());
        self.backdrop.paint(ui.painter(), screen.intersect(ui.clip_rect()));
        ui.painter().image(
            texture.id(),
            screen,
            Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        self.texture = Some((shown, texture));
    }

    fn handles(&mut self, ui: &Ui, session: &mut Session, to_screen: TSTransform) {
        let Some(take) = session.take.as_ref().filter(|_| session.errors.is_empty()) else {
            return;
        };
        for (index, handle) in take.run.now().handles().into_iter().enumerate() {
            let center = to_screen * (position(handle.at) + Vec2::splat(0.5));
            let grip = Rect::from_center_size(center, Vec2::splat(14.0));
            let response = ui.interact(grip, ui.scope_id().with(("handle", index)), Sense::drag());
            let response =
                response.accessible_name(&handle.label).on_hover_cursor(CursorIcon::Grab);
            let radius = if response.hovered() || response.dragged() { 6.0 } else { 4.0 };
            // They would spoil a picture that is only being watched.
            if response.dragged() || ui.rect_contains_pointer(ui.clip_rect()) {
                ui.painter().circle(center, radius, theme::WELL, Stroke::new(1.5, theme::INK));
            }
            if let Some(pointer) =
                response.interact_pointer_pos().filter(|_| response.drag_delta() != Vec2::ZERO)
            {
                let to = (to_screen.inverse() * pointer).floor();
                self.dragged = Some((index, Point::new(to.x as i32, to.y as i32)));
            }
            response.on_hover_text(handle.label);
        }
        let dragged = self.dragged.take_if(|_| session.is_current());
        if let Some(edit) = dragged.and_then(|(index, to)| take.run.now().drag(index, to)) {
            session.apply(edit);
        }
    }
}

fn position(point: Point) -> Pos2 {
    pos2(point.x as f32, point.y as f32)
}

fn banner(ui: &mut Ui, error: &Diagnostic, is_stale: bool) {
    theme::banner(theme::RED).show(ui, |ui| {
        ui.take_available_width();
        ui.label(RichText::new(&error.message).color(theme::RED));
        error.help.as_ref().map(|help| ui.label(help));
        error.location.as_ref().map(|location| ui.weak(location.to_string()));
        if is_stale {
            ui.weak("This is the last picture that could be made.");
        }
    });
}
