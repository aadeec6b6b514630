//! An assembled script.

use std::ops::Range;

use rustc_hash::FxHashMap;
use vblank_core::{Diagnostic, Location};

use crate::source::Source;

/// An assembled script. Each `line` in it is of the joined text: see [`Object::locate`].
#[derive(Clone, Debug)]
pub struct Object {
    /// The output. The four bytes of each relocation are 0.
    pub bytes: Vec<u8>,
    /// In order of offset. Local labels, which start with `.L` or are numbers, are left out.
    pub labels: Vec<Label>,
    /// In order of offset.
    pub relocations: Vec<Relocation>,
    /// Each statement outside a macro's body that gave bytes or has an error, in order of offset.
    pub statements: Vec<Statement>,
    /// The errors and warnings. Each is at its statement, with the macros' lines as notes.
    pub diagnostics: Vec<Diagnostic>,
    /// The index of each of `labels`.
    pub(crate) labels_by_name: FxHashMap<String, usize>,
    pub(crate) source: Source,
    pub(crate) origins: Origins,
}

/// A name for an offset.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    /// As it is written.
    pub name: String,
    /// In [`Object::bytes`].
    pub offset: u32,
    /// Whether it is declared with `::` or `.global`.
    pub is_global: bool,
    /// The line of its statement.
    pub line: u32,
}

/// Four bytes that must be given the address of a symbol.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relocation {
    /// In [`Object::bytes`].
    pub offset: u32,
    /// One of [`Object::labels`], or a name that the script does not define.
    pub symbol: String,
    /// To be added to the address.
    pub addend: i32,
    /// The line of its statement.
    pub line: u32,
}

/// A directive or a macro call outside any macro's body.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Statement {
    /// All that it gave.
    pub bytes: Range<u32>,
    /// Where it is written.
    pub line: u32,
    /// Its error in [`Object::diagnostics`]. It then has at least one byte, and each is 0xFF.
    pub error: Option<usize>,
}

/// One of the lines that led to a byte.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    /// The macro or directive on that line.
    pub name: String,
    /// The line.
    pub location: Location,
}

impl Object {
    /// Where a line of the joined text is in its own file.
    pub fn locate(&self, line: u32) -> Location {
        self.source.locate(line)
    }

    /// The label of this name.
    pub fn label(&self, name: &str) -> Option<&Label> {
        self.labels.get(*self.labels_by_name.get(name)?)
    }

    /// The statement that gave a byte.
    pub fn statement_at(&self, offset: u32) -> Option<&Statement> {
        self.statements.get(self.statements.partition_point(|it| it.bytes.end <= offset))
    }

    /// The error that spoils a byte.
    pub fn error_at(&self, offset: u32) -> Option<&Diagnostic> {
        self.diagnostics.get(self.statement_at(offset)?.error?)
    }

    /// The relocation that starts at an offset.
    pub fn relocation_at(&self, offset: u32) -> Option<&Relocation> {
        let index = self.relocations.binary_search_by_key(&offset, |it| it.offset).ok()?;
        self.relocations.get(index)
    }

    /// A statement's line as it was written, without labels or comments.
    pub fn written(&self, statement: &Statement) -> &str {
        self.source.statement(statement.line)
    }

    /// The lines that led to a byte: its statement, and each line of a macro down to the directive.
    pub fn origin(&self, offset: u32) -> Vec<Call> {
        let site = self.origins.site_of(offset).filter(|_| (offset as usize) < self.bytes.len());
        let lines = site.map(|site| self.origins.lines(site)).unwrap_or_default();
        let call = |line| Call {
            name: first_word(&self.source, line).to_owned(),
            location: self.locate(line),
        };
        lines.into_iter().map(call).collect()
    }
}

pub(crate) fn first_word(source: &Source, line: u32) -> &str {
    source.statement(line).split_whitespace().next().unwrap_or_default()
}

/// A line, in one run of the macro that it is part of.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Site {
    pub line: u32,
    /// The call that is running, in [`Origins::calls`].
    pub call: Option<u32>,
}

/// The chain of macro calls behind each byte.
#[derive(Clone, Debug, Default)]
pub(crate) struct Origins {
    pub calls: Vec<Site>,
    /// The offset of each directive's first byte, in order.
    pub directives: Vec<(u32, Site)>,
}

impl Origins {
    pub(crate) fn site_of(&self, offset: u32) -> Option<Site> {
        let after = self.directives.partition_point(|&(start, _)| start <= offset);
        Some(self.directives[after.checked_sub(1)?].1)
    }

    /// The line of each call that led to `site`, outermost first, and then its own.
    pub(crate) fn lines(&self, site: Site) -> Vec<u32> {
        let sites = std::iter::successors(Some(site), |site| Some(self.calls[site.call? as usize]));
        let mut lines: Vec<u32> = sites.map(|site| site.line).collect();
        lines.reverse();
        lines
    }
}
