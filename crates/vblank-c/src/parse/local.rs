//! The declarations inside a function.

use std::sync::Arc;

use super::declarator::Declarator;
use super::parser::{Parsed, Parser};
use super::specifiers::{Specifiers, Storage};
use crate::operator::BinaryOp;
use crate::preprocess::Token;
use crate::scope::{Content, DefinitionKind, Linkage, Symbol};
use crate::span::{Problem, Span};
use crate::tree::{Expr, ExprKind, Initializer, Local, LocalId, Stmt};
use crate::types::Type;
use crate::typing::size_literal;
use crate::word::Name;

impl Parser<'_> {
    /// Appends what a declaration does as it runs. Says whether that allocates on the stack.
    pub(super) fn local_declaration(&mut self, statements: &mut Vec<Stmt>) -> Parsed<bool> {
        let specifiers = self.specifiers()?;
        let mut allocates = false;
        while !self.eat(b';') {
            let mut declarator = self.declarator(&specifiers)?;
            let name = declarator.name.ok_or_else(|| self.unexpected("a name"))?;
            let Declarator { ty, is_const, .. } = declarator;
            match (specifiers.storage, ty) {
                (Storage::Typedef, _) => {
                    self.declare(name.word, name.name(), Symbol::Type { ty, is_const })
                }
                (_, Type::Function(_)) if self.peek().is(b'{') => {
                    return Err(Problem::boxed(
                        name.site,
                        "a function inside another is not supported",
                    ));
                }
                (Storage::Extern, _) | (_, Type::Function(_)) => {
                    self.declare_global(name, ty, Storage::Extern, None);
                }
                (Storage::Static, _) => self.static_local(name, &declarator)?,
                _ if !self.peek().is(b'=')
                    && let Some(len) = declarator.odd_length.take() =>
                {
                    statements.extend(self.variable_array(name, ty, *len));
                    allocates = true;
                }
                _ => statements.extend(self.automatic(name, ty, &specifiers)?),
            }
            if !self.eat(b',') && !self.peek().is(b';') {
                return Err(self.missing("`;`"));
            }
        }
        Ok(allocates)
    }

    fn automatic(
        &mut self,
        name: Token,
        ty: Type,
        specifiers: &Specifiers,
    ) -> Parsed<Option<Stmt>> {
        let mut inferred = None;
        if specifiers.is_inferred {
            self.expect(b'=')?;
            let value = self.assignment()?;
            inferred = Some(self.scope.types.value(value));
        }
        let ty = inferred.as_ref().map_or(ty, |value| value.ty);
        let id = self.new_local(Some(name.name()), ty, name.site);
        self.declare(name.word, name.name(), Symbol::Local(id));
        let initializer = match inferred {
            Some(value) => self.single(value, ty),
            None if self.eat(b'=') => self.initializer(ty, false)?,
            None => return Ok(None),
        };
        Ok(Some(Stmt::Initialize(id, self.completing(id, initializer))))
    }

    fn static_local(&mut self, name: Token, declarator: &Declarator) -> Parsed<()> {
        let id = self.scope.define(self.definition_of(declarator, Linkage::Local));
        self.declare(name.word, name.name(), Symbol::Static(id));
        if !self.eat(b'=') {
            return Ok(());
        }
        let (first, problems) = (self.peek(), self.source.problems.len());
        let (was_static, outer_error) =
            (std::mem::replace(&mut self.is_static, true), self.first_error.take());
        let parsed: Parsed<Initializer> = self.initializer(declarator.ty, false);
        let problem = (self.source.problems.get(problems).cloned())
            .or(self.first_error.take())
            .or(parsed.as_ref().err().map(|problem| (**problem).clone()));
        (self.is_static, self.first_error) = (was_static, outer_error.or(problem.clone()));
        let definition = self.scope.definition_mut(id);
        definition.kind = DefinitionKind::Initialized { is_list: first.is(b'{') };
        (definition.extent, definition.problem) = (first.site.to(self.last), problem);
        let initializer = parsed?;
        (definition.ty, definition.content) =
            (initializer.ty, Content::Parsed(Arc::new(initializer)));
        Ok(())
    }

    /// `T name[len]`, as `size = len * sizeof(T); pointer = alloca(size)`.
    fn variable_array(&mut self, name: Token, ty: Type, len: Expr) -> [Stmt; 2] {
        let (span, pointer_type) = (name.site, self.scope.types.pointer_to(ty));
        let size = self.new_local(None, Type::UNSIGNED, span);
        let pointer = self.new_local(Some(name.name()), pointer_type, span);
        self.declare(name.word, name.name(), Symbol::VariableArray { pointer, size });
        let (size, pointer, types) =
            (self.local(size, span), self.local(pointer, span), &mut self.scope.types);
        let stride = types.inner(ty).and_then(|element| types.size(element));
        let stride =
            stride.map_or_else(|| types.sizeless(ty, span), |stride| size_literal(stride, span));
        let bytes = types.binary(BinaryOp::Multiply, len, stride, span);
        let memory = Expr::new(ExprKind::Alloca(Box::new(size.clone())), pointer_type, span);
        [types.assign(size, bytes, span), types.assign(pointer, memory, span)].map(Stmt::Expr)
    }

    pub(super) fn new_local(&mut self, name: Option<Name>, ty: Type, span: Span) -> LocalId {
        self.function.locals.push(Local { name, span, ty, is_addressed: false });
        self.function.locals.len() - 1
    }

    pub(super) fn local(&self, id: LocalId, span: Span) -> Expr {
        Expr::new(ExprKind::Local(id), self.function.locals[id].ty, span)
    }

    /// A compound literal that the function builds as it runs.
    pub(super) fn local_literal(&mut self, initializer: Initializer<Expr>, span: Span) -> Expr {
        let id = self.new_local(None, initializer.ty, span);
        self.function.locals[id].is_addressed = true;
        let initializer = self.completing(id, initializer);
        Expr::new(ExprKind::CompoundLiteral(id, initializer), self.function.locals[id].ty, span)
    }

    /// Gives a local, and its initialiser, the length that this has counted.
    fn completing(
        &mut self,
        id: LocalId,
        mut initializer: Initializer<Expr>,
    ) -> Box<Initializer<Expr>> {
        initializer.ty = self.initialized_type(&initializer);
        self.function.locals[id].ty = initializer.ty;
        Box::new(initializer)
    }
}
