//! The scene at the playhead as pixels, with what the user has laid over it.

use std::collections::BTreeSet;

use eframe::egui::ColorImage;
use vblank_core::{Mark, MarkKind, Rgba};
use vblank_render::Canvas;

use crate::session::Take;
use crate::views::theme;

/// How many frames back each ghost of the onion skin is, and how solid.
const GHOSTS: [(u32, f32); 3] = [(12, 0.12), (8, 0.2), (4, 0.32)];

#[derive(Clone, Default, PartialEq, Eq)]
pub(super) struct Overlays {
    pub onion_skin: bool,
    pub marks: bool,
    /// The kinds that stay out of sight while `marks` is on.
    pub hidden: BTreeSet<MarkKind>,
}

impl Overlays {
    pub(super) fn canvas(&self, take: &Take) -> Canvas {
        let scene = take.run.now().scene();
        let mut canvas = vblank_render::draw(&scene);
        if self.marks {
            let shown: Vec<Mark> =
                scene.marks.into_iter().filter(|it| !self.hidden.contains(&it.kind)).collect();
            vblank_render::draw_marks(&mut canvas, &shown);
        }
        canvas
    }

    pub(super) fn image(&self, take: &Take) -> ColorImage {
        let canvas = self.canvas(take);
        let mut image = theme::image(&canvas);
        let has_backdrop = take.run.now().scene().backdrop != Rgba::TRANSPARENT;
        for (back, strength) in GHOSTS.into_iter().filter(|_| self.onion_skin) {
            let Some(frame) = take.run.playhead().checked_sub(back) else { continue };
            let ghost = vblank_render::draw(&take.run.at(frame).scene());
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
