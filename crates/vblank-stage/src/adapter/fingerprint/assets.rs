//! Hashes of the pictures and effects that a script takes from other files.

use alloc::{collections::BTreeMap, vec::Vec};
use std::{collections::HashMap, path::PathBuf};

use vblank_core::{Point, Rect, Rgba};
use vblank_files::Files;
use vblank_system::{OpenRequest, Setup, Source};

use super::graph::hash;
use crate::program::Compiled;

/// A hash of the pixels of each region of a sheet that a frame shows, in any palette.
pub(super) type Pictures = HashMap<(u32, Rect), u64>;

pub(super) fn pictures(code: &Compiled) -> Pictures {
    let pixels = |&(image, region): &(u32, Rect)| {
        let image = &code.images[image as usize];
        let mut colors = Vec::with_capacity(region.size().area());
        for y in region.y..region.bottom() {
            let row = (region.x..region.right()).map(|x| image.color(Point::new(x, y)));
            colors.extend(
                row.map(|color| if color.a == 0 { Rgba::TRANSPARENT } else { color }.to_array()),
            );
        }
        hash((region.size(), colors.as_flattened()))
    };
    let recolored = code.palettes.iter().flat_map(|(_, palette)| &palette.images);
    let recolored =
        recolored.map(|(&sprite, &image)| (image, code.sprites[sprite as usize].region));
    let mut pictures = Pictures::new();
    for place in code.sprites.iter().map(|frame| (frame.image, frame.region)).chain(recolored) {
        pictures.entry(place).or_insert_with_key(pixels);
    }
    pictures
}

/// The fingerprint that each effect has in its own file.
pub(super) fn effects(code: &Compiled, files: &Files) -> Vec<u64> {
    let mut sources = BTreeMap::<&PathBuf, Option<alloc::boxed::Box<dyn Source>>>::new();
    let setup = &Setup::default();
    let effects = code.effects.iter().map(|(_, effect)| {
        let request = OpenRequest { path: &effect.path, files, setup, previous: None };
        let source =
            sources.entry(&effect.path).or_insert_with(|| (vblank_ff5::SYSTEM.open)(&request).ok());
        let own =
            source.as_ref().zip(effect.book.effect(effect.row)).and_then(|(source, effect)| {
                source.fingerprint(source.clip(Some(&effect.name), setup).ok()?.name()).ok()
            });
        // An effect with no fingerprint counts as changed whenever its file has.
        own.map_or_else(|| hash((effect.row, files.read(&effect.path).ok())), hash)
    });
    effects.collect()
}
