//! The values of constant expressions, as a pass over their trees.

use crate::number::{IntType, Number};
use crate::operator::{BinaryOp, UnaryOp};
use crate::span::Problem;
use crate::tree::{Address, Base, Bytes, Constant, Expr, ExprKind, Global, Init, Initializer};
use crate::types::Type;

pub(crate) type Evaluated<T = Constant> = Result<T, Box<Problem>>;

pub(crate) const NOT_CONSTANT: &str = "this is not a constant";

/// The `const` objects, whose parts GCC takes as constants too.
pub(crate) trait ConstObjects {
    /// The initialiser of the part of `object` at the end of these indices.
    fn part(&mut self, object: Global, path: &[u32]) -> Option<Initializer>;
}

struct NoObjects;

impl ConstObjects for NoObjects {
    fn part(&mut self, _: Global, _: &[u32]) -> Option<Initializer> {
        None
    }
}

/// The value of `expr`, if it only computes with literals. Any other is refused at once.
pub fn fold(expr: &Expr) -> Option<Number> {
    expr.is_literal.then(|| number(expr, &mut NoObjects).ok()).flatten()
}

pub(crate) fn number(expr: &Expr, objects: &mut dyn ConstObjects) -> Evaluated<Number> {
    match evaluate(expr, objects)? {
        Constant::Number(number) => Ok(number),
        Constant::Address(_) => Err(not_constant(expr)),
    }
}

pub(crate) fn evaluate(expr: &Expr, objects: &mut dyn ConstObjects) -> Evaluated {
    let because = |why| Problem::boxed(expr.span, why);
    match &expr.kind {
        ExprKind::Number(number) => Ok(Constant::Number(*number)),
        ExprKind::AddressOf(object) => address(object, objects),
        ExprKind::Offset { pointer, index, stride } => {
            let index = number(index, objects)?.to_integer(IntType::INT).whole() as i64;
            Ok(advanced(evaluate(pointer, objects)?, index * i64::from(*stride)))
        }
        ExprKind::Convert(operand) => {
            converted(evaluate(operand, objects)?, expr.ty).ok_or_else(|| not_constant(expr))
        }
        ExprKind::Unary(UnaryOp::Not, operand) => Ok(int(!is_true(operand, objects)?)),
        ExprKind::Unary(operator, operand) => {
            number(operand, objects)?.unary(*operator).map(Constant::Number).map_err(because)
        }
        ExprKind::Binary(BinaryOp::And, a, b) => {
            Ok(int(is_true(a, objects)? && is_true(b, objects)?))
        }
        ExprKind::Binary(BinaryOp::Or, a, b) => {
            Ok(int(is_true(a, objects)? || is_true(b, objects)?))
        }
        ExprKind::Binary(operator, left, right) => {
            binary(*operator, evaluate(left, objects)?, evaluate(right, objects)?).map_err(because)
        }
        ExprKind::Conditional(operands) => evaluate(chosen(operands, objects)?, objects),
        _ if expr.is_lvalue() => load(expr, objects),
        _ => Err(not_constant(expr)),
    }
}

/// The initialiser of the `const` object, or of the part of one, that `expr` designates.
pub(crate) fn initializer_of(
    mut expr: &Expr,
    objects: &mut dyn ConstObjects,
) -> Evaluated<Initializer> {
    let (whole, mut path) = (expr, Vec::new());
    let root = loop {
        expr = match &expr.kind {
            ExprKind::Conditional(operands) => chosen(operands, objects)?,
            ExprKind::Member { holder, index, .. } => {
                path.push(*index);
                holder
            }
            ExprKind::Deref(pointer) => {
                let (array, index) =
                    element(pointer, objects)?.ok_or_else(|| not_constant(whole))?;
                path.push(index);
                array
            }
            _ => break expr,
        };
    };
    path.reverse();
    let part = match (&root.kind, &path[..]) {
        (ExprKind::Global(object), _) => objects.part(*object, &path),
        (ExprKind::Bytes(bytes), &[index]) => {
            part_of(&Initializer::new(root.ty, root.span, Init::Bytes(bytes.clone())), &[index])
        }
        _ => return Err(not_constant(root)),
    };
    part.ok_or_else(|| not_constant(whole))
}

/// The part of `initializer` at the end of these indices.
pub(crate) fn part_of(initializer: &Initializer, path: &[u32]) -> Option<Initializer> {
    let Some((&index, rest)) = path.split_first() else { return Some(initializer.clone()) };
    let init = match (&initializer.init, initializer.part(index)) {
        (_, Some(part)) => return part_of(part, rest),
        _ if matches!(initializer.ty, Type::Array(_, Some(len)) if index >= len) => return None,
        (Init::Bytes(Bytes::String(bytes)), _) => {
            Init::Value(Ok(int(bytes.get(index as usize).copied().unwrap_or(0))))
        }
        (Init::Zero | Init::Elements(_) | Init::Members(_), _) => Init::Zero,
        _ => return None,
    };
    Some(Initializer::new(Type::Unknown, initializer.span, init))
}

/// The array and the index that `pointer` is made from, if it is made from an array.
fn element<'e>(
    pointer: &'e Expr,
    objects: &mut dyn ConstObjects,
) -> Evaluated<Option<(&'e Expr, u32)>> {
    let (start, index) = match &pointer.kind {
        ExprKind::Offset { pointer, index, stride: 1.. } => {
            (&**pointer, number(index, objects)?.whole())
        }
        _ => (pointer, 0),
    };
    let ExprKind::AddressOf(array) = &start.kind else { return Ok(None) };
    Ok(matches!(array.ty, Type::Array(..)).then_some(&**array).zip(index.try_into().ok()))
}

fn load(expr: &Expr, objects: &mut dyn ConstObjects) -> Evaluated {
    let value = match initializer_of(expr, objects)?.init {
        Init::Zero => int(0),
        Init::Value(value) => value?,
        _ => return Err(not_constant(expr)),
    };
    converted(value, expr.ty).ok_or_else(|| not_constant(expr))
}

pub(crate) fn address(object: &Expr, objects: &mut dyn ConstObjects) -> Evaluated {
    let base = match &object.kind {
        ExprKind::Global(global) => Base::Global(*global),
        ExprKind::Undeclared(name) => Base::Undeclared(name.clone()),
        ExprKind::Bytes(bytes) => Base::Bytes(bytes.clone()),
        ExprKind::Deref(pointer) => return evaluate(pointer, objects),
        ExprKind::Member { holder, offset, .. } => {
            return Ok(advanced(address(holder, objects)?, i64::from(*offset)));
        }
        _ => return Err(not_constant(object)),
    };
    Ok(Constant::Address(Address { base, offset: 0 }))
}

fn chosen<'e>(
    [test, yes, no]: &'e [Expr; 3],
    objects: &mut dyn ConstObjects,
) -> Evaluated<&'e Expr> {
    Ok(if is_true(test, objects)? { yes } else { no })
}

fn is_true(expr: &Expr, objects: &mut dyn ConstObjects) -> Evaluated<bool> {
    Ok(match evaluate(expr, objects)? {
        Constant::Number(number) => number.is_true(),
        Constant::Address(_) => true,
    })
}

fn int(value: impl Into<i128>) -> Constant {
    Constant::Number(Number::int(value))
}

fn converted(value: Constant, ty: Type) -> Option<Constant> {
    match value {
        Constant::Number(number) => ty.convert(number).map(Constant::Number),
        Constant::Address(_) if ty == Type::Bool => Some(int(1)),
        Constant::Address(_) => (ty.as_integer()?.bits == 32).then_some(value),
    }
}

fn advanced(pointer: Constant, bytes: i64) -> Constant {
    match pointer {
        Constant::Number(number) => {
            Constant::Number(Number::integer(number.whole() + i128::from(bytes), IntType::UNSIGNED))
        }
        Constant::Address(Address { base, offset }) => {
            Constant::Address(Address { base, offset: (offset.wrapping_add(bytes) as i32).into() })
        }
    }
}

fn binary(operator: BinaryOp, left: Constant, right: Constant) -> Result<Constant, &'static str> {
    use Constant::{Address, Number};
    match (operator, left, right) {
        (_, Number(a), Number(b)) => a.binary(operator, b).map(Number),
        (BinaryOp::Add, pointer, Number(bytes)) | (BinaryOp::Add, Number(bytes), pointer) => {
            Ok(advanced(pointer, bytes.whole() as i64))
        }
        (BinaryOp::Subtract, pointer, Number(bytes)) => {
            Ok(advanced(pointer, -bytes.whole() as i64))
        }
        (_, Address(a), Address(b))
            if a.base == b.base && (operator == BinaryOp::Subtract || operator.is_comparison()) =>
        {
            binary(operator, int(a.offset), int(b.offset))
        }
        (BinaryOp::Equal | BinaryOp::NotEqual, Address(_), Number(null)) if !null.is_true() => {
            Ok(int(operator == BinaryOp::NotEqual))
        }
        _ => Err(NOT_CONSTANT),
    }
}

/// Why `expr` has no constant value.
pub(crate) fn not_constant(expr: &Expr) -> Box<Problem> {
    let message = match &expr.kind {
        ExprKind::Invalid(problem) => return problem.clone(),
        ExprKind::Undeclared(name) => format!("`{name}` is not defined"),
        ExprKind::Bytes(Bytes::Asset(call)) => format!("`{}` is not a macro", call.name),
        ExprKind::Call(callee, _)
            if let ExprKind::AddressOf(function) = &callee.kind
                && let ExprKind::Undeclared(_) = function.kind =>
        {
            return not_constant(function);
        }
        ExprKind::Convert(operand) if let ExprKind::Call(..) = operand.kind => {
            return not_constant(operand);
        }
        _ => NOT_CONSTANT.to_owned(),
    };
    Problem::boxed(expr.span, message)
}
