//! A scene, a type or an animation with its setup.

use alloc::{
    borrow::ToOwned,
    boxed::Box,
    format,
    string::{String, ToString},
    sync::Arc,
    vec,
    vec::Vec,
};
use std::{collections::HashSet, sync::OnceLock};

use vblank_core::{Diagnostic, FrameRate};
use vblank_system::{Clip, Control, Length, Playback, Result, Script, Setup, Table, Widget};

use super::{
    frame_data,
    playback::{Context, StagePlayback},
    restarts::{Restarts, STUCK_TICKS},
    script::{STAND_IN, StageScript, Subject},
    setup::{Keys, StageSetup},
};
use crate::BoxKind;

/// Looking ahead for faults and events stops after this many frames, or this much work.
const MAX_FRAMES: u32 = 36_000;
const MAX_WORK: u64 = 50_000_000;
const MAX_EVENTS: usize = 200;

pub(super) struct StageClip {
    /// Before its first tick.
    start: StagePlayback,
    length: OnceLock<Length>,
}

impl StageClip {
    pub(super) fn new(script: &Arc<StageScript>, subject: &Subject, setup: &Setup) -> Result<Self> {
        let context = Context {
            setup: StageSetup::read(setup, script)?,
            script: script.clone(),
            subject: subject.clone(),
        };
        Ok(Self { start: StagePlayback::new(context)?, length: OnceLock::new() })
    }

    /// The first fault on each line.
    pub(super) fn faults(&self) -> Vec<Diagnostic> {
        let Context { script, subject, .. } = self.start.context();
        let (mut faults, mut lines) = (Vec::new(), HashSet::new());
        self.dry_run(0, |frame, playback| {
            for fault in playback
                .stage()
                .faults()
                .iter()
                .filter(|fault| lines.insert((fault.span.file, fault.line())))
            {
                let mut diagnostic = script.diagnose(fault).about(&subject.name);
                diagnostic.message = format!("on frame {frame}, {}", diagnostic.message);
                faults.push(diagnostic);
            }
        });
        faults
    }

    /// The layers that this run shows to be stuck.
    pub(super) fn stuck_layers(&self) -> Vec<Diagnostic> {
        let script = &self.start.context().script;
        let mut restarts = Restarts::new(script.code());
        if restarts.has_candidates() {
            self.dry_run(STUCK_TICKS, |_, playback| restarts.watch(playback.stage()));
        }
        restarts.findings(script.code()).map(|problem| script.diagnose_problem(&problem)).collect()
    }

    /// Plays the whole clip, and `extra` frames more.
    fn dry_run(&self, extra: u32, mut see: impl FnMut(u32, &StagePlayback)) {
        let (mut playback, mut work) = (self.start.clone(), 0);
        // An animation's end comes on the frame after its last.
        for frame in 0..=self.length().frames().min(MAX_FRAMES) + extra {
            playback.advance(None);
            see(frame, &playback);
            work += playback.stage().effort();
            if work > MAX_WORK {
                return;
            }
        }
    }
}

impl Clip for StageClip {
    fn name(&self) -> &str {
        &self.start.context().subject.name
    }

    fn rate(&self) -> FrameRate {
        FrameRate::per_second(60)
    }

    fn length(&self) -> Length {
        *self.length.get_or_init(|| {
            let Context { script, subject, setup } = self.start.context();
            match setup.input.frames() {
                0 => script.length(subject, self.start.stage(), setup.hold),
                frames => Length::Ends(frames),
            }
        })
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(self.start.clone().watched())
    }

    fn scripts(&self) -> Vec<Script> {
        let Context { script, subject, .. } = self.start.context();
        script.listing(subject)
    }

    fn tables(&self) -> Vec<Table> {
        let (mut rows, mut attacks) = (Vec::new(), Vec::new());
        self.dry_run(0, |frame, playback| {
            if self.start.context().subject.is_animation() && frame < self.length().frames() {
                let mut boxes =
                    playback.stage().actor(STAND_IN).into_iter().flat_map(|actor| actor.boxes());
                attacks.push(boxes.any(|(kind, _)| kind == BoxKind::Attack));
            }
            if rows.len() < MAX_EVENTS {
                rows.extend(
                    playback
                        .events()
                        .into_iter()
                        .take(MAX_EVENTS - rows.len())
                        .map(|event| vec![frame.to_string(), event.text]),
                );
            }
        });
        let title = if rows.len() < MAX_EVENTS {
            "Events".to_owned()
        } else {
            format!("The first {MAX_EVENTS} events")
        };
        let events =
            (!rows.is_empty()).then(|| Table { title, columns: vec!["frame", "event"], rows });
        frame_data::table(&attacks).into_iter().chain(events).collect()
    }

    fn notes(&self) -> Vec<Diagnostic> {
        self.faults()
    }

    fn controls(&self) -> Vec<Control> {
        let setup = &self.start.context().setup;
        vec![
            Keys::autoplay.control(setup.autoplay, Widget::Switch),
            Keys::seed.control(setup.seed, Widget::Number(0..=9999)),
        ]
    }

    fn buttons(&self) -> Vec<String> {
        let Context { script, subject, .. } = self.start.context();
        script.buttons(subject).into_iter().map(str::to_owned).collect()
    }

    fn hands_off(&self, mut setup: Setup) -> Setup {
        setup.remove("input");
        setup.remove("hold");
        setup.set("autoplay", false);
        setup
    }
}
