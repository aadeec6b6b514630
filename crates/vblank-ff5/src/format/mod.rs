//! What the game's bytes mean: rows, routines, frames and number tables.

mod frame;
mod header;
mod instruction;
mod opcodes;
mod operand;
mod row;
mod specials;
mod tables;

pub use frame::{Cell, FrameError};
pub(crate) use frame::{MAX_FRAME_BYTES, decode_frame, encode_frame};
pub use header::Shape;
pub(crate) use header::{Anchor, HEADER_BYTES, Header};
pub(crate) use instruction::{
    END, Instruction, MAX_ROUTINE_BYTES, Reference, Step, extent, instructions,
};
pub(crate) use opcodes::Op;
pub use opcodes::{OPCODES, Opcode};
pub(crate) use operand::{Operand, Part};
pub use row::Row;
pub(crate) use specials::{Loop, Plan};
pub use specials::{SPECIALS, Special};
pub(crate) use tables::{SHAPES, Small, Tables};
