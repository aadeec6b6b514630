//! The list of sprites that a host draws.

use core::ops::Range;

use vblank_core::{Flip, Point, Rect, Rgba};
use vblank_gba::Pose;

use super::Stage;
use crate::{
    program::{
        Backdrop, CAMERA_X, CAMERA_Y,
        types::{BuiltIn, Optional, Role},
    },
    runtime::{
        actors::{ActorId, ActorIndex},
        placement::Placed,
    },
};

/// A piece of a sheet, placed on the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Sprite {
    /// Whose it is; a backdrop is nobody's.
    pub actor: Option<ActorId>,
    /// Which of [`Program::images`](crate::Program::images) it comes from.
    pub image: usize,
    /// The part of that sheet. A frame's transparent border may have been trimmed away.
    pub region: Rect,
    /// Its number in its art: the cell of a grid, or the frame of an Aseprite file.
    pub frame: u32,
    /// Where its top left corner lies on the screen, before any `pose`.
    pub position: Point,
    /// Reverses the region in place.
    pub flip: Flip,
    /// Scales it and then turns it, about `pivot`.
    pub pose: Option<Pose>,
    /// Counted from its top left corner.
    pub pivot: Point,
    /// 255 is solid.
    pub opacity: u8,
    /// Its colours are multiplied by this; white leaves them alone.
    pub tint: Rgba,
    /// How much of `flash_color` is then added to it.
    pub flash: u8,
    /// White, unless the script says otherwise.
    pub flash_color: Rgba,
}

impl Sprite {
    /// Draws `part` of a frame, which lies within its pixels.
    fn new(placed: Placed, part: Rect, scroll: Point) -> Self {
        let (frame, corner) = (placed.frame, placed.upright(part).corner());
        Self {
            actor: None,
            image: frame.image as usize,
            region: part.moved(frame.region.corner() - frame.trim),
            frame: frame.number,
            position: corner + scroll,
            flip: placed.flip,
            pose: placed.pose,
            pivot: placed.pivot - corner,
            opacity: 255,
            tint: Rgba::WHITE,
            flash: 0,
            flash_color: Rgba::WHITE,
        }
    }
}

fn whole(placed: Placed<'_>) -> (Placed<'_>, Rect) {
    (placed, Rect::at(placed.frame.trim, placed.frame.region.size()))
}

impl Stage {
    /// All that is to be drawn, from back to front: backdrops, the world, and status objects.
    ///
    /// Spell effects recolour and distort sprites, so they are only in [`Stage::scene`].
    pub fn sprites(&self) -> impl Iterator<Item = Sprite> {
        self.backdrop_sprites().chain(self.drawing_order().flat_map(|row| self.sprites_of(row)))
    }

    pub(super) fn drawing_order(&self) -> impl Iterator<Item = ActorIndex> {
        let actors = &self.state.actors;
        actors.order.iter().map(|&row| row as ActorIndex).filter(|&row| actors[row].alive)
    }

    /// From the world to the screen, for something that follows the camera by `parallax` percent.
    pub(super) fn scroll(&self, parallax: i32) -> Point {
        let share = |axis: usize| {
            (i64::from(self.state.globals[axis]) * i64::from(parallax)).div_euclid(100) as i32
        };
        Point::ZERO - Point::new(share(CAMERA_X), share(CAMERA_Y))
    }

    pub(crate) fn scroll_of(&self, row: ActorIndex) -> Point {
        let actors = &self.state.actors;
        if actors[row].role == Role::Status {
            Point::ZERO
        } else {
            self.scroll(actors.built_in(row, BuiltIn::Parallax))
        }
    }

    pub(super) fn sprites_of(&self, row: ActorIndex) -> impl Iterator<Item = Sprite> {
        let (code, actors, scroll) = (self.code(), &self.state.actors, self.scroll_of(row));
        let [opacity, flash] = [BuiltIn::Opacity, BuiltIn::Flash]
            .map(|variable| actors.built_in(row, variable).clamp(0, 255) as u8);
        let [tint, flash_color] = [Optional::Tint, Optional::FlashColor]
            .map(|variable| Rgba::hex(actors.optional(code, row, variable).cast_unsigned()));
        let palette = code
            .symbols
            .get(actors.optional(code, row, Optional::Palette))
            .and_then(|symbol| symbol.palette);
        self.pieces(row).map(move |(placed, part)| {
            let sprite = Sprite::new(placed, part, scroll);
            let recolored = palette
                .and_then(|palette| code.palettes[palette].images.get(&placed.frame.original));
            let image = recolored.map_or(sprite.image, |&image| image as usize);
            Sprite {
                actor: Some(actors[row].id),
                image,
                opacity,
                tint,
                flash,
                flash_color,
                ..sprite
            }
        })
    }

    /// An actor's sprites, bars and digits, each with the part of its frame that is drawn.
    pub(super) fn pieces(&self, row: ActorIndex) -> impl Iterator<Item = (Placed<'_>, Rect)> {
        let (code, actors) = (self.code(), &self.state.actors);
        let declared = &code.types[actors[row].kind];
        let bars = declared.bars.iter().filter_map(move |bar| self.bar(row, bar));
        let digits = declared.numbers.iter().flat_map(move |number| self.digits(row, number));
        actors.sprites(code, row).map(whole).chain(bars).chain(digits.map(whole))
    }

    pub(super) fn backdrop_sprites(&self) -> impl Iterator<Item = Sprite> {
        self.code().scene.backdrops.iter().flat_map(|backdrop| self.tiles(backdrop))
    }

    fn tiles(&self, backdrop: &Backdrop) -> impl Iterator<Item = Sprite> {
        let (code, [across, down]) = (self.code(), backdrop.tiled);
        let placed = Placed::new(&code.sprites[backdrop.sprite as usize], backdrop.at, Flip::NONE);
        let (scroll, size) = (self.scroll(backdrop.parallax), placed.frame.size);
        let (sprite, corner) =
            (Sprite::new(placed, whole(placed).1, scroll), placed.corner + scroll);
        let columns = repeats(across, corner.x, size.width, code.scene.size.width);
        let rows = repeats(down, corner.y, size.height, code.scene.size.height);
        let trim = placed.frame.trim;
        rows.flat_map(move |y| {
            columns.clone().map(move |x| Sprite { position: Point::new(x, y) + trim, ..sprite })
        })
    }
}

/// Where each copy of a tile starts, along one axis of the screen.
fn repeats(tiled: bool, start: i32, tile: u32, screen: u32) -> core::iter::StepBy<Range<i32>> {
    let first = -((-i64::from(start)).rem_euclid(tile.into()) as i32);
    if tiled { first..screen as i32 } else { start..start.saturating_add(1) }.step_by(tile as usize)
}
