//! Function bodies and their statements.

use super::parser::{Parsed, Parser, SwitchState};
use crate::number::IntType;
use crate::preprocess::Token;
use crate::scope::Symbol;
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::tree::{Case, Expr, ExprKind, Function, Label, Loop, Stmt, Switch};
use crate::types::{Signature, Type};
use crate::typing::{promoted, refuse};
use crate::word::{self, Name};

const NOTHING: Stmt = Stmt::Block(Vec::new());

impl Parser<'_> {
    pub(super) fn function_body(
        &mut self,
        name: Option<Name>,
        span: Span,
        signature: &Signature,
    ) -> Function {
        (self.function.name, self.function.result, self.is_static) =
            (name, Some(signature.result), false);
        for parameter in &signature.parameters {
            let id = self.new_local(parameter.name, parameter.ty, span);
            if let Some(name) = parameter.name {
                self.declare(name.word, name, Symbol::Local(id));
            }
        }
        if signature.is_variadic {
            let ty = self.scope.types.pointer_to(Type::Integer(IntType::CHAR));
            self.function.variadic = Some(self.new_local(None, ty, span));
        }
        let parameters = self.function.locals.len();
        let body = self.block();
        let body = self.with_computed_gotos(body);
        let undefined = self.function.named_labels.values().filter_map(|(_, first_use)| *first_use);
        self.report_undefined_label(undefined.min_by_key(|label| label.site.start));
        let (locals, labels) = (std::mem::take(&mut self.function.locals), self.function.labels);
        Function {
            locals,
            parameters,
            result: signature.result,
            body,
            labels,
            end: self.last,
            problem: None,
        }
    }

    fn block(&mut self) -> Stmt {
        match self.block_items() {
            (statements, true) => Stmt::FreeStackAfter(Box::new(Stmt::Block(statements))),
            (statements, false) => Stmt::Block(statements),
        }
    }

    /// What is between the `{` that is next and its `}`, and whether that allocates on the stack.
    fn block_items(&mut self) -> (Vec<Stmt>, bool) {
        self.take();
        let (inside, mut statements, mut allocates) = (self.braces, Vec::new(), false);
        let outer_labels = self.function.shadowed_labels.len();
        self.scoped(|parser| {
            while parser.braces >= inside && !parser.eat(b'}') {
                match parser.block_item(&mut statements) {
                    Ok(own) => allocates |= own,
                    Err(problem) => {
                        parser.first_error.get_or_insert(*problem);
                        parser.skip_statement(inside);
                        if parser.peek().kind == Kind::End {
                            break;
                        }
                    }
                }
            }
        });
        self.end_local_labels(outer_labels);
        (statements, allocates)
    }

    fn block_item(&mut self, statements: &mut Vec<Stmt>) -> Parsed<bool> {
        self.labels(statements)?;
        self.skip_standard_attributes();
        if self.eat_word(word::LABEL) {
            return self.local_labels().map(|()| false);
        } else if self.is_type_next() {
            return self.local_declaration(statements);
        } else if !self.skip_static_assertion() && !self.peek().is(b'}') {
            statements.push(self.nested(Self::unlabelled)?);
        }
        Ok(false)
    }

    /// `({ … })`, from its `{`.
    pub(super) fn statement_expression(&mut self) -> Parsed<Expr> {
        let open = self.peek().site;
        let (mut statements, _) = self.block_items();
        let value = match statements.pop_if(|last| matches!(last, Stmt::Expr(_))) {
            Some(Stmt::Expr(value)) => Some(Box::new(self.scope.types.value(value))),
            _ => None,
        };
        let ty = value.as_ref().map_or(Type::Void, |value| value.ty);
        Ok(match value {
            Some(value) if ty == Type::Unknown => refuse(&[&value], open, ""),
            _ => Expr::new(ExprKind::Statements(statements, value), ty, open.to(self.last)),
        })
    }

    /// The statement that an `if`, a loop or a `switch` governs.
    fn statement(&mut self) -> Parsed<Stmt> {
        let mut statements = Vec::new();
        self.labels(&mut statements)?;
        let statement = self.nested(Self::unlabelled)?;
        if statements.is_empty() {
            return Ok(statement);
        }
        statements.push(statement);
        Ok(Stmt::Block(statements))
    }

    fn unlabelled(&mut self) -> Parsed<Stmt> {
        let first = self.peek();
        let statement = match first.word {
            _ if first.is(b'{') => return Ok(self.block()),
            _ if first.is(b';') => NOTHING,
            word::IF => return self.if_statement(),
            word::SWITCH => return self.switch(),
            word::WHILE | word::DO | word::FOR => return self.scoped(Self::loop_statement),
            word::ASM | word::GNU_ASM => return self.asm(),
            word::BREAK | word::CONTINUE | word::GOTO => self.jump()?,
            word::RETURN => self.return_statement()?,
            word::ELSE => return Err(Problem::boxed(first.site, "this `else` has no `if`")),
            _ => match self.expression()? {
                Expr { kind: ExprKind::Undeclared(name), span, .. }
                    if self.peek().kind == Kind::Name =>
                {
                    return Err(Problem::boxed(span, format!("`{name}` is not a type")));
                }
                expr => Stmt::Expr(expr),
            },
        };
        self.expect(b';').map(|()| statement)
    }

    fn parenthesized_test(&mut self) -> Parsed<Expr> {
        self.expect(b'(')?;
        let test = self.expression()?;
        self.expect(b')')?;
        Ok(self.scope.types.test(test))
    }

    fn if_statement(&mut self) -> Parsed<Stmt> {
        let mut arms = Vec::new();
        while self.eat_word(word::IF) {
            arms.push((self.parenthesized_test()?, self.statement()?));
            if !self.eat_word(word::ELSE) {
                return Ok(Stmt::If(arms, None));
            }
        }
        Ok(Stmt::If(arms, Some(Box::new(self.statement()?))))
    }

    fn loop_statement(&mut self) -> Parsed<Stmt> {
        let keyword = self.take();
        let (mut statements, mut test, mut step) = (Vec::new(), None, None);
        if keyword.word == word::WHILE {
            test = Some(self.parenthesized_test()?);
        } else if keyword.word == word::FOR {
            self.expect(b'(')?;
            if self.is_type_next() {
                self.local_declaration(&mut statements)?;
            } else {
                statements.extend(self.clause(b';')?.map(Stmt::Expr));
            }
            test = self.clause(b';')?.map(|test| self.scope.types.test(test));
            step = self.clause(b')')?;
        }
        let (next, end, tests_first) =
            (self.new_label(), self.new_label(), keyword.word != word::DO);
        let body = self.breakable(end, Some(next))?;
        if !tests_first {
            if !self.eat_word(word::WHILE) {
                return Err(self.missing("`while`"));
            }
            test = Some(self.parenthesized_test()?);
            self.expect(b';')?;
        }
        statements.push(Stmt::Loop(Box::new(Loop {
            span: keyword.site,
            test,
            tests_first,
            body,
            next,
            step,
            end,
        })));
        Ok(Stmt::Block(statements))
    }

    /// An expression that may be left out, and the punctuator that ends it.
    fn clause(&mut self, end: u8) -> Parsed<Option<Expr>> {
        let expr = if self.peek().is(end) { None } else { Some(self.expression()?) };
        self.expect(end).map(|()| expr)
    }

    /// A statement in which `break` goes to `end`, and `continue` to `next` if there is one.
    fn breakable(&mut self, end: Label, next: Option<Label>) -> Parsed<Stmt> {
        let outer = (self.function.break_label, self.function.continue_label);
        (self.function.break_label, self.function.continue_label) = (Some(end), next.or(outer.1));
        let statement = self.statement();
        (self.function.break_label, self.function.continue_label) = outer;
        statement
    }

    fn switch(&mut self) -> Parsed<Stmt> {
        self.take();
        let value = match self.parenthesized_test()? {
            value if value.ty.is_integer() => promoted(value),
            value => refuse(&[&value], value.span, "a whole number is needed here"),
        };
        let end = self.new_label();
        self.function.switches.push(SwitchState { ty: value.ty, cases: Vec::new(), default: None });
        let body = self.breakable(end, None);
        let (mut cases, default) =
            self.function.switches.pop().map(|own| (own.cases, own.default)).unwrap_or_default();
        cases.sort_by_key(|case| *case.values.start());
        Ok(Stmt::Switch(Box::new(Switch {
            value,
            cases,
            default: default.unwrap_or(end),
            body: body?,
            end,
        })))
    }

    /// Appends the labels that are next, those of cases included.
    fn labels(&mut self, statements: &mut Vec<Stmt>) -> Parsed<()> {
        while let first @ Token { kind: Kind::Name, .. } = self.peek() {
            let label = match first.word {
                word::CASE | word::DEFAULT => self.case()?,
                _ if self.peek_second().is(b':') => self.define_label()?,
                _ => break,
            };
            self.expect(b':')?;
            statements.push(Stmt::Label(label));
        }
        Ok(())
    }

    fn case(&mut self) -> Parsed<Label> {
        let (keyword, label) = (self.take(), self.new_label());
        let mut bounds = None;
        if keyword.word == word::CASE {
            let first = self.integer_constant()?.0;
            bounds = Some((
                first,
                if self.eat_kind(Kind::Ellipsis) { self.integer_constant()?.0 } else { first },
            ));
        }
        let switch = self.function.switches.last_mut();
        let switch =
            switch.ok_or_else(|| Problem::boxed(keyword.site, "this is not inside a `switch`"))?;
        let ty = switch.ty.as_integer().unwrap_or(IntType::INT);
        match bounds {
            Some((first, last)) => {
                switch.cases.push(Case { values: ty.truncate(first)..=ty.truncate(last), label })
            }
            None => switch.default = Some(label),
        }
        Ok(label)
    }

    fn jump(&mut self) -> Parsed<Stmt> {
        let keyword = self.take();
        let target = match keyword.word {
            word::BREAK => self.function.break_label,
            word::CONTINUE => self.function.continue_label,
            _ if self.eat(b'*') => return self.computed_goto(keyword.site),
            _ => Some(self.name().map(|name| self.label_named(name))?),
        };
        let target =
            target.ok_or_else(|| Problem::boxed(keyword.site, "this is not inside a loop"))?;
        Ok(Stmt::Goto(target, keyword.site))
    }

    fn return_statement(&mut self) -> Parsed<Stmt> {
        let keyword = self.take();
        if self.peek().is(b';') {
            return Ok(Stmt::Return(None, keyword.site));
        }
        let value = self.expression()?;
        let (span, result) = (value.span, self.function.result.unwrap_or(Type::Unknown));
        Ok(Stmt::Return(Some(self.scope.types.cast(value, result, span)), keyword.site))
    }

    /// `asm(…);`. With no instructions but `nop` it only steers the optimiser, and so does nothing here.
    pub(super) fn asm(&mut self) -> Parsed<Stmt> {
        let keyword = self.take();
        while self.eat_kind(Kind::Name) {}
        let outside = self.brackets;
        self.expect(b'(')?;
        let text = self.string_text().replace("\\n", ";").replace("\\t", " ");
        let is_empty = text
            .split(';')
            .map(str::trim)
            .all(|it| matches!(it, "" | "nop") || it.starts_with('@'));
        self.skip_out_to(outside);
        self.expect(b';')?;
        Ok(if is_empty { NOTHING } else { Stmt::Asm(keyword.site) })
    }
}
