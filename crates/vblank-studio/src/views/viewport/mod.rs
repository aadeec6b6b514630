//! The picture.

mod backdrop;
mod banner;
mod coordinates;
mod handles;
mod marks;
mod picking;
mod picture;

use std::collections::BTreeSet;

use egui::emath::{GuiRounding, TSTransform};
use egui::{
    Align2, Color32, ComboBox, FontId, Pos2, Rect, RichText, Sense, TextureFilter, TextureHandle,
    TextureOptions, Ui, UiBuilder, Vec2, pos2,
};
use vblank_core::{Mark, MarkKind};
use vblank_project::RenderOptions;
use vblank_render::Canvas;

use self::backdrop::Backdrop;
use self::handles::Handles;
use self::picture::Overlays;
use super::selection::Selection;
use super::theme;
use crate::player::{LoadedClip, PlayState};
use crate::session::Session;

const ZOOMS: [u32; 9] = [1, 2, 3, 4, 6, 8, 12, 16, 24];
const MAX_FIT_ZOOM: f32 = 8.0;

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
    drawn: Option<DrawnFrame>,
    handles: Handles,
}

/// The last frame that was drawn, which is kept until its key changes.
struct DrawnFrame {
    key: FrameKey,
    texture: TextureHandle,
    marks: Vec<Mark>,
}

/// All that the picture depends on.
#[derive(PartialEq)]
struct FrameKey {
    revision: u64,
    playhead: u32,
    /// Recording can replace a frame with another of the same number.
    inputs: Option<usize>,
    onion_skin: bool,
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

    pub(super) fn picture(&self, loaded: &LoadedClip) -> Canvas {
        self.overlays.canvas(loaded)
    }

    pub(super) fn render_options(&self) -> RenderOptions {
        let (zoom, backdrop, marks) = (self.zoom, self.backdrop.color(), self.overlays.marks);
        RenderOptions { frames: None, zoom, backdrop, marks }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, session: &mut Session, selection: &mut Selection) {
        ui.horizontal(|ui| self.toolbar(ui));
        let (frame, response) =
            ui.allocate_exact_size(ui.available_size(), Sense::click_and_drag());
        let response = response.accessible_name("Picture");
        let ui = &mut ui.new_child(UiBuilder::new().max_rect(frame));
        ui.shrink_clip_rect(frame);
        ui.painter().rect_filled(frame, 4, theme::BACKGROUND);
        if let Some(loaded) = &session.loaded {
            let to_screen = self.placement(loaded, frame, ui.pixels_per_point());
            self.pan += response.drag_delta() / to_screen.scaling;
            self.paint(ui, loaded, session.revision, to_screen);
            match picking::show(ui.painter(), &response, loaded, selection, to_screen) {
                Some(lane) if response.clicked() => {
                    selection.choose(lane);
                    session.transport.set_state(PlayState::Paused);
                    ui.ctx().request_repaint();
                }
                None if response.double_clicked() => self.fit(),
                _ => {}
            }
            self.handles.show(ui, session, to_screen);
        } else if session.errors.is_empty() {
            let words = session
                .progress()
                .map_or("There is nothing to play here".into(), |it| it.to_string());
            ui.painter().text(
                frame.center(),
                Align2::CENTER_CENTER,
                words,
                FontId::proportional(16.0),
                theme::WEAK_TEXT,
            );
        }
        let fault =
            session.loaded.as_ref().filter(|it| it.run.is_at_end()).and_then(|it| it.run.fault());
        if let Some(error) = session.errors.first().or(fault) {
            let is_stale = session.loaded.is_some() && !session.errors.is_empty();
            let ui = &mut ui.new_child(UiBuilder::new().max_rect(frame.shrink(10.0)));
            selection.reveal = banner::show(ui, error, is_stale).cloned();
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
    fn placement(
        &mut self,
        loaded: &LoadedClip,
        frame: Rect,
        pixels_per_point: f32,
    ) -> TSTransform {
        let area = coordinates::rect(loaded.area);
        let room = (frame.size() / area.size()).min_elem().min(MAX_FIT_ZOOM) * pixels_per_point;
        self.fitting_zoom = if room < 1.0 { room.max(0.01) } else { room.floor() };
        let scaling = self.zoom.map_or(self.fitting_zoom, |zoom| zoom as f32) / pixels_per_point;
        let translation = frame.center() - (area.center() - self.pan) * scaling;
        TSTransform::new(translation.round_to_pixels(pixels_per_point), scaling)
    }

    fn paint(&mut self, ui: &Ui, loaded: &LoadedClip, revision: u64, to_screen: TSTransform) {
        let key = FrameKey {
            revision,
            playhead: loaded.run.playhead(),
            inputs: loaded.run.inputs().map(<[_]>::len),
            onion_skin: self.overlays.onion_skin,
        };
        let drawn = self.drawn.take_if(|old| old.key == key).unwrap_or_else(|| {
            let scene = loaded.run.now().scene();
            self.kinds_seen.extend(scene.marks.iter().map(|mark| mark.kind));
            let crisp =
                TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };
            let texture =
                ui.ctx().load_texture("scene", self.overlays.image(loaded, &scene), crisp);
            DrawnFrame { key, texture, marks: scene.marks }
        });
        let screen = to_screen * Rect::from_min_size(Pos2::ZERO, drawn.texture.resolution_vec2());
        self.backdrop.paint(ui.painter(), screen.intersect(ui.clip_rect()));
        let all_of_it = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        ui.painter().image(drawn.texture.id(), screen, all_of_it, Color32::WHITE);
        for mark in drawn.marks.iter().filter(|mark| self.overlays.shows(mark)) {
            marks::paint(&ui.painter_at(screen), mark, to_screen);
        }
        self.drawn = Some(drawn);
    }
}
