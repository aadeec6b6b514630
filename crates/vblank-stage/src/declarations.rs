//! What a script declares, for a host to list.

use alloc::collections::BTreeSet;
use core::fmt;

use crate::{
    load::Program,
    program::{
        Compiled,
        op::{Action, Op},
        table::Id,
        types::Role,
    },
};

/// A type of actor.
#[derive(Clone, Copy)]
pub struct TypeInfo<'a> {
    code: &'a Compiled,
    kind: Id,
}

/// A global variable or array.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct GlobalInfo<'a> {
    /// Its name.
    pub name: &'a str,
    /// Its length, if it is an array.
    pub length: Option<usize>,
    /// Whether it is a `const` array, which can be read but not set.
    pub is_constant: bool,
}

/// A function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FunctionInfo<'a> {
    /// Its name.
    pub name: &'a str,
    /// How many values it takes.
    pub parameters: usize,
    /// Whether the host may [`provide`](crate::Stage::provide) it.
    pub is_extern: bool,
}

/// Each list is in the order of the script.
impl Program {
    /// The types of actor.
    pub fn types(&self) -> impl Iterator<Item = TypeInfo<'_>> {
        self.0.declared_types().map(|(kind, _)| TypeInfo { code: &self.0, kind })
    }

    /// The names of the animations, with those that come from art files.
    pub fn animations(&self) -> impl Iterator<Item = &str> {
        self.0.animation_names()
    }

    /// The global variables, the built-in ones first.
    pub fn globals(&self) -> impl Iterator<Item = GlobalInfo<'_>> {
        self.0.globals.iter().map(|(id, global)| GlobalInfo {
            name: self.0.globals.name(id),
            length: global.length.map(|length| length as usize),
            is_constant: global.constant,
        })
    }

    /// The functions.
    pub fn functions(&self) -> impl Iterator<Item = FunctionInfo<'_>> {
        self.0.functions().map(|(name, routine)| FunctionInfo {
            name,
            parameters: routine.parameters.into(),
            is_extern: routine.is_extern,
        })
    }

    /// The name of each sound that a script can ask for, so that the host can load them beforehand.
    pub fn sounds(&self) -> impl Iterator<Item = &str> {
        self.texts(self.0.ops.iter().filter_map(|op| match *op {
            Op::Do(Action::Sound(name)) => Some(name),
            _ => None,
        }))
    }

    /// The name of each event that a script or a frame of art can emit.
    pub fn events(&self) -> impl Iterator<Item = &str> {
        let emitted = self.0.ops.iter().filter_map(|op| match *op {
            Op::Do(Action::Emit(name)) => Some(name),
            _ => None,
        });
        self.texts(emitted.chain(self.0.sprites.iter().flat_map(|frame| &frame.events).copied()))
    }

    fn texts(&self, used: impl Iterator<Item = Id>) -> impl Iterator<Item = &str> {
        BTreeSet::from_iter(used).into_iter().map(|name| self.0.texts.name(name))
    }
}

impl<'a> TypeInfo<'a> {
    /// Its name.
    pub fn name(self) -> &'a str {
        self.code.types.name(self.kind)
    }

    /// Whether it is a player, an object or a status object.
    pub fn role(self) -> Role {
        self.code.types[self.kind].role
    }

    /// Its variables with their first values, the built-in ones first.
    pub fn variables(self) -> impl Iterator<Item = (&'a str, i32)> {
        self.words(false)
    }

    /// Its slots, such as `@walk`, with their first animations.
    pub fn slots(self) -> impl Iterator<Item = (&'a str, &'a str)> {
        self.words(true).map(move |(slot, routine)| (slot, self.code.routines.name(routine as Id)))
    }

    fn words(self, slots: bool) -> impl Iterator<Item = (&'a str, i32)> {
        let words = self.code.types[self.kind].words.iter();
        words
            .filter(move |&&(field, _)| self.code.is_slot(field) == slots)
            .map(move |&(field, value)| (self.code.fields.name(field), value))
    }
}

impl fmt::Debug for TypeInfo<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
