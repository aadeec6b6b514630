//! Results go to standard output, and messages to standard error.

pub(crate) mod json;
mod snippets;
mod table;
mod words;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

pub(crate) use snippets::Snippets;
pub(crate) use table::write_table;
use vblank_core::Diagnostic;
pub(crate) use words::{count, place};

/// Standard output, for results without colour.
pub(crate) fn results() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Tells the user something. If that fails there is nowhere left to say so.
pub(crate) fn say(message: impl Display) {
    writeln!(anstream::stderr(), "{message}").ok();
}

/// Shows the user diagnostics, each with its source line.
pub(crate) fn report(diagnostics: &[Diagnostic]) {
    let mut snippets = Snippets::default();
    diagnostics.iter().for_each(|diagnostic| say(snippets.render(diagnostic)));
}
