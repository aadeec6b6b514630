//! Why a frame looks as it does.

use crate::listing::CommandId;

/// One thing that runs commands, as it stands after a tick: a channel, mote, layer or entity.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Lane {
    /// Unique in a frame, and the same from frame to frame.
    pub name: String,
    /// The command in force, or `None` while the lane is idle.
    pub running: Option<CommandId>,
    /// The commands that began in this frame, in order, also those that take no time.
    pub ran: Vec<CommandId>,
    /// Its state, for people: a name and a value in words.
    pub state: Vec<(String, String)>,
    /// Quantities worth plotting over time, such as a scale or an angle.
    pub curves: Vec<(&'static str, f64)>,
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
