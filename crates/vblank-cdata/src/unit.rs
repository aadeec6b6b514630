//! A translation unit, read.

use std::path::Path;
use std::sync::Arc;

use vblank_core::Location;

use crate::span::{Problem, Span};
use crate::text::File;
use crate::value::{Target, Value};
use crate::word::{Word, WordMap};

/// Which parts of the source are worth reading. The rest is skipped without being expanded.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Interest {
    /// Tags of structs and unions. Objects are evaluated if they are, hold or point to one.
    pub records: Vec<Word>,
    /// Functions whose arguments are noted as [`Unit::arguments`].
    pub calls: Vec<Word>,
    /// Names that belong in such objects only, so that skipping one is a problem.
    pub telltales: Vec<Word>,
}

/// Where an [`Object`] can be seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Every unit.
    External,
    /// Its own unit: it is `static` at file scope.
    Internal,
    /// One function: it is `static` there.
    Local,
    /// One function, which builds it each time it runs.
    Automatic,
}

/// The outline of an [`Object`]'s type.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shape {
    /// The struct or union that is left once arrays and pointers are taken away, if any.
    pub tag: Option<Word>,
    /// How many pointers lie on the way there.
    pub pointers: u8,
    /// Whether it is read-only, and so is stored with the other constants.
    pub constant: bool,
    /// The bytes of one element, or of the whole if it is no array.
    pub(crate) stride: Option<u32>,
}

impl Shape {
    /// The index of the element that lies `offset` bytes in, and how far into that element it is.
    pub fn element_at(self, offset: i64) -> Option<(u32, u32)> {
        let (offset, stride) =
            (u32::try_from(offset).ok()?, self.stride.filter(|&stride| stride > 0)?);
        Some((offset / stride, offset % stride))
    }
}

/// A variable with an initialiser, or a compound literal.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// `None` for a compound literal.
    pub name: Option<String>,
    /// Where its name is.
    pub span: Span,
    /// Where it can be seen from.
    pub linkage: Linkage,
    /// Its type.
    pub shape: Shape,
    /// `None` if it is of no [`Interest`].
    pub value: Option<Value>,
    /// The first mistake of syntax or preprocessing in its definition.
    pub problem: Option<Problem>,
}

/// A source file with all that it includes.
#[derive(Debug, Default)]
pub struct Unit {
    pub(crate) files: Vec<Arc<File>>,
    pub(crate) objects: Vec<Object>,
    pub(crate) by_name: WordMap<Vec<usize>>,
    pub(crate) arguments: Vec<Target>,
    pub(crate) member_names: WordMap<Arc<str>>,
    pub(crate) problems: Vec<Problem>,
}

impl Unit {
    /// Its objects, in source order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The indices of the objects with this name. Only functions can bring more than one.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(&Word::of(name)).map_or(&[], Vec::as_slice)
    }

    /// Every name among the arguments of the calls of [`Interest`].
    pub fn arguments(&self) -> &[Target] {
        &self.arguments
    }

    /// How a member is spelt, if its struct or union is of [`Interest`] or holds one that is.
    pub fn member_name(&self, member: Word) -> Option<&str> {
        self.member_names.get(&member).map(Arc::as_ref)
    }

    /// What went wrong outside the definitions of its objects.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Whether the file at `path` is a part of it.
    pub fn includes(&self, path: &Path) -> bool {
        self.files.iter().any(|file| file.path() == path)
    }

    /// Where one of its spans is.
    pub fn locate(&self, span: Span) -> Location {
        self.files[span.file as usize].source.locate(span.range())
    }

    /// The file that holds one of its spans.
    pub fn path_of(&self, span: Span) -> &Path {
        self.files[span.file as usize].path()
    }

    /// The text of one of its spans.
    pub fn quote(&self, span: Span) -> &str {
        &self.files[span.file as usize].text()[span.range()]
    }
}
