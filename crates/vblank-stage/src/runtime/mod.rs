//! Plays a compiled script. [`State`] is all that lasts from tick to tick; [`Engine`] changes it.

mod actions;
pub(crate) mod actors;
pub(crate) mod casts;
mod collisions;
mod grid;
mod layers;
pub(crate) mod lines;
mod machine;
pub(crate) mod placement;
pub(crate) mod pool;
mod queries;
pub(crate) mod report;
pub(crate) mod state;
pub(crate) mod thread;
mod tick;
mod transforms;

use alloc::{collections::VecDeque, vec::Vec};

use self::{
    actors::ActorIndex,
    grid::Grid,
    report::Report,
    state::{Collision, State},
    thread::{Call, Serial},
};
use crate::program::Compiled;

/// Room to work in, kept so that a steady tick allocates nothing. It means nothing between ticks.
#[derive(Default)]
pub(crate) struct Scratch {
    /// The running script's local variables, and above them its operands.
    stack: Vec<i32>,
    calls: Vec<Call>,
    /// Scripts that run as soon as the one that started them waits.
    started: VecDeque<Started>,
    /// How many starts, within this tick, led to the running script.
    generation: u32,
    /// The steps that this tick can still take.
    fuel: i64,
    grid: Grid,
    earlier_collisions: Vec<Collision>,
}

#[derive(Clone, Copy)]
struct Started {
    row: ActorIndex,
    serial: Serial,
    generation: u32,
}

pub(crate) struct Engine<'a> {
    pub code: &'a Compiled,
    pub state: &'a mut State,
    pub report: &'a mut Report,
    pub scratch: &'a mut Scratch,
}
