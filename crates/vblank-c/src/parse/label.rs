//! The labels of a function, with GNU C's local labels and computed `goto`.

use super::parser::{Parsed, Parser};
use crate::preprocess::Token;
use crate::span::{Problem, Span};
use crate::tree::{Case, Expr, Label, LocalId, Stmt, Switch};
use crate::types::{Signature, Type};
use crate::typing::size_literal;

/// Where every `goto *address` of a function goes first, to be sent on by a `switch`.
#[derive(Clone, Copy)]
pub(super) struct Dispatcher {
    label: Label,
    address: LocalId,
    span: Span,
}

/// What stands for a label's address, which must not be null.
fn address_of(label: Label) -> u32 {
    label.0 + 1
}

impl Parser<'_> {
    pub(super) fn new_label(&mut self) -> Label {
        self.function.labels += 1;
        Label(self.function.labels - 1)
    }

    pub(super) fn define_label(&mut self) -> Parsed<Label> {
        let name = self.take();
        let label = self.label_named(name);
        match self.function.named_labels.insert(name.word, (label, None)) {
            Some((_, None)) => {
                Err(Problem::boxed(name.site, "this label is defined a second time"))
            }
            _ => Ok(label),
        }
    }

    pub(super) fn label_named(&mut self, name: Token) -> Label {
        let fresh = self.new_label();
        self.function.named_labels.entry(name.word).or_insert((fresh, Some(name))).0
    }

    pub(super) fn report_undefined_label(&mut self, first_use: Option<Token>) {
        if let Some(label) = first_use {
            let message = format!("this function has no label `{}`", self.spell(&label));
            self.first_error.get_or_insert(Problem::new(label.site, message));
        }
    }

    /// The names after `__label__`, which until the end of the block stand for labels of its own.
    pub(super) fn local_labels(&mut self) -> Parsed<()> {
        loop {
            let name = self.name()?.word;
            let outer = self.function.named_labels.remove(&name);
            self.function.shadowed_labels.push((name, outer));
            if !self.eat(b',') {
                return self.expect(b';');
            }
        }
    }

    /// Forgets all but the first `kept` local labels.
    pub(super) fn end_local_labels(&mut self, kept: usize) {
        for (name, outer) in self.function.shadowed_labels.split_off(kept).into_iter().rev() {
            let local = self.function.named_labels.remove(&name);
            self.report_undefined_label(local.and_then(|(_, first_use)| first_use));
            self.function.named_labels.extend(outer.map(|outer| (name, outer)));
        }
    }

    /// `&&label`.
    pub(super) fn label_address(&mut self) -> Parsed<Expr> {
        let (operator, name) = (self.take(), self.name()?);
        let (label, span) = (self.label_named(name), operator.site.to(name.site));
        self.function.addressed_labels.insert(label.0);
        let pointer = self.scope.types.pointer_to(Type::Void);
        Ok(self.scope.types.cast(size_literal(address_of(label), span), pointer, span))
    }

    /// What follows `goto *`.
    pub(super) fn computed_goto(&mut self, span: Span) -> Parsed<Stmt> {
        let dispatcher = self.function.dispatcher.unwrap_or_else(|| Dispatcher {
            label: self.new_label(),
            address: self.new_local(None, Type::UNSIGNED, span),
            span,
        });
        self.function.dispatcher = Some(dispatcher);
        let (address, value) = (self.local(dispatcher.address, span), self.expression()?);
        let assignment = Stmt::Expr(self.scope.types.assign(address, value, span));
        Ok(Stmt::Block(vec![assignment, Stmt::Goto(dispatcher.label, span)]))
    }

    /// A function's body, with its [`Dispatcher`] if it needs one.
    pub(super) fn with_computed_gotos(&mut self, body: Stmt) -> Stmt {
        let Some(Dispatcher { label, address, span }) = self.function.dispatcher else {
            return body;
        };
        let case = |label: Label| {
            let value = address_of(label).into();
            Case { values: value..=value, label }
        };
        let cases = self.function.addressed_labels.iter().copied().map(Label).map(case).collect();
        let (value, end) = (self.local(address, span), self.new_label());
        let switch = Switch {
            value: value.clone(),
            cases,
            default: end,
            body: Stmt::Block(Vec::new()),
            end,
        };
        // Any other address is called, so that it is reported as a wild jump.
        let types = &mut self.scope.types;
        let function = types.function(Signature::without_prototype(Type::Void));
        let pointer = types.pointer_to(function);
        let callee = types.cast(value, pointer, span);
        Stmt::Block(vec![
            body,
            Stmt::Return(None, self.last),
            Stmt::Label(label),
            Stmt::Switch(Box::new(switch)),
            Stmt::Expr(self.typed_call(callee, Vec::new()).at(span)),
        ])
    }
}
