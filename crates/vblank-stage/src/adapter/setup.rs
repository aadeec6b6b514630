//! The setup keys of a stage: input, first values and the seed.

use std::collections::BTreeMap;
use std::format;
use std::prelude::rust_2024::*;

use crate::{Buttons, Stage, inspect::Script};
use serde::Deserialize;
use vblank_core::Diagnostic;

use vblank_system::{Scope, Setup, SetupKey, ValueKind, key_help};

pub(super) const SETTINGS: &[SetupKey] = &[
    SetupKey::new(Scope::Playback, "hold", "Hold a button down throughout")
        .flag(ValueKind::List("BUTTON")),
    SetupKey::new(Scope::Playback, "var", "Give a variable a first value")
        .flag(ValueKind::List("NAME=VALUE")),
    SetupKey::new(Scope::Playback, "seed", "Seed the random numbers").flag(ValueKind::Integer("N")),
];

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Keys {
    input: Vec<InputKeys>,
    hold: Vec<String>,
    var: Vec<String>,
    seed: u64,
    autoplay: Option<bool>,
}

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct InputKeys {
    buttons: Vec<String>,
    set: BTreeMap<String, i32>,
    repeat: Option<u32>,
}

/// A setup, checked against its script.
pub(super) struct Plan {
    pub seed: u64,
    pub autoplay: bool,
    pub hold: Buttons,
    pub first_values: Vec<(String, i32)>,
    stretches: Vec<Stretch>,
}

/// Frames with the same input.
pub(super) struct Stretch {
    /// The first frame after it.
    end: u32,
    pub buttons: Buttons,
    pub set: BTreeMap<String, i32>,
}

impl Plan {
    pub(super) fn read(setup: &Setup, script: &Script) -> Result<Self, Diagnostic> {
        let keys: Keys = setup.parse()?;
        let first_values = keys.var.iter().map(|text| {
            let parts = text.split_once('=').and_then(|(name, value)| {
                Some((name.trim().to_owned(), value.trim().parse().ok()?))
            });
            parts.ok_or_else(|| {
                setup
                    .error(format!("`{text}` does not give a variable a whole number"))
                    .with_help("write it as in `speed=300`")
            })
        });
        let mut end = 0_u32;
        let stretches = keys.input.into_iter().map(|keys| {
            end = end.saturating_add(keys.repeat.unwrap_or(1));
            Ok(Stretch { end, buttons: buttons(setup, &keys.buttons)?, set: keys.set })
        });
        let plan = Self {
            seed: keys.seed,
            autoplay: keys.autoplay.unwrap_or(true),
            hold: buttons(setup, &keys.hold)?,
            first_values: first_values.collect::<Result<_, _>>()?,
            stretches: stretches.collect::<Result<_, Diagnostic>>()?,
        };
        let later = plan.stretches.iter().flat_map(|stretch| stretch.set.keys());
        for name in plan.first_values.iter().map(|(name, _)| name).chain(later) {
            script.knows_variable(name).map_err(|error| setup.error(error.to_string()))?;
        }
        Ok(plan)
    }

    pub(super) fn stretch(&self, frame: u64) -> Option<&Stretch> {
        self.stretches
            .get(self.stretches.partition_point(|stretch| u64::from(stretch.end) <= frame))
    }

    /// How many frames of input it has, if any.
    pub(super) fn frames(&self) -> Option<u32> {
        self.stretches.last().map(|last| last.end)
    }

    pub(super) fn prepare(&self, stage: &mut Stage) {
        stage.seed(self.seed);
        stage.edit("autoplay", self.autoplay.into());
    }
}

fn buttons(setup: &Setup, names: &[String]) -> Result<Buttons, Diagnostic> {
    let button = |name: &String| {
        Buttons::named(&name.to_lowercase()).ok_or_else(|| {
            setup
                .error(format!("there is no button `{name}`"))
                .with_help(key_help(name, Buttons::NAMES.iter().copied()))
        })
    };
    names.iter().map(button).collect()
}
