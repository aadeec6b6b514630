//! The `scene` block.

use alloc::format;

use vblank_core::{Point, Rgba, Size};
use vblank_ff7::Rules;

use super::{Checked, Compiler, find, misuse, within};
use crate::{
    limits,
    program::{Backdrop, SceneLength, SceneSettings},
    syntax::ast::{Name, SceneEntry},
};

pub(super) fn default_settings() -> SceneSettings {
    SceneSettings {
        size: Size::new(240, 160),
        actors: limits::DEFAULT_ACTORS,
        rules: Rules::Psx,
        ..SceneSettings::default()
    }
}

impl Compiler<'_> {
    pub(super) fn scene_entry(&mut self, entry: &SceneEntry) -> Checked {
        match entry {
            SceneEntry::Size([width, height]) => {
                let side = |expr| {
                    self.ranged(expr, "a side of the scene", 1..=limits::SCENE_SIDE)
                        .map(i32::cast_unsigned)
                };
                self.out.scene.size = Size::new(side(width)?, side(height)?);
            }
            SceneEntry::Color(text) => self.out.scene.color = color(*text)?,
            SceneEntry::Length(ticks) => {
                self.out.scene.length =
                    Some(SceneLength::Ticks(self.ranged(ticks, "a length", 1..=i32::MAX)? as u32))
            }
            SceneEntry::LengthOfMain => self.out.scene.length = Some(SceneLength::UntilMainEnds),
            SceneEntry::Actors(most) => {
                self.out.scene.actors =
                    self.ranged(most, "the number of actors", 1..=limits::ACTORS as i32)? as usize;
            }
            SceneEntry::Rules(rules) => {
                self.out.scene.rules = match rules.text {
                    "documented" => Rules::Documented,
                    "pc" => Rules::Pc,
                    _ => Rules::Psx,
                };
            }
            SceneEntry::Cast(names) => {
                self.out.scene.cast = names
                    .iter()
                    .map(|name| find(&self.out.characters, "character", *name))
                    .collect::<Checked<_>>()?;
            }
            SceneEntry::Backdrop(backdrop) => {
                let backdrop = Backdrop {
                    sprite: self.one_sprite(&backdrop.frames)?,
                    at: backdrop.at.as_ref().map_or(Ok(Point::ZERO), |at| self.point(at))?,
                    parallax: backdrop
                        .parallax
                        .as_ref()
                        .map_or(Ok(100), |percent| self.constant(percent))?,
                    tiled: backdrop.tiled,
                    span: backdrop.frames.art.span,
                };
                within(
                    self.out.scene.backdrops.len() + 1,
                    limits::BACKDROPS,
                    "backdrops",
                    backdrop.span,
                )?;
                self.out.scene.backdrops.push(backdrop);
            }
        }
        Ok(())
    }

    /// Known only once the scene's size is.
    pub(super) fn count_tiles(&self) -> Checked {
        let scene = self.out.scene.size;
        self.out.scene.backdrops.iter().try_for_each(|backdrop| {
            let tile = self.out.sprites[backdrop.sprite as usize].size;
            let count =
                |tiled, scene: u32, tile| if tiled { scene.div_ceil(tile) as usize } else { 1 };
            let tiles = count(backdrop.tiled[0], scene.width, tile.width)
                * count(backdrop.tiled[1], scene.height, tile.height);
            within(tiles, limits::TILES, "tiles in one backdrop", backdrop.span)
        })
    }
}

pub(super) fn color(text: Name) -> Checked<Rgba> {
    let digits =
        text.text.strip_prefix('#').filter(|digits| digits.len() == 6 && !digits.starts_with('+'));
    digits.and_then(|digits| u32::from_str_radix(digits, 16).ok()).map(Rgba::hex).ok_or_else(|| {
        misuse(text.span, format!("`{}` is not a colour", text.text))
            .with_help("write red, green and blue in hex, as in \"#1a1c2c\"")
    })
}
