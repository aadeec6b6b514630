//! What initialisers evaluate to.

use std::collections::BTreeMap;
use std::sync::Arc;

use vblank_c::{AssetCall, Problem, Span, Word};

/// The value of an initialiser or of a part of one. Parts that were left out are absent, not zero.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Value {
    /// Where it is written.
    pub span: Span,
    /// For an element given as `[INDEX] = …`, where the index is written.
    pub label: Option<Span>,
    /// What it is.
    pub data: Data,
}

/// What a [`Value`] is.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Data {
    /// A whole number, or a null pointer.
    Integer {
        /// What the field holds.
        stored: i64,
        /// What was written, before it was cut to the field's width.
        written: i64,
    },
    /// A pointer.
    Address(Address),
    /// A call with only strings for arguments, which some later build step is meant to replace.
    Call(Arc<AssetCall>),
    /// An array.
    List {
        /// The elements that were given, by index.
        items: BTreeMap<u32, Value>,
        /// How many elements it has in all.
        len: u32,
    },
    /// A struct, or the one member of a union that was given.
    Record {
        /// The name after `struct` or `union`.
        tag: Word,
        /// The members that were given, by name.
        members: Vec<(Word, Value)>,
    },
    /// Something that could not be evaluated, and why.
    Unknown(Box<Problem>),
}

/// A pointer to, or into, an object.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Address {
    /// The object.
    pub target: Target,
    /// Bytes from its start.
    pub offset: i64,
    /// Whether the unit has declared the object, so that a compiler would accept its name.
    pub is_declared: bool,
}

/// The object that an [`Address`] points into.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Target {
    /// The one with this index in the same unit.
    Object(usize),
    /// The one with this name, which is defined further on, in another unit, or nowhere.
    Name(String),
}

impl Value {
    /// A zero, to stand for something at `span` that has no value.
    pub fn nothing(span: Span) -> Self {
        Self { span, label: None, data: Data::Integer { stored: 0, written: 0 } }
    }

    /// The members of a struct or union that were given.
    pub fn members(&self) -> &[(Word, Value)] {
        if let Data::Record { members, .. } = &self.data { members } else { &[] }
    }

    /// The member with this name, if it was given.
    pub fn member(&self, name: &str) -> Option<&Self> {
        let name = Word::of(name);
        self.members().iter().find(|(own, _)| *own == name).map(|(_, value)| value)
    }

    /// Whether it is a struct or union with this tag.
    pub fn is(&self, tag: &str) -> bool {
        matches!(self.data, Data::Record { tag: own, .. } if own == Word::of(tag))
    }

    /// The elements of an array that were given. Anything else is its own element 0.
    pub fn items(&self) -> impl Iterator<Item = (u32, &Self)> {
        let items = if let Data::List { items, .. } = &self.data { Some(items) } else { None };
        let given = items.into_iter().flatten().map(|(&index, item)| (index, item));
        given.chain(items.is_none().then_some((0, self)))
    }

    /// One of [`Value::items`].
    pub fn item(&self, index: u32) -> Option<&Self> {
        match &self.data {
            Data::List { items, .. } => items.get(&index),
            _ => (index == 0).then_some(self),
        }
    }

    /// The length of an array, and 1 for anything else.
    pub fn count(&self) -> u32 {
        if let Data::List { len, .. } = self.data { len } else { 1 }
    }

    /// The number that it holds.
    pub fn integer(&self) -> Result<i64, Problem> {
        match &self.data {
            Data::Integer { stored, .. } => Ok(*stored),
            Data::Unknown(problem) => Err((**problem).clone()),
            _ => Err(Problem::new(self.span, "a number is needed here")),
        }
    }

    /// The pointer that it holds, or `None` for a null one.
    pub fn address(&self) -> Result<Option<&Address>, Problem> {
        match &self.data {
            Data::Address(address) => Ok(Some(address)),
            Data::Integer { stored: 0, .. } => Ok(None),
            Data::Unknown(problem) => Err((**problem).clone()),
            _ => Err(Problem::new(self.span, "the address of an object is needed here")),
        }
    }
}
