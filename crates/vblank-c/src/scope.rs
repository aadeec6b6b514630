//! What the declarations of a unit have declared and defined.

use std::sync::Arc;

use crate::assets::AssetCall;
use crate::layered::LayeredMap;
use crate::number::IntType;
use crate::preprocess::Bookmark;
use crate::span::{Problem, Span};
use crate::tree::{DefinitionId, Initializer, LocalId};
use crate::types::{Type, Types};
use crate::word::{Name, Word};

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Symbol {
    /// A typedef or a tag.
    Type {
        ty: Type,
        is_const: bool,
    },
    /// `None` if its value could not be evaluated.
    Enumerator(Option<(i64, IntType)>),
    /// A function or a variable that is linked by name.
    Global {
        ty: Type,
        is_static: bool,
        definition: Option<DefinitionId>,
    },
    /// A `static` variable of a function.
    Static(DefinitionId),
    Local(LocalId),
    /// An array whose length is not constant, as the locals that hold its address and its size.
    VariableArray {
        pointer: LocalId,
        size: LocalId,
    },
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Entry {
    pub symbol: Symbol,
    pub name: Name,
    /// How many declarations came before its first. Text that is parsed late must not see it early.
    pub since: u32,
}

/// Where a [`Definition`] can be seen from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Linkage {
    /// Every unit.
    External,
    /// Its own unit: it is `static` at file scope, or a compound literal.
    Internal,
    /// One function: it is `static` there.
    Local,
    /// One function, which builds it each time it runs.
    Automatic,
}

/// What sort of [`Definition`] something is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum DefinitionKind {
    /// A function with a body.
    Function {
        /// Whether `= {` may be written in it.
        has_list: bool,
    },
    /// A variable with an initialiser.
    Initialized {
        /// Whether the initialiser starts with a brace.
        is_list: bool,
    },
    /// A variable without one.
    Zeroed,
    /// Another name for the definition with this name, by the attribute `alias`.
    Alias(Word),
}

/// A function, a variable that is not automatic, or a compound literal outside a function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Definition {
    /// `None` for a compound literal.
    pub name: Option<Name>,
    /// Where its name is.
    pub span: Span,
    /// Where its body or initialiser is.
    pub extent: Span,
    /// Its type. An array's length may be unknown until its initialiser is parsed.
    pub ty: Type,
    /// What sort it is.
    pub kind: DefinitionKind,
    /// Where it can be seen from.
    pub linkage: Linkage,
    /// Whether it is read-only.
    pub is_const: bool,
    /// Whether it is `inline`, so that each unit may use its own.
    pub is_inline: bool,
    /// Whether it gives way to a definition in another unit.
    pub is_weak: bool,
    /// The alignment that an attribute asks for, or 1.
    pub alignment: u32,
    /// The first mistake of syntax or preprocessing that has been found in it.
    pub problem: Option<Problem>,
    pub(crate) content: Content,
}

/// How far a definition's body or initialiser has been read.
#[derive(Clone, Debug)]
pub(crate) enum Content {
    /// There is none, or it cannot be parsed, or it is being parsed now.
    Absent,
    /// It starts here, after so many of the unit's declarations.
    Unparsed(Arc<Bookmark>, u32),
    Parsed(Arc<Initializer>),
}

/// A declaration at file scope that could not be read, and so was skipped.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct BadDeclaration {
    /// The type that it starts with, as far as that was read.
    pub ty: Type,
    /// All that was skipped.
    pub extent: Span,
    /// What is wrong.
    pub problem: Problem,
}

#[derive(Clone, Default)]
pub(crate) struct Scope {
    pub types: Types,
    /// The names and the tags of file scope.
    pub symbols: LayeredMap<Entry>,
    pub declarations: u32,
    pub definitions: Vec<Definition>,
    pub bad_declarations: Vec<BadDeclaration>,
    /// The assets whose sizes have been asked for, with the answers.
    pub measured_assets: Vec<(Arc<AssetCall>, Option<u32>)>,
    pub generated_prefixes: Arc<[String]>,
    /// How many values initialisers have held.
    pub values: usize,
}

impl Scope {
    pub(crate) fn declare(&mut self, key: Word, name: Name, symbol: Symbol) {
        let entry = Entry { symbol, name, since: self.declarations };
        self.declarations += 1;
        if let Some(Entry { since, .. }) = self.symbols.insert(key, entry) {
            self.symbols.insert(key, Entry { since, ..entry });
        }
    }

    pub(crate) fn define(&mut self, definition: Definition) -> DefinitionId {
        self.definitions.push(definition);
        DefinitionId(self.definitions.len() as u32 - 1)
    }

    pub(crate) fn definition(&self, id: DefinitionId) -> &Definition {
        &self.definitions[id.0 as usize]
    }

    pub(crate) fn definition_mut(&mut self, id: DefinitionId) -> &mut Definition {
        &mut self.definitions[id.0 as usize]
    }

    /// The definition that this name has at file scope.
    pub(crate) fn definition_named(&self, name: Word) -> Option<DefinitionId> {
        match self.symbols.get(name)?.symbol {
            Symbol::Global { definition, .. } => definition,
            _ => None,
        }
    }

    /// Makes a clone cheap.
    pub(crate) fn share(&mut self) {
        self.types.share();
        self.symbols.share();
    }
}

impl Definition {
    pub(crate) fn new(name: Option<Name>, span: Span, ty: Type, linkage: Linkage) -> Self {
        Self {
            name,
            span,
            extent: span,
            ty,
            kind: DefinitionKind::Zeroed,
            linkage,
            is_const: false,
            is_inline: false,
            is_weak: false,
            alignment: 1,
            problem: None,
            content: Content::Absent,
        }
    }
}
