//! Runs a field, 30 frames a second.

mod actor;
mod body;
mod event;
mod frame;
mod input;
mod memory;
mod ops;
mod scenery;
mod scripted;
mod state;
mod step;
mod triggers;
mod tween;
mod window;

pub use crate::field::PaletteCommand;
pub use actor::{Actor, Task};
pub use body::Body;
pub(crate) use body::Obstacle;
pub use event::{Event, Fault, FaultKind, Hazard, Trigger};
pub use frame::Arrival;
pub(crate) use frame::OPCODES_PER_TURN;
pub use input::{Buttons, Input, Motion};
pub use memory::Memory;
pub(crate) use memory::NOBODY;
pub(crate) use scenery::{LayerState, Scenery};
pub use state::{LineRecord, Player};
pub use window::Window;
pub(crate) use window::{ROW_HEIGHT, WindowLayout};
