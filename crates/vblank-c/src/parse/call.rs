//! Calls of functions, and of assets.

use std::sync::Arc;

use super::parser::{Parsed, Parser};
use crate::assets::AssetCall;
use crate::constant::not_constant;
use crate::number::IntType;
use crate::span::Span;
use crate::text::Kind;
use crate::tree::{Bytes, Expr, ExprKind, Init, Initializer};
use crate::types::{Signature, Type};
use crate::typing::refuse;

impl Parser<'_> {
    pub(super) fn call(&mut self, callee: Expr) -> Parsed<Expr> {
        let outside = self.brackets;
        self.take();
        let ExprKind::Undeclared(name) = &callee.kind else {
            let arguments = self.arguments()?;
            return Ok(self.typed_call(callee, arguments));
        };
        let parsed = if self.assets.is_asset(name) && self.peek().kind == Kind::String {
            self.asset(name, callee.span)
        } else {
            self.arguments().map(|arguments| self.implicit_call(callee.clone(), arguments))
        };
        // What does not parse as arguments was most likely meant for a macro that is missing.
        parsed.or_else(|problem| {
            self.skip_out_to(outside);
            match self.brackets > outside {
                true => Err(problem),
                false => Ok(Expr::from_problem(not_constant(&callee), callee.span.to(self.last))),
            }
        })
    }

    /// The arguments after a `(`, with the `)`.
    pub(super) fn arguments(&mut self) -> Parsed<Vec<Expr>> {
        let mut arguments = Vec::new();
        while !self.peek().is(b')') && (arguments.is_empty() || self.eat(b',')) {
            arguments.push(self.assignment()?);
        }
        self.expect(b')').map(|()| arguments)
    }

    fn asset(&mut self, name: &str, start: Span) -> Parsed<Expr> {
        let mut arguments = Vec::new();
        while self.peek().kind == Kind::String {
            arguments.push(self.string_text());
            self.eat(b',');
        }
        self.expect(b')')?;
        let asset = Bytes::Asset(Arc::new(AssetCall { name: name.to_owned(), arguments }));
        let ty = self.scope.types.array_of(Type::Integer(IntType::CHAR), None);
        Ok(Expr::new(ExprKind::Bytes(asset), ty, start.to(self.last)))
    }

    /// A call of a name that nothing declares, which C89 takes for a function that returns `int`.
    fn implicit_call(&mut self, mut callee: Expr, arguments: Vec<Expr>) -> Expr {
        callee.ty = self.scope.types.function(Signature::without_prototype(Type::INT));
        self.typed_call(callee, arguments)
    }

    pub(super) fn typed_call(&mut self, callee: Expr, arguments: Vec<Expr>) -> Expr {
        let span = callee.span.to(self.last);
        let mut callee = self.scope.types.value(callee);
        let signature =
            match self.scope.types.inner(callee.ty).and_then(|ty| self.parsed_signature(ty)) {
                Some(Ok(signature)) => signature,
                Some(Err(problem)) => return Expr::from_problem(problem, span),
                None => return refuse(&[&callee], span, "this is not a function"),
            };
        let types = &mut self.scope.types;
        let function = types.function(signature.clone());
        callee.ty = types.pointer_to(function);
        let (wanted, given) = (signature.parameters.len(), arguments.len());
        if given < wanted || given > wanted && signature.is_prototype && !signature.is_variadic {
            let plural = if wanted == 1 { "" } else { "s" };
            return Expr::invalid(
                span,
                format!("this function takes {wanted} argument{plural}, but is given {given}"),
            );
        } else if types.size(signature.result).is_none() {
            return Expr::invalid(span, "the type that this function returns is not declared");
        }
        let mut parameters = signature.parameters.iter();
        let convert = |argument| match parameters.next() {
            Some(parameter) => (self.wrapped_in_union(argument, parameter.ty))
                .unwrap_or_else(|argument| self.scope.types.assigned(argument, parameter.ty)),
            None => self.scope.types.extra_argument(argument),
        };
        let arguments = arguments.into_iter().map(convert).collect();
        Expr::new(ExprKind::Call(Box::new(callee), arguments), signature.result, span)
    }

    /// GNU C's cast to a union, which a transparent union's argument also gets: the union `ty`
    /// with `value` in the member of its type. If there is none, `value` is given back.
    pub(super) fn wrapped_in_union(&mut self, value: Expr, ty: Type) -> Result<Expr, Expr> {
        let (Type::Record(id), types) = (ty, &mut self.scope.types) else { return Err(value) };
        let value = types.value(value);
        let record = types.record(id);
        let mut members = (0..).zip(&record.members).filter(|_| record.is_union && !self.is_static);
        let Some((index, member)) =
            members.find(|(_, member)| types.are_compatible(member.ty, value.ty))
        else {
            return Err(value);
        };
        let span = value.span;
        let member = Initializer::new(member.ty, span, Init::Value(value));
        Ok(self
            .local_literal(Initializer::new(ty, span, Init::Members(vec![(index, member)])), span))
    }
}
