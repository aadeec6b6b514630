//! A clip played through once, in which any frame can be reached quickly.

use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::{Duration, Instant};

use vblank_core::Diagnostic;
use vblank_system::{Clip, Input, Length, Playback};

use super::checkpoints::Checkpoints;
use super::lookahead::{Lookahead, MAX_FRAMES, MAX_QUEUED, PlayedFrame};
use super::timeline::Timeline;

/// How long the picture waits for the frames after it, so that a quick clip arrives whole.
const LOOKAHEAD_BUDGET: Duration = Duration::from_millis(3);

pub(crate) struct Run {
    /// What the user did on each frame; `None` while the setup gives the input.
    inputs: Option<Vec<Input>>,
    checkpoints: Checkpoints,
    timeline: Timeline,
    /// The frames that are still being played in the background.
    incoming: Option<Receiver<Result<PlayedFrame, Diagnostic>>>,
    /// A guess at the length, until all frames have come in.
    estimate: u32,
    /// What stopped it after its last frame.
    fault: Option<Diagnostic>,
    playback: Box<dyn Playback>,
    playhead: u32,
    /// Where the playhead is to go. It is further on while that frame has not come in, or lies
    /// past a fault, so that the edit which mends the fault shows the same frame as before.
    target: u32,
}

impl Run {
    /// Plays up to `frame`, and leaves the rest to the background. Recorded `inputs` are all played.
    ///
    /// A fault is an error only on the first frame.
    pub(crate) fn new(
        clip: &dyn Clip,
        inputs: Option<Vec<Input>>,
        frame: u32,
        is_cancelled: impl Fn() -> bool,
    ) -> Result<Self, Diagnostic> {
        let (length, needed) = match &inputs {
            Some(inputs) => (Length::Ends(inputs.len() as u32), u32::MAX),
            None => (clip.known_length(), frame),
        };
        let mut start = clip.start();
        start.record_lines();
        let mut ahead = Lookahead::new(start, length, inputs.clone().unwrap_or_default());
        let first = ahead.next().expect("a clip has a first frame")?;
        let mut run = Self {
            inputs,
            checkpoints: Checkpoints::default(),
            timeline: Timeline::default(),
            incoming: None,
            estimate: if let Length::Unknown(_) = length { 0 } else { length.frames() },
            fault: None,
            playback: ahead.playback().fork(),
            playhead: 0,
            target: 0,
        };
        run.append(Ok(first));
        while run.frames() <= needed
            && !is_cancelled()
            && let Some(next) = ahead.next()
        {
            run.append(next);
            if run.frames() - 1 == frame && run.fault.is_none() {
                (run.playback, run.playhead) = (ahead.playback().fork(), frame);
            }
        }
        let start = Instant::now();
        while start.elapsed() < LOOKAHEAD_BUDGET
            && let Some(next) = ahead.next()
        {
            run.append(next);
        }
        run.incoming = ahead.into_background();
        run.seek(frame);
        Ok(run)
    }

    /// How many frames have been played so far.
    pub(crate) fn frames(&self) -> u32 {
        self.timeline.frames()
    }

    /// How many frames there will be, as far as can be told.
    pub(crate) fn expected_frames(&self) -> u32 {
        let estimate = if self.is_complete() { 0 } else { self.estimate.min(MAX_FRAMES) };
        estimate.max(self.frames())
    }

    pub(crate) fn is_complete(&self) -> bool {
        self.incoming.is_none()
    }

    pub(crate) fn playhead(&self) -> u32 {
        self.playhead
    }

    /// The playhead, or the frame that it is waiting for.
    pub(crate) fn target(&self) -> u32 {
        self.target
    }

    pub(crate) fn is_at_end(&self) -> bool {
        self.is_complete() && self.playhead + 1 >= self.frames()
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

    /// Takes in the frames that the background has played since the last call.
    pub(crate) fn receive(&mut self) {
        for _ in 0..MAX_QUEUED {
            match self.incoming.as_ref().map(Receiver::try_recv) {
                Some(Ok(frame)) => self.append(frame),
                Some(Err(TryRecvError::Disconnected)) => self.incoming = None,
                Some(Err(TryRecvError::Empty)) | None => break,
            }
        }
        self.seek(self.target);
    }

    /// Moves the playhead, no further than the last frame.
    pub(crate) fn seek(&mut self, target: u32) {
        let frame = target.min(self.frames() - 1);
        let (checkpoint, playback) = self.checkpoints.before(frame);
        if !(checkpoint..=frame).contains(&self.playhead) {
            (self.playhead, self.playback) = (checkpoint, playback.fork());
        }
        replay(&mut *self.playback, self.playhead, frame, self.inputs.as_deref());
        self.playhead = frame;
        self.target = if self.is_complete() && self.fault.is_none() { frame } else { target };
    }

    /// The playback as it stands on one of its frames.
    pub(crate) fn at(&self, frame: u32) -> Box<dyn Playback> {
        let (checkpoint, playback) = self.checkpoints.before(frame);
        let mut playback = playback.fork();
        replay(&mut *playback, checkpoint, frame, self.inputs());
        playback
    }

    /// Plays the frame after the playhead with `input`, in place of all that followed it.
    /// False if there can be no such frame.
    pub(crate) fn record(&mut self, input: Input) -> bool {
        let frame = self.playhead + 1;
        if frame >= MAX_FRAMES {
            return false;
        }
        self.timeline.truncate(frame);
        self.checkpoints.truncate(frame);
        (self.incoming, self.fault) = (None, None);
        let played = PlayedFrame::play(&mut *self.playback, frame, Some(&input));
        let inputs = self.inputs.get_or_insert_default();
        inputs.resize(frame as usize, Input::default());
        inputs.push(input);
        self.append(played);
        match self.fault {
            None => self.playhead = frame,
            Some(_) => self.playback = self.at(self.playhead),
        }
        self.target = self.playhead;
        self.fault.is_none()
    }

    /// Takes over the playhead of `older`, and what was recorded there while this run was loading.
    pub(crate) fn catch_up_with(&mut self, older: &Self) {
        if let (Some(own), Some(theirs)) = (self.inputs(), older.inputs()) {
            let shared = own.iter().zip(theirs).take_while(|(own, theirs)| own == theirs).count();
            if shared < theirs.len() && (1..=self.frames() as usize).contains(&shared) {
                self.seek(shared as u32 - 1);
                theirs[shared..].iter().all(|input| self.record(input.clone()));
            }
            // Input past a fault is kept, for the edit that mends the fault.
            self.inputs = Some(theirs.to_vec());
        }
        if self.estimate == 0 {
            self.estimate = older.expected_frames();
        }
        self.seek(older.target);
    }

    fn append(&mut self, played: Result<PlayedFrame, Diagnostic>) {
        match played {
            Ok(PlayedFrame { lanes, events, checkpoint }) => {
                if let Some(checkpoint) = checkpoint {
                    self.checkpoints.insert(self.frames(), checkpoint);
                }
                self.timeline.record(lanes, events);
            }
            Err(fault) => self.fault = Some(fault),
        }
    }
}

/// Plays from one frame to a later one. These frames have been played before, so none faults.
fn replay(playback: &mut dyn Playback, from: u32, to: u32, inputs: Option<&[Input]>) {
    for frame in from + 1..=to {
        playback.tick(inputs.and_then(|all| all.get(frame as usize))).ok();
    }
}
