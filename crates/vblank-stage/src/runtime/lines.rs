//! Trigger lines and the binding of characters, played by `vblank-ff7`.

use alloc::{format, vec::Vec};

use vblank_core::Point;
use vblank_ff7::{
    Cast, Direction, Rules, Segment, Vec3,
    line::{Line, Owner, Walker},
};

use super::{
    Engine,
    report::Happening,
    roster::{ActorId, Seat},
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
    pub(crate) fn new(code: &Compiled) -> Self {
        let is_character = |declared: &Type| {
            let mut steps = declared
                .handlers
                .iter()
                .flatten()
                .flat_map(|&handler| code.steps(code.routines[handler].code.clone()));
            steps.any(|(_, op)| op == Op::Do(Action::Char))
        };
        Self {
            cast: Cast::new(
                code.scene.rules,
                code.types.iter().map(|(_, declared)| is_character(declared)),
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
    pub(super) fn place_line(&mut self, seat: Seat, [x1, y1, x2, y2]: [i32; 4]) -> Outcome {
        let (owner, lines) = (self.state.roster[seat].id, &mut self.state.lines);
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

    pub(super) fn switch_line(&mut self, seat: Seat, on: bool) -> Outcome {
        let lines = &mut self.state.lines;
        let affected = match lines.find(self.state.roster[seat].id) {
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
    pub(super) fn bind(&mut self, seat: Seat) -> Outcome {
        let (code, kind) = (self.code, self.state.roster[seat].kind);
        let number = self.state.lines.cast.bind(kind.into());
        let &character = code.scene.cast.get(usize::from(number)).ok_or_else(|| {
            ErrorKind::OutOfRange.because(format!(
                "this is character {}, and the scene's cast has {}",
                u32::from(number) + 1,
                code.scene.cast.len()
            ))
        })?;
        self.state.roster.set(code, seat, BuiltIn::Character as _, number.into())?;
        self.tell(seat, Happening::Bound(character));
        let mut slots = code.characters[character]
            .iter()
            .filter(|&&(slot, _)| code.types[kind].offset(slot).is_some());
        slots.try_for_each(|&(slot, animation)| self.switch(seat, slot, animation, false))
    }

    /// Starts, for each line, the handler that wins among those that the last tick raised.
    pub(super) fn offer_lines(&mut self) {
        let Some((walker, ..)) = self.state.lines.walker else { return };
        for index in 0..self.state.lines.owned.len() {
            let (roster, (owner, line)) = (&self.state.roster, &mut self.state.lines.owned[index]);
            let Some(seat) = roster.living(*owner) else { continue };
            let declared = &self.code.types[roster[seat].kind];
            let owner = Owner {
                busy: roster.threads_of(seat).iter().any(|thread| thread.job == Job::Line),
                ..Owner::default()
            };
            let offers = line.offer(self.code.scene.rules, owner, |slot| {
                declared.handler(Trigger::Line(slot)).is_some()
            });
            if let Some(slot) = offers.winner() {
                self.tell(seat, Happening::Line(slot));
                self.trigger(seat, Trigger::Line(slot), walker);
            }
        }
        self.run_started();
    }

    /// Shows the lines how the oldest player has moved in this tick.
    pub(super) fn test_lines(&mut self) {
        let roster = &self.state.roster;
        let Some(seat) = roster.players.front().and_then(|&id| roster.seat(id)) else { return };
        let (id, to, radius) =
            (roster[seat].id, roster.position(seat), roster.built_in(seat, BuiltIn::Radius));
        let (rules, ok_pressed) =
            (self.code.scene.rules, self.button(seat, Edge::Pressed, Buttons::A));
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
