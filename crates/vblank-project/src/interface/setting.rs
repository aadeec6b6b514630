//! Setup keys that are also flags.

/// A setup key that is common enough to be a command-line flag too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setting {
    /// The key. The flag is the same with `-` for `_`.
    pub key: &'static str,
    /// A one-letter flag.
    pub short: Option<char>,
    /// What the flag's value becomes.
    pub kind: ValueKind,
    /// Which jobs it bears on.
    pub scope: Scope,
    /// One line of help.
    pub help: &'static str,
}

/// What a flag's value becomes in a setup. A text names the value in help, such as `X,Y`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ValueKind {
    /// `true`; the flag takes no value.
    Switch,
    /// A number, written in decimal or as `0x1A` or `$1A`.
    Integer(&'static str),
    /// A string.
    Text(&'static str),
    /// A list of strings, one for each use of the flag.
    List(&'static str),
    /// A string that is a path. In a setup file it starts from that file's folder.
    Path,
}

/// Which jobs a [`Setting`] bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Scope {
    /// Reading the source, and so every job.
    Source,
    /// Playing an entry.
    Playback,
    /// Writing texts back.
    Assembly,
}

impl Setting {
    pub(crate) const fn new(
        scope: Scope,
        key: &'static str,
        kind: ValueKind,
        help: &'static str,
    ) -> Self {
        Self { key, short: None, kind, scope, help }
    }

    /// The long flag, without its dashes.
    pub fn flag(&self) -> String {
        self.key.replace('_', "-")
    }
}
