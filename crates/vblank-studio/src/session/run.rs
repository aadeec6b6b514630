//! A clip played through once, in which any frame can be reached quickly.

use vblank_core::Diagnostic;
use vblank_system::{Clip, Input, Playback};

use super::timeline::Timeline;

/// Ten minutes. The frames of a longer clip are left to `trace` and `render`.
const MOST_FRAMES: u32 = 36_000;
/// A copy of the playback is kept once in this many frames, so going back replays fewer than that.
const STRIDE: u32 = 64;

pub(crate) struct Run {
    /// What the user did on each frame; `None` while the setup steers.
    inputs: Option<Vec<Input>>,
    /// Copy `n` stands before frame `n * STRIDE`.
    checkpoints: Vec<Box<dyn Playback>>,
    timeline: Timeline,
    /// What stopped it after its last frame.
    fault: Option<Diagnostic>,
    playback: Box<dyn Playback>,
    playhead: u32,
}

impl Run {
    /// Plays all of the clip or of `inputs`. A fault is an error only on the first frame.
    pub(crate) fn new(clip: &dyn Clip, inputs: Option<Vec<Input>>) -> Result<Self, Diagnostic> {
        let frames = inputs.as_ref().map_or(clip.length().frames(), |all| all.len().max(1) as u32);
        let mut run = Self {
            inputs,
            checkpoints: Vec::new(),
            timeline: Timeline::default(),
            fault: None,
            playback: clip.start(),
            playhead: 0,
        };
        while run.frames() < frames && run.extend() {}
        match run.fault.take_if(|_| run.timeline.frames() == 0) {
            Some(fault) => Err(fault),
            None => Ok(run),
        }
    }

    pub(crate) fn frames(&self) -> u32 {
        self.timeline.frames()
    }

    pub(crate) fn playhead(&self) -> u32 {
        self.playhead
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.playhead + 1 >= self.frames()
    }

    /// The playback as it stands at the playhead.
    pub(crate) fn now(&self) -> &dyn Playback {
        &*self.playback
    }

    pub(crate) fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub(crate) fn fault(&self) -> Option<&Diagnostic> {
        self.fault.as_ref()
    }

    pub(crate) fn inputs(&self) -> Option<&[Input]> {
        self.inputs.as_deref()
    }

    /// Moves the playhead, no further than the last frame.
    pub(crate) fn seek(&mut self, frame: u32) {
        let frame = frame.min(self.frames() - 1);
        if frame == self.playhead + 1 {
            self.playback.tick(input_at(&self.inputs, frame)).ok();
        } else if frame != self.playhead {
            self.playback = self.at(frame);
        }
        self.playhead = frame;
    }

    /// The playback as it stands at one of its frames.
    pub(crate) fn at(&self, frame: u32) -> Box<dyn Playback> {
        let mut playback = self.checkpoints[(frame / STRIDE) as usize].fork();
        for frame in frame - frame % STRIDE..=frame {
            // These frames have been played before, so none of them faults.
            playback.tick(input_at(&self.inputs, frame)).ok();
        }
        playback
    }

    /// Plays the frame after the playhead with `input`, in place of all that followed it.
    /// False if there can be no such frame.
    pub(crate) fn record(&mut self, input: Input) -> bool {
        let kept = self.playhead + 1;
        self.timeline.truncate(kept);
        self.checkpoints.truncate(kept.div_ceil(STRIDE) as usize);
        self.fault = None;
        let inputs = self.inputs.get_or_insert_default();
        inputs.resize(kept as usize, Input::default());
        inputs.push(input);
        self.extend()
    }

    /// Takes on what was recorded in `older` while this run was being made, and its playhead.
    pub(crate) fn catch_up_with(&mut self, older: &Self) {
        if let (Some(own), Some(theirs)) = (self.inputs(), older.inputs()) {
            let shared = own.iter().zip(theirs).take_while(|(own, theirs)| own == theirs).count();
            // Past a fault the recording is kept, for the edit that mends it.
            if (1..=self.frames() as usize).contains(&shared) {
                self.seek(shared as u32 - 1);
                theirs[shared..].iter().all(|input| self.record(input.clone()));
            }
            self.inputs = Some(theirs.to_vec());
        }
        self.seek(older.playhead);
    }

    /// Plays one frame past the last, where the playback must stand.
    fn extend(&mut self) -> bool {
        let frame = self.frames();
        if frame >= MOST_FRAMES {
            return false;
        }
        if frame.is_multiple_of(STRIDE) {
            self.checkpoints.push(self.playback.fork());
        }
        match self.playback.tick(input_at(&self.inputs, frame)) {
            Ok(()) => {
                self.timeline.record(self.playback.lanes(), self.playback.events());
                self.playhead = frame;
            }
            Err(fault) => {
                self.fault = Some(fault);
                self.playback = self.at(self.playhead);
            }
        }
        self.fault.is_none()
    }
}

fn input_at(inputs: &Option<Vec<Input>>, frame: u32) -> Option<&Input> {
    inputs.as_ref()?.get(frame as usize)
}
