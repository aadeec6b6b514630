//! What a host calls.

mod actor;
mod drawing;
mod effects;
mod events;
mod externs;
mod gauges;
mod history;
mod host;
mod scene;

use core::fmt;

pub use self::{
    actor::{Actor, Layer},
    drawing::Sprite,
    effects::Effect,
    events::{Event, EventKind},
    host::Start,
};
use crate::{
    input::AnalogInput,
    load::Program,
    program::Compiled,
    runtime::{
        Engine, Scratch, actors::SCENE, contacts::Collision, events::Fault, externs::Externs,
        report::Report, state::State, thread::Thread,
    },
};

/// A [`Program`] that is playing: its actors, their animations and its variables.
///
/// The same program, calls and input give the same stage on every platform.
pub struct Stage {
    program: Program,
    pub(crate) state: State,
    pub(crate) report: Report,
    externs: Externs,
    scratch: Scratch,
}

impl Stage {
    /// A stage before its first tick, in which the script's `main` will start.
    pub fn new(program: &Program) -> Self {
        let mut stage = Self::empty(program);
        if let Some(main) = program.0.main() {
            let actors = &mut stage.state.actors;
            let thread = actors.prepare(
                SCENE,
                Thread::new(&program.0, main),
                program.0.routines[main].locals.iter().map(|_| 0),
            );
            actors.append(SCENE, thread);
        }
        stage
    }

    /// A stage on which `main` does not run.
    pub fn empty(program: &Program) -> Self {
        Self {
            program: program.clone(),
            state: State::new(&program.0),
            report: Report::default(),
            externs: Externs::default(),
            scratch: Scratch::default(),
        }
    }

    /// Decides the numbers that `random` gives from now on.
    pub fn seed(&mut self, seed: u64) {
        // Far apart, since each roll counts on by one.
        self.state.random = seed.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    }

    /// Plays one sixtieth of a second. Once the stage has reached its usual size, this allocates nothing, except when an effect is cast.
    pub fn tick(&mut self, input: impl Into<AnalogInput>) {
        self.engine().tick(input.into());
    }

    /// How many ticks it has played.
    pub fn ticks(&self) -> u64 {
        self.state.tick
    }

    /// What it plays.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The overlaps at the end of the latest tick, in the order in which their handlers run.
    pub fn collisions(&self) -> &[Collision] {
        &self.state.collisions
    }

    /// The scripts that had to be stopped in the latest tick.
    pub fn faults(&self) -> &[Fault] {
        &self.report.faults
    }

    pub(crate) fn code(&self) -> &Compiled {
        &self.program.0
    }

    pub(crate) fn engine(&mut self) -> Engine<'_> {
        Engine {
            code: &self.program.0,
            externs: &self.externs,
            state: &mut self.state,
            report: &mut self.report,
            scratch: &mut self.scratch,
        }
    }
}

impl Clone for Stage {
    fn clone(&self) -> Self {
        Self {
            program: self.program.clone(),
            state: self.state.clone(),
            report: self.report.clone(),
            externs: self.externs.clone(),
            scratch: Scratch::default(),
        }
    }
}

impl fmt::Debug for Stage {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Stage")
            .field("ticks", &self.ticks())
            .field("actors", &self.state.actors.count())
            .finish_non_exhaustive()
    }
}
