//! Additions and scalings that are put off, so that one instruction can do them along with its own work.

use vblank_c::tree::{Expr, ExprKind};
use vblank_c::{BinaryOp, IntType, Type, UnaryOp, fold};

use super::compiler::Compiler;
use super::place::Access;
use crate::bytecode::{Class, FRAME, Instruction, Op, Reference, Register, ZERO, bits_of};

/// `base + index * scale + offset`, plus the address of `link`, in 32 bits.
#[derive(Clone, Default)]
pub(super) struct Sum {
    base: Register,
    index: Register,
    scale: u32,
    offset: u32,
    link: Option<Reference>,
}

impl Sum {
    pub(super) fn register(base: Register) -> Self {
        Self { base, ..Self::default() }
    }

    pub(super) fn frame(offset: u32) -> Self {
        Self::register(FRAME).plus(offset)
    }

    pub(super) fn linked(link: Reference) -> Self {
        Self { link: Some(link), ..Self::default() }
    }

    pub(super) fn plus(self, bytes: u32) -> Self {
        Self { offset: self.offset.wrapping_add(bytes), ..self }
    }

    /// The address of a function, which is one register or one link.
    pub(super) fn into_callee(self) -> (Register, Option<Reference>) {
        (self.base, self.link)
    }

    /// The registers that it reads, each with its factor.
    fn terms(&self) -> impl Iterator<Item = (Register, u32)> + use<> {
        [(self.base, 1), (self.index, self.scale)].into_iter().filter(|term| term.0 != ZERO)
    }
}

/// The low 32 bits of an integer that is known now.
pub(super) fn folded_word(expr: &Expr) -> Option<u32> {
    fold(expr).filter(|_| Class::of(expr.ty).is_word()).map(|number| bits_of(number) as u32)
}

/// Whether a register's bits stay as they are when its value goes from one type to the other.
pub(super) fn is_same_bits(from: Type, to: Type) -> bool {
    match (from.as_integer(), to.as_integer()) {
        _ if from == to => true,
        (Some(own), Some(other)) if to != Type::Bool && (own.bits > 32) == (other.bits > 32) => {
            let ((least, greatest), (other_least, other_greatest)) = (own.bounds(), other.bounds());
            matches!(other, IntType { bits: 32 | 64, .. })
                || other_least <= least && greatest <= other_greatest
        }
        _ => false,
    }
}

impl Compiler<'_> {
    /// Evaluates an integer of up to 32 bits, or a pointer, as far as a [`Sum`].
    pub(super) fn sum(&mut self, expr: &Expr) -> Sum {
        if let Some(value) = folded_word(expr) {
            return Sum::default().plus(value);
        }
        let free = self.free;
        let sum = self.unfolded_sum(expr).unwrap_or_else(|| Sum::register(self.value(expr)));
        if self.free <= free + 3 {
            return sum;
        }
        // A long chain must not use up the registers.
        self.free = free;
        Sum::register(self.materialize(sum))
    }

    /// Whether [`Compiler::sum`] can take `expr` apart.
    pub(super) fn is_sum(expr: &Expr) -> bool {
        Class::of(expr.ty).is_word()
            && match &expr.kind {
                ExprKind::AddressOf(_) | ExprKind::Offset { .. } => true,
                ExprKind::Convert(operand) => is_same_bits(operand.ty, expr.ty),
                ExprKind::Unary(operator, _) => {
                    matches!(operator, UnaryOp::Negate | UnaryOp::Complement)
                }
                ExprKind::Binary(BinaryOp::Add | BinaryOp::Subtract, ..) => true,
                ExprKind::Binary(BinaryOp::Multiply, a, b) => {
                    folded_word(a).or(folded_word(b)).is_some()
                }
                ExprKind::Binary(BinaryOp::ShiftLeft, _, count) => {
                    folded_word(count).is_some_and(|count| count < 32)
                }
                _ => false,
            }
    }

    fn unfolded_sum(&mut self, expr: &Expr) -> Option<Sum> {
        Some(match &expr.kind {
            _ if !Self::is_sum(expr) => return None,
            ExprKind::AddressOf(object) => self.address(object, Access::Address),
            ExprKind::Offset { pointer, index, stride } => {
                self.sum_of(pointer, index, *stride as u32)
            }
            ExprKind::Convert(operand) => self.sum(operand),
            ExprKind::Unary(UnaryOp::Negate, operand) => self.scaled(operand, u32::MAX),
            ExprKind::Unary(_, operand) => self.scaled(operand, u32::MAX).plus(u32::MAX),
            ExprKind::Binary(BinaryOp::Add, a, b) => self.sum_of(a, b, 1),
            ExprKind::Binary(BinaryOp::Subtract, a, b) => self.sum_of(a, b, u32::MAX),
            ExprKind::Binary(BinaryOp::ShiftLeft, a, count) => {
                self.scaled(a, 1 << folded_word(count)?)
            }
            ExprKind::Binary(_, a, b) => match folded_word(b) {
                Some(factor) => self.scaled(a, factor),
                None => self.scaled(b, folded_word(a)?),
            },
            _ => return None,
        })
    }

    /// `a + b * factor`.
    fn sum_of(&mut self, a: &Expr, b: &Expr, factor: u32) -> Sum {
        let (a, b) = (self.sum(a), self.scaled(b, factor));
        self.add(a, b)
    }

    fn scaled(&mut self, expr: &Expr, factor: u32) -> Sum {
        let sum = self.sum(expr);
        self.scale(sum, factor)
    }

    pub(super) fn scale(&mut self, mut sum: Sum, factor: u32) -> Sum {
        if factor == 1 {
            return sum;
        } else if sum.link.is_some() || sum.terms().count() > 1 {
            sum = Sum::register(self.materialize(sum));
        }
        let (index, scale) = sum.terms().next().unwrap_or_default();
        Sum {
            index,
            scale: scale.wrapping_mul(factor),
            offset: sum.offset.wrapping_mul(factor),
            ..Sum::default()
        }
    }

    pub(super) fn add(&mut self, mut a: Sum, mut b: Sum) -> Sum {
        if a.link.is_some() && b.link.is_some() {
            b = Sum::register(self.materialize(b));
        }
        loop {
            let mut terms = a.terms().chain(b.terms());
            let (base, (index, scale)) = match [terms.next(), terms.next(), terms.next()] {
                [None, ..] => (ZERO, (ZERO, 0)),
                [Some((base, 1)), other, None] | [other, Some((base, 1)), None] => {
                    (base, other.unwrap_or_default())
                }
                [Some(term), None, _] => (ZERO, term),
                _ if b.terms().count() > a.terms().count() => {
                    b = Sum::register(self.materialize(b));
                    continue;
                }
                _ => {
                    a = Sum::register(self.materialize(a));
                    continue;
                }
            };
            return Sum {
                base,
                index,
                scale,
                offset: a.offset.wrapping_add(b.offset),
                link: a.link.or(b.link),
            };
        }
    }

    /// A register that holds `sum`.
    pub(super) fn materialize(&mut self, sum: Sum) -> Register {
        let is_kept = usize::from(sum.base) < self.free;
        if let Sum { index: ZERO, offset: 0, link: None, base, .. } = sum
            && is_kept
        {
            return base;
        }
        let register = self.temporary();
        self.emit_with_sum(Op::Sum, register, sum, u32::MAX);
        register
    }

    /// `sum` as a register and a constant to add to it.
    pub(super) fn split(&mut self, sum: Sum) -> (Register, u32) {
        match sum {
            Sum { index: ZERO, link: None, base, offset, .. } => (base, offset),
            _ => (self.materialize(sum), 0),
        }
    }

    pub(super) fn emit_with_sum(&mut self, op: Op, a: Register, sum: Sum, m: u32) {
        let Sum { base: b, index: c, scale: n, offset: imm, link } = sum;
        self.emit_linked(Instruction { op, a, b, c, imm, n, m }, link);
    }
}
