//! A checkout, through the interface that front ends use.

mod art;
mod entrances;
mod fingerprints;
mod folders;
mod manual;
mod move_checks;
mod moves;
mod species;
mod sprites;
mod support;
