//! The stage, through its public interface.

mod actions;
mod adapter;
mod allocation;
mod art;
mod aseprite;
mod check;
mod checklist;
mod collisions;
mod drawing;
mod embedding;
mod engines;
mod faults;
mod fight;
mod fingerprints;
mod host;
mod includes;
mod language;
mod manual;
mod recovery;
mod reload;
mod sheets;
mod snapshots;
mod support;
mod values;
