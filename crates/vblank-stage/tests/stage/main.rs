//! The stage, through its public interface.

mod adapter;
mod allocation;
mod art;
mod aseprite;
mod check;
mod checklist;
mod collisions;
mod drawing;
mod engines;
mod faults;
mod fingerprints;
mod language;
mod manual;
mod reload;
mod snapshots;
mod support;
