//! Commands that decide what runs next, and those that set variables.

use alloc::{format, vec::Vec};

use super::{
    Checked,
    body::{Body, Exits},
    duplicate, misuse,
};
use crate::{
    arithmetic::Binary,
    problem::Span,
    program::{
        RoutineKind,
        op::{Op, Pc, Place, Query},
        verb::Verb,
    },
    syntax::ast::{Block, Expr, Name, Pair, Repetition, Statement, StatementKind as Kind},
};

impl<'s> Body<'_, '_, 's> {
    pub(super) fn statement(&mut self, statement: &Statement<'s>) -> Checked {
        let span = statement.span;
        match &statement.kind {
            Kind::Let(name, value) => self.declaration(*name, value, span),
            Kind::Assign(place, operator, value) => self.assignment(place, *operator, value, span),
            Kind::If(branches, otherwise) => self.branches(branches, otherwise.as_ref(), span),
            Kind::Loop(repetition, block) => self.repetition(repetition, block, span),
            Kind::Break => self.exit(Verb::Break, span),
            Kind::Continue => self.exit(Verb::Continue, span),
            Kind::Label(name) => {
                self.labels.insert(name.text, self.here()).map_or(Ok(()), |_| Err(duplicate(*name)))
            }
            Kind::Goto(label) => {
                self.gotos.push((*label, self.here()));
                self.single(Verb::Goto, span, Op::Jump(0))
            }
            // Without a function of its name, `freeze (n)` is the command.
            Kind::Call(Name { text: "freeze", .. }, arguments)
                if arguments.len() == 1 && self.compiler.out.function("freeze").is_none() =>
            {
                self.freeze(&arguments[0], &None, span)
            }
            Kind::Call(name, arguments) => {
                self.command(Verb::Call, span)?;
                self.call(*name, arguments, false)
            }
            Kind::Return(value) => self.leave(value.as_ref(), span),
            Kind::End => self.single(Verb::End, span, Op::End),
            Kind::Command(command) => self.simple_command(command, span),
        }
    }

    fn declaration(&mut self, name: Name<'s>, value: &Expr, span: Span) -> Checked {
        self.command(Verb::Let, span)?;
        // The name is declared even if its value is wrong, so that its uses are not reported too.
        let value = self.value(value);
        let slot = self.named_local(name)?;
        self.emit(Op::Store(Place::Local(slot)));
        value
    }

    fn assignment(
        &mut self,
        target: &Expr,
        operator: Option<Binary>,
        value: &Expr,
        span: Span,
    ) -> Checked {
        self.command(Verb::Assign, span)?;
        let place = self.place(target)?;
        if matches!(place, Place::Element(array) if self.compiler.out.globals[array].constant) {
            return Err(misuse(target.span, "this array is a constant, so it cannot be changed"));
        }
        if operator.is_some() {
            match place {
                Place::Element(_) | Place::Field(_) => self.emit(Op::Duplicate),
                Place::FieldElement(_) => self.emit(Op::DuplicatePair),
                _ => {}
            }
            self.emit(Op::Load(place));
        }
        self.value(value)?;
        operator.into_iter().for_each(|operator| self.emit(Op::Binary(operator)));
        self.emit(Op::Store(place));
        Ok(())
    }

    fn branches(
        &mut self,
        branches: &[(Expr, Block<'s>)],
        otherwise: Option<&Block<'s>>,
        span: Span,
    ) -> Checked {
        let mut ends = Vec::new();
        for (index, (condition, block)) in branches.iter().enumerate() {
            let span = if index == 0 { span.to(condition.span) } else { condition.span };
            self.command(Verb::If, span)?;
            self.value(condition)?;
            let skip = self.jump(Op::JumpUnless);
            self.block(block);
            if index + 1 < branches.len() || otherwise.is_some() {
                self.command(Verb::Else, span)?;
                ends.push(self.jump(Op::Jump));
            }
            self.patch([skip], self.here());
        }
        otherwise.into_iter().for_each(|block| self.block(block));
        self.patch(ends, self.here());
        Ok(())
    }

    fn repetition(
        &mut self,
        repetition: &Repetition<'s>,
        block: &Block<'s>,
        span: Span,
    ) -> Checked {
        let outer = self.scope.len();
        let result = match repetition {
            Repetition::Forever => self.rounds(Verb::Loop, block, span, None, |body, top| {
                body.emit(Op::Jump(top));
                Ok(())
            }),
            Repetition::While(condition) => self.while_loop(condition, block, span),
            Repetition::Times(count) => self.counted_loop(count, block, span),
            Repetition::Range(variable, range) => self.range_loop(*variable, range, block, span),
            Repetition::Each(variable, kind) => self.actor_loop(*variable, *kind, block, span),
        };
        self.scope.truncate(outer);
        result
    }

    /// A loop's block, and then the command that goes round again. `entry` is a jump to that command.
    fn rounds(
        &mut self,
        verb: Verb,
        block: &Block<'s>,
        span: Span,
        entry: Option<Pc>,
        again: impl FnOnce(&mut Self, Pc) -> Checked,
    ) -> Checked {
        let top = self.here();
        self.loops.push(Exits::default());
        self.block(block);
        let exits = self.loops.pop().unwrap_or_default();
        self.patch(exits.continues.into_iter().chain(entry), self.here());
        self.command(verb, span)?;
        again(self, top)?;
        self.patch(exits.breaks, self.here());
        Ok(())
    }

    fn while_loop(&mut self, condition: &Expr, block: &Block<'s>, span: Span) -> Checked {
        self.command(Verb::While, span)?;
        let entry = self.jump(Op::Jump);
        self.rounds(Verb::While, block, span, Some(entry), |body, top| {
            body.value(condition).map(|()| body.emit(Op::JumpIf(top)))
        })
    }

    fn counted_loop(&mut self, count: &Expr, block: &Block<'s>, span: Span) -> Checked {
        self.command(Verb::Repeat, span)?;
        self.value(count)?;
        let left = self.local("(rounds)", span)?;
        self.emit(Op::Store(Place::Local(left)));
        let entry = self.jump(Op::Jump);
        self.rounds(Verb::Repeat, block, span, Some(entry), |body, top| {
            body.emit(Op::CountDown(left, top));
            Ok(())
        })
    }

    fn range_loop(
        &mut self,
        variable: Name<'s>,
        [first, last]: &Pair,
        block: &Block<'s>,
        span: Span,
    ) -> Checked {
        self.command(Verb::For, span)?;
        self.value(first)?;
        self.value(last)?;
        let (last, counter) =
            (Place::Local(self.local("(last)", span)?), Place::Local(self.named_local(variable)?));
        self.emit_all([
            Op::Store(last),
            Op::Store(counter),
            Op::Load(counter),
            Op::Load(last),
            Op::Binary(Binary::AtMost),
        ]);
        let empty = self.jump(Op::JumpUnless);
        self.rounds(Verb::For, block, span, None, |body, top| {
            // Compared before the step, so that the largest number can be the last.
            body.emit_all([Op::Load(counter), Op::Load(last), Op::Binary(Binary::Less)]);
            body.emit_all([
                Op::Load(counter),
                Op::Push(1),
                Op::Binary(Binary::Add),
                Op::Store(counter),
                Op::JumpIf(top),
            ]);
            Ok(())
        })?;
        self.patch([empty], self.here());
        Ok(())
    }

    /// Actors that the loop itself spawns are left out, or it might never end.
    fn actor_loop(
        &mut self,
        variable: Name<'s>,
        kind: Name,
        block: &Block<'s>,
        span: Span,
    ) -> Checked {
        self.command(Verb::For, span)?;
        let kind = self.compiler.find_type(kind)?;
        let (last, actor) =
            (Place::Local(self.local("(last)", span)?), Place::Local(self.named_local(variable)?));
        self.emit_all([Op::Ask(Query::Newest), Op::Store(last), Op::Push(0), Op::Store(actor)]);
        let entry = self.jump(Op::Jump);
        self.rounds(Verb::For, block, span, Some(entry), |body, top| {
            body.emit_all([Op::Load(actor), Op::Load(last), Op::Ask(Query::Next(kind))]);
            body.emit_all([Op::Duplicate, Op::Store(actor), Op::JumpIf(top)]);
            Ok(())
        })
    }

    pub(super) fn emit_all<const N: usize>(&mut self, ops: [Op; N]) {
        self.compiler.out.ops.extend(ops);
    }

    fn exit(&mut self, verb: Verb, span: Span) -> Checked {
        let jump = self.here();
        let exits = self
            .loops
            .last_mut()
            .ok_or_else(|| misuse(span, format!("`{}` stands outside any loop", verb.word())))?;
        if verb == Verb::Break { &mut exits.breaks } else { &mut exits.continues }.push(jump);
        self.single(verb, span, Op::Jump(0))
    }

    fn leave(&mut self, value: Option<&Expr>, span: Span) -> Checked {
        self.command(Verb::Return, span)?;
        match (self.kind(), value) {
            (RoutineKind::Function, Some(value)) => {
                self.value(value).map(|()| self.emit(Op::Return))?
            }
            (RoutineKind::Function, None) => self.emit_all([Op::Push(0), Op::Return]),
            (_, Some(value)) => return Err(misuse(value.span, "only a function returns a value")),
            (_, None) => self.emit(Op::End),
        }
        Ok(())
    }
}
