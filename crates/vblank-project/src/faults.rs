//! The faults of a run.

use std::collections::HashSet;

use vblank_core::{Diagnostic, Location};

/// The first fault at each place. A script that faults on every frame is thus told once.
#[derive(Default)]
pub struct FaultLog {
    faults: Vec<Diagnostic>,
    places: HashSet<Option<Location>>,
}

impl FaultLog {
    /// Records those of `faults` that are at a new place.
    pub fn extend(&mut self, faults: impl IntoIterator<Item = Diagnostic>) {
        self.faults
            .extend(faults.into_iter().filter(|fault| self.places.insert(fault.location.clone())));
    }

    /// In the order in which they happened.
    pub fn as_slice(&self) -> &[Diagnostic] {
        &self.faults
    }
}
