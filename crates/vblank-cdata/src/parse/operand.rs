//! What expressions evaluate to, and the operations on that.

use super::types::{Type, Types};
use crate::number::{Number, Width};
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::value::{Address, Call, Data, Target};

#[derive(Clone, Debug)]
pub(super) struct Operand {
    pub ty: Type,
    pub form: Form,
    pub span: Span,
}

#[derive(Clone, Debug)]
pub(super) enum Form {
    Number(Number),
    Pointer(Address),
    /// An object, or a part of one.
    Place(Address),
    Text,
    Call(Box<Call>),
    /// It has no value here, which matters only if one is asked for.
    Unknown(Box<Problem>),
}

pub(super) const NOT_CONSTANT: &str = "this is not a constant";

impl Operand {
    pub(super) fn number(number: Number, span: Span) -> Self {
        let ty = match number {
            Number::Integer(_, width) => Type::Integer(width),
            Number::Float(_) => Type::Float,
            Number::Double(_) => Type::Double,
        };
        Self { ty, form: Form::Number(number), span }
    }

    pub(super) fn unknown(problem: Problem, span: Span) -> Self {
        Self { ty: Type::Unknown, form: Form::Unknown(Box::new(problem)), span }
    }

    pub(super) fn from_result(result: Result<Number, Problem>, span: Span) -> Self {
        result.map_or_else(
            |problem| Self::unknown(problem, span),
            |number| Self::number(number, span),
        )
    }

    pub(super) fn as_number(&self) -> Result<Number, Problem> {
        match &self.form {
            Form::Number(number) => Ok(*number),
            _ => Err(self.why_not_a_number()),
        }
    }

    pub(super) fn why_not_a_number(&self) -> Problem {
        match &self.form {
            Form::Unknown(problem) => (**problem).clone(),
            Form::Place(Address { target: Target::Name(name), .. }) if self.ty == Type::Unknown => {
                Problem::new(self.span, format!("`{name}` is not defined"))
            }
            Form::Call(call) => Problem::new(self.span, format!("`{}` is not a macro", call.name)),
            _ => Problem::new(self.span, NOT_CONSTANT),
        }
    }

    /// The address that it stands for, with the type of what is there.
    pub(super) fn as_pointer(&self, types: &Types) -> Option<(&Address, Type)> {
        match (&self.form, self.ty) {
            (Form::Pointer(address), Type::Pointer(inner))
            | (Form::Place(address), Type::Array(inner, _)) => Some((address, types.inner(inner))),
            // An undeclared name is most likely an array or a function from a missing header.
            (Form::Place(address) | Form::Pointer(address), Type::Unknown | Type::Function) => {
                Some((address, Type::Unknown))
            }
            _ => None,
        }
    }

    pub(super) fn cast(self, ty: Type, span: Span, types: &Types) -> Self {
        let number = match ty {
            Type::Integer(width) => self.as_number().map(|n| Number::integer(n.whole(), width)),
            Type::Bool => self.as_number().map(|n| Number::int(n.is_true())),
            Type::Float => self.as_number().map(|n| Number::Float(n.real() as f32)),
            Type::Double => self.as_number().map(|n| Number::Double(n.real())),
            Type::Pointer(_) => {
                let form =
                    self.as_pointer(types).map(|(address, _)| Form::Pointer(address.clone()));
                return Self { ty, form: form.unwrap_or(self.form), span };
            }
            _ => Err(Problem::new(span, "nothing can be converted to this type")),
        };
        Self { ty, ..Self::from_result(number, span) }
    }

    pub(super) fn binary(self, operator: Kind, right: Self, types: &mut Types) -> Self {
        let span = self.span.to(right.span);
        let stepped = match (operator, &self.form, &right.form) {
            (Kind::Mark(b'+'), _, Form::Number(count)) => self.stepped(count.whole(), span, types),
            (Kind::Mark(b'-'), _, Form::Number(count)) => self.stepped(-count.whole(), span, types),
            (Kind::Mark(b'+'), Form::Number(count), _) => right.stepped(count.whole(), span, types),
            _ => None,
        };
        stepped.unwrap_or_else(|| {
            let result = self.as_number().and_then(|left| match left.settles(operator) {
                Some(result) => Ok(result),
                None => {
                    left.binary(operator, right.as_number()?).map_err(|why| Problem::new(span, why))
                }
            });
            Self::from_result(result, span)
        })
    }

    /// This pointer, `count` elements on.
    fn stepped(&self, count: i128, span: Span, types: &mut Types) -> Option<Self> {
        let (address, element) = self.as_pointer(types)?;
        let bytes = i64::from(types.size(element)?).wrapping_mul(count as i64);
        let address = Address { offset: address.offset.wrapping_add(bytes), ..address.clone() };
        Some(Self { ty: types.pointer_to(element), form: Form::Pointer(address), span })
    }

    pub(super) fn dereferenced(self, span: Span, types: &Types) -> Self {
        match (self.as_pointer(types), self.ty) {
            (Some((address, ty)), _) => Self { ty, form: Form::Place(address.clone()), span },
            // `sizeof` may still ask for the type.
            (None, Type::Pointer(inner) | Type::Array(inner, _)) => {
                Self { ty: types.inner(inner), ..Self::unknown(self.why_not_a_number(), span) }
            }
            _ => Self::unknown(self.why_not_a_number(), span),
        }
    }

    pub(super) fn address(self, span: Span, types: &mut Types) -> Self {
        let form = match self.form {
            Form::Place(address) => Form::Pointer(address),
            _ => Form::Unknown(Box::new(self.why_not_a_number())),
        };
        Self { ty: types.pointer_to(self.ty), form, span }
    }

    /// What a scalar of type `ty` holds once it is initialised with this.
    pub(super) fn stored_as(self, ty: Type, types: &Types) -> Data {
        if !matches!(ty, Type::Integer(_) | Type::Bool)
            && let Some((address, _)) = self.as_pointer(types)
        {
            return Data::Address(address.clone());
        }
        match (self.form, ty) {
            (Form::Call(call), Type::Array(..) | Type::Pointer(_)) => Data::Call(call),
            (Form::Number(number), _) => {
                let stored = match ty {
                    Type::Integer(width) => width.cut(number.whole()),
                    Type::Bool => number.is_true().into(),
                    _ => Width::SIZE.cut(number.whole()),
                };
                Data::Integer { stored: stored as i64, written: number.whole() as i64 }
            }
            (form, _) => Data::Unknown(Box::new(Self { form, ..self }.why_not_a_number())),
        }
    }
}
