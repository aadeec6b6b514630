//! The whole window, driven as a user drives it, with no display.

mod browsing;
mod editing;
mod exports;
mod moves;
mod slow_clips;
mod user;
mod watching;
