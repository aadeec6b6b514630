//! What an entity's slots are called.

use alloc::format;
use alloc::string::String;

use crate::line::Slot;

/// What an entity is, which decides what raises its first slots and so what they are called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// It has a line, which raises slots 1 to 6.
    Line,
    /// It has a model. Talking raises slot 1, and bumping slot 2.
    Model,
    /// Only requests start its scripts.
    Plain,
}

impl Role {
    pub(crate) fn of(has_line: bool, has_model: bool) -> Self {
        match (has_line, has_model) {
            (true, _) => Self::Line,
            (_, true) => Self::Model,
            _ => Self::Plain,
        }
    }

    /// A slot's name in a field text and in a sentence, if the player can raise it.
    pub(crate) fn slot_names(self, slot: u8) -> Option<(&'static str, &'static str)> {
        match (self, slot) {
            (Self::Line, _) => Slot::from_number(slot).map(|slot| (slot.name(), slot.title())),
            (Self::Model, 1) => Some(("talk", "Talk")),
            (Self::Model, 2) => Some(("contact", "Contact")),
            _ => None,
        }
    }

    /// A slot as a sentence names it, such as "Go 1x (slot 5)".
    pub fn slot_title(self, slot: u8) -> String {
        match self.slot_names(slot) {
            Some((_, title)) => format!("{title} (slot {slot})"),
            None if slot == 0 => "main".into(),
            None => format!("slot {slot}"),
        }
    }
}
