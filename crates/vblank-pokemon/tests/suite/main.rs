//! A checkout, through the interface that front ends use.

mod fingerprints;
mod folders;
mod manual;
mod moves;
mod sprites;
mod support;
