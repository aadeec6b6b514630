//! The binary, run as a user runs it.

mod check;
mod contract;
mod diff;
mod examples;
mod expected;
mod folders;
mod gallery;
mod manual;
mod outputs;
mod revisions;
mod roms;
mod sandbox;
mod setups;
mod since;
