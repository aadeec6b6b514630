//! The art to show for an item: its own, borrowed, or what the user asks for.

use std::path::PathBuf;

use vblank_cdata::ObjectId;
use vblank_core::{Diagnostic, Severity, Size};

use super::array_art::ArrayArt;
use super::catalog::Origin;
use super::items::Item;
use super::loaded::LoadedItem;
use super::project::Checkout;
use crate::art::{Art, Frames, GfxInput, GfxPlan, TILE_BYTES};
use crate::format::{AffineMode, Command, Op};
use crate::player::{Channel, Tiles};
use crate::rules::STAND_IN;

/// What to show in place of a sprite's own art.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Overrides {
    /// A PNG with the sprite's images side by side or one below the other.
    pub image: Option<PathBuf>,
    /// A `.pal`, `.gbapal` or PNG file.
    pub palette: Option<PathBuf>,
    /// The size of one image.
    pub size: Option<Size>,
}

impl Checkout {
    /// The pictures for `item`, which was loaded as `loaded`. An array borrows those of a template
    /// that reaches it. Failing that a test card stands in, and [`Art::notes`] says why.
    pub fn art(&self, item: &Item, loaded: &LoadedItem) -> Art {
        with_stand_in_notes(self.own_or_borrowed(item, loaded, None).0, item)
    }

    /// Like [`Checkout::art`], with some of it replaced.
    pub fn art_with(
        &self,
        item: &Item,
        loaded: &LoadedItem,
        overrides: &Overrides,
    ) -> Result<Art, Diagnostic> {
        let refused = |error: Diagnostic| error.with_severity(Severity::Error);
        let palette = overrides.palette.clone().map(|path| vec![GfxInput::new(path)]);
        if let Some(palette) = &palette {
            self.converter.colors(palette).map_err(refused)?;
        }
        let (mut art, tiles) = self.own_or_borrowed(item, loaded, palette.as_ref());
        art.oam.size = overrides.size.unwrap_or(art.oam.size);
        if let Some(image) = &overrides.image {
            if tiles.is_none() && overrides.size.is_none() {
                art.oam.size =
                    likely_size(self.converter.picture(image).map_err(refused)?.image.size());
            }
            self.replace_picture(&mut art, image.clone(), palette, tiles, &images_of(loaded))
                .map_err(refused)?;
        }
        Ok(with_stand_in_notes(art, item))
    }

    /// The art, and what image values mean to it if a sprite definition says.
    fn own_or_borrowed(
        &self,
        item: &Item,
        loaded: &LoadedItem,
        palette: Option<&GfxPlan>,
    ) -> (Art, Option<Tiles>) {
        let template = &loaded.template;
        let Origin::Array(index) = item.origin else {
            let art = self.sprite_def_of(item).map(|def| self.sprite_art(&def, template, palette));
            return (art.unwrap_or_else(|| Art::card(template.oam)), Some(template.tiles));
        };
        let Some(ArrayArt { mut art, tiles }) =
            self.array_art(ObjectId { unit: item.unit, index }, &images_of(loaded), palette)
        else {
            return (Art::card(template.oam), None);
        };
        // The borrowed box is kept only where both it and the array are affine.
        if !(template.oam.affine_mode.is_affine() && art.oam.affine_mode.is_affine()) {
            art.oam.affine_mode = template.oam.affine_mode;
        }
        (art, Some(tiles))
    }

    fn replace_picture(
        &self,
        art: &mut Art,
        image: PathBuf,
        palette: Option<GfxPlan>,
        tiles: Option<Tiles>,
        images: &[u16],
    ) -> Result<(), Diagnostic> {
        let (picture, size) = (self.converter.picture(&image)?.image.size(), art.oam.size);
        let is_grid = picture.width % size.width == 0 && picture.height % size.height == 0;
        let block =
            if is_grid { (size.width as usize / 8, size.height as usize / 8) } else { (1, 1) };
        let mut input = GfxInput::new(image.clone());
        (input.bits, input.options.block) = (if art.oam.has_256_colors { 8 } else { 4 }, block);
        let plan = vec![input];
        let palette = palette.as_ref().unwrap_or(&plan);
        art.colors = self.converter.colors(palette)?.content;
        art.palettes = vec![palette[0].path.clone()];
        art.pictures = vec![image];
        art.notes.clear();

        let bytes = art.oam.image_bytes();
        // With no template to say, values that all step by a whole image are tile offsets.
        let counts_tiles =
            || images.iter().all(|&image| (usize::from(image) * TILE_BYTES).is_multiple_of(bytes));
        let is_sheet = tiles.map_or_else(counts_tiles, |tiles| tiles == Tiles::Sheet);
        art.frames = Frames::Strip {
            tiles: self.converter.tiles(&plan, &art.colors)?.content,
            stride: if is_sheet { TILE_BYTES } else { bytes },
        };
        Ok(())
    }
}

fn with_stand_in_notes(mut art: Art, item: &Item) -> Art {
    let note = |message: &str| STAND_IN.report(message).at(item.location.clone());
    if art.is_card() {
        let why = match (item.origin, &art.borrowed_from) {
            _ if !art.notes.is_empty() => "its art could not be read",
            (Origin::Array(_), None) => "no template uses this array",
            _ => "no picture was found for it",
        };
        art.notes.push(
            note(&format!("a test card is shown, since {why}"))
                .with_help("`--image` gives it a picture"),
        );
    }
    if art.oam.affine_mode == AffineMode::Erase {
        art.notes.push(note("nothing is drawn, since `ST_OAM_AFFINE_ERASE` hides the sprite"));
    }
    art.notes = art.notes.into_iter().map(|note| note.about(&item.name)).collect();
    art
}

/// The image values in the first frame animation.
fn images_of(loaded: &LoadedItem) -> Vec<u16> {
    let len = loaded.table(Channel::Anim)[0].as_ref().map_or(0, |animation| animation.len);
    let frames =
        loaded.template.anims[0].iter().take(len).filter(|command| command.op() == Op::Frame);
    frames.map(|command| command.image()).collect()
}

/// Most pictures are a strip of squares.
fn likely_size(picture: Size) -> Size {
    let side = picture.width.min(picture.height);
    let square = [64, 32, 16].into_iter().find(|&square| side.is_multiple_of(square)).unwrap_or(8);
    Size::new(square, square)
}
