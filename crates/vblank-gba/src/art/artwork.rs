//! The pictures of one sprite.

use std::path::PathBuf;

use vblank_core::{Diagnostic, Image, Location, Rgb555, Rgba};

use super::test_card::card;
use super::tiles::assemble;
use crate::format::Oam;

/// The pictures of one sprite, and where they came from.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Art {
    /// The attributes that it is drawn with.
    pub oam: Oam,
    /// For an array, the name of the template or table whose art it borrows.
    pub borrowed_from: Option<String>,
    /// The files of its tiles; none for the test card.
    pub pictures: Vec<PathBuf>,
    /// The files of its colours.
    pub palettes: Vec<PathBuf>,
    /// What is missing, wrong or guessed.
    pub notes: Vec<Diagnostic>,
    /// The image value to show while no frame animation has chosen one.
    pub resting_image: u16,
    pub(crate) frames: Frames,
    pub(crate) colors: Vec<Rgb555>,
    /// The `INCBIN` or `INCGFX` of its tiles.
    pub(crate) tiles_call: Option<Location>,
    /// The same for its palette, if it is certain that these tiles are shown with it.
    pub(crate) palette_call: Option<Location>,
}

/// How image values select tiles.
#[derive(Clone, Debug)]
pub(crate) enum Frames {
    Card,
    /// Image `n` starts `n` strides into the tiles.
    Strip {
        tiles: Vec<u8>,
        stride: usize,
    },
    /// `None` for an image that the game fills in as it runs.
    List(Vec<Option<Vec<u8>>>),
}

impl Art {
    pub(crate) fn card(oam: Oam) -> Self {
        let (pictures, palettes, notes, colors) = Default::default();
        Self {
            oam,
            borrowed_from: None,
            pictures,
            palettes,
            notes,
            resting_image: 0,
            frames: Frames::Card,
            colors,
            tiles_call: None,
            palette_call: None,
        }
    }

    /// Whether the test card stands in for the sprite's own art.
    pub fn is_card(&self) -> bool {
        matches!(self.frames, Frames::Card)
    }

    /// The picture for an image value. Whatever lies outside the art is blank.
    pub fn image(&self, value: u16) -> Image {
        let Oam { size, has_256_colors, .. } = self.oam;
        let own = self.tiles(value).and_then(|tiles| {
            let opaque = (1..if has_256_colors { 256 } else { 16 })
                .map(|index| self.colors.get(index).map_or(Rgba::BLACK, |&color| color.into()));
            let palette = [Rgba::TRANSPARENT].into_iter().chain(opaque).collect();
            Image::indexed(size, assemble(tiles, size, has_256_colors), palette)
        });
        own.unwrap_or_else(|| card(size, value))
    }

    /// The bytes from where an image starts, or `None` if they are not known.
    pub(crate) fn tiles(&self, value: u16) -> Option<&[u8]> {
        let value = usize::from(value);
        match &self.frames {
            Frames::Card => None,
            Frames::Strip { tiles, stride } => {
                Some(tiles.get(value * stride..).unwrap_or_default())
            }
            Frames::List(images) => images.get(value).map_or(Some(&[]), Option::as_deref),
        }
    }

    /// Whether all of an image lies inside the art, as far as is known.
    pub(crate) fn holds(&self, value: u16) -> bool {
        self.tiles(value).is_none_or(|tiles| tiles.len() >= self.oam.image_bytes())
    }
}
