//! The recorded scenes of sprites, loaded into a console as the test ROM loaded them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use vblank_agb::Screen;
use vblank_core::{Image, Matrix, Pixels, Rgb555};
use vblank_files::Files;

use crate::support::{IO, Machine, OAM, PALETTES, VRAM};

#[derive(Deserialize)]
pub(crate) struct Recorded {
    backdrop: [u8; 3],
    blend: Blend,
    sprites: Vec<Sprite>,
}

#[derive(Deserialize)]
struct Blend {
    bldcnt: u16,
    eva: u16,
    evb: u16,
    evy: u16,
}

#[derive(Deserialize)]
struct Sprite {
    art: String,
    bpp: usize,
    x: u16,
    y: u16,
    width: u16,
    height: u16,
    affine: String,
    h_flip: bool,
    v_flip: bool,
    semi_transparent: bool,
    priority: u16,
    matrix: Option<Matrix>,
}

pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/gba-pixels").join(name)
}

pub(crate) fn picture(name: &str) -> Image {
    Files::default().png(&data(name)).unwrap().image
}

impl Recorded {
    pub(crate) fn screen(&self) -> Screen {
        let mut machine = Machine::default();
        let (Blend { bldcnt, eva, evb, evy }, [r, g, b]) = (&self.blend, self.backdrop);
        machine.put_halves(IO, &[0x1040]);
        machine.put_halves(IO + 0x50, &[*bldcnt, eva | evb << 8, *evy]);
        machine.put_halves(PALETTES, &[Rgb555::new(r, g, b).0]);
        machine.put_halves(OAM, &[0x200, 0, 0, 0].repeat(128));

        let (mut slots, mut matrices) = (HashMap::new(), 0);
        for (index, sprite) in (0..).zip(&self.sprites) {
            let free = slots.len() as u16;
            let slot = *slots.entry(&sprite.art).or_insert_with(|| sprite.load(&mut machine, free));
            machine.put_halves(OAM + 8 * index, &sprite.attributes(slot, matrices));
            if let Some(matrix) = sprite.matrix {
                for (entry, term) in (u32::from(matrices) * 4..).zip(matrix.to_array()) {
                    machine.put_halves(OAM + 8 * entry + 6, &[term as u16]);
                }
                matrices += 1;
            }
        }
        machine.screen()
    }
}

impl Sprite {
    /// Loads its art as the 64 tiles and the palette of number `slot`.
    fn load(&self, machine: &mut Machine, slot: u16) -> u16 {
        let image = picture(&self.art);
        let Pixels::Indexed { indices, palette } = image.pixels() else { panic!("no palette") };
        let colors: Vec<u16> = palette.iter().map(|&color| Rgb555::from(color).0).collect();
        let first_color = if self.bpp == 8 { 0 } else { 16 * u32::from(slot) };
        machine.put_halves(PALETTES + 0x200 + 2 * first_color, &colors[..1 << self.bpp]);

        let width = usize::from(self.width);
        let in_tile_order: Vec<u8> = (0..indices.len())
            .map(|at| {
                indices[(at / (8 * width) * 8 + at / 8 % 8) * width + at / 64 * 8 % width + at % 8]
            })
            .collect();
        let pack = |pixels: &[u8]| pixels.iter().rfold(0, |byte, pixel| byte << 4 | pixel);
        let tiles: Vec<u8> = in_tile_order.chunks(8 / self.bpp).map(pack).collect();
        machine.put(VRAM + 0x1_0000 + 0x800 * u32::from(slot), &tiles);
        slot
    }

    fn attributes(&self, slot: u16, matrix: u16) -> [u16; 3] {
        let affine = ["off", "normal", "hidden", "double"].iter().position(|it| *it == self.affine);
        let shape = u16::from(self.width > self.height) + 2 * u16::from(self.width < self.height);
        let size = match (self.width.min(self.height), self.width.max(self.height)) {
            (8, 8 | 16) => 0,
            (8, 32) | (16, 16) => 1,
            (_, 32) => 2,
            _ => 3,
        };
        let flips = u16::from(self.h_flip) << 3 | u16::from(self.v_flip) << 4;
        let flags = u16::from(self.semi_transparent) << 10 | u16::from(self.bpp == 8) << 13;
        [
            self.y | (affine.unwrap() as u16) << 8 | flags | shape << 14,
            self.x | self.matrix.map_or(flips, |_| matrix) << 9 | size << 14,
            (64 * slot) | self.priority << 10 | slot << 12,
        ]
    }
}
