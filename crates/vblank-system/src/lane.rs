//! Why a frame looks as it does.

use vblank_core::Location;

use crate::listing::CommandId;

/// One thing that runs commands, as it stands after a tick: a channel, mote, layer or entity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lane {
    /// The same from frame to frame. A lane that comes after this one has gone has another name.
    pub name: String,
    /// The command in force, or `None` while the lane is idle. For a lane that runs code and not
    /// commands, it is the command that made it.
    pub running: Option<CommandId>,
    /// The commands that began in this frame, in order, also those that take no time.
    pub ran: Vec<CommandId>,
    /// Its state, for people: a name and a value in words.
    pub state: Vec<(String, String)>,
    /// Quantities worth plotting over time, such as a scale or an angle.
    pub curves: Vec<(&'static str, f64)>,
}

/// A place in the user's code that bears on a [`Lane`], such as a sprite's callback.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CodeLink {
    /// What it is to the lane, such as `callback`.
    pub role: &'static str,
    /// The name of the function or table.
    pub name: String,
    /// Where it is written.
    pub location: Location,
}

/// Something that happened in a frame.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Event {
    /// The [`Lane`] that it belongs to, if any.
    pub lane: Option<String>,
    /// What it is, in one word, such as `sound`, `trigger` or `fault`.
    pub kind: &'static str,
    /// What happened, in words.
    pub text: String,
}
