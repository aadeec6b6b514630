//! Initialisers, and the constants in them.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::assets::AssetCall;
use crate::number::Number;
use crate::preprocess::Bookmark;
use crate::span::{Problem, Span};
use crate::types::Type;
use crate::word::Name;

/// The index of a [`Definition`](crate::Definition) in its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DefinitionId(pub(crate) u32);

/// A function, or a variable that lasts as long as the program.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Global {
    /// The one with this name at file scope, which this unit or another may define.
    Named(Name),
    /// A `static` of a function, or a compound literal.
    Private(DefinitionId),
}

/// An array that is given as a whole.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Bytes {
    /// A string literal, with its terminator.
    String(Arc<[u8]>),
    /// What a build step would put here.
    Asset(Arc<AssetCall>),
}

/// What an [`Address`] points into.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Base {
    /// A function or a variable.
    Global(Global),
    /// A name that nothing declares, most likely because a header is missing.
    Undeclared(Arc<str>),
    /// A literal.
    Bytes(Bytes),
}

/// A pointer whose value only a linker knows.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Address {
    /// The object.
    pub base: Base,
    /// Bytes from its start.
    pub offset: i64,
}

/// The value of a constant expression.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// A number, or a pointer that is made from one.
    Number(Number),
    /// A pointer to an object.
    Address(Address),
}

/// An initialiser or a part of one, with its designators resolved and missing braces supplied.
///
/// `V` is what gives a scalar its value: a constant, or in a function an expression.
#[derive(Clone, Debug)]
pub struct Initializer<V = Result<Constant, Box<Problem>>> {
    /// The type of what it initialises. An array whose length was left out has been counted.
    pub ty: Type,
    /// Where it is written.
    pub span: Span,
    /// For an element given as `[INDEX] = …`, where the index is written.
    pub label: Option<Span>,
    /// What it gives. Whatever it leaves out is zero.
    pub init: Init<V>,
}

/// What an [`Initializer`] gives.
#[derive(Clone, Debug)]
pub enum Init<V> {
    /// Nothing, as in `{}`.
    Zero,
    /// One value, not yet converted to the initialiser's type.
    Value(V),
    /// The start of an array.
    Bytes(Bytes),
    /// Elements of an array, by index.
    Elements(BTreeMap<u32, Initializer<V>>),
    /// Members of a struct or the one of a union, each with its index, in the order of writing.
    Members(Vec<(u32, Initializer<V>)>),
    /// An element of a large table, which [`Unit::row`](crate::Unit::row) parses on demand.
    Deferred(Row),
}

/// Where an element that has not been parsed starts.
#[derive(Clone, Debug)]
pub struct Row {
    pub(crate) start: Arc<Bookmark>,
    /// How many of the unit's declarations came before it.
    pub(crate) visible: u32,
}

impl<V> Initializer<V> {
    pub(crate) fn new(ty: Type, span: Span, init: Init<V>) -> Self {
        Self { ty, span, label: None, init }
    }

    /// The elements or members that are given, each with its index.
    pub fn parts(&self) -> impl Iterator<Item = (u32, &Self)> {
        let (elements, members) = match &self.init {
            Init::Elements(elements) => (Some(elements), &[][..]),
            Init::Members(members) => (None, &members[..]),
            _ => (None, &[][..]),
        };
        let elements = elements.into_iter().flatten().map(|(&index, part)| (index, part));
        elements.chain(members.iter().map(|(index, part)| (*index, part)))
    }

    /// The element or member with this index, if it is given.
    pub fn part(&self, index: u32) -> Option<&Self> {
        match &self.init {
            Init::Elements(elements) => elements.get(&index),
            _ => self.parts().find(|&(own, _)| own == index).map(|(_, part)| part),
        }
    }

    /// How many initialisers it is made of.
    pub(crate) fn count(&self) -> usize {
        1 + self.parts().map(|(_, part)| part.count()).sum::<usize>()
    }
}
