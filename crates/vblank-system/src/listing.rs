//! Scripts, explained.

use vblank_core::Location;

/// Tells the commands of one [`Clip`](crate::Clip) apart. The system chooses the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct CommandId(pub u64);

/// A run of commands under one name: an array, a routine, an entity's slot, an animation.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    /// What to call it.
    pub title: String,
    /// In the order written.
    pub commands: Vec<Command>,
}

/// One command of a [`Script`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Command {
    /// How a [`Lane`](crate::Lane) refers to it.
    pub id: CommandId,
    /// Where it is written; `None` for one that is built in.
    pub location: Option<Location>,
    /// The command as it is written.
    pub text: String,
    /// What it does, in words.
    pub meaning: String,
}

/// Facts about a clip that are not commands. Without columns, each row is one sentence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Table {
    /// What it shows.
    pub title: String,
    /// The headings.
    pub columns: Vec<&'static str>,
    /// A cell for each column.
    pub rows: Vec<Vec<String>>,
}
