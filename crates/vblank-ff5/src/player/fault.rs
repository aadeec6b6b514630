//! Where the game would freeze, crash or read stray memory.

use serde::{Deserialize, Serialize};

/// Why an effect cannot go on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[error("{cause}")]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub cause: Cause,
    /// The row that was playing.
    pub row: u16,
    /// The instruction that was running, if one was.
    pub at: Option<Executed>,
}

/// An instruction that a mote has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Executed {
    /// 0 to 31.
    pub mote: u8,
    /// The number of the routine.
    pub routine: u16,
    /// Counted from the start of its header.
    pub offset: u8,
}

/// What went wrong in a [`Fault`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The master table is shorter than that.
    #[error("there is no row ${0:03X}")]
    NoSuchRow(u16),
    /// The routine is not defined, or its pointer is wild.
    #[error("there is no routine ${0:02X}")]
    NoSuchRoutine(u16),
    /// The shape table is shorter than that.
    #[error("there is no shape ${0:02X}, so the game would overwrite its memory")]
    NoSuchShape(u8),
    /// The row's special is 23, or above 3A.
    #[error("special ${0:02X} has no working code, so the game would show nothing or hang")]
    BrokenSpecial(u8),
    /// F5 or F6 has a second byte that is past the end of its table.
    #[error("there is no command {0:02X}/{1:02X}, so the game would hang")]
    NoSuchCommand(u8, u8),
    /// Command 87 has an operand above 4.
    #[error("`place_random` has no area {0}, so the game would hang")]
    NoSuchArea(u8),
    /// A mote read past the last byte of its routine, or past byte 255.
    #[error("the mote runs off the end of its routine")]
    OffTheEnd,
    /// A mote was woken, but the row's special never gave it a routine.
    #[error("mote {0} is woken without ever being set up, so the game would freeze")]
    NeverSetUp(u8),
    /// A mote ran on and on without showing a frame.
    #[error("the mote repeats without end and shows no frame, so the game would freeze")]
    Frozen,
    /// The roulette cursor has no living combatant to move to.
    #[error("the roulette has nobody to point at, so the game would freeze")]
    NobodyLeft,
}
