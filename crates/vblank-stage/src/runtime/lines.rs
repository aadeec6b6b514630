//! Trigger lines and the binding of characters, played by `vblank-ff7`.

use alloc::{format, vec::Vec};

use vblank_core::Point;
use vblank_ff7::{
    Cast, Direction, Rules, Segment, Vec3,
    line::{Line, Owner, Walker},
};

use super::{
    Engine,
    actors::{ActorId, ActorIndex},
    events::RawEvent,
    thread::Job,
};
use crate::{
    error::{Error, ErrorKind, Outcome},
    input::Buttons,
    limits,
    program::{
        Compiled,
        op::{Action, Edge, Op},
        types::{BuiltIn, Trigger, Type},
    },
};

#[derive(Default, Hash)]
pub(crate) struct Lines {
    /// In the order of their owners.
    pub owned: Vec<(ActorId, Line)>,
    /// Who sets them off, and where it stood and headed at the last test.
    pub walker: Option<(ActorId, Point, Direction)>,
    pub cast: Cast,
}

impl Lines {
    /// Whether a handler of this type says `char`.
    pub(crate) fn takes_character(code: &Compiled, declared: &Type) -> bool {
        let handlers = declared.handlers.iter().flatten();
        let mut steps =
            handlers.flat_map(|&handler| code.steps(code.routines[handler].code.clone()));
        steps.any(|(_, op)| op == Op::Do(Action::Char))
    }

    pub(crate) fn new(code: &Compiled) -> Self {
        Self {
            cast: Cast::new(
                code.scene.rules,
                code.types.iter().map(|(_, declared)| Self::takes_character(code, declared)),
            ),
            ..Self::default()
        }
    }

    pub(super) fn copy_from(&mut self, other: &Self) {
        self.owned.clone_from(&other.owned);
        self.walker = other.walker;
        if self.cast != other.cast {
            self.cast = other.cast.clone();
        }
    }

    fn find(&self, owner: ActorId) -> Result<usize, usize> {
        self.owned.binary_search_by_key(&owner, |&(owner, _)| owner)
    }

    pub(crate) fn of(&self, owner: ActorId) -> Option<&Line> {
        self.find(owner).ok().map(|index| &self.owned[index].1)
    }

    pub(super) fn remove(&mut self, owner: ActorId) {
        if let Ok(index) = self.find(owner) {
            self.owned.remove(index);
        }
    }
}

/// The game's distances wrap round not far beyond this, and a stage can be larger than any field.
const REACH: i32 = 1 << 14;

fn on_floor(point: Point) -> Vec3 {
    Vec3::new(point.x, point.y, 0)
}

impl Engine<'_> {
    pub(super) fn place_line(&mut self, row: ActorIndex, [x1, y1, x2, y2]: [i32; 4]) -> Outcome {
        let (owner, lines) = (self.state.actors[row].id, &mut self.state.lines);
        let ends = Segment { a: Vec3::new(x1, y1, 0), b: Vec3::new(x2, y2, 0) };
        match lines.find(owner) {
            Ok(index) => lines.owned[index].1.ends = ends,
            Err(_) if lines.owned.len() >= limits::LINES => {
                return Err(Error::too_many(limits::LINES, "lines"));
            }
            Err(index) => lines.owned.insert(index, (owner, Line::new(ends))),
        }
        Ok(())
    }

    pub(super) fn switch_line(&mut self, row: ActorIndex, on: bool) -> Outcome {
        let lines = &mut self.state.lines;
        let affected = match lines.find(self.state.actors[row].id) {
            _ if self.code.scene.rules == Rules::Documented => 0..lines.owned.len(),
            Ok(index) => index..index + 1,
            Err(_) => {
                return Err(ErrorKind::NotAllowed
                    .because("this actor has no line to switch: give it one first"));
            }
        };
        lines.owned[affected].iter_mut().for_each(|(_, line)| line.set_enabled(on));
        Ok(())
    }

    /// Gives the actor's list the animations of the next character of the cast.
    pub(super) fn bind(&mut self, row: ActorIndex) -> Outcome {
        let (code, kind) = (self.code, self.state.actors[row].kind);
        let number = self.state.lines.cast.bind(kind.into());
        let &character = code.scene.cast.get(usize::from(number)).ok_or_else(|| {
            ErrorKind::OutOfRange.because(format!(
                "this is character {}, and the scene's cast has {}",
                u32::from(number) + 1,
                code.scene.cast.len()
            ))
        })?;
        self.state.actors.set(code, row, BuiltIn::Character as _, number.into())?;
        self.record(row, RawEvent::Bound(character));
        let mut slots = code.characters[character]
            .iter()
            .filter(|&&(slot, _)| code.types[kind].offset(slot).is_some());
        slots.try_for_each(|&(slot, animation)| self.switch(row, slot, animation, false))
    }

    /// Starts, for each line, the handler that wins among those that the last tick raised.
    pub(super) fn offer_lines(&mut self) {
        let Some((walker, ..)) = self.state.lines.walker else { return };
        for index in 0..self.state.lines.owned.len() {
            let (actors, (owner, line)) = (&self.state.actors, &mut self.state.lines.owned[index]);
            let Some(row) = actors.living(*owner) else { continue };
            let declared = &self.code.types[actors[row].kind];
            let owner = Owner {
                busy: actors.threads_of(row).iter().any(|thread| thread.job == Job::Line),
                ..Owner::default()
            };
            let offers = line.offer(self.code.scene.rules, owner, |slot| {
                declared.handler(Trigger::Line(slot)).is_some()
            });
            if let Some(slot) = offers.winner() {
                self.record(row, RawEvent::Line(slot));
                self.trigger(row, Trigger::Line(slot), walker);
            }
        }
        self.run_started();
    }

    /// Shows the lines how the oldest player has moved in this tick.
    pub(super) fn test_lines(&mut self) {
        let actors = &self.state.actors;
        let Some(row) = actors.players.front().and_then(|&id| actors.index_of(id)) else { return };
        let (id, to, radius) =
            (actors[row].id, actors.position(row), actors.built_in(row, BuiltIn::Radius));
        let (rules, ok_pressed) =
            (self.code.scene.rules, self.button(row, Edge::Pressed, Buttons::A));
        let lines = &mut self.state.lines;
        let (_, from, heading) =
            lines.walker.filter(|last| last.0 == id).unwrap_or((id, to, Direction::default()));
        let heading = if from == to { heading } else { Direction::of(on_floor(to - from)) };
        for (_, line) in lines.owned.iter_mut().filter(|(_, line)| {
            line.is_touching() || (on_floor(to) - line.ends.a).floor_length() < REACH
        }) {
            if from != to {
                line.step_test(
                    rules,
                    Walker { position: on_floor(from), heading, radius },
                    on_floor(to),
                    true,
                );
            }
            line.touch_test(rules, Walker { position: on_floor(to), heading, radius }, ok_pressed);
        }
        lines.walker = Some((id, to, heading));
    }
}
