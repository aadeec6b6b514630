//! The channel that chooses a sprite's image.

use serde::{Deserialize, Serialize};

use super::cursor::Cursor;
use super::fault::Fault;
use crate::format::{AnimCmd, Command, Op};

/// The state of one frame animation. The default is about to start.
///
/// ```
/// use vblank_gba::{AnimChannel, AnimCmd};
///
/// let blink = [AnimCmd::frame(0, 1), AnimCmd::frame(4, 1), AnimCmd::jump(0)];
/// let mut channel = AnimChannel::default();
/// channel.tick(&blink)?;
/// assert_eq!(channel.tick(&blink)?.map(AnimCmd::image), Some(4));
/// # Ok::<(), vblank_gba::Fault>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct AnimChannel {
    cursor: Cursor,
    begun: bool,
    ended: bool,
    paused: bool,
}

impl AnimChannel {
    /// `StartSpriteAnim`: the next tick begins again.
    pub fn start(&mut self) {
        (self.begun, self.ended) = (false, false);
    }

    /// Sets `animPaused`. A paused channel still shows the first image of a new animation.
    pub fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
    }

    /// `SeekSpriteAnim`: fetches command `index` at once, and gives the command to show, if any.
    pub fn seek(&mut self, commands: &[AnimCmd], index: u8) -> Result<Option<AnimCmd>, Fault> {
        (self.begun, self.ended) = (true, false);
        (self.cursor.position, self.cursor.wait) = (index.wrapping_sub(1), 0);
        let shown = self.fetch(commands, |_| {})?;
        // This pays for the tick that follows, but not for a frame of duration 0 or 1.
        self.cursor.wait += u8::from(self.cursor.wait > 0);
        Ok(shown)
    }

    /// Plays one frame of `commands`, and gives the command whose image and flips now apply.
    /// With `None`, the sprite keeps those that it has.
    #[inline]
    pub fn tick(&mut self, commands: &[AnimCmd]) -> Result<Option<AnimCmd>, Fault> {
        self.tick_observed(commands, |_| {})
    }

    /// Like [`tick`](Self::tick), and tells `ran` the index of each command that acts.
    #[inline]
    pub fn tick_observed(
        &mut self,
        commands: &[AnimCmd],
        mut ran: impl FnMut(u16),
    ) -> Result<Option<AnimCmd>, Fault> {
        if !self.begun {
            self.cursor = Cursor::default();
            let first = self.cursor.current(commands)?;
            ran(0);
            // An animation that begins with END stays about to start, so it never ends.
            self.begun = first.op() != Op::End;
            Ok(self.begun.then(|| self.show(first)))
        } else if let Some(position) = self.linger() {
            ran(position);
            self.cursor.current(commands).map(Some)
        } else if self.paused {
            Ok(None)
        } else {
            self.fetch(commands, ran)
        }
    }

    /// Plays a frame in which the current command only goes on, if this is one, and gives its index.
    #[inline]
    pub(super) fn linger(&mut self) -> Option<u16> {
        (self.begun && self.cursor.wait > 0).then(|| {
            self.cursor.wait -= u8::from(!self.paused);
            self.cursor.position.into()
        })
    }

    #[inline]
    fn fetch(
        &mut self,
        commands: &[AnimCmd],
        mut ran: impl FnMut(u16),
    ) -> Result<Option<AnimCmd>, Fault> {
        let Some(fetched) = self.cursor.fetch(commands, &mut ran)? else {
            self.ended = true;
            return Ok(None);
        };
        // The game picks its handler by a negative image value, without checking the range.
        if !fetched.by_jump && fetched.command.image() >= 0x8000 {
            return Err(Fault::NegativeImage(self.cursor.position.into()));
        }
        Ok(Some(self.show(fetched.command)))
    }

    #[inline]
    fn show(&mut self, command: AnimCmd) -> AnimCmd {
        self.cursor.wait = command.duration().saturating_sub(1);
        command
    }

    /// `animEnded`, which rises one tick after the last frame's time is up.
    pub fn ended(&self) -> bool {
        self.ended
    }
}
