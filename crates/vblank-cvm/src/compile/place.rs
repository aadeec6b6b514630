//! Lvalues: where they are, and how they are read and written.

use vblank_c::tree::{Expr, ExprKind, Global, Init, Initializer, LocalId};
use vblank_c::{BinaryOp, BitField, IntType, Problem, Type, fold};

use super::compiler::{Compiler, Storage};
use super::data::target;
use super::sum::{Sum, folded_word};
use crate::bytecode::{Check, Class, Instruction, Op, Reference, Register, Target, ZERO, bits_of};
use crate::fault::FaultKind;

#[derive(Clone)]
pub(super) enum Place {
    Register(Register),
    Memory(Sum),
    Bits(Sum, BitField),
}

/// What is about to be done with an lvalue, for the check of its index.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Access {
    Read,
    Write,
    Address,
}

fn load_op(bytes: u32, is_signed: bool) -> Op {
    match (bytes, is_signed) {
        (1, false) => Op::LoadU8,
        (1, true) => Op::LoadI8,
        (2, false) => Op::LoadU16,
        (2, true) => Op::LoadI16,
        (8, _) => Op::Load64,
        _ => Op::Load32,
    }
}

fn store_op(bytes: u32) -> Op {
    match bytes {
        1 => Op::Store8,
        2 => Op::Store16,
        8 => Op::Store64,
        _ => Op::Store32,
    }
}

fn mask_of(field: BitField) -> u64 {
    u64::MAX >> (64 - field.bits.clamp(1, 64)) << field.shift
}

/// If a bit-field lies within one byte: the offset of that byte, and the field's mask in it.
pub(super) fn within_byte(field: BitField) -> Option<(u32, u32)> {
    let byte = u32::from(field.shift / 8);
    (field.shift % 8 + field.bits <= 8).then(|| (byte, (mask_of(field) >> (byte * 8)) as u32))
}

impl Compiler<'_> {
    /// Where an lvalue is. A struct that is no lvalue is in memory too.
    pub(super) fn place(&mut self, expr: &Expr, access: Access) -> Place {
        let linked = |target| Place::Memory(Sum::linked(Reference { target, span: expr.span }));
        match &expr.kind {
            ExprKind::Local(id) => self.local(*id),
            ExprKind::Global(global) => linked(target(self.unit, *global)),
            ExprKind::Bytes(bytes) => linked(Target::Literal(bytes.clone())),
            ExprKind::Undeclared(name) if matches!(expr.ty, Type::Function(_)) => {
                linked(Target::External(name.clone()))
            }
            ExprKind::CompoundLiteral(id, initializer) => {
                self.initialize_local(*id, initializer);
                self.local(*id)
            }
            ExprKind::Deref(pointer) => Place::Memory(
                self.checked_element(pointer, access).unwrap_or_else(|| self.sum(pointer)),
            ),
            ExprKind::Member { holder, offset, bit_field, .. } => {
                let address = self.address(holder, access).plus(*offset);
                match bit_field {
                    Some(field) => Place::Bits(address, *field),
                    None => Place::Memory(address),
                }
            }
            _ => Place::Memory(Sum::register(self.value(expr))),
        }
    }

    pub(super) fn address(&mut self, expr: &Expr, access: Access) -> Sum {
        match self.place(expr, access) {
            Place::Memory(address) | Place::Bits(address, _) => address,
            Place::Register(_) => {
                self.fail(FaultKind::Unsupported, Problem::new(expr.span, "this has no address"));
                Sum::default()
            }
        }
    }

    pub(super) fn local(&self, id: LocalId) -> Place {
        match self.locals[id] {
            Storage::Register(register) => Place::Register(register),
            Storage::Frame(offset) => Place::Memory(Sum::frame(offset)),
            Storage::Indirect(register) => Place::Memory(Sum::register(register)),
        }
    }

    /// The address of `array[index]`, after a check of the index, if checks are asked for.
    fn checked_element(&mut self, pointer: &Expr, access: Access) -> Option<Sum> {
        let ExprKind::Offset { pointer, index, stride: stride @ 1.. } = &pointer.kind else {
            return None;
        };
        let ExprKind::AddressOf(array) = &pointer.kind else { return None };
        let (len, link) = match (array.ty, &array.kind) {
            _ if !self.checks_bounds => return None,
            // An array of one element or none, at the end of a struct, stands for a longer one.
            (Type::Array(_, Some(0 | 1)), ExprKind::Member { .. }) => return None,
            (Type::Array(_, Some(len)), _) => (len, None),
            (Type::Array(..), ExprKind::Global(global)) => {
                (0, Some(Reference { target: target(self.unit, *global), span: array.span }))
            }
            _ => return None,
        };
        let known = folded_word(index);
        if known.is_some_and(|index| index < len) {
            return None;
        }
        let (start, b) = (self.address(array, access), self.value(index));
        let (n, may_be_end) = (self.code.checks.len() as u32, access == Access::Address);
        self.code.checks.push(Check {
            array: self.array_name(array),
            is_write: access == Access::Write,
            may_be_end,
        });
        let imm = len.saturating_add(may_be_end.into());
        self.emit_linked(
            Instruction { b, imm, n, m: *stride as u32, ..Op::CheckIndex.bare() },
            link,
        );
        // A constant index stays in the instruction, where a comparison of programs looks for it.
        let index = known.map_or(Sum::register(b), |index| Sum::default().plus(index));
        let offset = self.scale(index, *stride as u32);
        Some(self.add(start, offset))
    }

    /// An array as it is written, or if a macro hides that, by its last name.
    fn array_name(&self, array: &Expr) -> String {
        let name = match &array.kind {
            ExprKind::Global(Global::Named(name)) => Some(*name),
            ExprKind::Member { holder, index, .. } if let Type::Record(id) = holder.ty => self
                .unit
                .types()
                .record(id)
                .members
                .get(*index as usize)
                .and_then(|member| member.name),
            _ => None,
        };
        let written = self.unit.quote(array.span);
        match name.map(|name| self.unit.spell(name)) {
            Some(name) if !written.ends_with(&*name) => name.into(),
            _ => written.to_owned(),
        }
    }

    /// Reads the scalar at `place`.
    pub(super) fn load(&mut self, place: Place, ty: Type, to: Register) {
        let is_signed = ty.as_integer().is_some_and(|ty| ty.signed);
        match place {
            Place::Register(from) => self.copy_register(from, to),
            Place::Memory(address) => {
                let op = load_op(self.size(ty), is_signed);
                self.emit_with_sum(op, to, address, 0);
            }
            Place::Bits(address, field)
                if !is_signed && let Some((byte, mask)) = within_byte(field) =>
            {
                self.emit_with_sum(Op::LoadBits, to, address.plus(byte), mask);
            }
            Place::Bits(address, field) => {
                self.emit_with_sum(load_op(field.bytes.into(), false), to, address, 0);
                self.extract(to, field, is_signed);
            }
        }
    }

    /// Leaves only `field` in `register`, moved down.
    pub(super) fn extract(&mut self, register: Register, field: BitField, is_signed: bool) {
        let (shift, bits) = (u32::from(field.shift), u32::from(field.bits.max(1)));
        let (a, b) = (register, register);
        if field.bytes == 8 {
            let class = if is_signed { Class::I64 } else { Class::U64 };
            self.wide_with_constant(
                BinaryOp::ShiftLeft,
                class,
                a,
                64_u32.saturating_sub(shift + bits).into(),
            );
            self.wide_with_constant(BinaryOp::ShiftRight, class, a, (64 - bits).into());
        } else if is_signed {
            self.emit(Instruction {
                a,
                b,
                n: 32 - shift - bits,
                m: 32 - bits,
                ..Op::ExtractSigned.bare()
            });
        } else {
            self.emit(Instruction {
                a,
                b,
                n: shift,
                m: u32::MAX >> (32 - bits),
                ..Op::Extract.bare()
            });
        }
    }

    /// Writes the scalar in `from` to `place`.
    pub(super) fn store(&mut self, place: Place, ty: Type, from: Register) {
        match place {
            Place::Register(to) => self.copy_register(from, to),
            Place::Memory(address) => {
                let op = store_op(self.size(ty));
                self.emit_with_sum(op, from, address, 0);
            }
            Place::Bits(address, field) if let Some((byte, mask)) = within_byte(field) => {
                self.emit_with_sum(Op::StoreBits, from, address.plus(byte), mask);
            }
            Place::Bits(address, field) => {
                let (unit, mask) = (self.temporary(), mask_of(field));
                self.emit_with_sum(load_op(field.bytes.into(), false), unit, address.clone(), 0);
                if field.bytes == 8 {
                    let bits = self.temporary();
                    self.copy_register(from, bits);
                    self.wide_with_constant(
                        BinaryOp::ShiftLeft,
                        Class::U64,
                        bits,
                        field.shift.into(),
                    );
                    self.wide_with_constant(BinaryOp::BitAnd, Class::U64, bits, mask);
                    self.wide_with_constant(BinaryOp::BitAnd, Class::U64, unit, !mask);
                    self.wide(BinaryOp::BitOr, Class::U64, [unit, unit, bits]);
                } else {
                    let (n, m) = (field.shift.into(), mask as u32);
                    self.emit(Instruction { a: unit, b: unit, c: from, n, m, ..Op::Insert.bare() });
                }
                self.emit_with_sum(store_op(field.bytes.into()), unit, address, 0);
            }
        }
    }

    /// Evaluates `value` for a place in memory of type `ty`, as a register and a constant to add.
    ///
    /// A store keeps only the low bits, so a conversion that drops the others is left out.
    pub(super) fn value_to_store(&mut self, mut value: &Expr, ty: Type) -> (Register, u32) {
        let narrow = |ty: Type| match ty {
            Type::Integer(IntType { bits: bits @ ..=32, .. }) => Some(bits),
            Type::Pointer(_) => Some(32),
            _ => None,
        };
        let Some(needed) = narrow(ty).filter(|_| narrow(value.ty).is_some()) else {
            return (self.value_as(value, ty), 0);
        };
        if let Some(number) = fold(value) {
            return (ZERO, bits_of(number) as u32);
        }
        while let ExprKind::Convert(operand) = &value.kind
            && narrow(value.ty) >= Some(needed)
            && narrow(operand.ty).is_some()
        {
            value = operand;
        }
        let sum = self.sum(value);
        self.split(sum)
    }

    /// Writes what [`Compiler::value_to_store`] has given.
    pub(super) fn store_sum(&mut self, place: Place, ty: Type, (register, added): (Register, u32)) {
        match place {
            Place::Memory(address) if added != 0 => {
                let op = store_op(self.size(ty));
                self.emit_with_sum(op, register, address, added);
            }
            _ => {
                let register = self.materialize(Sum::register(register).plus(added));
                self.store(place, ty, register);
            }
        }
    }

    /// Copies a struct.
    pub(super) fn copy(&mut self, to: Sum, from: Sum, bytes: u32) {
        if matches!(bytes, 1 | 2 | 4 | 8) {
            let register = self.temporary();
            self.emit_with_sum(load_op(bytes, false), register, from, 0);
            self.emit_with_sum(store_op(bytes), register, to, 0);
        } else {
            let (a, (b, imm)) = (self.materialize(to), self.split(from));
            self.emit(Instruction { a, b, imm, n: bytes, ..Op::Copy.bare() });
        }
    }

    /// Sets `place` to `value`, which is converted to `ty` if need be.
    pub(super) fn set(&mut self, place: Place, ty: Type, value: &Expr) {
        self.within(value.span, |this| match place {
            Place::Register(register) => this.convert(value, ty, register),
            Place::Memory(to) if !ty.is_scalar() => {
                let (from, bytes) = (this.address(value, Access::Read), this.size(ty));
                this.copy(to, from, bytes);
            }
            _ => {
                let value = this.value_to_store(value, ty);
                this.store_sum(place, ty, value);
            }
        });
    }

    pub(super) fn initialize_local(&mut self, id: LocalId, initializer: &Initializer<Expr>) {
        self.within(initializer.span, |this| {
            let place = this.local(id);
            match (&place, &initializer.init) {
                (_, Init::Value(_)) => {}
                (Place::Register(register), _) => this.copy_register(ZERO, *register),
                (Place::Memory(address) | Place::Bits(address, _), _) => {
                    let (a, n) = (this.materialize(address.clone()), this.size(initializer.ty));
                    this.emit(Instruction { a, n, ..Op::Clear.bare() });
                }
            }
            this.initialize(place, initializer);
        });
    }

    /// Writes the parts that `initializer` gives.
    fn initialize(&mut self, place: Place, initializer: &Initializer<Expr>) {
        let (ty, types) = (initializer.ty, self.unit.types());
        match (&initializer.init, place) {
            (Init::Value(value), place) => self.set(place, ty, value),
            (Init::Bytes(bytes), Place::Memory(address)) => self.within(initializer.span, |this| {
                let (a, n) = (this.materialize(address), this.size(ty));
                let link =
                    Reference { target: Target::Literal(bytes.clone()), span: initializer.span };
                this.emit_linked(Instruction { a, n, ..Op::Copy.bare() }, Some(link));
            }),
            (_, Place::Memory(address)) => {
                for (index, part) in initializer.parts() {
                    let (offset, bit_field) = types.position(ty, index).unwrap_or_default();
                    let address = address.clone().plus(offset);
                    let place = bit_field.map_or(Place::Memory(address.clone()), |field| {
                        Place::Bits(address, field)
                    });
                    self.initialize(place, part);
                }
            }
            _ => {}
        }
    }
}
