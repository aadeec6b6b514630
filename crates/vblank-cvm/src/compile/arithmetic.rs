//! Operators and conversions.

use vblank_c::tree::Expr;
use vblank_c::{BinaryOp, BitField, IntType, Type, UnaryOp, fold};

use super::compiler::Compiler;
use super::sum::{Sum, folded_word, is_same_bits};
use crate::bytecode::{BINARY_OPS, Class, Instruction, Op, Register, UNARY_OPS, bits_of};

fn index_in<T: PartialEq>(table: &[T], item: &T) -> u32 {
    table.iter().take_while(|own| *own != item).count() as u32
}

impl Compiler<'_> {
    /// Puts the value of `expr`, converted to `ty`, in `to`.
    pub(super) fn convert(&mut self, expr: &Expr, ty: Type, to: Register) {
        let (from, class) = (Class::of(expr.ty), Class::of(ty));
        self.within(self.span, |this| match ty {
            Type::Void => this.effect(expr),
            _ if is_same_bits(expr.ty, ty) || !ty.is_scalar() || !expr.ty.is_scalar() => {
                this.evaluate(expr, to)
            }
            _ if let Some(number) = fold(expr).and_then(|number| ty.convert(number)) => {
                this.constant(bits_of(number), to);
            }
            Type::Bool => this.truth_value(expr, to),
            Type::Integer(narrow) if from.is_word() && class.is_word() => {
                let sum = this.sum(expr);
                this.truncate(sum, narrow, to);
            }
            _ => {
                let b = this.value(expr);
                this.emit(Instruction {
                    a: to,
                    b,
                    n: class as u32,
                    m: from as u32,
                    ..Op::Convert.bare()
                });
                match ty {
                    Type::Integer(narrow @ IntType { bits: ..=31, .. }) => {
                        this.truncate(Sum::register(to), narrow, to)
                    }
                    Type::Integer(IntType { bits: bits @ 33..=63, signed }) => {
                        this.extract(to, BitField { bytes: 8, shift: 0, bits }, signed);
                    }
                    _ => {}
                }
            }
        });
    }

    fn truncate(&mut self, sum: Sum, ty: IntType, to: Register) {
        let spare = 32 - u32::from(ty.bits.max(1));
        match ty.signed {
            true => self.emit_with_sum(Op::SumSigned, to, sum, spare),
            false => self.emit_with_sum(Op::Sum, to, sum, u32::MAX >> spare),
        }
    }

    pub(super) fn unary(&mut self, whole: &Expr, operator: UnaryOp, operand: &Expr, to: Register) {
        if operator == UnaryOp::Not {
            return self.truth_value(whole, to);
        }
        let (b, n) = (self.value(operand), index_in(&UNARY_OPS, &operator));
        self.emit(Instruction { a: to, b, n, m: Class::of(operand.ty) as u32, ..Op::Unary.bare() });
    }

    pub(super) fn binary(
        &mut self,
        whole: &Expr,
        operator: BinaryOp,
        [left, right]: [&Expr; 2],
        to: Register,
    ) {
        let class = Class::of(left.ty);
        if operator.is_logical() || operator.is_comparison() && class.is_word() {
            return self.truth_value(whole, to);
        } else if !class.is_word() {
            let registers = [to, self.value(left), self.value_as(right, class.ty())];
            return self.wide(operator, class, registers);
        }
        let is_signed = class == Class::I32;
        let op = match (operator, folded_word(right)) {
            (BinaryOp::BitAnd, Some(mask)) => {
                let sum = self.sum(left);
                return self.emit_with_sum(Op::Sum, to, sum, mask);
            }
            (BinaryOp::BitAnd, _) => Op::And,
            (BinaryOp::BitOr, _) => Op::Or,
            (BinaryOp::BitXor, _) => Op::Xor,
            (BinaryOp::ShiftLeft, _) => Op::ShiftLeft,
            (BinaryOp::ShiftRight, _) if is_signed => Op::ShiftRight,
            (BinaryOp::ShiftRight, _) => Op::ShiftRightUnsigned,
            (BinaryOp::Divide, _) if is_signed => Op::Divide,
            (BinaryOp::Divide, _) => Op::DivideUnsigned,
            (BinaryOp::Remainder, _) if is_signed => Op::Remainder,
            (BinaryOp::Remainder, _) => Op::RemainderUnsigned,
            _ => Op::Multiply,
        };
        let (b, (c, imm)) = (self.value(left), self.operand(right));
        self.emit(Instruction { a: to, b, c, imm, ..op.bare() });
    }

    /// The low 32 bits of `expr`, as the `c` and the `imm` of an instruction.
    pub(super) fn operand(&mut self, expr: &Expr) -> (Register, u32) {
        let sum = self.sum(expr);
        self.split(sum)
    }

    /// `a = b operator c`, in a class that has no instructions of its own.
    pub(super) fn wide(&mut self, operator: BinaryOp, class: Class, [a, b, c]: [Register; 3]) {
        self.emit(Instruction {
            a,
            b,
            c,
            n: index_in(&BINARY_OPS, &operator),
            m: class as u32,
            ..Op::Binary.bare()
        });
    }

    /// `register = register operator bits`.
    pub(super) fn wide_with_constant(
        &mut self,
        operator: BinaryOp,
        class: Class,
        register: Register,
        bits: u64,
    ) {
        self.within(self.span, |this| {
            this.free = this.free.max(usize::from(register) + 1);
            let constant = this.temporary();
            this.constant(bits, constant);
            this.wide(operator, class, [register, register, constant]);
        });
    }
}
