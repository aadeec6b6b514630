//! What can be wrong with a script, and where.

use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::{fmt, ops::Range};

use vblank_core::Rule;

/// Bytes of a script, and the line on which they start. Line 0 stands for the whole file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    /// Which of the script's files it is in.
    pub file: u16,
    pub line: u32,
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(file: u16, bytes: Range<usize>, line: u32) -> Self {
        Self { file, line, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub(crate) fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub(crate) fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

/// A mistake in a script, or something that looks like one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) rule: Rule,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
    pub(crate) file: Option<Arc<str>>,
}

impl Problem {
    pub(crate) fn new(rule: Rule, span: Span, message: String) -> Self {
        Self { rule, span, message, help: None, file: None }
    }

    /// Adds advice, unless it has some already.
    pub(crate) fn with_help(self, help: &str) -> Self {
        Self { help: self.help.or_else(|| Some(help.into())), ..self }
    }

    pub(crate) fn suggesting<'a>(
        self,
        unknown: &str,
        known: impl IntoIterator<Item = &'a str>,
    ) -> Self {
        Self { help: self.help.or_else(|| suggestion(unknown, known)), ..self }
    }

    /// The stable name of its kind, such as `unknown-name`.
    pub fn code(&self) -> &'static str {
        self.rule.code
    }

    /// The included file that it is in, named from the first script's folder. `None` is that script.
    pub fn file(&self) -> Option<&str> {
        self.file.as_deref()
    }

    /// Its line, counted from 1, or 0 if it concerns the whole file.
    pub fn line(&self) -> u32 {
        self.span.line
    }
}

#[cfg(feature = "files")]
pub(crate) fn suggestion<'a>(
    unknown: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    vblank_core::suggest::did_you_mean(unknown, known)
}

#[cfg(not(feature = "files"))]
pub(crate) fn suggestion<'a>(_: &str, _: impl IntoIterator<Item = &'a str>) -> Option<String> {
    None
}

/// Says that a name is unknown, and suggests the nearest.
pub(crate) fn no_such<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> String {
    let help = suggestion(name, known).map(|help| format!(" ({help})"));
    format!("there is no {what} `{name}`{}", help.unwrap_or_default())
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.file.iter().try_for_each(|file| write!(f, "in {file}, "))?;
        if self.span.line > 0 {
            write!(f, "line {}: ", self.span.line)?;
        }
        f.write_str(&self.message)?;
        self.help.iter().try_for_each(|help| write!(f, " ({help})"))
    }
}

/// Why a script did not load.
#[derive(Clone, PartialEq, Eq)]
pub struct LoadError {
    pub(crate) file: Option<String>,
    pub(crate) problems: Vec<Problem>,
}

impl LoadError {
    /// What is wrong, in the order of the script. There is at least one.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, problem) in self.problems.iter().enumerate() {
            f.write_str(if index == 0 { "" } else { "\n" })?;
            self.file.iter().try_for_each(|file| write!(f, "{file}: "))?;
            write!(f, "{problem}")?;
        }
        Ok(())
    }
}

/// Reads like `Display`, since this is what `main` prints when it returns the error.
impl fmt::Debug for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl core::error::Error for LoadError {}
