//! What a frame reports, and what stops a field.

use crate::Destination;
use crate::line::{OkRefusal, Outcome};

/// Something that happened in a frame. Entities, models and lines go by their indices.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[expect(missing_docs, reason = "each variant's sentence covers its fields")]
pub enum Event {
    /// An entity ran the instruction at this offset, or went on waiting in it.
    Ran { entity: u8, offset: u16 },
    /// A requested script became its entity's running one.
    Started { entity: u8, slot: u8, priority: u8 },
    /// A script other than init and main came to its end.
    Ended { entity: u8, slot: u8 },
    /// A slot that was raised in the frame before was offered, while the entity ran slot `running`.
    Offered { trigger: Trigger, entity: u8, slot: u8, outcome: Outcome, running: u8 },
    /// OK was pressed in the zone of a line that has an OK script, and did not raise it.
    OkRefused { entity: u8, cause: OkRefusal },
    /// A REQ by entity `by` was dropped, because its priority was taken.
    RequestDropped { by: u8, entity: u8, slot: u8, priority: u8 },
    /// CHAR gave an entity a model.
    Bound { entity: u8, model: u8 },
    /// The PlayStation took a model away again, since its character is not in the party.
    Unbound { entity: u8, model: u8 },
    /// An entity ran LINON.
    Switched { entity: u8, on: bool },
    /// The player lost or regained control.
    Control { entity: u8, locked: bool },
    /// SOUND played this effect.
    Sound { entity: u8, id: u16 },
    /// A palette opcode ran.
    Palette(crate::field::PaletteCommand),
    /// A window began to show a text.
    Said { entity: u8, text: u8 },
    /// OK closed a window, with this row chosen if it asked a question.
    Dismissed { entity: u8, answer: Option<u8> },
    /// An instruction did something that the game does not guard against. It was skipped.
    Hazard { entity: u8, offset: u16, hazard: Hazard },
    /// The player left by this gateway, or by a script.
    Left { gateway: Option<u8>, destination: Destination },
}

/// What raised a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Trigger {
    /// The line record with this index.
    Line(u8),
    /// Talking to, or bumping into, the model with this index.
    Model(u8),
}

/// A error that the game may survive, by reading or writing outside one of its tables.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum Hazard {
    #[error("the entity has no line")]
    NoLine,
    #[error("all 32 line records are taken")]
    TooManyLines,
    #[error("the model loader has no entry {0}")]
    NoSuchModel(u16),
    #[error("there is no entity {0}")]
    NoSuchEntity(u8),
    #[error("there is no bank {0}")]
    NoSuchBank(u8),
}

/// Where the game would hang or crash. The field stops here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[error("{kind}")]
#[non_exhaustive]
pub struct Fault {
    /// The entity at fault.
    pub entity: u8,
    /// The offset of the instruction at fault.
    pub offset: u16,
    /// What went wrong.
    pub kind: FaultKind,
}

/// The ways in which a field can stop.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum FaultKind {
    #[error("the bytes from {0:#04X} on are no instruction, and the game stays on them for ever")]
    NotAnInstruction(u8),
    #[error("the script runs outside the code")]
    OutsideCode,
    #[error("init never reaches a RET, so the game hangs on entering the field")]
    EndlessInit,
    #[error("RET has no script to go back to, because RETTO abandoned main")]
    NothingToResume,
    #[error("division by zero")]
    DivisionByZero,
    #[error("the line has no length, so the game divides by zero when it tests it")]
    ZeroLengthLine,
}
