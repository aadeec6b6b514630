//! What a script can ask about the stage.

use vblank_core::Rect;

use super::{
    Engine,
    machine::Run,
    roster::{ActorId, SCENE, Seat},
};
use crate::{
    error::Outcome,
    input::{Buttons, Input},
    program::{
        op::{Axis, BoxKind, Edge, Query, Side},
        types::{BuiltIn, Role},
    },
};

impl Engine<'_> {
    pub(super) fn ask(&mut self, run: &Run, query: Query) -> Outcome<i32> {
        let (code, roster) = (self.code, &self.state.roster);
        Ok(match query {
            Query::Owner => roster[run.seat].id.0,
            Query::Player if roster[run.seat].role == Role::Player => roster[run.seat].id.0,
            Query::Player => roster.players.front().map_or(0, |id| id.0),
            Query::Tick => (self.state.tick - 1) as i32,
            Query::Random => {
                let bound = self.pop();
                self.state.roll(bound)
            }
            Query::Button(edge, button) => self.button(run.seat, edge, button).into(),
            Query::Count(kind) => roster.members[usize::from(kind)].len() as i32,
            Query::Newest => roster.newest,
            Query::Next(kind) => {
                let [after, last] = self.pop_array();
                let members = &self.state.roster.members[usize::from(kind)];
                let next = members.get(members.partition_point(|id| id.0 <= after));
                next.map(|id| id.0).filter(|&id| id <= last).unwrap_or(0)
            }
            Query::Exists => {
                let id = ActorId(self.pop());
                self.state.roster.living(id).is_some().into()
            }
            Query::Is(kind) => {
                let (id, roster) = (ActorId(self.pop()), &self.state.roster);
                roster.seat(id).is_some_and(|seat| roster[seat].kind == kind).into()
            }
            Query::Playing(animation) => {
                let seat = self.pop_actor(run)?;
                let routine = self.resolve(seat, animation)?;
                self.state.roster.layers(seat).any(|layer| layer.routine == routine).into()
            }
            Query::Hotspot(name, axis) => {
                let (seat, roster) = (self.pop_actor(run)?, &self.state.roster);
                let point = roster.hotspot(code, seat, name).unwrap_or(roster.position(seat));
                if axis == Axis::X { point.x } else { point.y }
            }
            Query::Bounds(side) => self.pop_actor(run).map(|seat| self.edge(seat, side))?,
            Query::Transforming(layer) => {
                self.pop_actor(run).and_then(|seat| self.is_transforming(run, seat, layer))?.into()
            }
            Query::Casting => self.pop_actor(run).map(|seat| self.is_casting(seat))?.into(),
            Query::Overlaps(kind, other_kind) => {
                let (other, seat, roster) =
                    (self.pop_actor(run)?, self.pop_actor(run)?, &self.state.roster);
                let boxes = |seat, wanted| {
                    roster
                        .boxes(code, seat)
                        .filter(move |&(kind, _)| kind == wanted)
                        .map(|(_, rect)| rect)
                };
                boxes(seat, kind)
                    .any(|one| {
                        boxes(other, other_kind).any(|other| !one.intersection(other).is_empty())
                    })
                    .into()
            }
        })
    }

    pub(super) fn pad(&self, seat: Seat) -> usize {
        if seat == SCENE { 0 } else { self.state.roster.built_in(seat, BuiltIn::Pad) as usize }
    }

    pub(super) fn button(&self, seat: Seat, edge: Edge, button: Buttons) -> bool {
        let is_down =
            |input: Input| input.0.get(self.pad(seat)).is_some_and(|pad| pad.contains(button));
        let (now, before) = (is_down(self.state.pads.held), is_down(self.state.pads.before));
        match edge {
            Edge::Held => now,
            Edge::Pressed => now && !before,
            Edge::Released => before && !now,
        }
    }

    fn edge(&self, seat: Seat, side: Side) -> i32 {
        let roster = &self.state.roster;
        let bounds = roster.boxes(self.code, seat).find(|&(kind, _)| kind == BoxKind::Bounds);
        let bounds = bounds.map_or(Rect::default().moved(roster.position(seat)), |(_, rect)| rect);
        match side {
            Side::Left => bounds.x,
            Side::Top => bounds.y,
            Side::Right => bounds.right(),
            Side::Bottom => bounds.bottom(),
        }
    }
}
