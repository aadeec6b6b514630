//! The kinds of finding that a system can report.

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
}
