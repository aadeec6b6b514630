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
        let owners = self.owners();
        let sprites =
            owners.par_iter().flat_map_iter(|&(unit, rank)| sprite::check(self, unit, rank));
        let mut findings: Vec<Diagnostic> = arrays.chain(sprites).collect();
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
        let subject = match self.load(item) {
            Ok(subject) => subject,
            Err(error) => return vec![error],
        };
        let Ok(animation) = &subject.table(channel)[0] else { return Vec::new() };
        let array = Array {
            checkout: self,
            item,
            animation,
            channel,
            is_for_tasks: self.is_for_tasks(item),
        };
        let mut findings = values::check(&array);
        findings.extend(match channel {
            Channel::Anim => {
                flow::check_frames(&array, &subject.template.anims[0][..animation.len])
            }
            Channel::Affine => {
                let commands = &subject.template.affine_anims[0][..animation.len];
                [flow::check_affine(&array, commands), scale::check(&array, commands)].concat()
            }
        });
        findings.into_iter().map(|finding| finding.about(&item.name)).collect()
    }
}
