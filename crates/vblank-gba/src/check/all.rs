//! Checking everything, side by side.

use std::collections::HashSet;

use rayon::prelude::*;
use vblank_core::Diagnostic;

use super::array::Array;
use super::{flow, scale, sprite, values};
use crate::checkout::{Checkout, Item, Kind};
use crate::player::Channel;

impl Checkout {
    /// Every finding under the [`RULES`](crate::RULES), by file and line.
    ///
    /// Callbacks are not run, so whatever one of them could make harmless is at most a warning.
    pub fn check(&self) -> Vec<Diagnostic> {
        let items = self.items();
        let arrays = items.par_iter().flat_map_iter(|item| self.check_array(item));
        let sprite_defs = self.sprite_defs();
        let sprites = sprite_defs
            .par_iter()
            .flat_map_iter(|&(unit, def_index)| sprite::check(self, unit, def_index));
        let mut findings: Vec<Diagnostic> = arrays.chain(sprites).collect();
        findings.extend(self.unreadable_files());
        findings.extend(self.problems());

        // Whatever shares a table or a picture meets the same mistake in it.
        let mut seen = HashSet::new();
        findings.retain(|finding| seen.insert((finding.location.clone(), finding.message.clone())));
        findings.sort_by_cached_key(|finding| {
            finding.location.as_ref().map(|at| (at.file.clone(), at.line()))
        });
        findings
    }

    fn check_array(&self, item: &Item) -> Vec<Diagnostic> {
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
                [flow::check_affine(&array, commands), scale::check(&array, commands)].concat()
            }
        });
        findings.into_iter().map(|finding| finding.about(&item.name)).collect()
    }
}
