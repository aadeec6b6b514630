//! Finding the mistakes in a project's animations.

mod array;
mod clipping;
mod flow;
mod scale;
mod sprite;
mod survey;
mod values;
