//! Findings and errors, each with its place and its cause.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::{Location, Rule, Severity};

impl Rule {
    /// A finding under this rule.
    pub fn report(self, message: impl Into<String>) -> Diagnostic {
        Diagnostic {
            code: self.code,
            severity: self.severity,
            message: message.into(),
            location: None,
            help: None,
            notes: Vec::new(),
            entry: None,
            cause: None,
        }
    }
}

/// A finding or an error.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Diagnostic {
    /// The code of its [`Rule`].
    pub code: &'static str,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, without a capital or a full stop.
    pub message: String,
    /// Where.
    pub location: Option<Location>,
    /// A suggested fix.
    pub help: Option<String>,
    /// Other places that bear on it, such as the chain of macro calls.
    pub notes: Vec<Note>,
    /// The name of what it concerns, as `list` prints it.
    pub entry: Option<String>,
    /// The place to blame, if other entries can meet the same mistake. A report shows all the
    /// findings of one code and cause as one.
    pub cause: Option<Location>,
}

/// A second place that bears on a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Note {
    /// How it bears on it.
    pub message: String,
    /// Where.
    pub location: Location,
}

impl Diagnostic {
    /// Says where it is.
    #[must_use]
    pub fn at(self, location: impl Into<Option<Location>>) -> Self {
        Self { location: location.into(), ..self }
    }

    /// Suggests a fix.
    #[must_use]
    pub fn with_help(self, help: impl Into<String>) -> Self {
        Self { help: Some(help.into()), ..self }
    }

    /// Suggests a fix, if there is one.
    #[must_use]
    pub fn maybe_help(self, help: Option<String>) -> Self {
        Self { help: help.or(self.help), ..self }
    }

    /// Points at a second place.
    #[must_use]
    pub fn with_note(mut self, message: impl Into<String>, location: Location) -> Self {
        self.notes.push(Note { message: message.into(), location });
        self
    }

    /// Names its [`cause`](Self::cause).
    #[must_use]
    pub fn caused_at(self, cause: impl Into<Option<Location>>) -> Self {
        Self { cause: cause.into(), ..self }
    }

    /// Makes it matter more or less than its rule usually does.
    #[must_use]
    pub fn with_severity(self, severity: Severity) -> Self {
        Self { severity, ..self }
    }

    /// Names what it concerns, as `list` prints it.
    #[must_use]
    pub fn about(self, entry: impl Into<String>) -> Self {
        Self { entry: Some(entry.into()), ..self }
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(location) = &self.location {
            write!(f, "{location}: ")?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

impl core::error::Error for Diagnostic {}
