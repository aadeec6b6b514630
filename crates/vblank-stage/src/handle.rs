//! How a host names things: by their names, or by handles in hot code.

use alloc::{format, string::String};

use serde::{Deserialize, Serialize};

use crate::{
    error::{Error, ErrorKind, Outcome},
    load::Program,
    problem::no_such,
    program::{Compiled, handles::handle_of, op::Animation, table::Id},
};

/// A name, or a handle of the kind `H`.
pub trait Key<H>: Copy {
    #[doc(hidden)]
    fn name_or_handle(&self) -> NameOrHandle<'_, H>;
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameOrHandle<'a, H> {
    Name(&'a str),
    Handle(H),
}

use NameOrHandle::{Handle, Name};

impl<H, T: AsRef<str> + ?Sized> Key<H> for &T {
    fn name_or_handle(&self) -> NameOrHandle<'_, H> {
        Name((*self).as_ref())
    }
}

macro_rules! handles {
    ($($(#[$doc:meta])* $handle:ident)*) => {$(
        $(#[$doc])*
        ///
        /// It is quicker than the name, and means the same in every program that has that name.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        pub struct $handle(u64);

        impl $handle {
            /// A handle from what `bits` gave.
            pub const fn from_bits(bits: u64) -> Self {
                Self(bits)
            }

            /// The handle as a number, to pass to another language.
            pub const fn bits(self) -> u64 {
                self.0
            }
        }

        impl Key<$handle> for $handle {
            fn name_or_handle(&self) -> NameOrHandle<'_, Self> {
                Handle(*self)
            }
        }
    )*};
}

handles! {
    /// Stands for a type of actor.
    TypeHandle
    /// Stands for an animation, or for a slot such as `@walk`.
    AnimationHandle
    /// Stands for a variable of actors.
    VariableHandle
    /// Stands for a global variable, or for an element such as `table[3]`.
    GlobalHandle
    /// Stands for a function.
    FunctionHandle
}

impl Program {
    /// The handle of a type.
    pub fn type_handle(&self, name: &str) -> Result<TypeHandle, Error> {
        let kind = self.0.find_type(Name(name))?;
        Ok(TypeHandle(handle_of(self.0.types.name(kind))))
    }

    /// The handle of an animation or a slot.
    pub fn animation_handle(&self, name: &str) -> Result<AnimationHandle, Error> {
        // An imported animation has a second name.
        let name = match self.0.find_animation(Name(name))? {
            Animation::Named(routine) => self.0.routines.name(routine),
            _ => name,
        };
        Ok(AnimationHandle(handle_of(name)))
    }

    /// The handle of a variable of actors.
    pub fn variable_handle(&self, name: &str) -> Result<VariableHandle, Error> {
        self.0.find_variable(Name(name)).map(|_| VariableHandle(handle_of(name)))
    }

    /// The handle of a global variable, such as `score`, `camera.x` or `table[3]`.
    pub fn global_handle(&self, name: &str) -> Result<GlobalHandle, Error> {
        let (global, element) = self.0.global_named(name)?;
        Ok(GlobalHandle(handle_of(self.0.globals.name(global)).wrapping_add(element.into())))
    }

    /// The handle of a function.
    pub fn function_handle(&self, name: &str) -> Result<FunctionHandle, Error> {
        let routine = self.0.find_function(Name(name))?;
        Ok(FunctionHandle(handle_of(self.0.routines.name(routine))))
    }
}

#[cold]
pub(crate) fn unknown<'a>(
    what: &str,
    name: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    ErrorKind::UnknownName.because(no_such(what, name, known))
}

#[cold]
fn stale(what: &str) -> Error {
    ErrorKind::UnknownName.because(format!("the handle stands for no {what} of this script"))
}

/// Where a global variable, or an element of one, is.
pub(crate) struct GlobalWord {
    pub global: Id,
    pub word: usize,
}

impl Compiled {
    pub(crate) fn find_type(&self, key: NameOrHandle<TypeHandle>) -> Outcome<Id> {
        match key {
            Name(name) => {
                self.declared_type(name).ok_or_else(|| unknown("type", name, self.type_names()))
            }
            Handle(handle) => self.handles.types.get(handle.0).ok_or_else(|| stale("type")),
        }
    }

    pub(crate) fn find_animation(&self, key: NameOrHandle<AnimationHandle>) -> Outcome<Animation> {
        match key {
            Name(name) if name.starts_with('@') => {
                self.field_named(name, true).map(Animation::Slot)
            }
            Name(name) => (self.animation(name).map(Animation::Named))
                .ok_or_else(|| unknown("animation", name, self.animation_names())),
            Handle(handle) => {
                self.handles.animations.get(handle.0).ok_or_else(|| stale("animation"))
            }
        }
    }

    pub(crate) fn find_slot(&self, key: NameOrHandle<AnimationHandle>) -> Outcome<Id> {
        match key {
            Name(name) => self.field_named(name, true),
            Handle(handle) => match self.handles.animations.get(handle.0) {
                Some(Animation::Slot(field)) => Ok(field),
                _ => Err(stale("slot")),
            },
        }
    }

    #[inline]
    pub(crate) fn find_variable(&self, key: NameOrHandle<VariableHandle>) -> Outcome<Id> {
        match key {
            Name(name) => self.field_named(name, false),
            Handle(handle) => self.handles.variables.get(handle.0).ok_or_else(|| stale("variable")),
        }
    }

    pub(crate) fn find_function(&self, key: NameOrHandle<FunctionHandle>) -> Outcome<Id> {
        match key {
            Name(name) => {
                self.function(name).ok_or_else(|| unknown("function", name, self.function_names()))
            }
            Handle(handle) => self.handles.functions.get(handle.0).ok_or_else(|| stale("function")),
        }
    }

    #[inline]
    pub(crate) fn find_global(&self, key: NameOrHandle<GlobalHandle>) -> Outcome<GlobalWord> {
        let (global, element) = match key {
            Name(name) => self.global_named(name)?,
            Handle(handle) => (self.handles.globals.at_or_below(handle.0))
                .filter(|&(global, element)| element < self.globals[global].words().len() as u64)
                .map(|(global, element)| (global, element as u32))
                .ok_or_else(|| stale("global variable"))?,
        };
        Ok(GlobalWord { global, word: (self.globals[global].start + element) as usize })
    }

    fn field_named(&self, name: &str, is_slot: bool) -> Outcome<Id> {
        let known = || self.fields.names().filter(move |known| known.starts_with('@') == is_slot);
        let found = self.fields.id(name).filter(|&field| self.is_slot(field) == is_slot);
        found.ok_or_else(|| unknown(if is_slot { "slot" } else { "variable" }, name, known()))
    }

    /// The variable and the element that `score` or `table[3]` stands for.
    fn global_named(&self, name: &str) -> Outcome<(Id, u32)> {
        let (stem, index) = name
            .strip_suffix(']')
            .and_then(|name| name.split_once('['))
            .map_or((name, None), |(stem, index)| (stem, Some(index)));
        let global = (self.globals.id(stem))
            .ok_or_else(|| unknown("global variable", stem, self.globals.names()))?;
        let length = self.globals[global].length;
        let element = match (length, index) {
            (None, None) => Some(0),
            (Some(length), Some(index)) => index.parse().ok().filter(|&index| index < length),
            _ => None,
        };
        element.map(|element| (global, element)).ok_or_else(|| {
            let shape = length.map_or(String::from("is not an array"), |length| {
                format!("goes from `{stem}[0]` to `{stem}[{}]`", length - 1)
            });
            ErrorKind::OutOfRange.because(format!("there is no `{name}`: `{stem}` {shape}"))
        })
    }
}
