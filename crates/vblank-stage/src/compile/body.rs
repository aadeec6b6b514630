//! The state of one routine while its bytecode is written.

use alloc::{collections::BTreeMap, format, vec::Vec};
use core::hash::Hasher;

use super::{Checked, Compiler, constants::not_reserved, misuse, unknown, within};
use crate::{
    hash::StableHasher,
    limits,
    problem::Span,
    program::{
        Command, RoutineKind,
        op::{Op, Pc},
        table::Id,
        verb::Verb,
    },
    syntax::ast::{Name, Statement},
};

/// The bytecode of `show … for` is repeated for each frame, so commands alone do not bound it.
const MAX_OPS: usize = 8 * limits::COMMANDS;

pub(super) struct Body<'c, 'a, 's> {
    pub compiler: &'c mut Compiler<'a>,
    pub routine: Id,
    /// The local variables in reach, innermost last.
    pub scope: Vec<(&'s str, u8)>,
    pub loops: Vec<Exits>,
    pub labels: BTreeMap<&'s str, Pc>,
    pub gotos: Vec<(Name<'s>, Pc)>,
}

/// The jumps of a loop's `break` and `continue` commands, whose targets are not yet known.
#[derive(Default)]
pub(super) struct Exits {
    pub breaks: Vec<Pc>,
    pub continues: Vec<Pc>,
}

impl<'c, 'a, 's> Body<'c, 'a, 's> {
    pub(super) fn new(compiler: &'c mut Compiler<'a>, routine: Id) -> Self {
        let out = &mut compiler.out;
        out.routines[routine].code.start = out.ops.len() as Pc;
        out.routines[routine].commands.start = out.commands.len();
        Self {
            compiler,
            routine,
            scope: Vec::new(),
            loops: Vec::new(),
            labels: BTreeMap::new(),
            gotos: Vec::new(),
        }
    }

    pub(super) fn kind(&self) -> RoutineKind {
        self.compiler.out.routines[self.routine].kind
    }

    /// The type of the owner, where only one is possible.
    pub(super) fn owner_type(&self) -> Option<Id> {
        if let RoutineKind::Handler(kind, _) = self.kind() { Some(kind) } else { None }
    }

    pub(super) fn needs_owner(&self, span: Span, help: &str) -> Checked {
        match self.kind() {
            RoutineKind::Main => {
                Err(misuse(span, "this needs an actor, and `main` belongs to none").with_help(help))
            }
            _ => Ok(()),
        }
    }

    pub(super) fn here(&self) -> Pc {
        self.compiler.out.ops.len() as Pc
    }

    pub(super) fn emit(&mut self, op: Op) {
        self.compiler.out.ops.push(op);
    }

    /// Writes a jump whose target [`Body::patch`] will give.
    pub(super) fn jump(&mut self, jump: fn(Pc) -> Op) -> Pc {
        self.emit(jump(0));
        self.here() - 1
    }

    pub(super) fn patch(&mut self, jumps: impl IntoIterator<Item = Pc>, to: Pc) {
        for jump in jumps {
            self.compiler.out.ops[jump as usize]
                .target_mut()
                .into_iter()
                .for_each(|target| *target = to);
        }
    }

    /// Begins a command. At least one step must follow.
    pub(super) fn command(&mut self, verb: Verb, span: Span) -> Checked {
        let command = Command { pc: self.here(), routine: self.routine, verb, span };
        let out = &mut self.compiler.out;
        out.commands.push(command);
        within(out.commands.len(), limits::COMMANDS, "commands", span)?;
        within(out.ops.len(), MAX_OPS, "steps of bytecode", span)
    }

    /// A command of one step.
    pub(super) fn single(&mut self, verb: Verb, span: Span, op: Op) -> Checked {
        self.command(verb, span).map(|()| self.emit(op))
    }

    /// A new local variable. Slots are never shared, so that a reload can match them by name.
    pub(super) fn local(&mut self, name: &str, span: Span) -> Checked<u8> {
        let locals = &mut self.compiler.out.routines[self.routine].locals;
        within(locals.len() + 1, limits::VARIABLES, "local variables in one routine", span)?;
        let namesakes = locals.iter().filter(|other| other.split('#').next() == Some(name)).count();
        locals.push(if namesakes == 0 { name.into() } else { format!("{name}#{}", namesakes + 1) });
        Ok(locals.len() as u8 - 1)
    }

    pub(super) fn named_local(&mut self, name: Name<'s>) -> Checked<u8> {
        not_reserved(name)?;
        let slot = self.local(name.text, name.span)?;
        self.scope.push((name.text, slot));
        Ok(slot)
    }

    pub(super) fn find_local(&self, name: &str) -> Option<u8> {
        self.scope.iter().rfind(|(local, _)| *local == name).map(|&(_, slot)| slot)
    }

    /// Compiles each statement, and notes the mistakes of all.
    pub(super) fn block(&mut self, statements: &[Statement<'s>]) {
        let outer = self.scope.len();
        for statement in statements {
            if !self.compiler.has_given_up() {
                let result = self.statement(statement);
                self.compiler.note(result);
            }
        }
        self.scope.truncate(outer);
    }

    pub(super) fn finish(mut self, end: Span) -> Checked {
        if self.compiler.has_given_up() {
            return Ok(());
        }
        if self.kind() == RoutineKind::Function {
            self.single(Verb::Return, end, Op::Push(0))?;
            self.emit(Op::Return);
        } else {
            self.single(Verb::End, end, Op::End)?;
        }
        for (label, jump) in core::mem::take(&mut self.gotos) {
            let to = self
                .labels
                .get(label.text)
                .ok_or_else(|| unknown("label", label, self.labels.keys().copied()))?;
            self.patch([jump], *to);
        }
        let out = &mut self.compiler.out;
        let routine = &mut out.routines[self.routine];
        routine.code.end = out.ops.len() as Pc;
        routine.commands.end = out.commands.len();
        let mut shape = StableHasher::default();
        out.commands[routine.commands.clone()]
            .iter()
            .for_each(|command| shape.write(command.verb.word().as_bytes()));
        routine.shape = shape.finish() as u32;
        routine.is_plain_loop = match &out.commands[routine.commands.clone()] {
            [frames @ .., again, _] if !frames.is_empty() && routine.locals.is_empty() => {
                frames.iter().all(|command| command.verb == Verb::Show)
                    && again.verb == Verb::Loop
                    && out.ops[again.pc as usize] == Op::Jump(routine.code.start)
            }
            _ => false,
        };
        Ok(())
    }
}
