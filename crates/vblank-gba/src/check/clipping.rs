//! How much of an affine sprite its box cuts off.

use std::collections::{HashMap, HashSet};

use vblank_core::{Matrix, Pixels};

use super::usage::SpriteUse;
use crate::art::Art;
use crate::format::AffineMode;
use crate::player::{Call, Pose, Sprite, Template};

/// Two seconds. A callback has mostly ended or restarted the animation by then.
const FRAMES: u32 = 120;
/// Entries of a table that are played, which is more than any game's has.
const MAX_ANIMATIONS: usize = 32;

/// The frame on which a sprite loses most.
#[derive(Clone, Copy)]
pub(super) struct Loss {
    /// Of its opaque pixels.
    pub share: f64,
    pub frame: u32,
    pub affine_anim: u8,
}

/// Plays each affine animation along with frame animation 0. With `shown`, only those frames count.
pub(super) fn worst_loss(
    template: &Template,
    art: &Art,
    shown: Option<&SpriteUse>,
) -> Option<Loss> {
    let reach = if template.oam.affine_mode == AffineMode::Double { 1.0 } else { 0.5 };
    let reach = [art.oam.size.width, art.oam.size.height].map(|side| side as f32 * reach);
    let (mut outlines, mut seen, mut worst) = (HashMap::new(), HashSet::new(), None::<Loss>);
    for affine_anim in 0..template.affine_anims.len().min(MAX_ANIMATIONS) as u8 {
        let mut sprite = Sprite::new(template);
        _ = sprite.call(template, Call::StartAffineAnim(affine_anim));
        for frame in 0..FRAMES {
            if sprite.tick(template).is_err() {
                break;
            }
            // A scale that shrinks to 0 has a finding of its own, and grows again only as a result.
            let Pose { x_scale, y_scale, .. } = sprite.affine().pose();
            if frame > 0 && shown.is_none() && !(Pose::can_draw(x_scale) && Pose::can_draw(y_scale))
            {
                break;
            }
            let (image, matrix) = (sprite.image().unwrap_or(0), sprite.affine().matrix());
            let is_shown =
                shown.is_none_or(|shown| shown.shows(affine_anim, sprite.affine().pose()));
            if is_shown && matrix != Matrix::IDENTITY && seen.insert((image, matrix)) {
                let pixels = outlines.entry(image).or_insert_with(|| opaque_pixels(art, image));
                let share = lost_share(pixels, matrix, reach);
                if share > worst.map_or(0.0, |worst| worst.share) {
                    worst = Some(Loss { share, frame, affine_anim });
                }
            }
        }
    }
    worst
}

/// The middle of each, from the middle of the sprite. All of a test card counts.
fn opaque_pixels(art: &Art, image: u16) -> Vec<[f32; 2]> {
    let image = art.image(image);
    let (width, middle) = (image.size().width as usize, image.size().center());
    let Pixels::Indexed { indices, .. } = image.pixels() else { return Vec::new() };
    let opaque = indices.iter().enumerate().filter(|(_, index)| **index != 0);
    let from_middle = |at: usize, middle: i32| (at as i32 - middle) as f32 + 0.5;
    opaque
        .map(|(at, _)| [from_middle(at % width, middle.x), from_middle(at / width, middle.y)])
        .collect()
}

fn lost_share(pixels: &[[f32; 2]], matrix: Matrix, reach: [f32; 2]) -> f64 {
    let [pa, pb, pc, pd] = matrix.to_array().map(|term| f32::from(term) / 256.0);
    let determinant = pa * pd - pb * pc;
    // A flat matrix is a scale of 0, which has a finding of its own.
    if determinant == 0.0 || pixels.is_empty() {
        return 0.0;
    }
    let [across, down] = reach.map(|reach| reach * determinant.abs());
    let is_lost = |&&[u, v]: &&[f32; 2]| {
        ((pd * u - pb * v).abs() > across) | ((pa * v - pc * u).abs() > down)
    };
    pixels.iter().filter(is_lost).count() as f64 / pixels.len() as f64
}
