//! What a check is told of a battle as it runs.

use vblank_cvm::{Memory, OutOfBounds};

use super::actors::Actors;

/// What a [`Game`](super::Game) is compiled to report. It also checks each index of an array.
#[derive(Clone, Copy)]
pub(crate) struct Instruments {
    /// The functions of [`Incident::Call`] and [`Incident::Return`].
    pub functions: &'static [&'static str],
    /// The variables of [`Incident::Access`].
    pub variables: &'static [&'static str],
}

/// Something that the game does.
#[derive(Clone, Copy)]
pub(crate) enum Incident<'a> {
    /// It begins the command at this offset.
    Command(u32),
    /// It reads a byte of the script.
    ScriptRead,
    Call {
        function: &'static str,
        arguments: &'a [u32],
    },
    Return {
        function: &'static str,
        result: u32,
    },
    /// It loads or stores in or just around a variable.
    Access {
        address: u32,
        is_write: bool,
    },
    DivisionByZero,
    /// It writes through a null pointer, which the console ignores.
    NullWrite,
    OutOfBounds(&'a OutOfBounds),
}

/// The game at the moment of an [`Incident`].
pub(crate) struct Moment<'a, 'm> {
    pub memory: &'a mut Memory<'m>,
    /// The offset of the command that began last.
    pub command: Option<u32>,
    pub(super) actors: &'a Actors,
}

impl Moment<'_, '_> {
    /// The command that made the sprite or task that is running, if one is.
    pub(crate) fn creator(&mut self) -> Option<u32> {
        let backtrace = self.memory.backtrace();
        self.actors.running(self.memory.program(), &backtrace)?.command
    }
}

/// It hears nothing while the scene is set up.
pub(crate) trait Observer {
    fn notice(&mut self, incident: Incident, moment: &mut Moment);
}
