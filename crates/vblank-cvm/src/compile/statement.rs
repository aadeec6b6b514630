//! Functions and their statements.

use vblank_c::tree::{Expr, ExprKind, Function, Loop, Stmt};
use vblank_c::{Problem, Span, Type, Unit};

use super::compiler::{Compiler, Storage};
use super::place::Place;
use super::sum::Sum;
use crate::bytecode::{Class, Code, FIRST_ARGUMENT, Instruction, Op, ZERO};
use crate::fault::FaultKind;

/// Variables beyond these are kept in the frame, so that there are registers left for temporaries.
const MAX_VARIABLE_REGISTERS: usize = 128;

/// Compiles the function whose name is at `span`. If it has a syntax error, its code only says so.
pub(crate) fn function(unit: &Unit, function: &Function, span: Span, checks_bounds: bool) -> Code {
    let compiled = function.problem.clone().map_or(Ok(()), Err).and_then(|()| {
        let mut compiler = Compiler::new(unit, function.labels, span, checks_bounds);
        compiler.allocate_locals(function);
        compiler.body(function);
        compiler.within(function.end, |this| this.emit(Op::Return.bare()));
        compiler.finish()
    });
    compiled.unwrap_or_else(|problem| {
        let mut compiler = Compiler::new(unit, 0, span, false);
        compiler.fail(FaultKind::Source, problem);
        compiler.code
    })
}

impl Compiler<'_> {
    fn allocate_locals(&mut self, function: &Function) {
        if let Type::Record(_) = function.result {
            self.temporary();
        }
        for (index, local) in function.locals.iter().enumerate() {
            let argument = (index < function.parameters).then(|| self.temporary());
            let storage = match argument {
                Some(register) if matches!(local.ty, Type::Record(_)) => {
                    Storage::Indirect(register)
                }
                Some(register) if !local.is_addressed => Storage::Register(register),
                None if local.ty.is_scalar()
                    && !local.is_addressed
                    && self.free < MAX_VARIABLE_REGISTERS =>
                {
                    Storage::Register(self.temporary())
                }
                _ => {
                    let size = self.unit.types().size(local.ty);
                    if size.is_none() {
                        self.fail(
                            FaultKind::Source,
                            Problem::new(local.span, "the size of this variable is not known"),
                        );
                    }
                    let slot = self.frame_slot(size.unwrap_or(0));
                    if let Some(register) = argument {
                        self.store(Place::Memory(Sum::frame(slot)), local.ty, register);
                    }
                    Storage::Frame(slot)
                }
            };
            self.locals.push(storage);
        }
    }

    /// On ARM, a function that ends in a call and lacks its `return` gives that call's result.
    /// Decompiled games rely on it.
    fn body(&mut self, function: &Function) {
        let is_word = |ty: Type| ty.is_scalar() && Class::of(ty).is_word();
        if let Stmt::Block(statements) = &function.body
            && let [first @ .., Stmt::Expr(last @ Expr { kind: ExprKind::Call(..), .. })] =
                &statements[..]
            && is_word(function.result)
            && is_word(last.ty)
        {
            first.iter().for_each(|statement| self.statement(statement));
            self.within(last.span, |this| {
                let b = this.value_as(last, function.result);
                this.emit(Instruction { b, ..Op::Return.bare() });
            });
        } else {
            self.statement(&function.body);
        }
    }

    pub(super) fn statement(&mut self, statement: &Stmt) {
        match statement {
            Stmt::Expr(expr) => self.effect(expr),
            Stmt::Initialize(id, initializer) => self.initialize_local(*id, initializer),
            Stmt::Block(statements) => statements.iter().for_each(|inner| self.statement(inner)),
            Stmt::FreeStackAfter(inner) => self.within(self.span, |this| {
                let saved = this.temporary();
                this.emit(Instruction { a: saved, ..Op::SaveStack.bare() });
                this.statement(inner);
                this.emit(Instruction { b: saved, ..Op::RestoreStack.bare() });
            }),
            Stmt::If(arms, otherwise) => self.if_statement(arms, otherwise.as_deref()),
            Stmt::Loop(own) => self.within(own.span, |this| this.loop_statement(own)),
            Stmt::Switch(switch) => {
                self.dispatch(switch);
                self.statement(&switch.body);
                self.place_label(switch.end);
            }
            Stmt::Label(label) => self.place_label(*label),
            Stmt::Goto(label, span) => self.within(*span, |this| this.jump(*label)),
            Stmt::Return(value, span) => {
                self.within(*span, |this| this.return_statement(value.as_ref()))
            }
            Stmt::Asm(span) => self.within(*span, |this| {
                this.fail(
                    FaultKind::Unsupported,
                    Problem::new(*span, "inline assembly cannot be run"),
                );
            }),
        }
    }

    fn if_statement(&mut self, arms: &[(Expr, Stmt)], otherwise: Option<&Stmt>) {
        let end = self.new_label();
        for (index, (test, branch)) in arms.iter().enumerate() {
            let next = self.new_label();
            self.branch(test, false, next);
            self.statement(branch);
            if otherwise.is_some() || index + 1 < arms.len() {
                self.within(test.span, |this| this.jump(end));
            }
            self.place_label(next);
        }
        otherwise.into_iter().for_each(|branch| self.statement(branch));
        self.place_label(end);
    }

    /// The test comes last, so that each round takes one jump.
    fn loop_statement(&mut self, own: &Loop) {
        let (start, test) = (self.new_label(), self.new_label());
        if own.tests_first && own.test.is_some() {
            self.jump(test);
        }
        self.place_label(start);
        self.statement(&own.body);
        self.place_label(own.next);
        own.step.iter().for_each(|step| self.effect(step));
        self.place_label(test);
        match &own.test {
            Some(test) => self.branch(test, true, start),
            None => self.jump(start),
        }
        self.place_label(own.end);
    }

    fn return_statement(&mut self, value: Option<&Expr>) {
        let b = match value {
            Some(value) if matches!(value.ty, Type::Record(_)) => {
                self.set(Place::Memory(Sum::register(FIRST_ARGUMENT)), value.ty, value);
                FIRST_ARGUMENT
            }
            Some(value) => self.value(value),
            None => ZERO,
        };
        self.emit(Instruction { b, ..Op::Return.bare() });
    }
}
