//! The list of sprites that a host draws.

use core::ops::Range;

use vblank_core::{Angle, Flip, Point, Rect};
use vblank_gba::Pose;

use super::Stage;
use crate::{
    program::{
        Backdrop, CAMERA_X, CAMERA_Y,
        op::Place,
        types::{BuiltIn, Number, Role},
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
    /// The part of that sheet.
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
    /// How much white is added to it.
    pub flash: u8,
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

    pub(super) fn scroll_of(&self, row: ActorIndex) -> Point {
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
        let digits = code.types[actors[row].kind]
            .numbers
            .iter()
            .flat_map(move |number| self.digits(row, number));
        let placed = actors.sprites(code, row).chain(digits);
        placed.map(move |placed| Sprite {
            actor: Some(actors[row].id),
            opacity,
            flash,
            ..self.sprite(placed, scroll)
        })
    }

    fn sprite(&self, placed: Placed, scroll: Point) -> Sprite {
        let Placed { frame, corner, anchor, flip, transform } = placed;
        let pose = transform.map(|transform| transform.channel.pose());
        // A mirror image turns the other way.
        let reversed = |pose: Pose| Pose { angle: Angle(pose.angle.0.wrapping_neg()), ..pose };
        let pivot = pose.and_then(|_| {
            placed.hotspots().find(|&(name, _)| self.code().hotspots.name(name) == "pivot")
        });
        Sprite {
            actor: None,
            image: frame.image as usize,
            region: frame.region,
            frame: frame.number,
            position: corner + scroll,
            flip,
            pose: if flip.horizontal == flip.vertical { pose } else { pose.map(reversed) },
            pivot: pivot.map_or(anchor, |(_, point)| point) - corner,
            opacity: 255,
            flash: 0,
        }
    }

    /// An eleventh frame is the minus sign. Without one, a negative number shows as 0.
    fn digits(&self, row: ActorIndex, number: &Number) -> impl Iterator<Item = Placed<'_>> {
        let (code, actors) = (self.code(), &self.state.actors);
        let value = match number.variable {
            Place::Global(word) => self.state.globals[word as usize],
            Place::Own(field) => actors.get(code, row, field).unwrap_or(0),
            _ => 0,
        };
        let glyphs = &code.art[number.digits];
        let minus = glyphs.get(10).filter(|_| value < 0);
        let size = if minus.is_some() { value.unsigned_abs() } else { value.max(0) as u32 };
        let count = (size.checked_ilog10().unwrap_or(0) + 1).max(number.pad);
        let digits =
            (0..count).rev().map(move |place| &glyphs[(size / 10_u32.pow(place) % 10) as usize]);
        let (first, step) = (actors.position(row) + number.at, number.step);
        (0..).zip(minus.into_iter().chain(digits)).map(move |(index, glyph)| {
            Placed::new(
                &code.sprites[glyph.sprite as usize],
                first + Point::new(step.wrapping_mul(index), 0),
                Flip::NONE,
            )
        })
    }

    pub(super) fn backdrop_sprites(&self) -> impl Iterator<Item = Sprite> {
        self.code().scene.backdrops.iter().flat_map(|backdrop| self.tiles(backdrop))
    }

    fn tiles(&self, backdrop: &Backdrop) -> impl Iterator<Item = Sprite> {
        let (code, [across, down]) = (self.code(), backdrop.tiled);
        let placed = Placed::new(&code.sprites[backdrop.sprite as usize], backdrop.at, Flip::NONE);
        let sprite = self.sprite(placed, self.scroll(backdrop.parallax));
        let columns =
            repeats(across, sprite.position.x, sprite.region.width, code.scene.size.width);
        let rows = repeats(down, sprite.position.y, sprite.region.height, code.scene.size.height);
        rows.flat_map(move |y| {
            columns.clone().map(move |x| Sprite { position: Point::new(x, y), ..sprite })
        })
    }
}

/// Where each copy of a tile starts, along one axis of the screen.
fn repeats(tiled: bool, start: i32, tile: u32, screen: u32) -> core::iter::StepBy<Range<i32>> {
    let first = -((-i64::from(start)).rem_euclid(tile.into()) as i32);
    if tiled { first..screen as i32 } else { start..start.saturating_add(1) }.step_by(tile as usize)
}
