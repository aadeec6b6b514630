//! How both channels find their next command.

use serde::{Deserialize, Serialize};

use super::fault::Fault;
use crate::format::{Command, Op};

/// A position and a count of eight bits each have no more states than this.
const MAX_LOOP_STEPS: u32 = 1 << 16;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(super) struct Cursor {
    pub position: u8,
    /// Frames that the current command still lasts.
    pub wait: u8,
    /// There is one counter for all of an animation's LOOPs, which is why they cannot nest.
    pub repeats: u8,
}

impl Cursor {
    #[inline]
    pub(super) fn current<C: Command>(self, commands: &[C]) -> Result<C, Fault> {
        let index = self.position;
        commands.get(usize::from(index)).copied().ok_or(Fault::PastTheEnd(index.into()))
    }

    /// Moves on to the next command that takes time, or gives `None` at an END.
    #[inline]
    pub(super) fn fetch<C: Command>(
        &mut self,
        commands: &[C],
        ran: &mut impl FnMut(u16),
    ) -> Result<Option<Fetched<C>>, Fault> {
        let mut last_repeated = 0;
        for _ in 0..=MAX_LOOP_STEPS {
            self.position = self.position.wrapping_add(1);
            let command = self.current(commands)?;
            ran(self.position.into());
            match command.op() {
                Op::Frame => return Ok(Some(Fetched { command, by_jump: false })),
                Op::Jump(target) => {
                    // The target is used as a FRAME, whatever it is.
                    self.position = target as u8;
                    let command = self.current(commands)?;
                    ran(self.position.into());
                    return Ok(Some(Fetched { command, by_jump: true }));
                }
                Op::End => {
                    // Stepping back makes every later tick fetch the END again.
                    self.position = self.position.wrapping_sub(1);
                    return Ok(None);
                }
                Op::Loop(count) => {
                    self.repeats = self.repeats.checked_sub(1).unwrap_or(count as u8);
                    if self.repeats != 0 {
                        last_repeated = self.position;
                        self.position = self.loop_point(commands);
                    }
                }
            }
        }
        Err(Fault::EndlessLoop(last_repeated.into()))
    }

    /// The position just before the body of the current LOOP.
    fn loop_point<C: Command>(self, commands: &[C]) -> u8 {
        // Any LOOP marks the place, not only LOOP(0); the command just before this one is skipped.
        let earlier = commands.iter().take(self.position.wrapping_sub(1).into());
        let mut marks = earlier.map(|command| matches!(command.op(), Op::Loop(_)));
        marks.rposition(|is_loop| is_loop).map_or(u8::MAX, |index| index as u8)
    }
}

pub(super) struct Fetched<C> {
    pub command: C,
    pub by_jump: bool,
}
