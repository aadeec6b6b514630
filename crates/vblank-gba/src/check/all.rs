//! Checking everything, side by side.

use std::collections::HashSet;

use rayon::prelude::*;
use vblank_core::Diagnostic;

use super::array::Array;
use super::checked::Checked;
use super::usage::{Usage, use_of};
use super::{battle_tables, flow, scale, values};
use crate::art::Art;
use crate::checkout::{Checkout, Item, Kind, LoadedItem, SpriteDef};
use crate::player::Channel;
use crate::rules::BAD_PICTURE;

impl Checkout {
    /// Every finding under the [`RULES`](crate::RULES), by file and line.
    ///
    /// Callbacks are not run, so whatever one of them could make harmless is at most a warning.
    pub fn check(&self) -> Vec<Diagnostic> {
        self.check_as_used(&Usage::new())
    }

    /// [`Checkout::check`], without the findings about frames that `usage` shows are never reached.
    pub fn check_as_used(&self, usage: &Usage) -> Vec<Diagnostic> {
        self.check_where(|_| true, usage)
    }

    /// [`Checkout::check_as_used`] for the items of these names, and for what is about no item.
    pub fn check_entries(&self, names: &HashSet<String>, usage: &Usage) -> Vec<Diagnostic> {
        self.check_where(|name| names.contains(name), usage)
    }

    fn check_where(&self, is_wanted: impl Fn(&str) -> bool, usage: &Usage) -> Vec<Diagnostic> {
        let (mut items, mut sprite_defs) = (self.items(), self.sprite_defs());
        items.retain(|item| is_wanted(&item.name));
        sprite_defs.retain(|def| is_wanted(&self.qualified(def.unit, &def.name)));
        let arrays = items.par_iter().flat_map_iter(|item| self.check_array(item, usage));
        let species = items.par_iter().flat_map_iter(|item| self.check_species(item));
        let sprites = sprite_defs.par_iter().flat_map_iter(|def| {
            let findings = self.check_sprite(def, usage, None).into_iter();
            findings.map(|finding| finding.about(self.qualified(def.unit, &def.name)))
        });
        let mut findings: Vec<Diagnostic> = arrays.chain(species).chain(sprites).collect();
        findings.extend(self.units().into_iter().flat_map(|unit| battle_tables::check(self, unit)));
        findings.extend(self.unreadable_files());
        findings.extend(self.problems());

        // Whatever shares a table meets the same mistake in it, and so do the looks of a species.
        let mut seen = HashSet::new();
        findings.retain(|finding| {
            let telling =
                finding.cause.as_ref().and(finding.entry.as_ref()).unwrap_or(&finding.message);
            seen.insert((finding.code, finding.location.clone(), telling.clone()))
        });
        findings.sort_by_cached_key(|finding| {
            finding.location.as_ref().map(|at| (at.file.clone(), at.line()))
        });
        findings
    }

    /// The finding for an image that lies outside `art`, if one of these frame animations shows one.
    pub fn check_images(
        &self,
        item: &Item,
        loaded: &LoadedItem,
        art: &Art,
        entries: &[usize],
    ) -> Option<Diagnostic> {
        let def = self.sprite_def_of(item)?;
        let checked = Checked { checkout: self, def: &def, loaded, art, seen: None };
        Some(checked.image_out_of_range(|entry| entries.contains(&entry))?.about(&item.name))
    }

    fn check_sprite(
        &self,
        def: &SpriteDef,
        usage: &Usage,
        species: Option<&Item>,
    ) -> Vec<Diagnostic> {
        let loaded = match self.load_sprite_def(def) {
            Ok(loaded) => loaded,
            Err(error) => return vec![error],
        };
        let art = self.sprite_art(def, &loaded.template, None);
        let checked = Checked {
            checkout: self,
            def,
            loaded: &loaded,
            art: &art,
            seen: use_of(usage, self, def),
        };
        let mut findings = checked.unreadable_parts();
        findings.extend(checked.animation_findings());
        // What the build refuses was drawn only as a guess.
        let is_refused = art.notes.iter().any(|note| note.code == BAD_PICTURE.code);
        if !is_refused && !species.is_some_and(|item| self.is_placeholder(item)) {
            findings.extend(checked.short_palette());
            findings.extend(
                checked
                    .tile_order()
                    .or_else(|| checked.blank_image())
                    .or_else(|| checked.offset_mismatch(species?)),
            );
        }
        findings
    }

    fn check_species(&self, item: &Item) -> Vec<Diagnostic> {
        let mut findings = Vec::new();
        for def in self.look_defs(item) {
            // A snippet may leave out the definitions of its pictures, but a game cannot be linked so.
            let pointers = def.art_pointers().filter(|_| self.layout().is_checkout);
            findings
                .extend(pointers.filter_map(|it| self.follow(it.unit, &it.address, it.span).err()));
            findings.extend(self.check_sprite(&def, &Usage::new(), Some(item)));
        }
        findings.into_iter().map(|finding| finding.about(&item.name)).collect()
    }

    fn check_array(&self, item: &Item, usage: &Usage) -> Vec<Diagnostic> {
        let Kind::Array(channel) = item.kind else { return Vec::new() };
        let loaded = match self.load(item) {
            Ok(loaded) => loaded,
            Err(error) => return vec![error],
        };
        let Ok(animation) = &loaded.table(channel)[0] else { return Vec::new() };
        let array = Array {
            checkout: self,
            item,
            animation,
            channel,
            is_for_tasks: self.is_for_tasks(item),
        };
        let mut findings = values::check(&array);
        findings.extend(match channel {
            Channel::Anim => flow::check_frames(&array, &loaded.template.anims[0][..animation.len]),
            Channel::Affine => {
                let commands = &loaded.template.affine_anims[0][..animation.len];
                [flow::check_affine(&array, commands), scale::check(&array, commands, usage)]
                    .concat()
            }
        });
        findings.into_iter().map(|finding| finding.about(&item.name)).collect()
    }
}
