//! How long something plays, found by playing it until its state comes round again.

use vblank_gba::{Channel, Template};

use super::engine::Engine;
use super::setup::TimedCall;
use vblank_system::Length;

/// Commands that may run in the search, about twice what the longest LOOP of one FRAME needs.
const MAX_COMMANDS: u32 = 1 << 18;
/// A scale that only comes round by overflowing takes longer than this, and is not a loop to the eye.
const MAX_PERIOD: u32 = 1024;
/// Frames that are shown of something with no end.
const SAMPLE: u32 = 120;

/// A run that counts its ticks and commands.
#[derive(Clone, Copy)]
struct Runner<'a> {
    engine: Engine,
    template: &'a Template,
    calls: &'a [TimedCall],
    /// Ticks made.
    ticks: u32,
    effort: u32,
}

impl Runner<'_> {
    fn tick(&mut self) -> Result<(), Length> {
        let due = self.calls.partition_point(|call| call.frame <= self.ticks);
        let calls = self.calls.split_off(..due).unwrap_or_default();
        let mut commands = 0;
        self.engine
            .tick(self.template, calls, |_, _| commands += 1)
            .map_err(|_| Length::Ends(self.ticks))?;
        self.ticks += 1;
        self.effort += commands.max(1);
        if self.effort > MAX_COMMANDS { Err(Length::Endless(SAMPLE)) } else { Ok(()) }
    }
}

/// The length in frames. If the animation ends, that is the frame on which `animEnded` rises.
pub(super) fn measure(engine: Engine, template: &Template, calls: &[TimedCall]) -> Length {
    let runner = Runner { engine, template, calls, ticks: 0, effort: 0 };
    search(runner).unwrap_or_else(|length| length)
}

fn search(mut start: Runner) -> Result<Length, Length> {
    while start.ticks == 0 || !start.calls.is_empty() {
        start.tick()?;
    }
    // Brent's method, which needs no more memory than two states.
    let (mut marker, mut hare, mut period, mut stride) = (start.engine, start, 0, 1);
    while period == 0 || hare.engine != marker {
        if period == stride {
            (marker, period, stride) = (hare.engine, 0, stride * 2);
        }
        hare.tick()?;
        period += 1;
    }
    if period > MAX_PERIOD {
        return Ok(Length::Endless(start.ticks - 1 + SAMPLE));
    }
    let mut ahead = start;
    (0..period).try_for_each(|_| ahead.tick())?;
    while start.engine != ahead.engine {
        start.tick()?;
        ahead.tick()?;
    }
    let intro = start.ticks - 1;
    Ok(if period == 1 && !is_jumping(start) {
        Length::Ends(intro)
    } else {
        Length::Loops { intro, period }
    })
}

/// Whether a state that no longer changes is kept so by a JUMP, rather than by an END or a pause.
fn is_jumping(mut runner: Runner) -> bool {
    let mut ran = [0; 2];
    _ = runner.engine.tick(runner.template, &[], |channel, _| ran[channel as usize] += 1);
    Channel::BOTH
        .into_iter()
        .any(|channel| ran[channel as usize] > 1 && !runner.engine.has_ended(channel))
}
