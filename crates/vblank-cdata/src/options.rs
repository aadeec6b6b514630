//! What a compiler would be told on its command line.

use std::fmt::Write;
use std::path::PathBuf;

use vblank_files::Text;

use crate::unit::Interest;

/// What to read, and how.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The files that would be compiled, one for each unit.
    pub sources: Vec<PathBuf>,
    /// Included files that may hold definitions, and so are searched for names too.
    pub fragments: Vec<PathBuf>,
    /// Where `#include` looks, after the folder of the file that it is in.
    pub include_folders: Vec<PathBuf>,
    /// Macros, each as `NAME` or `NAME=VALUE`. A later one overrides an earlier.
    pub defines: Vec<String>,
    /// Source to read before each unit.
    pub prelude: String,
    /// What is worth evaluating.
    pub interest: Interest,
}

/// The path that locations in the prelude and the defines have.
pub const BUILT_IN: &str = "<built-in>";

impl Options {
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        (&self.include_folders, &self.defines, &self.prelude, &self.interest)
            == (&other.include_folders, &other.defines, &other.prelude, &other.interest)
    }

    /// All that is read before a unit's own file.
    pub(crate) fn preamble(&self) -> Text {
        let mut text = [include_str!("standard.h"), &self.prelude, "\n"].concat();
        for define in &self.defines {
            let define = define.replace(['\n', '\r'], " ");
            let (name, value) = define.split_once('=').unwrap_or((&define, "1"));
            // The blank line is there for a value that ends in a backslash.
            let _ = writeln!(text, "#define {name} {value}\n");
        }
        Text::new(BUILT_IN, text)
    }
}
