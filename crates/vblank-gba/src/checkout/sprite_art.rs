//! From a sprite definition to its art.

use std::collections::HashMap;

use vblank_cdata::Value;
use vblank_core::{Diagnostic, Size};

use super::assets::{GfxSlice, PALETTES, SHEETS, ascends};
use super::loaded::TAG_NONE;
use super::project::Checkout;
use super::sprite_def::{ArtSource, SpriteDef, number_in, pointer_in};
use crate::art::{Art, Frames, GfxPlan, TILE_BYTES};
use crate::player::{Sprite, Template, Tiles};
use crate::rules::STAND_IN;

/// Where a sprite definition's tiles are.
pub(crate) enum TileSource {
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
    /// The art of `def`, which plays as `template`. `palette` overrides its own.
    pub(crate) fn sprite_art(
        &self,
        def: &SpriteDef,
        template: &Template,
        palette: Option<&GfxPlan>,
    ) -> Art {
        let mut art = Art::card(template.oam);
        let mut sprite = Sprite::new(template);
        _ = sprite.tick(template);
        art.resting_image = sprite.image().unwrap_or(0);
        // Subsprites put a larger object together, mostly from tiles in plain reading order.
        art.oam.size =
            def.record().filter(|_| def.is_object()).and_then(whole_size).unwrap_or(art.oam.size);

        let tiles = self.tile_source(def, template);
        let own_palette = if palette.is_some() { Ok(None) } else { self.palette_source(def) };
        art.notes.extend(own_palette.as_ref().err().cloned());
        if tiles.all().is_empty() {
            return art;
        }
        let is_palette_missing = own_palette.is_err();
        let palette = palette.cloned().map(GfxSlice::whole).or(own_palette.ok().flatten());
        let place = self.unit(def.unit).locate(def.span);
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
                palette.is_none() && !is_palette_missing,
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
        let refusals = self.read_art(&mut art, &tiles, palette).unwrap_or_else(|error| {
            art.pictures.clear();
            art.palettes.clear();
            art.notes.retain(|note| note.code != STAND_IN.code);
            vec![error]
        });
        art.notes.extend(refusals.into_iter().map(|refusal| {
            let cause = refusal.location.clone();
            refusal.caused_at(cause).with_note("needed by this sprite", place.clone())
        }));
        art
    }

    pub(crate) fn tile_source(&self, def: &SpriteDef, template: &Template) -> TileSource {
        let unit = def.unit;
        let strip = |stored: Option<GfxSlice>, stride| {
            stored.map_or(TileSource::Unknown, |stored| TileSource::Strip(stored, stride))
        };
        let record = match &def.art_source {
            ArtSource::Portrait { tiles, .. } => {
                return strip(self.stored(tiles.unit, &tiles.address), template.oam.image_bytes());
            }
            ArtSource::Row { index, tables } => {
                return strip(
                    self.stored_at(unit, tables.sheets, *index),
                    template.oam.image_bytes(),
                );
            }
            ArtSource::Sprite { record, .. } => record,
        };
        if template.tiles == Tiles::Sheet {
            let tag = record.member("tileTag");
            return strip(tag.and_then(|tag| self.tagged(def, tag, &SHEETS)), TILE_BYTES);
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

    /// An error if the game would look for it in vain.
    fn palette_source(&self, def: &SpriteDef) -> Result<Option<GfxSlice>, Diagnostic> {
        Ok(match &def.art_source {
            ArtSource::Row { index, tables } => self.stored_at(def.unit, tables.palettes, *index),
            ArtSource::Portrait { palette: None, .. } => None,
            ArtSource::Portrait { palette: Some(palette), .. }
            | ArtSource::Sprite { palette: Some(palette), .. } => {
                self.stored(palette.unit, &palette.address)
            }
            ArtSource::Sprite { record, .. } => match self.object_palette(def).transpose()? {
                Some((unit, row)) => self.stored_by(unit, row),
                None => {
                    let tag =
                        record.member("paletteTag").filter(|tag| tag.integer() != Ok(TAG_NONE));
                    tag.and_then(|tag| self.tagged(def, tag, &PALETTES))
                }
            },
        })
    }

    /// Reads the files, and gives what the build would say against them. If one of them is of no
    /// use, the test card stays.
    fn read_art(
        &self,
        art: &mut Art,
        tiles: &TileSource,
        palette: Option<GfxSlice>,
    ) -> Result<Vec<Diagnostic>, Diagnostic> {
        let (all, mut refusals) = (tiles.all(), Vec::new());
        let mut refuse = |found: Vec<Diagnostic>, stored: &GfxSlice| {
            for mut refusal in found {
                refusal.location = refusal.location.or(stored.call.clone());
                refusals.extend((!refusals.contains(&refusal)).then_some(refusal));
            }
        };
        let own_colors = GfxSlice::whole(all[0].plan[..1].into());
        let source = palette.as_ref().unwrap_or(&own_colors);
        let colors = self.converter.colors(&source.plan)?;
        refuse(colors.refusals, source);
        art.colors = colors.content.into_iter().skip(source.offset / 2).collect();
        art.palettes = source.plan.iter().map(|input| input.path.clone()).collect();

        // The entries of a list mostly point into one picture.
        let mut products = HashMap::new();
        for &stored in &all {
            if !products.contains_key(&stored.plan) {
                let product = self.converter.tiles(&stored.plan, &art.colors)?;
                refuse(product.refusals, stored);
                products.insert(&stored.plan, product.content);
                art.pictures.extend(stored.plan.iter().map(|input| input.path.clone()));
            }
        }
        art.tiles_call.clone_from(&all[0].call);
        art.palette_call =
            source.call.clone().filter(|_| !source.is_disputed && !all[0].is_disputed);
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
        Ok(refusals)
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
