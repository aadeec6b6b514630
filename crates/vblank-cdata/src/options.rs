//! What to read, and which parts of it to evaluate.

use std::path::PathBuf;

use vblank_c::Word;

/// Which parts of the source are worth evaluating. The rest is never parsed.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interest {
    /// Tags of structs and unions. Objects are evaluated if they are, hold or point to one.
    pub records: Vec<Word>,
    /// Objects that are evaluated whatever their type. Mistakes in them are not reported.
    pub objects: Vec<Word>,
    /// Macros or enumerators whose values are noted for [`Unit::constant`](crate::Unit::constant).
    pub constants: Vec<String>,
    /// Functions whose arguments are noted as [`Unit::arguments`](crate::Unit::arguments).
    pub calls: Vec<String>,
    /// Macros that each make one element of an array, with the element's type, such as `union Cmd`.
    ///
    /// One that is in no evaluated object is a problem, and a file of nothing else is read as one array.
    pub element_macros: Vec<(Word, String)>,
}

/// What to read, and how. All but the last field are those of [`vblank_c::Options`].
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
    /// What is worth evaluating.
    pub interest: Interest,
}

impl Options {
    pub(crate) fn split(self) -> (vblank_c::Options, Interest) {
        let mut c = vblank_c::Options::default();
        (c.sources, c.fragments, c.include_folders) =
            (self.sources, self.fragments, self.include_folders);
        (c.defines, c.flags, c.prelude) = (self.defines, self.flags, self.prelude);
        (c, self.interest)
    }
}
