//! Arguments that several verbs take.

mod keys;
mod overwrite;
mod picture;
mod target;

pub(crate) use overwrite::OverwriteFlag;
pub(crate) use picture::PictureFlags;
pub(crate) use keys::{Assembling, Disassembling, Reading, KeyFlags};
pub(crate) use target::{SetupFlags, Target};
