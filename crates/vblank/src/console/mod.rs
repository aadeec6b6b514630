//! Results go to standard output, and messages to standard error.

pub(crate) mod github;
pub(crate) mod json;
mod progress;
mod snippets;
mod table;
mod text;

use std::fmt::Display;
use std::io::{self, BufWriter, Write};

pub(crate) use progress::Bar;
pub(crate) use snippets::Snippets;
pub(crate) use table::write_table;
use vblank_core::Diagnostic;

/// Standard output, for results without colour.
pub(crate) fn results() -> impl Write {
    BufWriter::with_capacity(1 << 16, io::stdout().lock())
}

/// Tells the user something. If that fails there is nowhere left to say so.
pub(crate) fn say(message: impl Display) {
    writeln!(anstream::stderr(), "{}", text::printable(&message.to_string())).ok();
}

/// Shows the user diagnostics, each with its source line.
pub(crate) fn report(diagnostics: &[Diagnostic]) {
    let mut snippets = Snippets::default();
    for diagnostic in diagnostics {
        writeln!(anstream::stderr(), "{}", snippets.render(diagnostic)).ok();
    }
}
