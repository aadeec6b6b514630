//! Arguments that several verbs take.

mod look;
mod settings;
mod target;

pub(crate) use look::LookFlags;
pub(crate) use settings::{Assembling, Disassembling, Reading, SettingFlags};
pub(crate) use target::{SetupFlags, Target};
