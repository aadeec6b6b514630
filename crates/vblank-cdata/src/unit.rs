//! The objects of one translation unit.

use std::path::Path;
use std::sync::Arc;

use vblank_c::{Linkage, Problem, SourceMap, Span, Word, WordMap};
use vblank_core::Location;

use crate::layout::Layout;
use crate::value::{Target, Value};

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
    /// `None` if it is of no [`Interest`](crate::Interest).
    pub value: Option<Value>,
    /// The first mistake of syntax or preprocessing in its definition.
    pub problem: Option<Problem>,
}

/// Where a function is written.
#[derive(Clone, Copy, Debug)]
pub struct FunctionText {
    /// Its name.
    pub name: Span,
    /// Its body.
    pub body: Span,
}

/// A source file with all that it includes.
#[derive(Debug, Default)]
pub struct Unit {
    pub(crate) map: SourceMap,
    pub(crate) objects: Vec<Object>,
    pub(crate) by_name: WordMap<Vec<usize>>,
    pub(crate) functions: Vec<FunctionText>,
    pub(crate) arguments: Vec<Target>,
    pub(crate) member_names: WordMap<Arc<str>>,
    pub(crate) constants: WordMap<i64>,
    pub(crate) layouts: WordMap<Layout>,
    pub(crate) problems: Vec<Problem>,
    pub(crate) missing_headers: Vec<Problem>,
}

impl Unit {
    /// Adds `object`, and gives its index.
    pub(crate) fn push(&mut self, object: Object) -> usize {
        if let Some(name) = &object.name {
            self.by_name.entry(Word::of(name)).or_default().push(self.objects.len());
        }
        self.objects.push(object);
        self.objects.len() - 1
    }

    /// Its objects, in source order.
    pub fn objects(&self) -> &[Object] {
        &self.objects
    }

    /// The indices of the objects with this name. Only functions can bring more than one.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(&Word::of(name)).map_or(&[], Vec::as_slice)
    }

    /// Its functions, in source order.
    pub fn functions(&self) -> &[FunctionText] {
        &self.functions
    }

    /// Every name among the arguments of the calls of [`Interest`](crate::Interest).
    pub fn arguments(&self) -> &[Target] {
        &self.arguments
    }

    /// The value that one of [`Interest::constants`](crate::Interest::constants) has at the unit's end.
    pub fn constant(&self, name: &str) -> Option<i64> {
        self.constants.get(&Word::of(name)).copied()
    }

    /// The layout of a struct or union of [`Interest`](crate::Interest), if the unit defines it.
    pub fn layout(&self, tag: Word) -> Option<&Layout> {
        self.layouts.get(&tag)
    }

    /// How a member of one of its values is spelt.
    pub fn member_name(&self, member: Word) -> Option<&str> {
        self.member_names.get(&member).map(Arc::as_ref)
    }

    /// What went wrong outside the definitions of its objects.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// Each `#include "…"` that found no file, and so may have changed what a later `#if` chose.
    pub fn missing_headers(&self) -> &[Problem] {
        &self.missing_headers
    }

    /// Whether the file at `path` is a part of it.
    pub fn includes(&self, path: &Path) -> bool {
        self.map.paths().any(|own| **own == *path)
    }

    /// Where one of its spans is.
    pub fn locate(&self, span: Span) -> Location {
        self.map.locate(span)
    }

    /// The file that holds one of its spans.
    pub fn path_of(&self, span: Span) -> &Path {
        self.map.text_of(span).path()
    }

    /// The text of one of its spans.
    pub fn quote(&self, span: Span) -> &str {
        self.map.quote(span)
    }
}
