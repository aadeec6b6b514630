//! What types are made of.

use crate::number::{IntType, Number};
use crate::span::{Problem, Span};
use crate::word::Name;

/// A type without its qualifiers. Its parts are in the [`Types`](crate::Types) of its unit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Type {
    /// Named by something that is not declared.
    Unknown,
    /// `void`.
    Void,
    /// `_Bool`.
    Bool,
    /// Any other integer, an enum, or a bit-field with its own width.
    Integer(IntType),
    /// `float`.
    Float,
    /// `double`, or `long double`, which is the same here.
    Double,
    /// A pointer.
    Pointer(InnerId),
    /// An array, with its length if that is known.
    Array(InnerId, Option<u32>),
    /// A struct or a union.
    Record(RecordId),
    /// A function.
    Function(SignatureId),
}

/// Stands for the type that an array holds or a pointer points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct InnerId(pub(super) u32);

/// Stands for a [`Record`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct RecordId(pub(super) u32);

/// Stands for a [`Signature`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SignatureId(pub(super) u32);

impl Type {
    /// `int`.
    pub const INT: Self = Self::Integer(IntType::INT);
    /// `unsigned`.
    pub const UNSIGNED: Self = Self::Integer(IntType::UNSIGNED);

    pub(crate) fn of(number: Number) -> Self {
        match number {
            Number::Integer(_, ty) => Self::Integer(ty),
            Number::Float(_) => Self::Float,
            Number::Double(_) => Self::Double,
        }
    }

    /// The integer type that holds its values, if it is an integer or a pointer.
    pub fn as_integer(self) -> Option<IntType> {
        match self {
            Self::Bool => Some(IntType { bits: 1, signed: false }),
            Self::Integer(ty) => Some(ty),
            Self::Pointer(_) => Some(IntType::UNSIGNED),
            _ => None,
        }
    }

    /// Whether it is `float` or `double`.
    pub fn is_floating(self) -> bool {
        matches!(self, Self::Float | Self::Double)
    }

    /// Whether it is a number or a pointer.
    pub fn is_scalar(self) -> bool {
        self.is_floating() || self.as_integer().is_some()
    }

    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::Bool | Self::Integer(_))
    }

    pub(crate) fn is_arithmetic(self) -> bool {
        self.is_integer() || self.is_floating()
    }

    pub(crate) fn is_pointer(self) -> bool {
        matches!(self, Self::Pointer(_))
    }

    /// `number` as a value of this type, if it is a scalar.
    pub fn convert(self, number: Number) -> Option<Number> {
        Some(match self {
            Self::Bool => Number::int(number.is_true()),
            Self::Float => number.to_float(),
            Self::Double => Number::Double(number.real()),
            _ => number.to_integer(self.as_integer()?),
        })
    }
}

/// A struct or a union.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Record {
    /// The name after `struct` or `union`.
    pub tag: Option<Name>,
    /// Whether it is a union.
    pub is_union: bool,
    /// Whether its body has been seen.
    pub is_defined: bool,
    /// Its members in order, without the bit-fields that have no name.
    pub members: Vec<Member>,
    /// Why it has no size although it has a body.
    pub problem: Option<Problem>,
    pub(super) size: Option<u32>,
    pub(super) alignment: u32,
}

/// A member of a [`Record`].
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Member {
    /// `None` for a nameless struct or union, whose members count as its holder's.
    pub name: Option<Name>,
    /// Its type.
    pub ty: Type,
    /// Bytes from the start of the record, if the sizes before it are known.
    pub offset: Option<u32>,
    /// Which bits at that offset it has, if it is a bit-field.
    pub bit_field: Option<BitField>,
    pub(crate) alignment: u32,
}

/// Where a bit-field lies in the little-endian integer through which it is read and written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitField {
    /// The size of that integer: 1, 2, 4 or 8.
    pub bytes: u8,
    /// The number of the field's lowest bit.
    pub shift: u8,
    /// The field's width.
    pub bits: u8,
}

/// The type of a function.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Signature {
    /// What it returns.
    pub result: Type,
    /// Its named parameters.
    pub parameters: Vec<Parameter>,
    /// Whether `...` follows them.
    pub is_variadic: bool,
    /// False for `f()`, which says nothing of the parameters.
    pub is_prototype: bool,
    /// Where the parameters are, if they have not been parsed. Those of a call's callee always have.
    pub(crate) unparsed: Option<UnparsedParameters>,
}

/// Most of what headers hold is the parameters of functions that a unit never calls.
#[derive(Clone, Copy, Debug)]
pub(crate) struct UnparsedParameters {
    /// From after the `(` to after the `)`.
    pub text: Span,
    /// How many directives, and how many declarations, came before them.
    pub clock: u32,
    pub visible: u32,
}

impl Signature {
    /// That of `result f()`.
    pub(crate) fn without_prototype(result: Type) -> Self {
        Self {
            result,
            parameters: Vec::new(),
            is_variadic: false,
            is_prototype: false,
            unparsed: None,
        }
    }
}

/// A parameter in a [`Signature`].
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// A prototype may leave it out.
    pub name: Option<Name>,
    /// Its type, with an array or a function already made a pointer.
    pub ty: Type,
}
