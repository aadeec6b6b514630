//! From an owner to its art.

use std::collections::HashMap;

use vblank_cdata::Value;
use vblank_core::{Diagnostic, Size};

use super::assets::{PALETTES, SHEETS, Stored, ascends};
use super::owner::{Look, number_in, pointer_in};
use super::project::Checkout;
use super::subject::TAG_NONE;
use crate::art::{Art, Frames, Recipe, TILE_BYTES};
use crate::player::{Sprite, Template, Tiles};
use crate::rules::STAND_IN;

/// Where an owner's tiles are.
enum TileSource {
    Unknown,
    /// Image `n` starts `n` strides in.
    Strip(Stored, usize),
    List(Vec<Option<Stored>>),
}

impl TileSource {
    fn all(&self) -> Vec<&Stored> {
        match self {
            Self::Unknown => Vec::new(),
            Self::Strip(stored, _) => vec![stored],
            Self::List(images) => images.iter().flatten().collect(),
        }
    }
}

impl Checkout {
    /// The art of owner number `rank` in `unit`, which plays as `template`. `palette` overrides its own.
    pub(crate) fn dress(
        &self,
        unit: usize,
        rank: usize,
        template: &Template,
        palette: Option<&Recipe>,
    ) -> Art {
        let owner = &self.catalog(unit).owners[rank];
        let mut art = Art::card(template.oam);
        let mut sprite = Sprite::new(template);
        _ = sprite.tick(template);
        art.resting_image = sprite.image().unwrap_or(0);
        // Subsprites put a larger object together, mostly from tiles in plain reading order.
        art.oam.size = owner
            .record()
            .filter(|_| owner.is_object())
            .and_then(whole_size)
            .unwrap_or(art.oam.size);

        let tiles = self.tile_source(unit, rank, template);
        if tiles.all().is_empty() {
            return art;
        }
        let palette =
            palette.cloned().map(Stored::whole).or_else(|| self.palette_source(unit, rank));
        let place = self.unit(unit).locate(owner.span);
        let doubts = [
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
        for (_, doubt, flag) in doubts.into_iter().filter(|(holds, ..)| *holds) {
            art.notes.push(
                STAND_IN
                    .report(doubt)
                    .at(place.clone())
                    .with_help(format!("`--{flag}` chooses another")),
            );
        }
        if let Err(flaw) = self.paint(&mut art, &tiles, palette) {
            art.pictures.clear();
            art.palettes.clear();
            art.notes = vec![flaw.with_note("needed by this sprite", place)];
        }
        art
    }

    fn tile_source(&self, unit: usize, rank: usize, template: &Template) -> TileSource {
        let strip = |stored: Option<Stored>, stride| {
            stored.map_or(TileSource::Unknown, |stored| TileSource::Strip(stored, stride))
        };
        let record = match &self.catalog(unit).owners[rank].look {
            Look::Portrait { tiles, .. } => {
                return strip(self.stored(unit, tiles), template.oam.image_bytes());
            }
            Look::Row { index, tables } => {
                return strip(self.stored_at(tables.sheets, *index), template.oam.image_bytes());
            }
            Look::Sprite { record, .. } => record,
        };
        if template.tiles == Tiles::Sheet {
            let tag = record.member("tileTag");
            return strip(tag.and_then(|tag| self.tagged(unit, rank, tag, SHEETS)), TILE_BYTES);
        }
        let Some((unit, images)) = self.images(unit, record) else { return TileSource::Unknown };
        match images[..] {
            [Some(first), ..] if ascends(first) => {
                let stored = self.stored_by(unit, first);
                let stride = stored
                    .as_ref()
                    .and_then(|stored| stored.size)
                    .unwrap_or(template.oam.image_bytes());
                strip(stored.map(|stored| Stored { size: None, ..stored }), stride)
            }
            _ => TileSource::List(
                images.into_iter().map(|image| self.stored_by(unit, image?)).collect(),
            ),
        }
    }

    fn palette_source(&self, unit: usize, rank: usize) -> Option<Stored> {
        match &self.catalog(unit).owners[rank].look {
            Look::Row { index, tables } => self.stored_at(tables.palettes, *index),
            Look::Portrait { palette, .. } => self.stored(unit, palette.as_ref()?),
            Look::Sprite { palette: Some(palette), .. } => self.stored(unit, palette),
            Look::Sprite { record, .. } => {
                let tag =
                    record.member("paletteTag").filter(|tag| tag.integer() != Ok(TAG_NONE))?;
                self.tagged(unit, rank, tag, PALETTES)
            }
        }
    }

    /// Reads the files, and leaves the test card if one of them is of no use.
    fn paint(
        &self,
        art: &mut Art,
        tiles: &TileSource,
        palette: Option<Stored>,
    ) -> Result<(), Diagnostic> {
        let all = tiles.all();
        let (recipe, offset) = palette
            .as_ref()
            .map_or((&all[0].recipe[..1], 0), |palette| (&palette.recipe, palette.offset));
        art.colors = self.workshop.colors(recipe)?.into_iter().skip(offset / 2).collect();
        art.palettes = recipe.iter().map(|ingredient| ingredient.path.clone()).collect();

        // The entries of a list mostly point into one picture.
        let mut products = HashMap::new();
        for stored in all {
            if !products.contains_key(&stored.recipe) {
                products.insert(&stored.recipe, self.workshop.tiles(&stored.recipe, &art.colors)?);
                art.pictures.extend(stored.recipe.iter().map(|ingredient| ingredient.path.clone()));
            }
        }
        art.notes.extend(art.pictures.iter().filter_map(|path| self.workshop.objection_to(path)));
        let slice = |stored: &Stored, most: usize| {
            let rest = products[&stored.recipe].get(stored.offset..).unwrap_or_default();
            rest[..rest.len().min(stored.size.unwrap_or(most)).min(most)].to_vec()
        };
        art.frames = match tiles {
            TileSource::Unknown => Frames::Card,
            TileSource::Strip(stored, stride) => {
                Frames::Strip { tiles: slice(stored, usize::MAX), stride: *stride }
            }
            TileSource::List(images) => {
                let image =
                    |stored: &Option<Stored>| Some(slice(stored.as_ref()?, art.oam.image_bytes()));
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
