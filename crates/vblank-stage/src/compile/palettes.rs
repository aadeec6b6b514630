//! `palette` declarations: some art again, in other colours.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    vec::Vec,
};

use vblank_core::{Image, Pixels, Rgba, Tint};

use super::{Checked, Compiler, declare, find, scene::color};
use crate::{
    problem::Problem,
    program::art::Palette,
    rules,
    syntax::ast::{self, Name, PaletteEntry},
};

/// Swaps are made all at once, and the tints follow in order.
#[derive(Default)]
struct Recoloring<'s> {
    /// By the old colour: the new one, and how the old one is written until it has been met.
    swaps: BTreeMap<[u8; 3], (Rgba, Option<Name<'s>>)>,
    tints: Vec<Tint>,
}

impl Recoloring<'_> {
    fn color(&mut self, old: Rgba) -> Rgba {
        let swap = self.swaps.get_mut(&[old.r, old.g, old.b]).filter(|_| old.a > 0);
        let swapped = swap.map_or(old, |(new, unmet)| {
            *unmet = None;
            new.with_alpha(old.a)
        });
        self.tints.iter().fold(swapped, |color, tint| tint.apply(color))
    }

    fn image(&mut self, image: &Image) -> Option<Image> {
        let mut all = |colors: &[Rgba]| colors.iter().map(|&color| self.color(color)).collect();
        match image.pixels() {
            Pixels::Indexed { indices, palette } => {
                Image::indexed(image.size(), indices.clone(), all(palette))
            }
            Pixels::Rgba(colors) => Image::rgba(image.size(), all(colors)),
        }
    }
}

impl Compiler<'_> {
    pub(super) fn palette(&mut self, declared: &ast::Palette) -> Checked {
        let mut recoloring = Recoloring::default();
        for entry in &declared.entries {
            match *entry {
                PaletteEntry::Swap(old, new) => {
                    let Rgba { r, g, b, .. } = color(old)?;
                    recoloring.swaps.insert([r, g, b], (color(new)?, Some(old)));
                }
                PaletteEntry::Multiply(by) => {
                    recoloring.tints.push(Tint::MultiplyAdd(color(by)?, Rgba::BLACK))
                }
                PaletteEntry::Add(term) => recoloring.tints.push(Tint::Add(color(term)?)),
            }
        }
        let (mut palette, mut sheets, span) =
            (Palette::default(), BTreeMap::new(), declared.name.span);
        for sprite in self.originals(declared)? {
            let sheet = self.out.sprites[sprite as usize].image;
            if let alloc::collections::btree_map::Entry::Vacant(unmade) = sheets.entry(sheet) {
                let pixels = self.out.images[sheet as usize].size().area();
                self.spend_pixels(pixels, span)?;
                self.spend_drawing(pixels.saturating_mul(recoloring.tints.len()), span)?;
                unmade.insert(self.out.images.len() as u32);
                let recolored = recoloring.image(&self.out.images[sheet as usize]);
                self.out.images.extend(recolored);
            }
            palette.images.insert(sprite, sheets[&sheet]);
        }
        for old in recoloring.swaps.values().filter_map(|&(_, unmet)| unmet) {
            let message = format!(
                "the art of `{}` has no pixel of the colour {}",
                declared.name.text, old.text
            );
            self.out.problems.push(Problem::new(rules::UNUSED_COLOR, old.span, message));
        }
        declare(&mut self.out.palettes, declared.name, palette).map(drop)
    }

    /// The frames that a palette recolours. Naming a file's art also names the layers that it keeps apart.
    fn originals(&mut self, declared: &ast::Palette) -> Checked<BTreeSet<u32>> {
        let mut originals = BTreeSet::new();
        for path in &declared.art {
            let whole = find(&self.out.art, "art", path.name())?;
            let parts: Vec<_> = self.out.art.with_prefix(&format!("{}.", path.text)).collect();
            for art in parts.into_iter().chain([whole]) {
                self.spend_cells(self.out.art[art].len(), path.span)?;
                originals.extend(
                    self.out.art[art]
                        .iter()
                        .map(|cell| self.out.sprites[cell.sprite as usize].original),
                );
            }
        }
        Ok(originals)
    }
}
