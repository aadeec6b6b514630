//! A clip whose length is known only once it has been played.

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::SeqCst};
use std::time::Duration;

use serde_json::Value;
use vblank_core::{Diagnostic, FrameRate, Rgba, Scene, Size};
use vblank_system::{Clip, Input, Lane, Length, Playback, Script};

use crate::player::LoadedClip;

/// Counts its frames. It is its own playback, so `Arc::strong_count` tells how many copies there are.
#[derive(Clone)]
struct Counter {
    frames: u32,
    played: u32,
    /// Each frame from this one on takes a while.
    slow_from: Arc<AtomicU32>,
}

impl Counter {
    fn new(frames: u32, slow_from: u32) -> Self {
        Self { frames, played: 0, slow_from: Arc::new(slow_from.into()) }
    }

    fn load(&self, frame: u32, is_cancelled: bool) -> LoadedClip {
        LoadedClip::new(Box::new(self.clone()), None, frame, || is_cancelled).unwrap()
    }
}

impl Clip for Counter {
    fn name(&self) -> &str {
        "counter"
    }

    fn rate(&self) -> FrameRate {
        FrameRate::GBA
    }

    fn length(&self) -> Length {
        panic!("the studio must not wait for the whole clip")
    }

    fn known_length(&self) -> Length {
        Length::Unknown(u32::MAX)
    }

    fn start(&self) -> Box<dyn Playback> {
        self.fork()
    }

    fn scripts(&self) -> Vec<Script> {
        Vec::new()
    }
}

impl Playback for Counter {
    fn tick(&mut self, _: Option<&Input>) -> Result<(), Diagnostic> {
        if self.played >= self.slow_from.load(SeqCst) {
            std::thread::sleep(Duration::from_millis(20));
        }
        self.played += 1;
        Ok(())
    }

    fn has_ended(&self) -> bool {
        self.played == self.frames
    }

    fn scene(&self) -> Scene<'_> {
        let mut scene = Scene::new(Size::new(8, 8));
        scene.backdrop = Rgba::BLACK;
        scene
    }

    fn trace(&self) -> Value {
        (self.played - 1).into()
    }

    fn lanes(&self) -> Vec<Lane> {
        Vec::new()
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}

#[test]
fn the_frame_at_hand_comes_first_and_the_rest_follows() {
    let clip = Counter::new(500, 41);
    let LoadedClip { mut run, .. } = clip.load(40, false);
    assert_eq!(run.now().trace(), 40);
    assert!(run.frames() <= 42 && !run.is_complete());

    run.seek(u32::MAX);
    clip.slow_from.store(u32::MAX, SeqCst);
    while !run.is_complete() {
        run.receive();
    }
    assert_eq!((run.frames(), run.now().trace()), (500, 499.into()));
}

#[test]
fn a_cancelled_load_stops_short_and_a_dropped_run_stops_playing() {
    let clip = Counter::new(u32::MAX, 0);
    assert!(clip.load(30_000, true).run.frames() <= 2);
    while Arc::strong_count(&clip.slow_from) > 1 {
        std::thread::yield_now();
    }
}

#[test]
fn a_long_run_keeps_few_copies_and_reaches_every_frame_backwards() {
    let clip = Counter::new(30_000, u32::MAX);
    let LoadedClip { mut run, .. } = clip.load(u32::MAX, false);
    assert!(Arc::strong_count(&clip.slow_from) < 140);
    for frame in (0..30_000).rev().step_by(97) {
        run.seek(frame);
        assert_eq!(run.now().trace(), frame);
    }
}
