//! Battle animations, played by the checkout's own script and C.
//!
//! A [`Game`] is the checkout, compiled on demand. Its `catalog` finds an [`Animation`], and a
//! [`Battle`] plays one in the scene, with the console and the native functions as its `host`.

mod actors;
mod catalog;
mod constants;
mod entrance;
mod fault;
mod game;
mod host;
mod interface;
mod natives;
mod observer;
mod run;
mod script;

pub(crate) use self::actors::{Actor, ActorKind};
pub(crate) use self::catalog::{Animation, AnimationKind, is_animation_code, is_move_label};
pub(crate) use self::constants::Family;
pub(crate) use self::fault::{FAULT, with_backtrace};
pub(crate) use self::game::{Game, GameOptions, SCRIPT_FILE};
pub(crate) use self::interface::{Slots, variable};
pub(crate) use self::natives::Output;
pub(crate) use self::observer::{Incident, Instruments, Moment, Observer};
pub(crate) use self::run::{Battle, Inputs, MAX_FRAMES, Stop};
pub(crate) use self::script::{Routine, Script};
