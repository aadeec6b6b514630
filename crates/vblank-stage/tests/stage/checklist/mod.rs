//! The Headcannon model, one test for each behaviour in `docs/reference/stage-model.md`, by its number.

mod boxes;
mod choices;
mod control;
mod layers;
mod scripts;
