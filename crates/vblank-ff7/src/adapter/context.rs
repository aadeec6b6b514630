//! What is known about a field besides its content.

use super::setup::PlayKeys;
use crate::{Destination, Rules};

use super::member::Origin;

pub(super) struct Context {
    pub(super) name: String,
    pub(super) origin: Origin,
    /// By id, out of the archive's `maplist`.
    pub(super) field_names: Vec<String>,
    pub(super) keys: PlayKeys,
}

impl Context {
    pub(super) fn destination(&self, destination: Destination) -> String {
        let name =
            self.field_names.get(usize::from(destination.field)).filter(|name| !name.is_empty());
        name.cloned().unwrap_or_else(|| format!("field {}", destination.field))
    }
}

pub(super) fn rules_title(rules: Rules) -> &'static str {
    match rules {
        Rules::Pc => "PC rules",
        Rules::Psx => "PlayStation rules",
        _ => "documented rules",
    }
}
