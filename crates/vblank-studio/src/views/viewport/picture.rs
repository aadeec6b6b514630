//! The scene at the playhead as pixels, with what the user has laid over it.

use std::collections::BTreeSet;

use egui::ColorImage;
use vblank_core::{Mark, MarkKind, Rgba, Scene};
use vblank_render::Canvas;

use crate::player::LoadedClip;
use crate::views::theme;

/// How many frames back each ghost of the onion skin is, and how solid.
const GHOSTS: [(u32, f32); 3] = [(12, 0.12), (8, 0.2), (4, 0.32)];

#[derive(Default)]
pub(super) struct Overlays {
    pub onion_skin: bool,
    pub marks: bool,
    /// The kinds that stay out of sight while `marks` is on.
    pub hidden: BTreeSet<MarkKind>,
}

impl Overlays {
    pub(super) fn shows(&self, mark: &Mark) -> bool {
        self.marks && !self.hidden.contains(&mark.kind)
    }

    /// The picture with its marks drawn in, for a file.
    pub(super) fn canvas(&self, loaded: &LoadedClip) -> Canvas {
        let mut scene = loaded.run.now().scene();
        let mut canvas = vblank_render::draw(&scene);
        scene.marks.retain(|mark| self.shows(mark));
        vblank_render::draw_marks(&mut canvas, &scene.marks);
        canvas
    }

    /// The picture with its onion skin, for the window, which paints the marks itself.
    pub(super) fn image(&self, loaded: &LoadedClip, scene: &Scene) -> ColorImage {
        let canvas = vblank_render::draw(scene);
        let mut image = theme::image(&canvas);
        let has_backdrop = scene.backdrop != Rgba::TRANSPARENT;
        for (back, strength) in GHOSTS.into_iter().filter(|_| self.onion_skin) {
            let Some(frame) = loaded.run.playhead().checked_sub(back) else { continue };
            let ghost = vblank_render::draw(&loaded.run.at(frame).scene());
            for ((pixel, own), ghost) in
                image.pixels_mut().iter_mut().zip(canvas.pixels()).zip(ghost.pixels())
            {
                // Ghosts go behind a sprite, but nothing can go behind a backdrop.
                if has_backdrop || own.a == 0 {
                    *pixel = pixel.blend(theme::color(*ghost).gamma_multiply(strength));
                }
            }
        }
        image
    }
}
