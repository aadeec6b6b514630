//! A window that works out the C array for a scale or a turn, and shows it moving.

use std::path::Path;
use std::time::Duration;

use egui::load::SizedTexture;
use egui::{
    Context, Grid, Image, ScrollArea, Slider, TextureHandle, TextureOptions, Ui, Window, vec2,
};
use vblank_files::Files;
use vblank_gba::{Curve, Motion};
use vblank_project::{Project, RenderOptions};
use vblank_system::{Result, Setup, WithNotes};

use super::theme;
use crate::player::LoadedClip;

const PREVIEW: f32 = 180.0;
/// The preview rests on its last frame for this many frames.
const REST: u32 = 30;

pub(super) struct EaseWindow {
    pub is_open: bool,
    motion: Motion,
    name: String,
    array: Option<Result<WithNotes<String>>>,
    preview: Option<LoadedClip>,
    texture: Option<TextureHandle>,
    /// When the preview began.
    since: f64,
}

impl Default for EaseWindow {
    fn default() -> Self {
        let mut motion = Motion::new(30);
        (motion.scale, motion.curve) = ((0.25, 1.0), Curve::EaseOut);
        let name = "sAffineAnim_Ease".to_owned();
        Self { is_open: false, motion, name, array: None, preview: None, texture: None, since: 0.0 }
    }
}

impl EaseWindow {
    pub(super) fn show(&mut self, context: &Context) {
        let mut is_open = self.is_open;
        let window =
            Window::new("Ease a GBA sprite").open(&mut is_open).resizable(false).collapsible(false);
        window.default_pos([300.0, 90.0]).show(context, |ui| {
            ui.horizontal_top(|ui| {
                if self.sliders(ui) || self.array.is_none() {
                    self.regenerate(ui.input(|input| input.time));
                }
                self.play(ui);
            });
            self.code(ui);
        });
        self.is_open = is_open;
    }

    /// True if anything was changed.
    fn sliders(&mut self, ui: &mut Ui) -> bool {
        let before = (self.motion, self.name.clone());
        let Motion { scale, degrees, frames, curve, .. } = &mut self.motion;
        Grid::new("ease").num_columns(2).spacing([10.0, 8.0]).show(ui, |ui| {
            ui.spacing_mut().slider_width = 220.0;
            let sliders = [
                ("First scale", Slider::new(&mut scale.0, 0.0625..=2.0).step_by(0.0625)),
                ("Last scale", Slider::new(&mut scale.1, 0.0625..=2.0).step_by(0.0625)),
                ("Turn", Slider::new(degrees, -720.0..=720.0).step_by(11.25).suffix("°")),
                ("Frames", Slider::new(frames, 1..=300)),
            ];
            for (label, slider) in sliders {
                let label = ui.weak(label);
                ui.add(slider).labelled_by(label.id);
                ui.end_row();
            }
            ui.weak("Curve");
            ui.horizontal(|ui| {
                Curve::ALL.iter().for_each(|&it| drop(ui.selectable_value(curve, it, it.name())))
            });
            ui.end_row();
            let label = ui.weak("Name");
            ui.text_edit_singleline(&mut self.name).labelled_by(label.id);
        });
        before != (self.motion, self.name.clone())
    }

    fn regenerate(&mut self, now: f64) {
        let array: Result<_> = (self.motion.ease())
            .and_then(|eased| Ok(WithNotes::new(eased.to_c(&self.name)?, eased.notes)))
            .map_err(Into::into);
        let play = |text: &str| {
            let (path, setup) = (Path::new("ease.c"), Setup::default());
            let project = Project::open(path, Files::default().with(path, text), &setup)?;
            LoadedClip::new(project.clip(None, &setup)?, None, u32::MAX, || false)
        };
        self.preview = array.as_ref().ok().and_then(|array| play(&array.value).ok());
        (self.array, self.since) = (Some(array), now);
    }

    fn play(&mut self, ui: &mut Ui) {
        let Some(loaded) = &mut self.preview else { return };
        let period = loaded.clip.rate().duration(1);
        let elapsed = Duration::from_secs_f64((ui.input(|input| input.time) - self.since).max(0.0));
        loaded.run.seek(elapsed.div_duration_f64(period) as u32 % (loaded.run.frames() + REST));
        let area = vblank_render::draw(&loaded.run.now().scene()).cropped(loaded.area);
        let size = area.size();
        let texture = self.texture.insert(ui.ctx().load_texture(
            "ease",
            theme::image(&area),
            TextureOptions::NEAREST,
        ));
        let zoom = (PREVIEW / size.width.max(size.height) as f32).floor().max(1.0);
        let image = Image::new(SizedTexture::new(texture.id(), texture.resolution_vec2() * zoom));
        ui.add_sized(
            vec2(PREVIEW, PREVIEW),
            image.bg_fill(theme::color(RenderOptions::default().backdrop)).alt_text("Preview"),
        );
        ui.ctx().request_repaint_after(period);
    }

    fn code(&self, ui: &mut Ui) {
        match &self.array {
            Some(Ok(array)) => {
                theme::panel().fill(theme::BACKGROUND).corner_radius(4).show(ui, |ui| {
                    let area = ScrollArea::vertical().max_height(220.0).min_scrolled_height(220.0);
                    area.auto_shrink(false).show(ui, |ui| ui.monospace(&array.value));
                });
                if ui.button("Copy the C").clicked() {
                    ui.ctx().copy_text(array.value.clone());
                }
                array.notes.iter().for_each(|note| drop(ui.weak(note.to_string())));
            }
            Some(Err(error)) => drop(ui.colored_label(theme::RED, error.to_string())),
            None => {}
        }
    }
}
