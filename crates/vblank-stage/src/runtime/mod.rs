//! Plays a compiled script. [`State`] is all that lasts from tick to tick; [`Engine`] changes it.

mod actions;
pub(crate) mod actors;
pub(crate) mod casts;
mod collisions;
pub(crate) mod contacts;
pub(crate) mod events;
pub(crate) mod externs;
mod grid;
mod layers;
pub(crate) mod lines;
mod machine;
mod overlap;
mod parts;
pub(crate) mod placement;
pub(crate) mod pool;
mod queries;
pub(crate) mod report;
mod stack;
pub(crate) mod state;
pub(crate) mod thread;
mod tick;
mod transforms;
mod values;

use alloc::{collections::VecDeque, vec::Vec};

use self::{
    actors::ActorIndex,
    externs::Externs,
    grid::Grid,
    overlap::Overlap,
    report::Report,
    state::State,
    thread::{Call, Serial},
};
use crate::program::{Compiled, op::Pc, table::Id};

/// Room to work in, kept so that a steady tick allocates nothing. It means nothing between ticks.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The running script's local variables, and above them its operands.
    stack: Vec<i32>,
    calls: Vec<Call>,
    /// The operands of a command that puts the running script away while it acts.
    operands: Vec<i32>,
    /// Scripts that run as soon as the one that started them waits.
    started: VecDeque<Started>,
    /// How many starts, within this tick, led to the running script.
    generation: u32,
    /// The steps that this tick can still take.
    fuel: i64,
    grid: Grid,
    overlaps: Vec<Overlap>,
}

#[derive(Clone, Copy)]
struct Started {
    row: ActorIndex,
    serial: Serial,
    generation: u32,
}

/// The thread that is running.
struct Run {
    row: ActorIndex,
    serial: Serial,
    routine: Id,
    /// The step that is being taken.
    at: Pc,
    next: Pc,
    /// Where the innermost routine's local variables start.
    base: usize,
    steps: u32,
    allowance: u32,
}

pub(crate) struct Engine<'a> {
    pub code: &'a Compiled,
    pub externs: &'a Externs,
    pub state: &'a mut State,
    pub report: &'a mut Report,
    pub scratch: &'a mut Scratch,
}
