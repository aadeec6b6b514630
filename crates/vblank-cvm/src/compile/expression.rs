//! Expressions, for their values or only for their effects.

use vblank_c::tree::{Expr, ExprKind};
use vblank_c::{Problem, Type, fold};

use super::compiler::{Compiler, Storage};
use super::place::{Access, Place};
use super::sum::is_same_bits;
use crate::bytecode::{Instruction, Op, Register, ZERO, bits_of};
use crate::fault::FaultKind;

impl Compiler<'_> {
    /// A register that holds the value of `expr`, and must not be written. A struct's is its address.
    pub(super) fn value(&mut self, expr: &Expr) -> Register {
        self.value_as(expr, expr.ty)
    }

    pub(super) fn value_as(&mut self, expr: &Expr, ty: Type) -> Register {
        let kept = if is_same_bits(expr.ty, ty) { self.register_of(expr) } else { None };
        kept.unwrap_or_else(|| {
            let register = self.next_free();
            self.convert(expr, ty, register);
            self.temporary()
        })
    }

    /// The register that holds the value of `expr` already, if one does.
    fn register_of(&self, expr: &Expr) -> Option<Register> {
        match &expr.kind {
            ExprKind::Local(id) if let Storage::Register(register) = self.locals[*id] => {
                Some(register)
            }
            ExprKind::Old => self.old.last().copied(),
            ExprKind::Bound => self.bound.last().copied(),
            ExprKind::Convert(operand) if is_same_bits(operand.ty, expr.ty) => {
                self.register_of(operand)
            }
            ExprKind::Number(number) if bits_of(*number) == 0 => Some(ZERO),
            _ => None,
        }
    }

    /// Puts the value of `expr` in `to`.
    ///
    /// `to` is written only once all else is read, so it may be an operand, or not yet taken.
    pub(super) fn evaluate(&mut self, expr: &Expr, to: Register) {
        self.within(expr.span, |this| match &expr.kind {
            _ if let Some(number) = fold(expr) => this.constant(bits_of(number), to),
            _ if let Some(register) = this.register_of(expr) => this.copy_register(register, to),
            ExprKind::Convert(operand) => this.convert(operand, expr.ty, to),
            _ if Self::is_sum(expr) => {
                let sum = this.sum(expr);
                this.emit_with_sum(Op::Sum, to, sum, u32::MAX);
            }
            ExprKind::Unary(operator, operand) => this.unary(expr, *operator, operand, to),
            ExprKind::Binary(operator, left, right) => {
                this.binary(expr, *operator, [left, right], to)
            }
            ExprKind::Bytes(_)
            | ExprKind::Global(_)
            | ExprKind::Local(_)
            | ExprKind::CompoundLiteral(..)
            | ExprKind::Deref(_)
            | ExprKind::Member { .. } => this.read(expr, to),
            _ => this.perform(expr, Some(to)),
        });
    }

    /// Evaluates `expr`, and drops its value.
    pub(super) fn effect(&mut self, expr: &Expr) {
        self.within(expr.span, |this| this.perform(expr, None));
    }

    fn read(&mut self, lvalue: &Expr, to: Register) {
        match (self.place(lvalue, Access::Read), lvalue.ty) {
            (place, ty) if ty.is_scalar() => self.load(place, ty, to),
            (_, Type::Unknown) => {
                self.fail(
                    FaultKind::Source,
                    Problem::new(lvalue.span, "the type of this is not declared"),
                );
            }
            (Place::Memory(address), _) => self.emit_with_sum(Op::Sum, to, address, u32::MAX),
            _ => {}
        }
    }

    /// The expressions that are worth evaluating even if their value is not wanted.
    fn perform(&mut self, expr: &Expr, to: Option<Register>) {
        match &expr.kind {
            ExprKind::Assign(target, value) => self.assign(target, value, to),
            ExprKind::Update { target, value, is_postfix } => {
                self.update(target, value, *is_postfix, to)
            }
            ExprKind::Call(callee, arguments) => self.call(callee, arguments, expr.ty, to),
            ExprKind::Comma(first, second) => {
                self.effect(first);
                self.evaluate_if_wanted(second, to);
            }
            ExprKind::Conditional(operands) => {
                let ([test, yes, no], otherwise, end) =
                    (&**operands, self.new_label(), self.new_label());
                self.branch(test, false, otherwise);
                self.evaluate_if_wanted(yes, to);
                self.jump(end);
                self.place_label(otherwise);
                self.evaluate_if_wanted(no, to);
                self.place_label(end);
            }
            ExprKind::Bind(value, body) => {
                let register = self.value(value);
                self.bound.push(register);
                self.evaluate_if_wanted(body, to);
                self.bound.pop();
            }
            ExprKind::Statements(statements, value) => {
                statements.iter().for_each(|statement| self.statement(statement));
                value.iter().for_each(|value| self.evaluate_if_wanted(value, to));
            }
            ExprKind::Alloca(bytes) => {
                let b = self.value(bytes);
                let a = to.unwrap_or_else(|| self.temporary());
                self.emit(Instruction { a, b, ..Op::Alloca.bare() });
            }
            ExprKind::Invalid(problem) => self.fail(FaultKind::Source, (**problem).clone()),
            ExprKind::Undeclared(name) => {
                self.fail(
                    FaultKind::Source,
                    Problem::new(expr.span, format!("`{name}` is not defined")),
                );
            }
            ExprKind::Convert(operand) => self.effect(operand),
            // Even a value that nothing uses may be a read of a device, or hold a mistake.
            _ if to.is_none() => _ = self.value(expr),
            _ => {}
        }
    }

    fn evaluate_if_wanted(&mut self, expr: &Expr, to: Option<Register>) {
        match to {
            Some(to) => self.evaluate(expr, to),
            None => self.effect(expr),
        }
    }

    fn assign(&mut self, target: &Expr, value: &Expr, to: Option<Register>) {
        let ty = target.ty;
        if let Some(register) = self.register_of(target) {
            self.evaluate(value, register);
            return to.into_iter().for_each(|to| self.copy_register(register, to));
        }
        // GCC finds the place before it makes a call whose result needs no conversion, and after
        // it has computed any other value.
        let early =
            matches!(value.kind, ExprKind::Call(..)).then(|| self.place(target, Access::Write));
        if !ty.is_scalar() {
            let from = self.address(value, Access::Read);
            let Place::Memory(address) = early.unwrap_or_else(|| self.place(target, Access::Write))
            else {
                return;
            };
            let bytes = self.size(ty);
            self.copy(address.clone(), from, bytes);
            return to
                .into_iter()
                .for_each(|to| self.emit_with_sum(Op::Sum, to, address.clone(), u32::MAX));
        }
        let stored =
            if to.is_some() { (self.value(value), 0) } else { self.value_to_store(value, ty) };
        let place = early.unwrap_or_else(|| self.place(target, Access::Write));
        self.store_sum(place, ty, stored);
        to.into_iter().for_each(|to| self.copy_register(stored.0, to));
    }

    fn update(&mut self, target: &Expr, value: &Expr, is_postfix: bool, to: Option<Register>) {
        let (ty, place) = (target.ty, self.place(target, Access::Write));
        let old = match place {
            Place::Register(register) if to.is_none() || !is_postfix => register,
            _ => {
                let register = self.temporary();
                self.load(place.clone(), ty, register);
                register
            }
        };
        self.old.push(old);
        let mut result = old;
        if to.is_none() || is_postfix || matches!(place, Place::Register(_)) {
            self.set(place, ty, value);
        } else {
            result = self.value(value);
            self.store(place, ty, result);
        }
        self.old.pop();
        to.into_iter().for_each(|to| self.copy_register(result, to));
    }

    pub(super) fn constant(&mut self, bits: u64, to: Register) {
        self.emit(Instruction {
            a: to,
            imm: bits as u32,
            n: (bits >> 32) as u32,
            ..Op::Constant.bare()
        });
    }

    pub(super) fn copy_register(&mut self, from: Register, to: Register) {
        if from != to {
            self.emit(Instruction { a: to, b: from, ..Op::Move.bare() });
        }
    }
}
