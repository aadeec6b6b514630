//! Finding the mistakes in battle animations, by playing them.
//!
//! `animation` plays one in each of its scenarios. In each `run`, an `inspector` hears what
//! the game does and passes it to those who follow one thing each: `flow`, `arguments`, `graphics`,
//! `tables`, `leaks` and `scenery`. Their findings go into the run's `report`. `usage` notes what
//! the sprites show, for the checks of `vblank-gba`.

mod all;
mod animation;
mod arguments;
mod flow;
mod graphics;
mod inspector;
mod leaks;
mod leeway;
mod report;
mod rules;
mod run;
mod scenery;
mod tables;
mod usage;
mod variables;

pub(crate) use self::all::{Checked, GROUP, check};
pub(crate) use self::inspector::INSTRUMENTS;
pub(crate) use self::rules::RULES;
