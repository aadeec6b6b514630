//! The setup keys of a stage: input, first values and the seed.

use alloc::{
    borrow::ToOwned,
    collections::BTreeMap,
    format,
    string::{String, ToString},
    vec::Vec,
};

use serde::Deserialize;
use vblank_core::{Diagnostic, number};
use vblank_system::{InputList, Setup, ValueKind, key_help, setup_keys};

use super::script::StageScript;
use crate::{
    input::{AnalogInput, Axis, Buttons},
    stage::Stage,
};

setup_keys! {
    pub(super) struct Keys: Playback {
        /// Hold a button down throughout
        hold: Vec<String> { flag(ValueKind::List("BUTTON")) }
        /// Give a variable a first value
        var: Vec<String> { flag(ValueKind::List("NAME=VALUE")) }
        /// Seed the random numbers
        seed: u64 { default("0"), flag(ValueKind::Integer("N")), label("Seed") }
        /// Whether what scripts `press` counts
        autoplay: Option<bool> { default("`true`"), label("The script presses buttons") }
        /// A list of `{"buttons": […], "axes": {…}, "set": {…}, "repeat": N}`, each lasting N frames. It also sets the length
        input: InputList<FrameInput> {}
    }
}

/// One item of `input`.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct FrameInput {
    pub buttons: Vec<String>,
    pub axes: BTreeMap<String, i32>,
    pub set: BTreeMap<String, i32>,
}

impl FrameInput {
    pub(super) fn pad(&self) -> AnalogInput {
        let axes = self.axes.iter().filter_map(|(name, &value)| Some((Axis::named(name)?, value)));
        axes.fold(buttons(&self.buttons).into(), |pad, (axis, value)| pad.with_axis(0, axis, value))
    }
}

/// A setup, checked against its script.
pub(super) struct StageSetup {
    pub seed: u64,
    pub autoplay: bool,
    pub hold: Buttons,
    pub first_values: Vec<(String, i32)>,
    pub input: InputList<FrameInput>,
}

impl StageSetup {
    pub(super) fn read(setup: &Setup, script: &StageScript) -> Result<Self, Diagnostic> {
        let keys: Keys = setup.parse()?;
        let first_values = keys.var.iter().map(|text| {
            let parts = text.split_once('=').and_then(|(name, value)| {
                Some((name.trim().to_owned(), number::parse(value.trim())?))
            });
            parts.ok_or_else(|| {
                setup
                    .error(format!("`{text}` does not give a variable a whole number"))
                    .with_help("write it as in `speed=300`")
            })
        });
        let first_values: Vec<(String, i32)> = first_values.collect::<Result<_, _>>()?;
        let pressed = keys.input.items().flat_map(|item| &item.buttons);
        if let Some(name) = keys.hold.iter().chain(pressed).find(|name| button(name).is_none()) {
            let help = key_help(name, Buttons::NAMES.iter().copied());
            return Err(setup.error(format!("there is no button `{name}`")).with_help(help));
        }
        let moved = || keys.input.items().flat_map(|item| item.axes.keys());
        if let Some(name) = moved().find(|name| Axis::named(name).is_none()) {
            let help = key_help(name, Axis::ALL.map(Axis::name));
            return Err(setup.error(format!("there is no axis `{name}`")).with_help(help));
        }
        let later = keys.input.items().flat_map(|item| item.set.keys());
        for name in first_values.iter().map(|(name, _)| name).chain(later) {
            script.knows_variable(name).map_err(|error| setup.error(error.to_string()))?;
        }
        let (autoplay, hold) = (keys.autoplay.unwrap_or(true), buttons(&keys.hold));
        Ok(Self { seed: keys.seed, autoplay, hold, first_values, input: keys.input })
    }

    pub(super) fn prepare(&self, stage: &mut Stage) {
        stage.seed(self.seed);
        stage.edit("autoplay", self.autoplay.into());
    }
}

fn button(name: &str) -> Option<Buttons> {
    Buttons::named(&name.to_lowercase())
}

pub(super) fn buttons(names: &[String]) -> Buttons {
    names.iter().filter_map(|name| button(name)).collect()
}
