//! One actor, as a host reads it.

use core::fmt;

use vblank_core::{Point, Rect};
use vblank_gba::Pose;

use super::Stage;
use crate::{
    program::{op::BoxKind, types::Role},
    runtime::{
        actors::{ActorId, ActorIndex},
        report::owner_name,
        thread::Thread,
    },
};

/// A living actor. Its positions are in the world, before the camera.
#[derive(Clone, Copy)]
pub struct Actor<'a> {
    stage: &'a Stage,
    row: ActorIndex,
}

/// One running animation of an [`Actor`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layer<'a> {
    /// The animation's name.
    pub animation: &'a str,
    /// The art that it shows and the number of the frame there, unless it shows nothing.
    pub frame: Option<(&'a str, u32)>,
    /// Its scale and angle, if an affine animation or an `angle` acts on it.
    pub pose: Option<Pose>,
}

impl Stage {
    /// The living actors, oldest first.
    pub fn actors(&self) -> impl Iterator<Item = Actor<'_>> {
        self.state.actors.owners().skip(1).map(|row| Actor { stage: self, row })
    }

    /// An actor, unless it has been destroyed.
    pub fn actor(&self, id: ActorId) -> Option<Actor<'_>> {
        self.state.actors.living(id).map(|row| Actor { stage: self, row })
    }

    pub(crate) fn layer(&self, row: ActorIndex, thread: &Thread) -> Layer<'_> {
        let code = self.code();
        Layer {
            animation: code.routines.name(thread.routine),
            frame: thread.shown.sprite.map(|sprite| code.sprite_name(sprite)),
            pose: self.state.actors.pose(code, row, thread, true),
        }
    }
}

impl<'a> Actor<'a> {
    /// What stands for it.
    pub fn id(self) -> ActorId {
        self.stage.state.actors[self.row].id
    }

    /// The name of its type.
    pub fn type_name(self) -> &'a str {
        self.stage.code().types.name(self.stage.state.actors[self.row].kind)
    }

    /// Whether it is a player, an object or a status object.
    pub fn role(self) -> Role {
        self.stage.state.actors[self.row].role
    }

    /// Its `x` and `y`.
    pub fn position(self) -> Point {
        self.stage.state.actors.position(self.row)
    }

    /// Every variable that it has, the built-in ones first.
    pub fn variables(self) -> impl Iterator<Item = (&'a str, i32)> {
        let (code, actors) = (self.stage.code(), &self.stage.state.actors);
        let words = code.types[actors[self.row].kind].words.iter().zip(actors.words_of(self.row));
        words
            .filter(|((field, _), _)| !code.is_slot(*field))
            .map(|(&(field, _), &value)| (code.fields.name(field), value))
    }

    /// Its animations from back to front. The first that was not added `behind` is the primary.
    pub fn layers(self) -> impl Iterator<Item = Layer<'a>> {
        self.stage
            .state
            .actors
            .drawn_layers(self.row)
            .map(move |thread| self.stage.layer(self.row, thread))
    }

    /// The main bounds of its primary sprite, and the attack and hurt boxes of all its layers.
    pub fn boxes(self) -> impl Iterator<Item = (BoxKind, Rect)> + 'a {
        self.named_boxes().map(|(kind, rect, _)| (kind, rect))
    }

    /// The same, each with its name if it has one.
    pub fn named_boxes(self) -> impl Iterator<Item = (BoxKind, Rect, Option<&'a str>)> {
        let boxes = self.stage.state.actors.boxes(self.stage.code(), self.row);
        boxes.map(|own| (own.kind, own.rect, self.stage.program.name_of(own.name)))
    }

    /// The turns that it has yet to skip.
    pub fn frozen(self) -> u32 {
        self.stage.state.actors[self.row].frozen
    }

    /// The hotspots of its primary sprite.
    pub fn hotspots(self) -> impl Iterator<Item = (&'a str, Point)> {
        let code = self.stage.code();
        let primary = self.stage.state.actors.primary(code, self.row);
        primary
            .into_iter()
            .flat_map(|placed| placed.hotspots())
            .map(|(name, point)| (code.hotspots.name(name), point))
    }

    /// One hotspot of its primary sprite.
    pub fn hotspot(self, name: &str) -> Option<Point> {
        self.hotspots().find(|&(other, _)| other == name).map(|(_, point)| point)
    }

    /// The ends of its trigger line, while that is switched on.
    pub fn line(self) -> Option<[Point; 2]> {
        let line = self.stage.state.lines.of(self.id()).filter(|line| line.is_enabled())?;
        Some([line.ends.a, line.ends.b].map(|end| Point::new(end.x, end.y)))
    }

    pub(crate) fn row(self) -> ActorIndex {
        self.row
    }
}

/// Its type and number, as in `Slime 3`.
impl fmt::Display for Actor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&owner_name(
            self.stage.code(),
            self.stage.state.actors[self.row].kind,
            self.id(),
        ))
    }
}

impl fmt::Debug for Actor<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
