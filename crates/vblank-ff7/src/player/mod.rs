//! Runs a field, 30 frames a second.

mod actor;
mod body;
mod event;
mod frame;
mod input;
mod memory;
mod ops;
mod scripted;
mod state;
mod step;
mod triggers;

pub use actor::{Actor, Task};
pub use body::Body;
pub use event::{Event, Fault, FaultKind, Hazard, Trigger};
pub use frame::Arrival;
pub(crate) use frame::OPCODES_PER_TURN;
pub use input::{Buttons, Input, Motion};
pub use memory::Memory;
pub(crate) use memory::NOBODY;
pub use state::{LineRecord, Player, Window};
