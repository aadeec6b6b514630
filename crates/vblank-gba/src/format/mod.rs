//! Commands and sprite attributes, as the games store them and as their sources spell them.

mod affine;
mod anim;
mod command;
mod oam;

pub use affine::AffineCmd;
pub use anim::AnimCmd;
pub use command::{Command, MACROS, Macro, Op};
pub use oam::{AffineMode, Oam};
