//! Runs a field, 30 frames a second.
//!
//! ```
//! use vblank_ff7::player::{Arrival, Buttons, Player};
//! # let bytes = include_bytes!("../../tests/data/conformance/fields/seed_00");
//! let field = vblank_ff7::format::read_field(bytes).unwrap();
//! let mut events = Vec::new();
//! let mut player = Player::enter(&field, Arrival::new(&field), &mut events);
//! let start = player.hero().position();
//! player.tick(&field, Buttons::UP.into(), &mut events);
//! assert_ne!(player.hero().position(), start);
//! ```

mod actor;
mod body;
mod errand;
mod event;
mod frame;
mod input;
mod memory;
mod ops;
mod state;
mod stride;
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
