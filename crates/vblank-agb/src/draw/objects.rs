//! The sprites of one line.

use std::ops::Range;
use std::sync::Arc;

use super::layers::{Layers, Line, select};
use super::sampler;
use super::textures::{TexelKind, Textures};
use crate::video::{Object, ObjectMode, Video, WIDTH};

/// The widest box, with room to work on whole blocks of 16 pixels past its end.
const PADDED_BOX: usize = 128 + BLOCK;
const BLOCK: usize = 16;

/// The hardware's line buffer, which holds at most one sprite a pixel.
pub(super) struct ObjectLine {
    /// Colour numbers in the sprites' palette.
    pub color: [u8; WIDTH + BLOCK],
    /// 0 where there is no sprite; else its [`rank`], with bit 0 set if it is semi-transparent.
    pub tag: [u8; WIDTH + BLOCK],
    /// Not 0 inside the object window.
    pub window: Line,
    /// A bit for each priority that a sprite on the line has.
    priorities: u8,
}

/// An even number that grows towards the front, and is never 0.
pub(super) const fn rank(priority: u8) -> u8 {
    (4 - priority) * 2
}

impl Default for ObjectLine {
    fn default() -> Self {
        Self { color: [0; _], tag: [0; _], window: [0; _], priorities: 0 }
    }
}

impl ObjectLine {
    pub(super) fn has_priority(&self, priority: u8) -> bool {
        self.priorities >> priority & 1 == 1
    }

    /// Lays `len` texels on the line from column `x`. Both are padded to whole blocks.
    fn add(&mut self, object: &Object, x: usize, texels: &[u8], len: usize) {
        if object.mode == ObjectMode::Window {
            return self.window[x..]
                .iter_mut()
                .zip(&texels[..len])
                .for_each(|(it, new)| *it |= new);
        }
        self.priorities |= 1 << object.priority;
        let rank = rank(object.priority);
        let own_tag = rank | u8::from(object.mode == ObjectMode::SemiTransparent);
        let colors = self.color[x..].as_chunks_mut::<BLOCK>().0;
        let tags = self.tag[x..].as_chunks_mut::<BLOCK>().0;
        let blocks = colors.iter_mut().zip(tags).zip(texels.as_chunks::<BLOCK>().0);
        for (start, ((colors, tags), texels)) in (0..len).step_by(BLOCK).zip(blocks) {
            let remaining = (len - start) as u8;
            let (old_colors, old_tags, texels) = (*colors, *tags, *texels);
            let (mut new_colors, mut new_tags) = ([0; BLOCK], [0; BLOCK]);
            for at in 0..BLOCK {
                let (texel, tag) = (texels[at], old_tags[at]);
                let is_in_front = (tag < rank) & ((at as u8) < remaining);
                // A transparent texel still gives its priority to the sprite behind it.
                let behind = select(tag == 0, 0, rank | tag & 1);
                new_colors[at] = select(is_in_front & (texel != 0), texel, old_colors[at]);
                new_tags[at] = select(is_in_front, select(texel != 0, own_tag, behind), tag);
            }
            (*colors, *tags) = (new_colors, new_tags);
        }
    }
}

/// The sprites of one state of OAM and VRAM.
#[derive(Default)]
pub(super) struct Objects {
    /// Those that are not hidden, in OAM order.
    entries: Vec<Entry>,
    /// A bit for each of `entries` that covers a line.
    by_line: Vec<u128>,
    textures: Textures,
}

struct Entry {
    number: u8,
    object: Object,
    /// The left edge of its box on the screen.
    left: i32,
    /// The columns of its box that are on the screen.
    columns: Range<usize>,
    /// The cycles that each of its lines takes, even off the screen's side.
    cost: u32,
    texture_start: Option<usize>,
}

impl Objects {
    pub(super) fn new(video: &Video, kind: TexelKind) -> Self {
        let mut objects =
            Self { by_line: vec![0; 256], textures: Textures::new(kind), ..Self::default() };
        for (number, object) in (0..).zip(video.objects()).filter(|(_, object)| !object.is_hidden) {
            let area = object.screen_box();
            let (top, bit) = (usize::from(object.y), 1 << objects.entries.len());
            let (above, below) = objects.by_line.split_at_mut(top);
            below.iter_mut().chain(above).take(area.height as usize).for_each(|line| *line |= bit);
            let column = |x: i32| (x - area.x).clamp(0, area.width as i32) as usize;
            objects.entries.push(Entry {
                number,
                object,
                left: area.x,
                columns: column(0)..column(WIDTH as i32),
                cost: if object.matrix.is_some() { 10 + 2 * area.width } else { area.width },
                texture_start: None,
            });
        }
        objects
    }

    /// Whether the sprites of one state can be drawn for the other.
    pub(super) fn are_alike(a: &Video, b: &Video) -> bool {
        Arc::ptr_eq(&a.oam, &b.oam)
            && Arc::ptr_eq(&a.vram, &b.vram)
            && a.registers.maps_objects_in_1d() == b.registers.maps_objects_in_1d()
    }

    pub(super) fn draw_line(&mut self, video: &Video, y: usize, line: &mut ObjectLine) {
        *line = ObjectLine::default();
        let registers = &video.registers;
        let is_enabled = registers.enabled_layers() & Layers::OBJECTS.bits() != 0;
        let mut waiting = if is_enabled { self.by_line[y] } else { 0 };
        let mut cycles: u32 = if registers.frees_hblank() { 954 } else { 1210 };
        let mut texels = [0; PADDED_BOX];
        // The sprite that uses up a line's cycles is still drawn whole.
        while waiting != 0 && cycles > 0 {
            let entry = &mut self.entries[waiting.trailing_zeros() as usize];
            waiting &= waiting - 1;
            cycles = cycles.saturating_sub(entry.cost);
            if entry.columns.is_empty() {
                continue;
            }
            let start = *entry
                .texture_start
                .get_or_insert_with(|| self.textures.find(video, entry.number, &entry.object));
            let (object, texture) = (&entry.object, &self.textures.texels[start..]);
            let row = usize::from((y as u8).wrapping_sub(object.y));
            let drawn = if object.has_mosaic {
                entry.sample_mosaic(texture, row, y, registers.mosaic()[1], &mut texels)
            } else {
                sampler::sample(object, texture, row, entry.columns.clone(), &mut texels)
            };
            if !drawn.is_empty() {
                let x = (entry.left + drawn.start as i32) as usize;
                line.add(object, x, &texels[drawn.start..], drawn.len());
            }
        }
    }
}

impl Entry {
    /// Blocks are laid out from the screen's corner. One that starts outside the box shows its edge.
    fn sample_mosaic(
        &self,
        texture: &[u8],
        row: usize,
        y: usize,
        [block_width, block_height]: [usize; 2],
        texels: &mut [u8; PADDED_BOX],
    ) -> Range<usize> {
        texels.fill(0);
        let row = row.saturating_sub(y % block_height);
        sampler::sample(&self.object, texture, row, self.columns.clone(), texels);
        for column in self.columns.clone().skip(1) {
            if !((self.left + column as i32) as usize).is_multiple_of(block_width) {
                texels[column] = texels[column - 1];
            }
        }
        self.columns.clone()
    }
}
