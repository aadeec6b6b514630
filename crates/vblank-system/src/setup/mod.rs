//! The circumstances in which something plays.

mod input;
mod key;

use serde::de::DeserializeOwned;
use serde_json::{Map, Value};
use vblank_core::{Diagnostic, Location, Rule, suggest};
use vblank_files::Text;

pub use self::input::InputList;
pub use self::key::{Scope, SetupKey, ValueKind};
use crate::Input;

const BAD_SETUP: Rule =
    Rule::error("bad-setup", "a setup has an unknown key or an impossible value");

/// The circumstances in which something plays: a JSON object whose keys all have defaults.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Setup {
    values: Map<String, Value>,
    origin: Option<Location>,
}

impl Setup {
    /// The value of a key, if it is set.
    pub fn get(&self, key: &str) -> Option<&Value> {
        self.values.get(key)
    }

    /// Sets a key.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.values.insert(key.to_owned(), value.into());
    }

    /// Puts a key back to its default.
    pub fn remove(&mut self, key: &str) {
        self.values.shift_remove(key);
    }

    /// Sets `input` to these frames, with runs of equal ones folded into a `repeat`.
    pub fn set_input(&mut self, frames: &[Input]) {
        let runs = frames.chunk_by(PartialEq::eq).map(|run| {
            let mut entry = serde_json::json!(run[0]);
            entry["repeat"] = run.len().into();
            entry
        });
        self.set("input", runs.collect::<Value>());
    }

    /// The text of a setup file.
    pub fn to_json(&self) -> String {
        format!("{:#}\n", Value::Object(self.values.clone()))
    }

    /// Reads the text of a setup file.
    pub fn from_json(text: &Text) -> Result<Self, Diagnostic> {
        let values = serde_json::from_str(text.as_str()).map_err(|error| {
            let column = error.column() as u32;
            let place = Location::text(
                text.path().clone(),
                error.line() as u32,
                column.saturating_sub(1)..column,
            );
            BAD_SETUP.report(format!("a setup is one JSON object: {error}")).at(place)
        })?;
        Ok(Self { values, origin: Some(Location::whole(text.path().clone())) })
    }

    /// The keys that are set.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        self.values.keys().map(String::as_str)
    }

    /// A copy with only the keys that pass `keep`.
    #[must_use]
    pub fn filtered(&self, keep: impl Fn(&str) -> bool) -> Self {
        let mut kept = self.clone();
        kept.values.retain(|key, _| keep(key));
        kept
    }

    /// The same, with each key of `other` that it does not set itself.
    #[must_use]
    pub fn with_keys(&self, other: &Self) -> Self {
        let mut all = self.clone();
        for (key, value) in &other.values {
            all.values.entry(key).or_insert_with(|| value.clone());
        }
        all
    }

    /// Its keys as they are given on the command line, such as `--view back --shiny`.
    pub fn as_flags(&self) -> String {
        let plain = |value: &Value| value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let flag = |(key, value): (&String, &Value)| {
            let name = key.replace('_', "-");
            match value {
                Value::Bool(true) => format!("--{name}"),
                Value::Array(items) => {
                    format!("--{name} {}", items.iter().map(plain).collect::<Vec<_>>().join(","))
                }
                _ => format!("--{name} {}", plain(value)),
            }
        };
        self.values.iter().map(flag).collect::<Vec<_>>().join(" ")
    }

    /// Reads it as a system's own [`setup_keys!`](crate::setup_keys).
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, Diagnostic> {
        serde_path_to_error::deserialize(&self.values).map_err(|error| {
            let (path, cause) = (error.path().to_string(), error.inner().to_string());
            // serde quotes the unknown name first, and then every name that it knows.
            let mut names = cause.split('`').skip(1).step_by(2);
            match (cause.split('`').next(), names.next()) {
                (Some("unknown field "), Some(unknown)) => self
                    .error(format!("unknown setup key `{path}`"))
                    .with_help(key_help(unknown, names)),
                (Some("unknown variant "), Some(unknown)) => self
                    .error(format!("`{path}` cannot be `{unknown}`"))
                    .with_help(key_help(unknown, names)),
                _ => self.error(format!("bad value for `{path}`: {cause}")),
            }
        })
    }

    /// The error for a key that is set and that the job has no use for.
    pub fn unused(&self, key: &SetupKey) -> Diagnostic {
        let message = format!("`--{}` does not apply to these files", key.flag_name());
        self.error(message).with_help("leave it out; `--help` says what it is for")
    }

    /// An error about one of its values.
    pub fn error(&self, message: impl Into<String>) -> Diagnostic {
        BAD_SETUP.report(message).at(self.origin.clone())
    }
}

/// The nearest of `known`, or failing that all of them.
pub fn key_help<'a>(unknown: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    suggest::did_you_mean(unknown, &known).unwrap_or_else(|| match known.as_slice() {
        [] => "there is nothing to set here".to_owned(),
        known => format!("the choices are `{}`", known.join("`, `")),
    })
}
