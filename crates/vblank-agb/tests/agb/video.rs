//! Backgrounds, windows and effects, against a plain statement of the rules for one pixel.

use proptest::prelude::*;
use vblank_agb::{Layers, Object, ObjectMode, Ram, Video, draw_alone};
use vblank_core::{Flip, Image, Matrix, Point, Rgb555, Rgba, Size};

use crate::support::{IO, Machine, OAM, PALETTES, VRAM};

const OBJECTS: usize = 4;
const BACKDROP: usize = 5;

/// The rules, written for one pixel at a time and with no thought of speed.
struct Rules<'a> {
    video: &'a Video,
    objects: Vec<Object>,
}

#[derive(Clone, Copy)]
struct Texel {
    layer: usize,
    priority: usize,
    color: usize,
    is_semi_transparent: bool,
}

impl Rules<'_> {
    fn field(&self, register: usize, shift: usize, bits: usize) -> usize {
        usize::from(self.video.registers().get(register as u32)) >> shift & ((1 << bits) - 1)
    }

    fn tile_texel(&self, start: usize, u: usize, v: usize, is_deep: bool, palette: usize) -> usize {
        let at = v % 8 * 8 + u % 8;
        let byte = usize::from(self.video.vram()[start + if is_deep { at } else { at / 2 }]);
        match byte >> (at % 2 * 4) & 15 {
            _ if is_deep => byte,
            0 => 0,
            number => palette * 16 + number,
        }
    }

    fn background(&self, layer: usize, mut x: usize, mut y: usize) -> usize {
        let control = |shift, bits| self.field(8 + 2 * layer, shift, bits);
        let (tiles, map, vram) = (control(2, 2) * 0x4000, control(8, 5) * 0x800, self.video.vram());
        if control(6, 1) == 1 {
            x -= x % (self.field(0x4C, 0, 4) + 1);
            y -= y % (self.field(0x4C, 4, 4) + 1);
        }
        match (self.field(0, 0, 3), layer) {
            (0, _) | (1, 0 | 1) => {
                let (width, height) = (256 << control(14, 1), 256 << control(15, 1));
                let u = (x + self.field(0x10 + 4 * layer, 0, 9)) % width;
                let v = (y + self.field(0x12 + 4 * layer, 0, 9)) % height;
                let at = map
                    + (v / 256 * width / 256 + u / 256) * 0x800
                    + v % 256 / 8 * 64
                    + u % 256 / 8 * 2;
                let entry = usize::from(vram[at]) | usize::from(vram[at + 1]) << 8;
                let start = tiles + (entry & 1023) * (32 << control(7, 1));
                let (u, v) = (u ^ ((entry >> 10 & 1) * 7), v ^ ((entry >> 11 & 1) * 7));
                if start < 0x1_0000 {
                    self.tile_texel(start, u, v, control(7, 1) == 1, entry >> 12)
                } else {
                    0
                }
            }
            (1, 2) | (2, 2 | 3) => {
                let term = |offset| i64::from(self.field(0x10 * layer + offset, 0, 16) as i16);
                let origin = |offset| (term(offset + 2) << 52 >> 36) + (term(offset) & 0xFFFF);
                let (x, y, side) = (x as i64, y as i64, 128 << control(14, 2));
                let u = (origin(8) + term(0) * x + term(2) * y) >> 8;
                let v = (origin(12) + term(4) * x + term(6) * y) >> 8;
                if control(13, 1) == 0 && !((0..side).contains(&u) && (0..side).contains(&v)) {
                    return 0;
                }
                let [u, v] = [u, v].map(|it| it.rem_euclid(side) as usize);
                let tile = usize::from(vram[map + v / 8 * side as usize / 8 + u / 8]);
                self.tile_texel(tiles + tile * 64, u, v, true, 0)
            }
            _ => 0,
        }
    }

    /// The colour number of a sprite at a pixel, if the pixel falls on its texture.
    fn object(&self, object: &Object, x: usize, y: usize) -> Option<usize> {
        let (i, j) =
            ((x as i32 - i32::from(object.x)) & 511, (y as i32 - i32::from(object.y)) & 255);
        let [width, height] = [object.size.width, object.size.height].map(|side| side as i32);
        let scale = 1 + i32::from(object.is_double_size);
        let (u, v) = match object.matrix.map(|matrix| matrix.to_array().map(i32::from)) {
            _ if object.is_hidden || i >= width * scale || j >= height * scale => return None,
            Some([pa, pb, pc, pd]) => {
                let (dx, dy) = (i - width * scale / 2, j - height * scale / 2);
                (((pa * dx + pb * dy) >> 8) + width / 2, ((pc * dx + pd * dy) >> 8) + height / 2)
            }
            None => (
                if object.flip.horizontal { width - 1 - i } else { i },
                if object.flip.vertical { height - 1 - j } else { j },
            ),
        };
        ((0..width).contains(&u) && (0..height).contains(&v)).then(|| {
            let (u, v, units) = (u as usize, v as usize, 1 + usize::from(object.has_256_colors));
            let tile = match usize::from(object.tile) {
                first if self.field(0, 6, 1) == 1 => {
                    first + (v / 8 * width as usize / 8 + u / 8) * units
                }
                first => (first / 32 + v / 8) * 32 + (first / units + u / 8) * units % 32,
            };
            let start = tile * 32 + v % 8 * 4 * units;
            self.tile_texel(0x1_0000 + start % 0x8000, u, 0, units == 2, object.palette.into())
        })
    }

    /// The sprite at a pixel, and whether the pixel is in the object window.
    fn objects(&self, x: usize, y: usize) -> (Option<Texel>, bool) {
        let (mut held, mut in_window): (Option<Texel>, bool) = (None, false);
        for object in self.objects.iter().filter(|_| self.field(0, 12, 1) == 1) {
            let Some(color) = self.object(object, x, y) else { continue };
            let priority = object.priority.into();
            if object.mode == ObjectMode::Window {
                in_window |= color != 0;
            } else if held.is_none_or(|held| held.priority > priority) {
                let is_semi_transparent = object.mode == ObjectMode::SemiTransparent;
                held = match color {
                    0 => held.map(|held| Texel { priority, ..held }),
                    _ => Some(Texel {
                        layer: OBJECTS,
                        priority,
                        color: 256 + color,
                        is_semi_transparent,
                    }),
                };
            }
        }
        (held, in_window)
    }

    fn allowed(&self, x: usize, y: usize, in_object_window: bool) -> usize {
        let holds = |register, at| match (self.field(register, 8, 8), self.field(register, 0, 8)) {
            (start, end) if start > end => at >= start || at < end,
            (start, end) => (start..end).contains(&at),
        };
        let is_in = |n: usize| {
            self.field(0, 13 + n, 1) == 1 && holds(0x40 + 2 * n, x) && holds(0x44 + 2 * n, y)
        };
        match (0..2).find(|&window| is_in(window)) {
            Some(window) => self.field(0x48, 8 * window, 6),
            None if in_object_window && self.field(0, 15, 1) == 1 => self.field(0x4A, 8, 6),
            None if self.field(0, 13, 3) != 0 => self.field(0x4A, 0, 6),
            None => 0x3F,
        }
    }

    fn color(&self, x: usize, y: usize) -> Rgba {
        let (object, in_window) = self.objects(x, y);
        let allowed = self.allowed(x, y, in_window);
        let plain =
            |layer, priority, color| Texel { layer, priority, color, is_semi_transparent: false };
        let backgrounds =
            (0..4).map(|n| plain(n, self.field(8 + 2 * n, 0, 2), self.background(n, x, y)));
        let mut texels: Vec<Texel> = object.into_iter().chain(backgrounds).collect();
        texels.retain(|it| it.color != 0 && (allowed & self.field(0, 8, 5)) >> it.layer & 1 == 1);
        texels.sort_by_key(|texel| texel.priority);
        texels.push(plain(BACKDROP, 4, 0));

        let color = |texel: &Texel| {
            Rgba::from(Rgb555(u16::from_le_bytes(self.video.palettes().as_chunks().0[texel.color])))
        };
        let top = &texels[0];
        let second = texels.get(1).filter(|it| self.field(0x50, 8 + it.layer, 1) == 1);
        let is_target = allowed & 0x20 != 0 && self.field(0x50, top.layer, 1) == 1;
        let [eva, evb, evy] =
            [(0x52, 0), (0x52, 8), (0x54, 0)].map(|(at, shift)| self.field(at, shift, 5).min(16));
        match (if is_target { self.field(0x50, 6, 2) } else { 0 }, second) {
            (effect, Some(second)) if effect == 1 || top.is_semi_transparent => color(top)
                .zip(color(second), |a, b| {
                    ((usize::from(a) * eva + usize::from(b) * evb) >> 4).min(255) as u8
                }),
            (2, _) => color(top).map(|c| c + ((usize::from(255 - c) * evy) >> 4) as u8),
            (3, _) => color(top).zip(Rgba::rgb(0, 15, 15), |c, k| {
                c - ((usize::from(c) * evy + usize::from(k)) >> 4) as u8
            }),
            _ => color(top),
        }
    }
}

/// A console full of noise. It has too few sprites to use up a line, and none has a mosaic.
fn noise(mut state: u64) -> Machine {
    let mut next = move || {
        state =
            state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 40) as u16
    };
    let mut machine = Machine::default();
    let mut fill = |address, count, make: &dyn Fn(usize, u16, u16) -> u16| {
        let halves: Vec<u16> = (0..count).map(|index| make(index, next(), next())).collect();
        machine.put_halves(address, &halves);
    };
    fill(PALETTES, 512, &|_, a, _| a);
    fill(VRAM, 0xC000, &|_, a, b| if b % 3 == 0 { 0 } else { a & b });
    fill(OAM, 512, &|index, a, b| match index % 4 {
        0 if index >= 4 * 12 => 0x200,
        0 if index >= 4 * 2 => a & !0x1300,
        0 => a & !0x1000 | 0x100,
        3 => (a % 1024).wrapping_sub(512),
        _ => a & !(b & 0x100),
    });
    fill(IO, 0x2B, &|index, a, b| match 2 * index {
        0 => (a | b & 0x1F00) & !0xA7 | (b % 4 % 3),
        0x20..=0x26 | 0x30..=0x36 => (a % 1024).wrapping_sub(512),
        0x2A | 0x2E | 0x3A | 0x3E => (a % 3).wrapping_sub(1),
        0x48 | 0x4A => a | b,
        _ => a,
    });
    machine
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, max_shrink_iters: 0, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn a_console_full_of_noise_draws_by_the_rules(seed: u64) {
        let screen = noise(seed).screen();
        let rules = Rules { video: screen.video(), objects: screen.video().objects().take(12).collect() };
        for (at, &pixel) in screen.pixels(Layers::all()).iter().enumerate().step_by(17) {
            prop_assert_eq!(pixel, rules.color(at % 240, at / 240), "at {}, {}", at % 240, at / 240);
        }
    }
}

/// BG0 of priority 1 covers the left half of each tile. Sprite 5 is in front of it, 6 behind it.
fn two_sprites_and_a_background() -> Machine {
    let mut machine = Machine::default();
    machine.put_halves(IO, &[0x1140, 0, 0, 0, 0x1F01]);
    machine.put_halves(PALETTES, &[1, 2]);
    machine.put_halves(PALETTES + 0x200, &[0, 3, 4]);
    machine.put_halves(VRAM, &[0x1111, 0].repeat(8));
    machine.put_halves(VRAM + 0x1_0020, &[0x2121; 16]);
    machine.put_halves(OAM + 8 * 5, &[0, 0, 1, 0, 0, 8, 1 | 2 << 10]);
    machine
}

fn first_row(machine: &mut Machine, shown: Layers) -> String {
    let digit = |&pixel: &Rgba| {
        if pixel.a == 0 { '.' } else { char::from(b'0' + Rgb555::from(pixel).0 as u8) }
    };
    machine.screen().pixels(shown)[..20].iter().map(digit).collect()
}

#[test]
fn hidden_layers_uncover_what_is_behind() {
    let machine = &mut two_sprites_and_a_background();
    assert_eq!(first_row(machine, Layers::all()), "34343434222234342222");
    assert_eq!(first_row(machine, !Layers::OBJECTS), "22221111222211112222");
    assert_eq!(first_row(machine, Layers::OBJECTS), "3434343434343434....");
}

#[test]
fn the_sprite_at_a_pixel_is_the_one_that_shows() {
    let screen = two_sprites_and_a_background().screen();
    let at = |x, shown| screen.object_at(Point::new(x, 3), shown);
    assert_eq!(
        [1, 9, 13, 17, -1].map(|x| at(x, Layers::all())),
        [Some(5), None, Some(6), None, None]
    );
    assert_eq!(at(9, Layers::OBJECTS), Some(6));
}

#[test]
fn a_sprites_mosaic_counts_from_the_screens_edge() {
    let machine = &mut two_sprites_and_a_background();
    machine.put_halves(IO + 0x4C, &[0x200]);
    machine.put_halves(OAM + 8 * 6, &[0x1000]);
    assert_eq!(first_row(machine, Layers::OBJECTS), "3434343434443334....");
}

#[test]
fn writing_an_affine_origin_restarts_its_count() {
    let mut machine = Machine::default();
    machine.put_halves(IO, &[0x0402, 0, 0, 0, 0, 0, 0x1F00]);
    machine.put_halves(IO + 0x20, &[256, 0, 0, 256]);
    machine.put_halves(PALETTES, &Vec::from_iter(0..9));
    machine.put(VRAM, &Vec::from_iter((0..64).map(|at| at / 8 + 1)));
    machine.put_halves(Ram::START, &[5 << 8]);
    // One transfer to `BG2Y`, after line 0.
    machine.start_dma(0, Ram::START, IO + 0x2C, 0xA000_0001);
    let pixels = machine.screen().pixels(Layers::all());
    assert!(pixels.chunks(240).take(5).map(|row| Rgb555::from(row[0]).0).eq([1, 6, 7, 8, 1]));
}

#[test]
fn a_sprite_of_any_size_can_be_drawn_alone() {
    let image = |width, height, indices: &[u8]| {
        Image::indexed(Size::new(width, height), indices.into(), Vec::new())
    };
    let art = image(2, 1, &[1, 2]).unwrap();
    let flipped = Object { flip: Flip::new(true, false), ..Object::default() };
    assert_eq!(draw_alone(&art, flipped), image(2, 1, &[2, 1]));
    let matrix = Some(Matrix { pa: 128, ..Matrix::IDENTITY });
    let stretched = Object { matrix, is_double_size: true, ..Object::default() };
    assert_eq!(draw_alone(&art, stretched), image(4, 2, &[0, 0, 0, 0, 1, 1, 2, 2]));
}
