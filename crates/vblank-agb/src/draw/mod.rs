//! Video state to pixels, a line at a time.
//!
//! Each layer gives a line of colour numbers, a byte a pixel, and those are stacked in loops that
//! the compiler vectorises. Colours are looked up only for the pixels that come out on top.

mod background;
mod effects;
mod layers;
mod objects;
mod sampler;
mod stack;
mod textures;
mod tiles;
mod windows;

use std::sync::Arc;

use vblank_core::{Rgb555, Rgba};

use self::background::Background;
use self::effects::{Effects, Palette};
pub use self::layers::Layers;
use self::layers::Line;
use self::objects::{ObjectLine, Objects};
pub use self::sampler::draw_alone;
use self::stack::Stack;
use self::textures::TexelKind;
use crate::video::{Band, HEIGHT, Video, WIDTH};

/// The picture of a frame, given the band of each of its lines.
pub(crate) fn picture<'a>(lines: impl Iterator<Item = &'a Band>, shown: Layers) -> Vec<Rgba> {
    let mut pixels = vec![Rgba::TRANSPARENT; WIDTH * HEIGHT];
    let mut palette: Palette = [Rgba::TRANSPARENT; _];
    let mut objects = Objects::default();
    let mut buffers = Buffers::default();
    let mut previous: Option<&Video> = None;
    for (y, (band, row)) in lines.zip(pixels.as_chunks_mut::<WIDTH>().0).enumerate() {
        let video = &band.video;
        if !previous.is_some_and(|previous| Arc::ptr_eq(&previous.palettes, &video.palettes)) {
            for (color, &bytes) in palette.iter_mut().zip(video.palettes.as_chunks().0) {
                *color = Rgb555(u16::from_le_bytes(bytes)).into();
            }
            if !shown.contains(Layers::BACKDROP) {
                palette[0].a = 0;
            }
        }
        if !previous.is_some_and(|previous| Objects::are_alike(previous, video)) {
            objects = Objects::new(video, TexelKind::Color);
        }
        previous = Some(video);

        if video.registers.is_forced_blank() {
            row.fill(Rgba::WHITE);
        } else {
            buffers.stack_layers(band, &mut objects, y, shown);
            Effects::new(&video.registers).apply(&buffers.stack, &buffers.allowed, &palette, row);
        }
    }
    pixels
}

/// The number of the OAM entry that is in front at a pixel.
pub(crate) fn object_at(band: &Band, x: usize, y: usize, shown: Layers) -> Option<u8> {
    let mut buffers = Buffers::default();
    buffers.stack_layers(band, &mut Objects::new(&band.video, TexelKind::EntryNumber), y, shown);
    let top = &buffers.stack.top;
    let is_object = top.layer[x] & Layers::OBJECTS.bits() != 0;
    (is_object && !band.video.registers.is_forced_blank()).then(|| top.color[x] - 1)
}

/// The working memory for one line.
struct Buffers {
    objects: ObjectLine,
    /// What the windows allow at each pixel, in the bits of `WININ`.
    allowed: Line,
    background: background::Buffer,
    stack: Stack,
}

impl Default for Buffers {
    fn default() -> Self {
        Self {
            objects: ObjectLine::default(),
            allowed: [0; _],
            background: [0; _],
            stack: Stack::default(),
        }
    }
}

impl Buffers {
    /// Finds the top two layers at each pixel of line `y`.
    fn stack_layers(&mut self, band: &Band, objects: &mut Objects, y: usize, shown: Layers) {
        let registers = &band.video.registers;
        objects.draw_line(&band.video, y, &mut self.objects);
        windows::allowed_layers(registers, y, &self.objects.window, &mut self.allowed);

        let drawn = registers.enabled_layers() & shown.bits();
        let backgrounds = [3, 2, 1, 0].map(|number| Background::new(registers, number));
        self.stack.clear();
        for priority in (0..4).rev() {
            for background in backgrounds.iter().filter(|it| it.priority() == priority) {
                if drawn & background.layer() != 0
                    && let Some(colors) = background.draw_line(band, y, &mut self.background)
                {
                    self.stack.push_background(colors, background.layer(), &self.allowed);
                }
            }
            if drawn & Layers::OBJECTS.bits() != 0 && self.objects.has_priority(priority) {
                self.stack.push_objects(&self.objects, priority, &self.allowed);
            }
        }
    }
}
