//! Finding the mistakes in a project's animations.

mod all;
mod array;
mod clipping;
mod flow;
mod scale;
mod sprite;
mod values;
