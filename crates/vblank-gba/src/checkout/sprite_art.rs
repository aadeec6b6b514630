//! From a sprite definition to its art.

use std::collections::HashMap;

use vblank_cdata::Value;
use vblank_core::{Diagnostic, Size};

use super::assets::{GfxSlice, PALETTES, SHEETS, ascends};
use super::loaded::TAG_NONE;
use super::project::Checkout;
use super::sprite_def::{ArtSource, number_in, pointer_in};
use crate::art::{Art, Frames, GfxPlan, TILE_BYTES};
use crate::player::{Sprite, Template, Tiles};
use crate::rules::STAND_IN;

/// Where a sprite definition's tiles are.
enum TileSource {
    Unknown,
    /// Image `n` starts `n` strides in.
    Strip(GfxSlice, usize),
    List(Vec<Option<GfxSlice>>),
}

impl TileSource {
    fn all(&self) -> Vec<&GfxSlice> {
        match self {
            Self::Unknown => Vec::new(),
            Self::Strip(stored, _) => vec![stored],
            Self::List(images) => images.iter().flatten().collect(),
        }
    }
}

impl Checkout {
    /// The art of sprite definition `def_index` in `unit`, which plays as `template`. `palette` overrides its own.
    pub(crate) fn sprite_art(
        &self,
        unit: usize,
        def_index: usize,
        template: &Template,
        palette: Option<&GfxPlan>,
    ) -> Art {
        let def = &self.catalog(unit).sprite_defs[def_index];
        let mut art = Art::card(template.oam);
        let mut sprite = Sprite::new(template);
        _ = sprite.tick(template);
        art.resting_image = sprite.image().unwrap_or(0);
        // Subsprites put a larger object together, mostly from tiles in plain reading order.
        art.oam.size =
            def.record().filter(|_| def.is_object()).and_then(whole_size).unwrap_or(art.oam.size);

        let tiles = self.tile_source(unit, def_index, template);
        if tiles.all().is_empty() {
            return art;
        }
        let palette =
            palette.cloned().map(GfxSlice::whole).or_else(|| self.palette_source(unit, def_index));
        let place = self.unit(unit).locate(def.span);
        let guesses = [
            (
                tiles.all()[0].is_disputed,
                "several sheets have this sprite's tile tag, and the nearest is shown",
                "image",
            ),
            (
                palette.as_ref().is_some_and(|palette| palette.is_disputed),
                "several palettes have this sprite's tag, and the nearest is shown",
                "palette",
            ),
            (
                palette.is_none(),
                "game code chooses this sprite's palette, so the picture's own colours are shown",
                "palette",
            ),
        ];
        for (_, doubt, flag) in guesses.into_iter().filter(|(holds, ..)| *holds) {
            art.notes.push(
                STAND_IN
                    .report(doubt)
                    .at(place.clone())
                    .with_help(format!("`--{flag}` chooses another")),
            );
        }
        if let Err(error) = self.read_art(&mut art, &tiles, palette) {
            art.pictures.clear();
            art.palettes.clear();
            art.notes = vec![error.with_note("needed by this sprite", place)];
        }
        art
    }

    fn tile_source(&self, unit: usize, def_index: usize, template: &Template) -> TileSource {
        let strip = |stored: Option<GfxSlice>, stride| {
            stored.map_or(TileSource::Unknown, |stored| TileSource::Strip(stored, stride))
        };
        let record = match &self.catalog(unit).sprite_defs[def_index].art_source {
            ArtSource::Portrait { tiles, .. } => {
                return strip(self.stored(unit, tiles), template.oam.image_bytes());
            }
            ArtSource::Row { index, tables } => {
                return strip(self.stored_at(tables.sheets, *index), template.oam.image_bytes());
            }
            ArtSource::Sprite { record, .. } => record,
        };
        if template.tiles == Tiles::Sheet {
            let tag = record.member("tileTag");
            return strip(
                tag.and_then(|tag| self.tagged(unit, def_index, tag, SHEETS)),
                TILE_BYTES,
            );
        }
        let Some((unit, images)) = self.images(unit, record) else { return TileSource::Unknown };
        match images[..] {
            [Some(first), ..] if ascends(first) => {
                let stored = self.stored_by(unit, first);
                let stride = stored
                    .as_ref()
                    .and_then(|stored| stored.size)
                    .unwrap_or(template.oam.image_bytes());
                strip(stored.map(|stored| GfxSlice { size: None, ..stored }), stride)
            }
            _ => TileSource::List(
                images.into_iter().map(|image| self.stored_by(unit, image?)).collect(),
            ),
        }
    }

    fn palette_source(&self, unit: usize, def_index: usize) -> Option<GfxSlice> {
        match &self.catalog(unit).sprite_defs[def_index].art_source {
            ArtSource::Row { index, tables } => self.stored_at(tables.palettes, *index),
            ArtSource::Portrait { palette, .. } => self.stored(unit, palette.as_ref()?),
            ArtSource::Sprite { palette: Some(palette), .. } => self.stored(unit, palette),
            ArtSource::Sprite { record, .. } => {
                let tag =
                    record.member("paletteTag").filter(|tag| tag.integer() != Ok(TAG_NONE))?;
                self.tagged(unit, def_index, tag, PALETTES)
            }
        }
    }

    /// Reads the files, and leaves the test card if one of them is of no use.
    fn read_art(
        &self,
        art: &mut Art,
        tiles: &TileSource,
        palette: Option<GfxSlice>,
    ) -> Result<(), Diagnostic> {
        let all = tiles.all();
        let (plan, offset) = palette
            .as_ref()
            .map_or((&all[0].plan[..1], 0), |palette| (&palette.plan, palette.offset));
        art.colors = self.converter.colors(plan)?.into_iter().skip(offset / 2).collect();
        art.palettes = plan.iter().map(|input| input.path.clone()).collect();

        // The entries of a list mostly point into one picture.
        let mut products = HashMap::new();
        for stored in all {
            if !products.contains_key(&stored.plan) {
                products.insert(&stored.plan, self.converter.tiles(&stored.plan, &art.colors)?);
                art.pictures.extend(stored.plan.iter().map(|input| input.path.clone()));
            }
        }
        art.notes.extend(art.pictures.iter().filter_map(|path| self.converter.build_error(path)));
        let slice = |stored: &GfxSlice, most: usize| {
            let rest = products[&stored.plan].get(stored.offset..).unwrap_or_default();
            rest[..rest.len().min(stored.size.unwrap_or(most)).min(most)].to_vec()
        };
        art.frames = match tiles {
            TileSource::Unknown => Frames::Card,
            TileSource::Strip(stored, stride) => {
                Frames::Strip { tiles: slice(stored, usize::MAX), stride: *stride }
            }
            TileSource::List(images) => {
                let image = |stored: &Option<GfxSlice>| {
                    Some(slice(stored.as_ref()?, art.oam.image_bytes()))
                };
                Frames::List(images.iter().map(image).collect())
            }
        };
        Ok(())
    }
}

/// The size of an object that is drawn with subsprites.
fn whole_size(record: &Value) -> Option<Size> {
    pointer_in(record, "subspriteTables")?;
    let side = |name| {
        u32::try_from(number_in(record, name).ok()?)
            .ok()
            .filter(|side| side % 8 == 0 && (8..=240).contains(side))
    };
    Some(Size::new(side("width")?, side("height")?))
}
