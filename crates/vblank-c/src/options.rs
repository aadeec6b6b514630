//! What a compiler would be told on its command line.

use std::fmt::Write;
use std::path::PathBuf;

use vblank_files::Text;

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
    /// Other flags of the preprocessor. `-std=` and `-undef` decide which macros are predefined.
    pub flags: Vec<String>,
    /// Source to read before each unit.
    pub prelude: String,
    /// How the constants of generated headers begin. An unbuilt checkout lacks those headers, so
    /// such a name gets a non-zero value of its own if nothing declares it.
    pub generated_prefixes: Vec<String>,
}

/// The path that locations in the prelude and the defines have.
pub const BUILT_IN: &str = "<built-in>";

/// What arm-none-eabi-gcc 12.2 says of itself and its target, unless it is given `-undef`.
const COMPILER_MACROS: [&str; 16] = [
    "__GNUC__=12",
    "__GNUC_MINOR__=2",
    "__GNUC_PATCHLEVEL__=1",
    "__arm__",
    "__BYTE_ORDER__=1234",
    "__ORDER_BIG_ENDIAN__=4321",
    "__ORDER_LITTLE_ENDIAN__=1234",
    "__CHAR_BIT__=8",
    "__CHAR_UNSIGNED__",
    "__INT_MAX__=0x7fffffff",
    "__SIZEOF_INT__=4",
    "__SIZEOF_LONG__=4",
    "__SIZEOF_POINTER__=4",
    "__SIZE_TYPE__=unsigned int",
    "__has_attribute(name)=1",
    "__has_builtin(name)=1",
];

impl Options {
    /// Whether a file gives the same unit under both.
    pub(crate) fn reads_like(&self, other: &Self) -> bool {
        self.include_folders == other.include_folders
            && self.generated_prefixes == other.generated_prefixes
            && self.preamble().as_str() == other.preamble().as_str()
    }

    /// All that is read before a unit's own file.
    pub(crate) fn preamble(&self) -> Text {
        self.followed_by_defines([include_str!("standard.h"), &self.prelude, "\n"].concat())
    }

    /// All that is read before assembly.
    pub(crate) fn defines_only(&self) -> Text {
        self.followed_by_defines(String::new())
    }

    fn followed_by_defines(&self, mut text: String) -> Text {
        for define in self.predefined().into_iter().chain(self.defines.iter().map(String::as_str)) {
            let define = define.replace(['\n', '\r'], " ");
            let (name, value) = define.split_once('=').unwrap_or((&define, "1"));
            // The blank line is there for a value that ends in a backslash.
            let _ = writeln!(text, "#define {name} {value}\n");
        }
        Text::new(BUILT_IN, text)
    }

    /// The macros of arm-none-eabi-gcc 12.2 that depend on its flags.
    fn predefined(&self) -> Vec<&'static str> {
        let standard = self.flags.iter().rev().find_map(|flag| flag.strip_prefix("-std="));
        let version = match standard.map(|name| name.trim_start_matches(['c', 'g', 'n', 'u'])) {
            Some("89" | "90") => None,
            Some("99") => Some("__STDC_VERSION__=199901L"),
            Some("11") => Some("__STDC_VERSION__=201112L"),
            Some("2x") => Some("__STDC_VERSION__=202000L"),
            Some("23") => Some("__STDC_VERSION__=202311L"),
            _ => Some("__STDC_VERSION__=201710L"),
        };
        let mut macros = Vec::from_iter(version);
        if !self.flags.iter().any(|flag| flag == "-undef") {
            macros.extend(COMPILER_MACROS);
        }
        macros
    }
}
