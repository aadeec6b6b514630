//! C's rules for the type of each operation, and the conversions that its operands undergo.
//!
//! Nothing here fails. An operation that C forbids becomes [`ExprKind::Invalid`], and so does one
//! that needs the value of an invalid operand.

use crate::constant::{fold, not_constant};
use crate::number::{IntType, Number};
use crate::operator::{BinaryOp, UnaryOp};
use crate::span::{Problem, Span};
use crate::tree::{Expr, ExprKind};
use crate::types::{Type, Types};

/// An operation that C does not allow: for what is wrong with an operand, or else because `why`.
pub(crate) fn refuse(operands: &[&Expr], span: Span, why: impl Into<String>) -> Expr {
    match operands.iter().find(|operand| operand.ty == Type::Unknown) {
        Some(operand @ Expr { kind: ExprKind::Invalid(_) | ExprKind::Undeclared(_), .. }) => {
            Expr::from_problem(not_constant(operand), span)
        }
        Some(operand) => Expr::invalid(operand.span, "the type of this is not declared").at(span),
        None => Expr::invalid(span, why),
    }
}

/// A scalar as another scalar type.
fn converted(value: Expr, ty: Type) -> Expr {
    let span = value.span;
    if value.ty == ty { value } else { Expr::new(ExprKind::Convert(Box::new(value)), ty, span) }
}

pub(crate) fn promoted(value: Expr) -> Expr {
    match value.ty.as_integer().filter(|_| value.ty.is_integer()) {
        Some(ty) => converted(value, Type::Integer(ty.promoted())),
        None => value,
    }
}

/// The type in which two scalars meet.
fn common(a: Type, b: Type) -> Type {
    match (a.as_integer(), b.as_integer()) {
        (Some(a), Some(b)) => Type::Integer(a.common(b)),
        _ if a == Type::Double || b == Type::Double => Type::Double,
        _ => Type::Float,
    }
}

fn arithmetic(operator: BinaryOp, left: Expr, right: Expr, span: Span) -> Expr {
    let (left, right) = if operator.is_shift() {
        (promoted(left), promoted(right))
    } else {
        let ty = common(left.ty, right.ty);
        (converted(left, ty), converted(right, ty))
    };
    let ty = if operator.is_comparison() { Type::INT } else { left.ty };
    Expr::new(ExprKind::Binary(operator, Box::new(left), Box::new(right)), ty, span)
}

impl Types {
    /// `expr` where a value is wanted: an array or a function becomes a pointer.
    pub(crate) fn value(&mut self, expr: Expr) -> Expr {
        let (ty, span) = match expr.ty {
            Type::Array(element, _) => (Type::Pointer(element), expr.span),
            Type::Function(_) => (self.pointer_to(expr.ty), expr.span),
            _ => return expr,
        };
        Expr::new(ExprKind::AddressOf(Box::new(expr)), ty, span)
    }

    /// `expr` as the test of an `if` or the like.
    pub(crate) fn test(&mut self, expr: Expr) -> Expr {
        let value = self.value(expr);
        if value.ty.is_scalar() {
            return value;
        }
        refuse(&[&value], value.span, "a number or a pointer is needed here")
    }

    /// `expr`, checked as a value for an object of type `ty`, but not yet converted.
    pub(crate) fn assignable(&mut self, expr: Expr, ty: Type) -> Expr {
        let span = expr.span;
        let value = match expr.kind {
            // This is most likely an array or a function that a missing header would declare.
            ExprKind::Undeclared(_) if ty.is_pointer() || ty == Type::Unknown => {
                self.address_of(expr, span)
            }
            _ => self.value(expr),
        };
        let fits = match (ty, value.ty) {
            (_, Type::Unknown) => false,
            (Type::Unknown, _) => true,
            (Type::Record(_), _) => value.ty == ty,
            (Type::Pointer(_), other) | (other, Type::Pointer(_)) => other.as_integer().is_some(),
            _ => ty.is_scalar() && value.ty.is_scalar(),
        };
        if fits { value } else { refuse(&[&value], span, "this has the wrong type for its place") }
    }

    /// `expr`, converted as an assignment converts it.
    pub(crate) fn assigned(&mut self, expr: Expr, ty: Type) -> Expr {
        match self.assignable(expr, ty) {
            value if value.ty == Type::Unknown => value,
            value if ty == Type::Unknown => {
                Expr::invalid(value.span, "the type that this must have is not declared")
            }
            value => converted(value, ty),
        }
    }

    pub(crate) fn cast(&mut self, expr: Expr, ty: Type, span: Span) -> Expr {
        match ty {
            Type::Void => converted(expr, ty),
            _ => self.assigned(expr, ty),
        }
        .at(span)
    }

    pub(crate) fn address_of(&mut self, object: Expr, span: Span) -> Expr {
        if let ExprKind::Member { bit_field: Some(_), .. } = object.kind {
            return Expr::invalid(span, "a bit-field has no address");
        } else if !object.is_lvalue() && !matches!(object.kind, ExprKind::Undeclared(_)) {
            return refuse(&[&object], span, "this has no address");
        }
        let ty = self.pointer_to(object.ty);
        Expr::new(ExprKind::AddressOf(Box::new(object)), ty, span)
    }

    pub(crate) fn deref(&mut self, pointer: Expr, span: Span) -> Expr {
        let pointer = self.value(pointer);
        match self.inner(pointer.ty) {
            Some(ty) => Expr::new(ExprKind::Deref(Box::new(pointer)), ty, span),
            None => refuse(&[&pointer], span, "a pointer or an array is needed here"),
        }
    }

    pub(crate) fn unary(&mut self, operator: UnaryOp, operand: Expr, span: Span) -> Expr {
        let (operand, ty) = match operator {
            UnaryOp::Not => (self.test(operand), Type::INT),
            UnaryOp::Negate if operand.ty.is_floating() => {
                let ty = operand.ty;
                (operand, ty)
            }
            _ if operand.ty.is_integer() => {
                let operand = promoted(operand);
                let ty = operand.ty;
                (operand, ty)
            }
            _ => return refuse(&[&operand], span, "this operator needs a whole number"),
        };
        Expr::new(ExprKind::Unary(operator, Box::new(operand)), ty, span)
    }

    pub(crate) fn binary(
        &mut self,
        operator: BinaryOp,
        left: Expr,
        right: Expr,
        span: Span,
    ) -> Expr {
        use BinaryOp::*;
        if operator.is_logical() {
            let (left, right) = (Box::new(self.test(left)), Box::new(self.test(right)));
            return Expr::new(ExprKind::Binary(operator, left, right), Type::INT, span);
        }
        let (left, right) = (self.value(left), self.value(right));
        let both = |test: fn(Type) -> bool| test(left.ty) && test(right.ty);
        let takes_fractions =
            matches!(operator, Add | Subtract | Multiply | Divide) || operator.is_comparison();
        match operator {
            _ if both(Type::is_integer) || takes_fractions && both(Type::is_arithmetic) => {
                arithmetic(operator, left, right, span)
            }
            _ if operator.is_comparison() && both(|ty| ty.as_integer().is_some()) => {
                arithmetic(operator, left, right, span)
            }
            Add if left.ty.is_pointer() && right.ty.is_integer() => {
                self.offset(left, right, 1, span)
            }
            Add if left.ty.is_integer() && right.ty.is_pointer() => {
                self.offset(right, left, 1, span)
            }
            Subtract if left.ty.is_pointer() && right.ty.is_integer() => {
                self.offset(left, right, -1, span)
            }
            Subtract if both(Type::is_pointer) => match self.stride(&left) {
                Ok(stride) => {
                    let bytes = arithmetic(
                        Subtract,
                        converted(left, Type::INT),
                        converted(right, Type::INT),
                        span,
                    );
                    arithmetic(Divide, bytes, Expr::number(Number::int(stride), span), span)
                }
                Err(invalid) => invalid.at(span),
            },
            _ if both(Type::is_arithmetic) => {
                Expr::invalid(span, "this operator needs whole numbers")
            }
            _ => {
                refuse(&[&left, &right], span, "this operator cannot take operands of these types")
            }
        }
    }

    fn offset(&self, pointer: Expr, index: Expr, sign: i32, span: Span) -> Expr {
        let (ty, index) = (pointer.ty, Box::new(converted(index, Type::INT)));
        match self.stride(&pointer) {
            Ok(stride) => {
                let stride = stride.wrapping_mul(sign);
                Expr::new(ExprKind::Offset { pointer: Box::new(pointer), index, stride }, ty, span)
            }
            Err(invalid) => invalid.at(span),
        }
    }

    /// The size of what `pointer` points to.
    fn stride(&self, pointer: &Expr) -> Result<i32, Expr> {
        let ty = self.inner(pointer.ty).unwrap_or(Type::Unknown);
        let size = self.size(ty).map(|size| size as i32);
        size.ok_or_else(|| match &pointer.kind {
            ExprKind::AddressOf(object) if ty == Type::Unknown => {
                refuse(&[object], pointer.span, UNKNOWN_SIZE)
            }
            _ => self.sizeless(ty, pointer.span),
        })
    }

    /// What is wrong with an expression that needs the size of `ty`, which has none.
    pub(crate) fn sizeless(&self, ty: Type, span: Span) -> Expr {
        Expr::from_problem(Box::new(self.why_sizeless(ty, span)), span)
    }

    /// Why `ty`, whose size is needed at `span`, has none.
    pub fn why_sizeless(&self, ty: Type, span: Span) -> Problem {
        match self.base(ty).0 {
            Type::Record(id) if let Some(problem) = &self.record(id).problem => problem.clone(),
            _ => Problem::new(span, UNKNOWN_SIZE),
        }
    }

    pub(crate) fn conditional(&mut self, test: Expr, yes: Expr, no: Expr, span: Span) -> Expr {
        let (test, yes, no) = (self.test(test), self.value(yes), self.value(no));
        let ty = match (yes.ty, no.ty) {
            (Type::Unknown, ty) | (ty, Type::Unknown) => ty,
            (a, b) if a.is_arithmetic() && b.is_arithmetic() => common(a, b),
            (Type::Void, _) | (_, Type::Void) => Type::Void,
            (a, b) if a.is_pointer() && b.is_pointer() => {
                let is_null = |pointer| fold(pointer).is_some_and(|value| !value.is_true());
                let is_void = self.inner(b) == Some(Type::Void) && !is_null(&no);
                if is_null(&yes) || is_void { b } else { a }
            }
            (ty @ Type::Pointer(_), _) | (_, ty) => ty,
        };
        if ty == Type::Unknown {
            return refuse(&[&test, &yes], span, "");
        }
        let [yes, no] = [yes, no].map(|branch| {
            let span = branch.span;
            self.cast(branch, ty, span)
        });
        Expr::new(ExprKind::Conditional(Box::new([test, yes, no])), ty, span)
    }

    /// GNU C's `first ?: second`.
    pub(crate) fn first_true(&mut self, first: Expr, second: Expr, span: Span) -> Expr {
        let first = self.test(first);
        self.bind(first, span, |types, bound| types.conditional(bound.clone(), bound, second, span))
    }

    /// What `body` makes of an expression that stands for `value`, which is evaluated once.
    pub(crate) fn bind(
        &mut self,
        value: Expr,
        span: Span,
        body: impl FnOnce(&mut Self, Expr) -> Expr,
    ) -> Expr {
        if let Some(number) = fold(&value) {
            return body(self, converted(Expr::number(number, value.span), value.ty));
        } else if !value.ty.is_scalar() {
            return refuse(&[&value], span, "a number or a pointer is needed here");
        }
        let body = body(self, Expr::new(ExprKind::Bound, value.ty, value.span));
        let ty = body.ty;
        if ty == Type::Unknown {
            return body;
        }
        Expr::new(ExprKind::Bind(Box::new(value), Box::new(body)), ty, span)
    }

    pub(crate) fn comma(&mut self, first: Expr, second: Expr, span: Span) -> Expr {
        let second = self.value(second);
        let ty = second.ty;
        Expr::new(ExprKind::Comma(Box::new(first), Box::new(second)), ty, span)
    }

    pub(crate) fn assign(&mut self, target: Expr, value: Expr, span: Span) -> Expr {
        let ty = target.ty;
        if !target.is_lvalue() || !(ty.is_scalar() || matches!(ty, Type::Record(_))) {
            return refuse(&[&target], span, NOT_ASSIGNABLE);
        } else if self.size(ty).is_none() {
            return self.sizeless(ty, span);
        }
        Expr::new(ExprKind::Assign(Box::new(target), Box::new(self.assigned(value, ty))), ty, span)
    }

    /// `target operator= operand`.
    pub(crate) fn update(
        &mut self,
        operator: BinaryOp,
        target: Expr,
        operand: Expr,
        is_postfix: bool,
        span: Span,
    ) -> Expr {
        let ty = target.ty;
        if !target.is_lvalue() || !ty.is_scalar() {
            return refuse(&[&target], span, NOT_ASSIGNABLE);
        } else if operand.has_effects {
            // GCC evaluates such an operand before it reads the target.
            let operand = self.value(operand);
            return self.bind(operand, span, |types, bound| {
                types.update(operator, target, bound, false, span)
            });
        }
        let value = self.binary(operator, Expr::new(ExprKind::Old, ty, target.span), operand, span);
        let (target, value) = (Box::new(target), Box::new(self.assigned(value, ty)));
        Expr::new(ExprKind::Update { target, value, is_postfix }, ty, span)
    }

    /// An argument for which the function declares no parameter.
    pub(crate) fn extra_argument(&mut self, argument: Expr) -> Expr {
        match self.value(argument) {
            value if value.ty == Type::Float => converted(value, Type::Double),
            value if value.ty == Type::Void || self.size(value.ty).is_none() => {
                refuse(&[&value], value.span, "this cannot be passed to a function")
            }
            value => promoted(value),
        }
    }
}

pub(crate) fn size_literal(bytes: u32, span: Span) -> Expr {
    Expr::number(Number::integer(bytes.into(), IntType::UNSIGNED), span)
}

const NOT_ASSIGNABLE: &str = "this cannot be assigned to";
const UNKNOWN_SIZE: &str = "this size is not known here";
