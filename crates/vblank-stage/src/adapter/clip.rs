//! A scene, a type or an animation with its setup.

use std::collections::HashSet;
use std::prelude::rust_2024::*;
use std::sync::{Arc, OnceLock};
use std::{format, vec};

use crate::inspect::{self, Subject};
use vblank_core::{Diagnostic, FrameRate};

use super::playback::{Context, StagePlayback};
use super::setup::Plan;
use vblank_system::{
    Clip, Command, CommandId, Control, Length, Playback, Result, Script, Setup, Table, Widget,
};

/// Looking ahead for faults and events stops after this many frames, or this much work.
const MOST_FRAMES: u32 = 36_000;
const MOST_WORK: u64 = 50_000_000;
const MOST_EVENTS: usize = 200;

pub(super) struct StageClip {
    /// Before its first tick.
    start: StagePlayback,
    length: OnceLock<Length>,
}

impl StageClip {
    pub(super) fn new(
        script: &Arc<inspect::Script>,
        subject: Subject,
        setup: &Setup,
    ) -> Result<Self> {
        let context = Context { plan: Plan::read(setup, script)?, script: script.clone(), subject };
        Ok(Self { start: StagePlayback::new(context)?, length: OnceLock::new() })
    }

    /// The first fault on each line.
    pub(super) fn faults(&self) -> Vec<Diagnostic> {
        let Context { script, subject, .. } = self.start.context();
        let (mut faults, mut lines) = (Vec::new(), HashSet::new());
        self.rehearse(|frame, playback| {
            for fault in playback.stage().faults().iter().filter(|fault| lines.insert(fault.line()))
            {
                let mut diagnostic = script.diagnose(fault).about(&subject.name);
                diagnostic.message = format!("on frame {frame}, {}", diagnostic.message);
                faults.push(diagnostic);
            }
        });
        faults
    }

    fn rehearse(&self, mut see: impl FnMut(u32, &StagePlayback)) {
        let (mut playback, mut work) = (self.start.clone(), 0);
        // An animation's end comes on the frame after its last.
        for frame in 0..=self.length().frames().min(MOST_FRAMES) {
            playback.advance(None);
            see(frame, &playback);
            work += playback.stage().effort();
            if work > MOST_WORK {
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
            let Context { script, subject, plan } = self.start.context();
            if let Some(frames) = plan.frames() {
                return Length::Ends(frames);
            }
            match script.length(subject, self.start.stage(), plan.hold) {
                inspect::Length::Ends(frames) => Length::Ends(frames),
                inspect::Length::Loops(intro, period) => Length::Loops { intro, period },
                inspect::Length::Unknown(sample) => Length::Endless(sample),
            }
        })
    }

    fn start(&self) -> Box<dyn Playback> {
        Box::new(self.start.clone().watched())
    }

    fn scripts(&self) -> Vec<Script> {
        let Context { script, subject, .. } = self.start.context();
        let command = |inspect::Command { number, location, text, meaning, .. }| Command {
            id: CommandId(number),
            location: Some(location),
            text,
            meaning,
        };
        let routines = script.listing(subject).into_iter();
        routines
            .map(|routine| Script {
                title: routine.title,
                commands: routine.commands.into_iter().map(command).collect(),
            })
            .collect()
    }

    fn tables(&self) -> Vec<Table> {
        let mut rows = Vec::new();
        self.rehearse(|frame, playback| {
            if rows.len() < MOST_EVENTS {
                rows.extend(
                    playback
                        .events()
                        .into_iter()
                        .take(MOST_EVENTS - rows.len())
                        .map(|event| vec![frame.to_string(), event.text]),
                );
            }
        });
        let title = if rows.len() < MOST_EVENTS {
            "Events".to_owned()
        } else {
            format!("The first {MOST_EVENTS} events")
        };
        Vec::from_iter((!rows.is_empty()).then(|| Table {
            title,
            columns: vec!["frame", "event"],
            rows,
        }))
    }

    fn notes(&self) -> Vec<Diagnostic> {
        [self.start.context().script.blend_warnings(), self.faults()].concat()
    }

    fn controls(&self) -> Vec<Control> {
        let plan = &self.start.context().plan;
        vec![
            Control {
                key: "autoplay",
                label: "The script presses buttons",
                value: plan.autoplay.into(),
                widget: Widget::Switch,
            },
            Control {
                key: "seed",
                label: "Seed",
                value: plan.seed.into(),
                widget: Widget::Number(0..=9999),
            },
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
