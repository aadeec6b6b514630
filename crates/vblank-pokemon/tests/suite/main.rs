//! A checkout, through the interface that front ends use.

mod art;
mod entrances;
mod fingerprints;
mod folders;
mod manual;
mod move_checks;
mod move_diffs;
mod moves;
mod species;
mod sprites;
mod support;
