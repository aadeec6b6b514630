//! Sprites under the Game Boy Advance's rules, as mGBA follows them.

use vblank_core::{BlendRegisters, Object, Objects, Pixels, Point, Rect, Rgba, Size};

use crate::Canvas;
use crate::canvas::bits;
use crate::sampler::{Sampler, color_table};

/// OAM positions wrap here.
const WORLD: Size = Size::new(512, 256);
const CYCLES_A_LINE: i32 = 1210;

pub(crate) fn draw(canvas: &mut Canvas, objects: &Objects) {
    let mut plane = Plane::new(canvas.size());
    objects.entries.iter().for_each(|object| plane.add(object));
    let blend = Blend::new(objects.blend);
    let pixels = canvas.pixels_mut().iter_mut().zip(plane.cells);
    if blend.is_idle() {
        pixels.for_each(|(pixel, cell)| {
            *pixel = if cell == Cell::EMPTY { *pixel } else { cell.color() }
        });
    } else {
        pixels.for_each(|(pixel, cell)| *pixel = blend.resolve(cell, *pixel));
    }
}

/// One pixel of the hardware's line buffer: a colour, a semi-transparency bit, and above that a
/// rank that grows towards the front.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Cell(u32);

impl Cell {
    const EMPTY: Self = Self(0);
    const SEMI_TRANSPARENT: u32 = 1 << 24;
    const RANK: u32 = 7 << 25;

    fn rank_of(object: &Object) -> u32 {
        (4 - u32::from(object.priority & 3)) << 25
    }

    fn texel(object: &Object, color: Rgba) -> Self {
        let flag = if object.semi_transparent { Self::SEMI_TRANSPARENT } else { 0 };
        if color.a == 0 {
            Self::EMPTY
        } else {
            Self(bits(color.with_alpha(0)) | flag | Self::rank_of(object))
        }
    }

    fn color(self) -> Rgba {
        let [r, g, b, _] = self.0.to_le_bytes();
        Rgba::rgb(r, g, b)
    }

    /// This cell once a sprite of `rank` has passed over it.
    fn under(self, texel: Self, rank: u32) -> Self {
        match (self, texel) {
            _ if self.0 >= rank => self,
            (Self::EMPTY, _) => texel,
            // A transparent texel lends its priority to the sprite behind it.
            (_, Self::EMPTY) => Self(self.0 & !Self::RANK | rank),
            _ => texel,
        }
    }
}

/// The sprites of a screen before they meet the backdrop.
struct Plane {
    size: Size,
    cells: Vec<Cell>,
    cycles_left: Vec<i32>,
    /// The rank of the hindmost sprite so far.
    lowest_rank: u32,
}

impl Plane {
    fn new(size: Size) -> Self {
        let cycles_left = vec![CYCLES_A_LINE; size.height as usize];
        Self { size, cells: vec![Cell::EMPTY; size.area()], cycles_left, lowest_rank: u32::MAX }
    }

    fn add(&mut self, object: &Object) {
        let rank = Cell::rank_of(object);
        let in_order = rank <= self.lowest_rank;
        self.lowest_rank = self.lowest_rank.min(rank);
        match object.sprite.image.pixels() {
            Pixels::Indexed { indices, .. } => {
                let texels =
                    color_table(&object.sprite, Cell::EMPTY, |color| Cell::texel(object, color));
                if in_order {
                    // Games sort their sprites, and then the first to claim a pixel keeps it.
                    self.scan(object, indices, |cell, index| {
                        *cell = std::hint::select_unpredictable(
                            *cell == Cell::EMPTY,
                            texels[usize::from(index)],
                            *cell,
                        );
                    });
                } else {
                    self.scan(object, indices, |cell, index| {
                        *cell = cell.under(texels[usize::from(index)], rank)
                    });
                }
            }
            Pixels::Rgba(colors) => {
                self.scan(object, colors, |cell, color| {
                    *cell = cell.under(Cell::texel(object, color), rank)
                });
            }
        }
    }

    fn scan<T: Copy>(&mut self, object: &Object, sheet: &[T], paint: impl Fn(&mut Cell, T) + Copy) {
        let (sprite, screen) = (&object.sprite, Rect::from(self.size));
        let unwrapped = sprite.screen_box();
        let width = unwrapped.width.min(WORLD.width) as i32;
        let cost = if sprite.transform.is_some() { 10 + 2 * width } else { width };
        for top in wrapped(unwrapped.y, WORLD.height) {
            let copies = wrapped(unwrapped.x, WORLD.width).map(|left| {
                let corner = Point::new(left, top);
                (
                    Rect::at(corner, unwrapped.size()).intersection(screen),
                    Sampler::new(sprite, corner - unwrapped.corner()),
                )
            });
            let lines = copies[0].0;
            for y in lines.y..lines.bottom() {
                // The sprite that exhausts a line's budget is still drawn whole.
                let cycles_left = &mut self.cycles_left[y as usize];
                if *cycles_left <= 0 {
                    continue;
                }
                *cycles_left -= cost;
                let line = &mut self.cells[y as usize * self.size.width as usize..];
                for (area, sampler) in copies.iter().filter(|(area, _)| !area.is_empty()) {
                    if let Some(span) = sampler.span(y, area.x..area.right()) {
                        sampler.paint(span, sheet, line, paint);
                    }
                }
            }
        }
    }
}

/// The two places from which a box at `position` can reach the screen.
fn wrapped(position: i32, period: u32) -> [i32; 2] {
    let within = position.rem_euclid(period as i32);
    [within, within - period as i32]
}

/// `BLDCNT` and its weights, unpacked.
struct Blend {
    effect: Effect,
    sprites_first: bool,
    backdrop_first: bool,
    backdrop_second: bool,
    sprite_weight: u16,
    backdrop_weight: u16,
    fade: u16,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Effect {
    None,
    Mix,
    Brighten,
    Darken,
}

impl Blend {
    fn new(registers: BlendRegisters) -> Self {
        let bit = |number: u16| registers.control >> number & 1 == 1;
        let sixteenths = |weight: u8| u16::from(weight.min(16));
        Self {
            effect: [Effect::None, Effect::Mix, Effect::Brighten, Effect::Darken]
                [usize::from(registers.control >> 6 & 3)],
            sprites_first: bit(4),
            backdrop_first: bit(5),
            backdrop_second: bit(13),
            sprite_weight: sixteenths(registers.sprite_weight),
            backdrop_weight: sixteenths(registers.backdrop_weight),
            fade: sixteenths(registers.fade),
        }
    }

    fn is_idle(&self) -> bool {
        self.effect == Effect::None && !self.backdrop_second
    }

    fn resolve(&self, cell: Cell, backdrop: Rgba) -> Rgba {
        if cell == Cell::EMPTY {
            return if self.backdrop_first { self.faded(backdrop) } else { backdrop };
        }
        let mixes = cell.0 & Cell::SEMI_TRANSPARENT != 0
            || self.effect == Effect::Mix && self.sprites_first;
        match cell.color() {
            color if mixes && self.backdrop_second => self.mixed(color, backdrop),
            color if self.sprites_first => self.faded(color),
            color => color,
        }
    }

    fn mixed(&self, color: Rgba, backdrop: Rgba) -> Rgba {
        if backdrop.a == 0 {
            // With nothing to mix with yet, alpha is the nearest thing.
            return color.with_alpha((self.sprite_weight * 16).min(255) as u8);
        }
        let mix =
            |s, b| (u16::from(s) * self.sprite_weight + u16::from(b) * self.backdrop_weight) >> 4;
        color.zip(backdrop, |s, b| mix(s, b).min(255) as u8)
    }

    fn faded(&self, color: Rgba) -> Rgba {
        let share = |channel: u8, rounding: u8| {
            ((u16::from(channel) * self.fade + u16::from(rounding)) >> 4) as u8
        };
        match self.effect {
            Effect::Brighten => color.map(|channel| channel + share(255 - channel, 0)),
            // mGBA darkens all three channels in one word, so only red rounds down.
            Effect::Darken => color
                .zip(Rgba::rgb(0, 15, 15), |channel, rounding| channel - share(channel, rounding)),
            Effect::None | Effect::Mix => color,
        }
    }
}
