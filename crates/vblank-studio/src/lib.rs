//! The live window of vblank: save the file, see the frame.
//!
//! It is a thin client of `vblank-project`, and holds no rule of any game. Beyond `run`, the crate
//! is internal: it may change in any release.

#![cfg(any(feature = "window", test))]

mod app;
mod documents;
mod origin;
mod player;
mod session;
mod views;
mod watch;
#[cfg(feature = "window")]
mod window;

#[cfg(test)]
mod tests;

#[cfg(feature = "window")]
pub use window::run;
