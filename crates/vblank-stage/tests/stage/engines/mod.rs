//! An affine animation, an effect and a line behave inside a stage as they do alone.

mod affine;
mod effects;
mod lines;
