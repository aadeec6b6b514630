//! Why a run stops.

use std::fmt;

use vblank_core::Location;

/// Something that stopped a run.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fault {
    /// What sort of thing it was.
    pub kind: FaultKind,
    /// What happened, as a phrase.
    pub message: String,
    /// The mistake in the source if there is one, and otherwise the line that was running.
    pub location: Option<Location>,
    /// The functions that were running, innermost first.
    pub backtrace: Vec<Frame>,
}

/// What sort of thing a [`Fault`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FaultKind {
    /// A mistake in the C, which a compiler would refuse.
    Source,
    /// The use of a name that nothing defines.
    Undefined,
    /// Valid C that cannot be run, such as inline assembly.
    Unsupported,
    /// An asset that could not be loaded.
    Asset,
    /// The budget of steps has run out.
    EndlessLoop,
    /// A call of an address at which there is no function.
    WildJump,
    /// The stack is full.
    StackOverflow,
    /// A write to an address that cannot be written.
    StrayWrite,
    /// An object for which there is no room.
    OutOfMemory,
    /// Whatever else the host has refused.
    Host,
}

/// A function that is running.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Frame {
    /// Its name.
    pub function: String,
    /// How far it has come.
    pub location: Location,
}

impl Fault {
    /// A fault that has no place yet. The machine gives it that of the running code.
    pub fn new(kind: FaultKind, message: impl Into<String>) -> Self {
        Self { kind, message: message.into(), location: None, backtrace: Vec::new() }
    }

    /// A write to `address`, where there is no memory.
    pub fn stray_write(address: u32) -> Self {
        Self::new(
            FaultKind::StrayWrite,
            format!("this writes to {address:#010X}, which is outside memory"),
        )
    }

    pub(crate) fn at(self, location: impl Into<Option<Location>>) -> Self {
        Self { location: location.into(), ..self }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(formatter, "{location}: ")?;
        }
        formatter.write_str(&self.message)
    }
}

impl std::error::Error for Fault {}
