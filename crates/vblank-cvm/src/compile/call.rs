//! Calls.
//!
//! Each argument takes one register. A struct is passed as the address of a copy, and is returned
//! through an address that comes before the arguments. Those of `...` lie in the caller's frame,
//! and their address comes last.

use vblank_c::Type;
use vblank_c::tree::{Expr, ExprKind};

use super::compiler::Compiler;
use super::place::Place;
use super::sum::Sum;
use crate::bytecode::{FIRST_ARGUMENT, Instruction, Op, Register};

impl Compiler<'_> {
    pub(super) fn call(
        &mut self,
        callee: &Expr,
        arguments: &[Expr],
        result: Type,
        to: Option<Register>,
    ) {
        let types = self.unit.types();
        let signature = types.inner(callee.ty).and_then(|function| types.signature(function));
        let named = signature
            .filter(|signature| signature.is_variadic)
            .map(|signature| signature.parameters.len());
        let is_direct = matches!(&callee.kind, ExprKind::AddressOf(function) if !matches!(function.kind, ExprKind::Deref(_)));
        let function = if is_direct { self.sum(callee) } else { Sum::register(self.value(callee)) };

        let window = self.next_free();
        self.free += usize::from(FIRST_ARGUMENT);
        let first = self.free;
        let returned = matches!(result, Type::Record(_)).then(|| {
            let bytes = self.size(result);
            let slot = self.frame_slot(bytes);
            self.pass_address(slot);
            slot
        });
        let (fixed, extra) = arguments.split_at(named.unwrap_or(usize::MAX).min(arguments.len()));
        for argument in fixed {
            if let Type::Record(_) = argument.ty {
                self.pass_in_frame(std::slice::from_ref(argument));
            } else {
                let register = self.next_free();
                self.evaluate(argument, register);
                self.temporary();
            }
        }
        if named.is_some() {
            self.pass_in_frame(extra);
        }
        let (b, link) = function.into_callee();
        self.emit_linked(
            Instruction { a: window, b, c: (self.free - first) as u8, ..Op::Call.bare() },
            link,
        );
        match (to, returned) {
            (Some(to), Some(slot)) => self.emit_with_sum(Op::Sum, to, Sum::frame(slot), u32::MAX),
            (Some(to), None) => self.copy_register(window, to),
            (None, _) => {}
        }
    }

    /// Lays `arguments` out in whole words in the frame, and passes their address.
    fn pass_in_frame(&mut self, arguments: &[Expr]) {
        let slot_for =
            |argument: &Expr| self.frame_slot(self.unit.types().size(argument.ty).unwrap_or(0));
        let slots: Vec<u32> = arguments.iter().map(slot_for).collect();
        for (argument, &slot) in arguments.iter().zip(&slots) {
            self.set(Place::Memory(Sum::frame(slot)), argument.ty, argument);
        }
        self.pass_address(slots.first().copied().unwrap_or(0));
    }

    fn pass_address(&mut self, slot: u32) {
        let register = self.temporary();
        self.emit_with_sum(Op::Sum, register, Sum::frame(slot), u32::MAX);
    }
}
