//! Findings and errors, each with its place and its cause.

use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use crate::Location;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Severity {
    /// Worth knowing, and often intended.
    Note,
    /// Probably a mistake, though game code may make it harmless.
    Warning,
    /// Certainly wrong.
    Error,
}

impl Severity {
    /// The word that messages and JSON use.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        }
    }
}

/// Declares a system's [`Rule`]s, and `RULES`, which lists them all.
///
/// ```
/// vblank_core::rules! {
///     CLIPPED = warning("clipped", "part of the sprite is cut off");
/// }
/// assert_eq!(RULES, [CLIPPED]);
/// ```
#[macro_export]
macro_rules! rules {
    ($($name:ident = $severity:ident($code:literal, $summary:literal);)*) => {
        $(pub(crate) const $name: $crate::Rule = $crate::Rule::$severity($code, $summary);)*

        /// Every code that this system can report.
        pub const RULES: &[$crate::Rule] = &[$($name),*];
    };
}

/// One kind of finding. Each system keeps a table of these.
///
/// ```
/// use vblank_core::Rule;
///
/// const CLIPPED: Rule = Rule::warning("clipped", "part of the sprite is cut off");
/// let finding = CLIPPED.report("12% of the sprite is cut off").with_help("double its box");
/// assert_eq!(finding.to_string(), "12% of the sprite is cut off (double its box)");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Rule {
    /// The stable name by which users silence it.
    pub code: &'static str,
    /// How much it usually matters.
    pub severity: Severity,
    /// What it finds, in one line.
    pub summary: &'static str,
}

impl Rule {
    /// The rule of an error that no check foresees: the job could not be done.
    pub const FAILED: Self = Self::error("failed", "the job could not be done");

    /// A rule for what is certainly wrong.
    pub const fn error(code: &'static str, summary: &'static str) -> Self {
        Self { code, severity: Severity::Error, summary }
    }

    /// A rule for what is probably a mistake.
    pub const fn warning(code: &'static str, summary: &'static str) -> Self {
        Self { code, severity: Severity::Warning, summary }
    }

    /// A rule for what is worth knowing.
    pub const fn note(code: &'static str, summary: &'static str) -> Self {
        Self { code, severity: Severity::Note, summary }
    }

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
