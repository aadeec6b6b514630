//! What can be wrong with a script, and where.

use alloc::{format, string::String, vec::Vec};
use core::{fmt, ops::Range};

/// Bytes of a script, and the line on which they start. Line 0 stands for the whole file.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Span {
    pub line: u32,
    start: u32,
    end: u32,
}

impl Span {
    pub(crate) fn new(bytes: Range<usize>, line: u32) -> Self {
        Self { line, start: bytes.start as u32, end: bytes.end as u32 }
    }

    pub(crate) fn to(self, last: Self) -> Self {
        Self { end: last.end.max(self.end), ..self }
    }

    pub(crate) fn bytes(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

macro_rules! codes {
    ($($variant:ident $severity:ident $code:literal $summary:literal)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        #[cfg_attr(not(feature = "std"), allow(dead_code))]
        pub(crate) enum Code { $($variant),* }

        const CODES: &[&str] = &[$($code),*];

        /// Every kind of problem that loading a script can find.
        #[cfg(feature = "std")]
        pub const RULES: &[vblank_core::Rule] = &[$(vblank_core::Rule::$severity($code, $summary)),*];
    };
}

codes! {
    Syntax error "syntax" "the text is not in the stage language"
    UnknownName error "unknown-name" "a name is not declared"
    DuplicateName error "duplicate-name" "a name is declared twice"
    Misuse error "misuse" "a command or value stands where it cannot work"
    OutOfRange error "out-of-range" "a number lies outside what its place allows"
    BadFile error "bad-file" "a file cannot be read or used"
    Limit error "limit" "the script is past one of the limits"
    EndlessLoop error "endless-loop" "a loop never waits and never ends"
    SwitchShape error "switch-shape" "a smooth switch joins animations whose commands differ"
    MissingVariable error "missing-variable" "a type runs a script that needs a variable or slot which it lacks"
    Fault error "fault" "a script has to be stopped when `main` is played"
    VanishingFrame warning "vanishing-frame" "a last frame vanishes because its animation ends"
    NoLine warning "no-line" "a type has line handlers, but never a line"
    BlendMode warning "blend-mode" "an Aseprite layer is drawn with normal blending in place of its own"
}

/// A mistake in a script, or something that looks like one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Problem {
    pub(crate) code: Code,
    pub(crate) span: Span,
    pub(crate) message: String,
    pub(crate) help: Option<String>,
}

impl Problem {
    pub(crate) fn new(code: Code, span: Span, message: String) -> Self {
        Self { code, span, message, help: None }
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
        CODES[self.code as usize]
    }

    /// Its line, counted from 1, or 0 if it concerns the whole file.
    pub fn line(&self) -> u32 {
        self.span.line
    }

    /// The same problem, placed in the text that it was found in.
    #[cfg(feature = "std")]
    pub(crate) fn diagnostic(&self, text: &vblank_files::Text) -> vblank_core::Diagnostic {
        RULES[self.code as usize]
            .report(&self.message)
            .at(locate(text, self.span))
            .maybe_help(self.help.clone())
    }
}

#[cfg(feature = "std")]
pub(crate) fn locate(text: &vblank_files::Text, span: Span) -> vblank_core::Location {
    match span.line {
        0 => vblank_core::Location::whole(text.path().clone()),
        _ => text.locate(span.bytes()),
    }
}

#[cfg(feature = "std")]
pub(crate) fn suggestion<'a>(
    unknown: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Option<String> {
    vblank_core::suggest::did_you_mean(unknown, known)
}

#[cfg(not(feature = "std"))]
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
