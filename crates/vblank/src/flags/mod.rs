//! Arguments that several verbs take.

mod keys;
mod overwrite;
mod picture;
mod target;

pub(crate) use keys::{Assembling, Disassembling, KeyFlags, Reading};
pub(crate) use overwrite::OverwriteFlag;
pub(crate) use picture::PictureFlags;
pub(crate) use target::{SetupFlags, Target};
