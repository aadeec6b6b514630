//! The recorded Game Boy Advance scenes.

use std::path::{Path, PathBuf};

use serde::Deserialize;
use vblank_core::*;
use vblank_files::Files;

#[derive(Deserialize)]
pub(crate) struct Recorded {
    backdrop: [u8; 3],
    blend: Registers,
    sprites: Vec<OamEntry>,
}

#[derive(Deserialize)]
struct Registers {
    bldcnt: u16,
    eva: u8,
    evb: u8,
    evy: u8,
}

#[derive(Deserialize)]
struct OamEntry {
    art: String,
    x: i32,
    y: i32,
    affine: String,
    h_flip: bool,
    v_flip: bool,
    semi_transparent: bool,
    priority: u8,
    matrix: Option<Matrix>,
}

pub(crate) fn data(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/gba-pixels").join(name)
}

pub(crate) fn picture(name: &str) -> Image {
    Files::default().png(&data(name)).unwrap().image
}

impl Recorded {
    pub(crate) fn scene(&self) -> Scene<'static> {
        let Registers { bldcnt, eva, evb, evy } = self.blend;
        let blend =
            BlendRegisters { control: bldcnt, sprite_weight: eva, backdrop_weight: evb, fade: evy };
        let entries = self
            .sprites
            .iter()
            .filter(|entry| entry.affine != "hidden")
            .map(OamEntry::object)
            .collect();
        let [r, g, b] = self.backdrop;
        let mut scene = Scene::new(Size::new(240, 160));
        scene.backdrop = Rgb555::new(r, g, b).into();
        scene.layers.push(Layer::objects(Objects { entries, blend }));
        scene
    }
}

impl OamEntry {
    fn object(&self) -> Object<'static> {
        let image = picture(&self.art);
        let Pixels::Indexed { palette, .. } = image.pixels() else {
            panic!("{} has no palette", self.art)
        };
        let mut palette: Vec<Rgba> =
            palette.iter().map(|&color| Rgb555::from(color).into()).collect();
        palette[0] = Rgba::TRANSPARENT;
        let pivot = image.size().center();
        let (bounds, inset) = if self.affine == "double" {
            (Bounds::Double, pivot)
        } else {
            (Bounds::Own, Point::ZERO)
        };
        let mut sprite = Sprite::owning(image, Point::new(self.x, self.y) + inset)
            .with_palette(palette)
            .with_flip(Flip::new(self.h_flip, self.v_flip));
        sprite.transform = self.matrix.map(|matrix| Transform { matrix, pivot, bounds });
        Object { sprite, priority: self.priority, semi_transparent: self.semi_transparent }
    }
}
