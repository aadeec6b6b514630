//! Expressions.

use std::sync::Arc;

use vblank_core::suggest;

use super::declarator::Declarator;
use super::parser::{Parsed, Parser};
use super::recovery::ends_definition;
use crate::literal;
use crate::number::{IntType, Number};
use crate::operator::{BinaryOp, UnaryOp};
use crate::preprocess::Token;
use crate::scope::{Content, Definition, DefinitionKind, Linkage, Symbol};
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::tree::{Bytes, Expr, ExprKind, Global, Initializer};
use crate::types::Type;
use crate::typing::{promoted, refuse};
use crate::word::{self, Name};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Expr> {
        let mut left = self.assignment()?;
        while self.eat(b',') {
            let right = self.assignment()?;
            let span = left.span.to(right.span);
            left = self.scope.types.comma(left, right, span);
        }
        Ok(left)
    }

    pub(super) fn assignment(&mut self) -> Parsed<Expr> {
        let target = self.conditional()?;
        let operator = match self.peek().kind {
            Kind::Punct(b'=') => None,
            Kind::Assign(operator) => Some(operator),
            _ => return Ok(target),
        };
        self.take();
        let value = self.nested(Self::assignment)?;
        let (span, types) = (target.span.to(value.span), &mut self.scope.types);
        Ok(match operator {
            Some(operator) => types.update(operator, target, value, false, span),
            None => types.assign(target, value, span),
        })
    }

    pub(super) fn conditional(&mut self) -> Parsed<Expr> {
        let test = self.binary(1)?;
        if !self.eat(b'?') {
            return Ok(test);
        }
        let yes = if self.peek().is(b':') { None } else { Some(self.nested(Self::expression)?) };
        self.expect(b':')?;
        let no = self.nested(Self::conditional)?;
        let span = test.span.to(no.span);
        Ok(match yes {
            Some(yes) => self.scope.types.conditional(test, yes, no, span),
            None => self.scope.types.first_true(test, no, span),
        })
    }

    fn binary(&mut self, weakest: u8) -> Parsed<Expr> {
        let mut left = self.unary()?;
        while let Some(operator) = self.peek().kind.binary_operator()
            && operator.precedence() >= weakest
        {
            self.take();
            let right = self.nested(|parser| parser.binary(operator.precedence() + 1))?;
            let span = left.span.to(right.span);
            left = self.scope.types.binary(operator, left, right, span);
        }
        Ok(left)
    }

    pub(super) fn unary(&mut self) -> Parsed<Expr> {
        let first = self.peek();
        match first.kind {
            Kind::Punct(b'!' | b'~' | b'-' | b'+' | b'&' | b'*')
            | Kind::Increment
            | Kind::Decrement => self.nested(Self::prefixed),
            Kind::Punct(b'(') => {
                self.take();
                self.nested(|parser| parser.parenthesized(first.site))
            }
            Kind::Operator(BinaryOp::And) if self.is_in_function() => self.label_address(),
            Kind::Name if matches!(first.word, word::SIZEOF | word::ALIGNOF) => {
                self.nested(Self::size_of)
            }
            _ => self.primary().and_then(|operand| self.postfix(operand)),
        }
    }

    fn prefixed(&mut self) -> Parsed<Expr> {
        let operator = self.take();
        let operand = self.unary()?;
        let (span, types) = (operator.site.to(operand.span), &mut self.scope.types);
        Ok(match operator.kind {
            Kind::Punct(b'!') => types.unary(UnaryOp::Not, operand, span),
            Kind::Punct(b'~') => types.unary(UnaryOp::Complement, operand, span),
            Kind::Punct(b'-') => types.unary(UnaryOp::Negate, operand, span),
            Kind::Punct(b'+') => promoted(types.test(operand)).at(span),
            Kind::Punct(b'*') => types.deref(operand, span),
            Kind::Punct(b'&') => {
                if let ExprKind::Local(id) = operand.kind {
                    self.function.locals[id].is_addressed = true;
                }
                types.address_of(operand, span)
            }
            step => self.stepped(step, operand, false, span),
        })
    }

    /// `++` or `--` on `target`.
    fn stepped(&mut self, step: Kind, target: Expr, is_postfix: bool, span: Span) -> Expr {
        let operator = if step == Kind::Increment { BinaryOp::Add } else { BinaryOp::Subtract };
        self.scope.types.update(
            operator,
            target,
            Expr::number(Number::int(1), span),
            is_postfix,
            span,
        )
    }

    /// What follows a `(`: a group, a cast, a compound literal or a statement expression.
    pub(super) fn parenthesized(&mut self, open: Span) -> Parsed<Expr> {
        if self.is_type_next() {
            let declarator = self.type_name()?;
            self.expect(b')')?;
            return self.after_type(open, &declarator);
        }
        let is_block = self.peek().is(b'{') && self.is_in_function();
        let inside = if is_block { self.statement_expression()? } else { self.expression()? };
        self.expect(b')')?;
        self.postfix(inside.at(open.to(self.last)))
    }

    pub(super) fn after_type(&mut self, open: Span, declarator: &Declarator) -> Parsed<Expr> {
        // An array takes an asset as it takes a list, since the build makes a list of it.
        if self.peek().is(b'{') || matches!(declarator.ty, Type::Array(..)) {
            let literal = self.compound_literal(open, declarator)?;
            return self.postfix(literal);
        }
        let operand = self.unary()?;
        let span = open.to(operand.span);
        Ok(match self.wrapped_in_union(operand, declarator.ty) {
            Ok(union) => union,
            Err(operand) => self.scope.types.cast(operand, declarator.ty, span),
        })
    }

    fn compound_literal(&mut self, open: Span, declarator: &Declarator) -> Parsed<Expr> {
        if !self.is_static {
            let initializer = self.initializer(declarator.ty, false)?;
            return Ok(self.local_literal(initializer, open.to(self.last)));
        }
        let outer_error = self.first_error.take();
        let parsed: Parsed<Initializer> = self.initializer(declarator.ty, false);
        let problem = self.first_error.take();
        self.first_error = outer_error.or(problem.clone());
        let (initializer, span) = (parsed?, open.to(self.last));
        let ty = initializer.ty;
        let id = self.scope.define(Definition {
            kind: DefinitionKind::Initialized { is_list: true },
            is_const: declarator.is_const,
            content: Content::Parsed(Arc::new(initializer)),
            problem,
            ..Definition::new(None, span, ty, Linkage::Internal)
        });
        Ok(Expr::new(ExprKind::Global(Global::Private(id)), ty, span))
    }

    fn primary(&mut self) -> Parsed<Expr> {
        let token = self.peek();
        let parse = match token.kind {
            Kind::Name if !ends_definition(token) && !self.begins_type(token) => {
                self.take();
                return self.builtin(token).unwrap_or_else(|| Ok(self.named(token)));
            }
            Kind::String => return self.string(),
            Kind::Number => literal::number,
            Kind::Character => literal::character,
            _ => return Err(self.unexpected("a value")),
        };
        self.take();
        let spelling = self.source.memory.text(token.spelling);
        Ok(match parse(spelling) {
            Some(number) => Expr::number(number, token.site),
            None => Expr::invalid(token.site, format!("`{spelling}` is not a number")),
        })
    }

    /// A run of string literals.
    fn string(&mut self) -> Parsed<Expr> {
        let (first, mut bytes) = (self.peek().site, Vec::new());
        while self.peek().kind == Kind::String {
            let token = self.take();
            let inside = self.source.memory.text(token.spelling)[1..].strip_suffix('"');
            let unclosed = || Problem::boxed(token.site, "this string is never closed");
            bytes.extend(literal::unescape(inside.ok_or_else(unclosed)?));
        }
        Ok(self.string_literal(bytes, first.to(self.last)))
    }

    pub(super) fn string_literal(&mut self, mut bytes: Vec<u8>, span: Span) -> Expr {
        bytes.push(0);
        let ty = self.scope.types.array_of(Type::Integer(IntType::CHAR), Some(bytes.len() as u32));
        Expr::new(ExprKind::Bytes(Bytes::String(bytes.into())), ty, span)
    }

    /// Takes a run of string literals, and gives what is written between their quotes.
    pub(super) fn string_text(&mut self) -> String {
        let mut text = String::new();
        while self.peek().kind == Kind::String {
            let token = self.take();
            let inside = &self.spell(&token)[1..];
            text += inside.strip_suffix('"').unwrap_or(inside);
        }
        text
    }

    pub(super) fn named(&mut self, name: Token) -> Expr {
        let span = name.site;
        let (kind, ty) = match self.lookup(name.word) {
            Some(Symbol::Enumerator(Some((value, ty)))) => {
                return Expr::number(Number::Integer(value, ty), span);
            }
            Some(Symbol::Enumerator(None)) => {
                return Expr::invalid(
                    span,
                    format!("the value of `{}` could not be evaluated", self.spell(&name)),
                );
            }
            Some(Symbol::Global { ty, .. }) => (ExprKind::Global(Global::Named(name.name())), ty),
            Some(Symbol::Static(id)) => {
                (ExprKind::Global(Global::Private(id)), self.scope.definition(id).ty)
            }
            Some(Symbol::Local(id)) => return self.local(id, span),
            Some(Symbol::VariableArray { pointer, .. }) => {
                return self.scope.types.deref(self.local(pointer, span), span);
            }
            Some(Symbol::Type { .. }) | None => return self.undeclared(name),
        };
        Expr::new(kind, ty, span)
    }

    fn undeclared(&self, name: Token) -> Expr {
        let spelling = self.spell(&name);
        if self.scope.generated_prefixes.iter().any(|prefix| spelling.starts_with(prefix.as_str()))
        {
            // Neither byte is 0, since the games keep a map's group and number in the two.
            let hash = name.word.modulo(0x7F * 0xFF);
            return Expr::number(
                Number::int((1 + hash / 0xFF) << 8 | (1 + hash % 0xFF)),
                name.site,
            );
        }
        Expr::new(ExprKind::Undeclared(spelling.into()), Type::Unknown, name.site)
    }

    fn postfix(&mut self, mut operand: Expr) -> Parsed<Expr> {
        loop {
            operand = match self.peek().kind {
                Kind::Punct(b'(') => self.nested(|parser| parser.call(operand))?,
                Kind::Punct(b'[') => {
                    self.take();
                    let index = self.nested(Self::expression)?;
                    self.expect(b']')?;
                    let (span, types) = (operand.span.to(self.last), &mut self.scope.types);
                    let element = types.binary(BinaryOp::Add, operand, index, span);
                    types.deref(element, span)
                }
                Kind::Punct(b'.') => self.member(operand)?,
                Kind::Arrow => {
                    let span = operand.span;
                    let holder = self.scope.types.deref(operand, span);
                    self.member(holder)?
                }
                step @ (Kind::Increment | Kind::Decrement) => {
                    let span = operand.span.to(self.take().site);
                    self.stepped(step, operand, true, span)
                }
                _ => return Ok(operand),
            };
        }
    }

    fn member(&mut self, mut holder: Expr) -> Parsed<Expr> {
        self.take();
        let name = self.name()?;
        let (span, types) = (holder.span.to(name.site), &self.scope.types);
        let Some(path) = types.path_to(holder.ty, name.word) else {
            return Ok(match holder.ty {
                Type::Record(_) if types.size(holder.ty).is_none() => {
                    types.sizeless(holder.ty, span)
                }
                _ => refuse(&[&holder], span, self.missing_member(holder.ty, name)),
            });
        };
        for index in path {
            let Type::Record(id) = holder.ty else { break };
            let member = types.record(id).members[index as usize];
            let Some(offset) = member.offset else { return Ok(types.sizeless(holder.ty, span)) };
            let kind = ExprKind::Member {
                holder: Box::new(holder),
                index,
                offset,
                bit_field: member.bit_field,
            };
            holder = Expr::new(kind, member.ty, span);
        }
        Ok(holder)
    }

    pub(super) fn missing_member(&self, holder: Type, name: Token) -> String {
        let name = self.spell(&name);
        let record = match holder {
            Type::Record(id) => self.scope.types.record(id),
            Type::Pointer(_) => return format!("this is a pointer; did you mean `->{name}`?"),
            _ => return format!("this is no struct, so it has no member `{name}`"),
        };
        let spell = |name: Name| self.source.memory.text(name.spelling);
        let keyword = if record.is_union { "union" } else { "struct" };
        let holder = record
            .tag
            .map_or(format!("this {keyword}"), |tag| format!("`{keyword} {}`", spell(tag)));
        let members = record.members.iter().filter_map(|member| member.name.map(spell));
        match suggest::did_you_mean(&name, members) {
            Some(help) => format!("{holder} has no member `{name}`; {help}"),
            None => format!("{holder} has no member `{name}`"),
        }
    }
}
