//! From a motion in plain numbers to the affine commands that play it.

mod fit;
mod motion;

pub use motion::{Curve, Eased, Motion};
