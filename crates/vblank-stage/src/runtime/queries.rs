//! What a script can ask about the stage.

use vblank_core::Rect;

use super::{
    Engine, Run,
    actors::{ActorId, ActorIndex, SCENE},
};
use crate::{
    error::Outcome,
    input::{Axis, Buttons, Input},
    program::{
        op::{BoxKind, Coordinate, Edge, Query, Side},
        types::{BuiltIn, Role},
    },
};

impl Engine<'_> {
    pub(super) fn ask(&mut self, run: &Run, query: Query) -> Outcome<i32> {
        let (code, actors) = (self.code, &self.state.actors);
        Ok(match query {
            Query::Owner => actors[run.row].id.0,
            Query::Player if actors[run.row].role == Role::Player => actors[run.row].id.0,
            Query::Player => actors.players.front().map_or(0, |id| id.0),
            Query::Tick => self.state.tick.saturating_sub(1) as i32,
            Query::Random => {
                let bound = self.pop();
                self.state.roll(bound)
            }
            Query::FrameCount => code.art[code.art_of(self.pop())?].len() as i32,
            Query::FrameTicks => {
                let [art, number] = self.pop_array();
                code.own_ticks(code.art_of(art)?, number)?.into()
            }
            Query::Button(edge, button) => self.button(run.row, edge, button).into(),
            Query::Axis(axis) => self.axis(run.row, axis),
            Query::Count(kind) => actors.members[usize::from(kind)].len() as i32,
            Query::Newest => actors.newest,
            Query::Next(kind) => {
                let [after, last] = self.pop_array();
                let members = &self.state.actors.members[usize::from(kind)];
                let next = members.get(members.partition_point(|id| id.0 <= after));
                next.map(|id| id.0).filter(|&id| id <= last).unwrap_or(0)
            }
            Query::Exists => {
                let id = ActorId(self.pop());
                self.state.actors.living(id).is_some().into()
            }
            Query::Is(kind) => {
                let (id, actors) = (ActorId(self.pop()), &self.state.actors);
                actors.index_of(id).is_some_and(|row| code.is_a(actors[row].kind, kind)).into()
            }
            Query::Playing(animation) => {
                let row = self.pop_actor(run)?;
                let routine = self.resolve(row, animation)?;
                self.state.actors.layers(row).any(|layer| layer.routine == routine).into()
            }
            Query::Hotspot(name, coordinate) => {
                let (row, actors) = (self.pop_actor(run)?, &self.state.actors);
                let point = actors.hotspot(code, row, name).unwrap_or(actors.position(row));
                if coordinate == Coordinate::X { point.x } else { point.y }
            }
            Query::Bounds(side) => self.pop_actor(run).map(|row| self.edge(row, side))?,
            Query::Transforming(layer) => {
                self.pop_actor(run).and_then(|row| self.is_transforming(run, row, layer))?.into()
            }
            Query::Casting => self.pop_actor(run).map(|row| self.is_casting(row))?.into(),
            Query::Overlaps(kind, other_kind) => {
                let (other, row, actors) =
                    (self.pop_actor(run)?, self.pop_actor(run)?, &self.state.actors);
                let boxes = |row, kind| actors.boxes_of_kind(code, row, kind);
                boxes(row, kind)
                    .any(|one| {
                        boxes(other, other_kind).any(|other| !one.intersection(other).is_empty())
                    })
                    .into()
            }
        })
    }

    pub(super) fn pad(&self, row: ActorIndex) -> usize {
        if row == SCENE { 0 } else { self.state.actors.built_in(row, BuiltIn::Pad) as usize }
    }

    pub(super) fn button(&self, row: ActorIndex, edge: Edge, button: Buttons) -> bool {
        let is_down =
            |input: Input| input.0.get(self.pad(row)).is_some_and(|pad| pad.contains(button));
        let (now, before) = (is_down(self.state.pads.held), is_down(self.state.pads.before));
        match edge {
            Edge::Held => now,
            Edge::Pressed => now && !before,
            Edge::Released => before && !now,
        }
    }

    /// An axis that is at rest follows the buttons.
    fn axis(&self, row: ActorIndex, axis: Axis) -> i32 {
        let pad = self.pad(row);
        match self.state.axes.0.get(pad).map(|axes| axes[axis as usize]) {
            Some(0) => axis.of_buttons(self.state.pads.held.0[pad]),
            tilt => tilt.unwrap_or(0).into(),
        }
    }

    fn edge(&self, row: ActorIndex, side: Side) -> i32 {
        let actors = &self.state.actors;
        let bounds = actors.boxes_of_kind(self.code, row, BoxKind::Bounds).next();
        let bounds = bounds.unwrap_or(Rect::default().moved(actors.position(row)));
        match side {
            Side::Left => bounds.x,
            Side::Top => bounds.y,
            Side::Right => bounds.right(),
            Side::Bottom => bounds.bottom(),
        }
    }
}
