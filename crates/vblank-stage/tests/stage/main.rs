//! The stage, through its public interface.

mod allocation;
mod art;
mod aseprite;
mod check;
mod checklist;
mod collisions;
mod drawing;
mod engines;
mod faults;
mod language;
mod manual;
mod reload;
mod snapshots;
mod support;
