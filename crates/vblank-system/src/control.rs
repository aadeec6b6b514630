//! The ways in which a user can act on what is playing.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;
use serde_json::Value;
use vblank_core::{Location, Point};

/// A setup key that a user can change by hand. A change takes effect by opening the clip anew.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Control {
    /// The setup key.
    pub key: &'static str,
    /// What to call it.
    pub label: &'static str,
    /// The value in force, also when it is the default.
    pub value: Value,
    /// The values that it can take.
    pub widget: Widget,
}

/// The values that a [`Control`] can take.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Widget {
    /// True or false.
    Switch,
    /// A whole number.
    Number(RangeInclusive<i64>),
    /// One of these.
    OneOf(Vec<Choice>),
    /// A list of any of these.
    AnyOf(Vec<Choice>),
}

/// One value that a [`Control`] offers.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// What to call it.
    pub label: String,
    /// The value for the setup key.
    pub value: Value,
}

/// What the user does in one frame. It serialises as an entry of a setup's `input` list.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Input {
    /// Those of [`Clip::buttons`](crate::Clip::buttons) that are held.
    pub buttons: Vec<String>,
    /// New values for some of [`Playback::variables`](crate::Playback::variables), set before the tick.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, i32>,
}

/// A point of the picture that can be dragged, such as the end of a line.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Handle {
    /// What it is.
    pub label: String,
    /// Where it is in the scene.
    pub at: Point,
}

/// The change that carries out a drag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    /// Replaces part of a line of text.
    Text {
        /// The part.
        location: Location,
        /// What goes there.
        replacement: String,
    },
    /// Sets a setup key, where there is no text to change.
    Setup {
        /// The key.
        key: &'static str,
        /// Its new value.
        value: Value,
    },
}

/// A file that a clip can make of itself, such as a patch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Export {
    /// What to call it, such as "IPS patch".
    pub label: &'static str,
    /// The ending of its file name, without the dot.
    pub extension: &'static str,
}
