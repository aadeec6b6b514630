//! Expressions that decide where to go.

use vblank_c::tree::{Case, Expr, ExprKind, Label, Switch};
use vblank_c::{BinaryOp, Type, UnaryOp, fold};

use super::compiler::Compiler;
use super::place::{Access, within_byte};
use super::sum::{folded_word, is_same_bits};
use crate::bytecode::{Class, Instruction, Op, Register, ZERO};

/// The cases of a `switch` that are tested one by one. More get a table, or are halved.
const MAX_CASES_IN_A_ROW: usize = 3;
/// The entries that a table may have for each of its cases.
const MAX_ENTRIES_PER_CASE: i128 = 8;

/// The jump that is taken if a comparison gives `when`.
fn jump_op(operator: BinaryOp, is_signed: bool, when: bool) -> Op {
    use BinaryOp::*;
    let (signed, unsigned) = match (operator, when) {
        (Equal, true) | (NotEqual, false) => (Op::JumpIfEqual, Op::JumpIfEqual),
        (Less, true) | (GreaterOrEqual, false) => (Op::JumpIfLess, Op::JumpIfBelow),
        (LessOrEqual, true) | (Greater, false) => (Op::JumpIfLessOrEqual, Op::JumpIfBelowOrEqual),
        (Greater, true) | (LessOrEqual, false) => (Op::JumpIfGreater, Op::JumpIfAbove),
        (GreaterOrEqual, true) | (Less, false) => {
            (Op::JumpIfGreaterOrEqual, Op::JumpIfAboveOrEqual)
        }
        _ => (Op::JumpIfNotEqual, Op::JumpIfNotEqual),
    };
    if is_signed { signed } else { unsigned }
}

/// A bit-field without a sign that lies within one byte.
struct Bits<'e> {
    member: &'e Expr,
    byte: u32,
    mask: u8,
}

impl<'e> Bits<'e> {
    fn of(expr: &'e Expr) -> Option<Self> {
        match &expr.kind {
            ExprKind::Convert(operand) if is_same_bits(operand.ty, expr.ty) => Self::of(operand),
            ExprKind::Member { bit_field: Some(field), .. } if !expr.ty.as_integer()?.signed => {
                within_byte(*field).map(|(byte, mask)| Self {
                    member: expr,
                    byte,
                    mask: mask as u8,
                })
            }
            _ => None,
        }
    }

    /// `value` as it would lie in the byte, if it fits.
    fn placed(&self, value: u32) -> Option<u8> {
        let shift = self.mask.trailing_zeros();
        (value <= u32::from(self.mask) >> shift).then(|| (value << shift) as u8)
    }
}

impl Compiler<'_> {
    /// Goes to `label` if the truth of `test` is `when`.
    pub(super) fn branch(&mut self, test: &Expr, when: bool, label: Label) {
        self.within(test.span, |this| match &test.kind {
            _ if let Some(number) = fold(test) => {
                if number.is_true() == when {
                    this.jump(label);
                }
            }
            ExprKind::Unary(UnaryOp::Not, operand) => this.branch(operand, !when, label),
            ExprKind::Convert(operand)
                if test.ty == Type::Bool || is_same_bits(operand.ty, test.ty) =>
            {
                this.branch(operand, when, label);
            }
            ExprKind::Binary(operator, left, right) if operator.is_logical() => {
                // The left side can settle `&&` as false, and `||` as true.
                let (settled, end) = (*operator == BinaryOp::Or, this.new_label());
                this.branch(left, settled, if settled == when { label } else { end });
                this.branch(right, when, label);
                this.place_label(end);
            }
            ExprKind::Binary(operator @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right)
                if folded_word(right) == Some(0) =>
            {
                this.branch(left, when == (*operator == BinaryOp::NotEqual), label);
            }
            ExprKind::Binary(operator @ (BinaryOp::Equal | BinaryOp::NotEqual), left, right)
                if let Some(bits) = Bits::of(left)
                    && let Some(value) = folded_word(right).and_then(|it| bits.placed(it)) =>
            {
                this.branch_on_bits(&bits, value, when == (*operator == BinaryOp::Equal), label);
            }
            _ if let Some(bits) = Bits::of(test) => this.branch_on_bits(&bits, 0, !when, label),
            ExprKind::Binary(operator, left, right)
                if Class::of(left.ty).is_word()
                    && (operator.is_comparison() || *operator == BinaryOp::BitAnd) =>
            {
                let op = match (operator, when) {
                    (BinaryOp::BitAnd, true) => Op::JumpIfAnyBit,
                    (BinaryOp::BitAnd, false) => Op::JumpIfNoBit,
                    _ => jump_op(*operator, Class::of(left.ty) == Class::I32, when),
                };
                let (b, (c, imm)) = (this.value(left), this.operand(right));
                this.emit(Instruction { b, c, imm, n: label.0, ..op.bare() });
            }
            _ => {
                let (class, mut b) = (Class::of(test.ty), this.value(test));
                if !class.is_word() {
                    let truth = this.temporary();
                    this.wide(BinaryOp::NotEqual, class, [truth, b, ZERO]);
                    b = truth;
                }
                this.emit(Instruction {
                    b,
                    n: label.0,
                    ..jump_op(BinaryOp::NotEqual, false, when).bare()
                });
            }
        });
    }

    /// Goes to `label` if whether `bits` hold `value` is `when`. Sprite engines do this all the time.
    fn branch_on_bits(&mut self, bits: &Bits, value: u8, when: bool, label: Label) {
        let address = self.address(bits.member, Access::Read).plus(bits.byte);
        let (b, imm) = self.split(address);
        let op = if when { Op::JumpIfBitsEqual } else { Op::JumpIfBitsNotEqual };
        self.emit(Instruction { a: bits.mask, b, c: value, imm, n: label.0, ..op.bare() });
    }

    /// Puts 1 in `to` if `test` is true, and otherwise 0.
    pub(super) fn truth_value(&mut self, test: &Expr, to: Register) {
        let (otherwise, end) = (self.new_label(), self.new_label());
        self.branch(test, false, otherwise);
        self.constant(1, to);
        self.jump(end);
        self.place_label(otherwise);
        self.constant(0, to);
        self.place_label(end);
    }

    /// Goes to the case of `switch` that its value picks.
    pub(super) fn dispatch(&mut self, switch: &Switch) {
        self.within(switch.value.span, |this| {
            let (value, class) = (this.value(&switch.value), Class::of(switch.value.ty));
            let cases: Vec<&Case> =
                switch.cases.iter().filter(|case| !case.values.is_empty()).collect();
            if class.is_word() {
                return this.dispatch_among(&cases, value, class, switch.default);
            }
            let distance = this.temporary();
            for Case { values, label } in cases {
                this.copy_register(value, distance);
                this.wide_with_constant(
                    BinaryOp::Subtract,
                    Class::U64,
                    distance,
                    *values.start() as u64,
                );
                let count = (values.end() - values.start()) as u64;
                this.wide_with_constant(BinaryOp::LessOrEqual, Class::U64, distance, count);
                this.emit(Instruction { b: distance, n: label.0, ..Op::JumpIfNotEqual.bare() });
            }
            this.jump(switch.default);
        });
    }

    fn dispatch_among(&mut self, cases: &[&Case], b: Register, class: Class, default: Label) {
        let jump_if = |operator, value: i128, label: Label| Instruction {
            b,
            imm: value as u32,
            n: label.0,
            ..jump_op(operator, class == Class::I32, true).bare()
        };
        if cases.len() <= MAX_CASES_IN_A_ROW {
            for Case { values, label } in cases {
                if values.start() == values.end() {
                    self.emit(jump_if(BinaryOp::Equal, *values.start(), *label));
                } else {
                    self.emit(jump_if(BinaryOp::Less, *values.start(), default));
                    self.emit(jump_if(BinaryOp::LessOrEqual, *values.end(), *label));
                }
            }
            return self.jump(default);
        }
        let (least, greatest) = (*cases[0].values.start(), *cases[cases.len() - 1].values.end());
        if greatest - least >= cases.len() as i128 * MAX_ENTRIES_PER_CASE {
            let ((lower, upper), upper_label) = (cases.split_at(cases.len() / 2), self.new_label());
            self.emit(jump_if(BinaryOp::GreaterOrEqual, *upper[0].values.start(), upper_label));
            self.dispatch_among(lower, b, class, default);
            self.place_label(upper_label);
            return self.dispatch_among(upper, b, class, default);
        }
        self.emit(Instruction {
            b,
            imm: least as u32,
            n: (greatest - least + 1) as u32,
            ..Op::Switch.bare()
        });
        for value in least..=greatest {
            let case = cases[cases.partition_point(|case| *case.values.start() <= value) - 1];
            self.jump(if case.values.contains(&value) { case.label } else { default });
        }
        self.jump(default);
    }
}
