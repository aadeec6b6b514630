//! C's rules for initialisers: lists, strings, and braces that may be left out.

use super::designator::{Path, empty, insert};
use super::parser::{Parsed, Parser};
use super::recovery::ends_definition;
use crate::constant::{self, Evaluated};
use crate::limits::{MAX_ELEMENTS, MAX_NESTING, MAX_UNIT_VALUES};
use crate::preprocess::Group;
use crate::span::{Problem, Span};
use crate::tree::{Bytes, Expr, ExprKind, Init, Initializer, Row};
use crate::types::Type;

/// What an initialiser holds for each value: a constant, or in a function an expression.
pub(super) trait Value: Clone {
    /// What `expr`, which can be assigned to a `ty`, gives to one.
    fn init(parser: &mut Parser, expr: Expr, ty: Type) -> Init<Self>;

    /// Parses `element` now, if it was left for later.
    fn undefer(_: &mut Parser, _element: &mut Initializer<Self>) {}

    /// About how much memory it takes, against the limit on values.
    fn weight(_: &Initializer<Self>) -> usize;
}

impl Value for Expr {
    fn init(_: &mut Parser, expr: Expr, _: Type) -> Init<Self> {
        Init::Value(expr)
    }

    fn weight(initializer: &Initializer<Self>) -> usize {
        let mut weight = 1 + initializer.parts().map(|(_, part)| Self::weight(part)).sum::<usize>();
        if let Init::Value(expr) = &initializer.init {
            expr.walk(&mut |_| weight += 1);
        }
        weight
    }
}

impl Value for Evaluated {
    fn init(parser: &mut Parser, expr: Expr, ty: Type) -> Init<Self> {
        if !matches!(ty, Type::Record(_)) {
            return Init::Value(constant::evaluate(&expr, parser));
        }
        match constant::initializer_of(&expr, parser) {
            Ok(copy) => {
                parser.scope.values += copy.count();
                copy.init
            }
            Err(problem) => Init::Value(Err(problem)),
        }
    }

    fn undefer(parser: &mut Parser, element: &mut Initializer) {
        if let Init::Deferred(row) = &element.init {
            let (parsed, problem) = parser.parsed_row(element, row);
            *element = parsed;
            parser.first_error = parser.first_error.take().or(problem);
        }
    }

    fn weight(initializer: &Initializer) -> usize {
        initializer.count()
    }
}

impl Parser<'_> {
    /// An initialiser for a `ty`. With `defers_rows`, an array's braced elements are passed over.
    pub(super) fn initializer<V: Value>(
        &mut self,
        ty: Type,
        defers_rows: bool,
    ) -> Parsed<Initializer<V>> {
        let mut initializer = if self.peek().is(b'{') {
            self.nested(|parser| parser.list(ty, defers_rows && matches!(ty, Type::Array(..))))?
        } else {
            let expr = self.assignment()?;
            self.single(expr, ty)
        };
        if let Type::Array(_, len @ None) = &mut initializer.ty {
            *len = match &initializer.init {
                Init::Elements(elements) => {
                    Some(elements.last_key_value().map_or(0, |(last, _)| last + 1))
                }
                Init::Bytes(Bytes::String(bytes)) => Some(bytes.len() as u32),
                _ => None,
            };
        }
        Ok(initializer)
    }

    /// Whether `expr` is a string or an asset that fills an array of type `ty`.
    fn fills(&self, expr: &Expr, ty: Type) -> bool {
        let is_char = |element| matches!(element, Type::Integer(int) if int.bits == 8);
        matches!(ty, Type::Array(..))
            && match &expr.kind {
                ExprKind::Bytes(Bytes::Asset(_)) => true,
                ExprKind::Bytes(Bytes::String(_)) => {
                    self.scope.types.inner(ty).is_some_and(is_char)
                }
                _ => false,
            }
    }

    /// The initialiser that is `expr` and nothing more.
    pub(super) fn single<V: Value>(&mut self, expr: Expr, ty: Type) -> Initializer<V> {
        let span = expr.span;
        let init = match &expr.kind {
            ExprKind::Bytes(bytes) if self.fills(&expr, ty) => Init::Bytes(bytes.clone()),
            // In place of a number or a command, such a call is most likely a misspelt macro.
            ExprKind::Bytes(Bytes::Asset(_)) if !ty.is_pointer() => {
                V::init(self, Expr::from_problem(constant::not_constant(&expr), span), ty)
            }
            _ => {
                let value = self.scope.types.assignable(expr, ty);
                V::init(self, value, ty)
            }
        };
        Initializer::new(ty, span, init)
    }

    fn list<V: Value>(&mut self, ty: Type, defers_rows: bool) -> Parsed<Initializer<V>> {
        let open = self.take();
        let inside = self.brackets;
        let (mut whole, mut path) = (Initializer::new(ty, open.site, empty(ty)), Path::new());
        while !self.eat(b'}') {
            let mut parsed = self.element(&mut whole, &mut path, defers_rows);
            if parsed.is_ok() && !self.eat(b',') && !self.peek().is(b'}') {
                let is_unclosed = ends_definition(self.peek());
                parsed = Err(self.missing(if is_unclosed { "`}`" } else { "`,`" }));
            }
            let Err(problem) = parsed else { continue };
            // The other elements may still be of use, as in a table of every species.
            self.skip_element(inside);
            if !self.eat(b',') && !self.peek().is(b'}') {
                return Err(problem);
            }
            self.first_error.get_or_insert(*problem);
        }
        whole.span = open.site.to(self.last);
        Ok(whole)
    }

    fn element<V: Value>(
        &mut self,
        whole: &mut Initializer<V>,
        path: &mut Path,
        defers_rows: bool,
    ) -> Parsed<()> {
        let (ty, first) = (whole.ty, self.peek().site);
        if !matches!(ty, Type::Array(..) | Type::Record(_)) {
            *whole = self.initializer(ty, false)?;
            return Ok(());
        }
        let is_first = path.is_empty() && !self.peek().is(b'[');
        let designation = self.designation(ty, path)?;
        let slot = path.last().and_then(|&(holder, index)| self.scope.types.part(holder, index));
        let slot = slot.ok_or_else(|| self.no_room(ty, first))?;
        let part = if !self.peek().is(b'{') {
            let expr = self.assignment()?;
            // `char text[] = { "…" }`
            if is_first
                && matches!(expr.kind, ExprKind::Bytes(Bytes::String(_)))
                && self.fills(&expr, ty)
            {
                *whole = self.single(expr, ty);
                return Ok(());
            }
            self.unbraced(expr, slot, path)
        } else if defers_rows
            && path.len() == 1
            && let Some(row) = self.deferred_row(slot)
        {
            row
        } else {
            self.nested(|parser| parser.list(slot, false))?
        };
        let part = Initializer { label: designation.label, ..part };
        if let (Init::Elements(rows), [(_, index), _, ..]) = (&mut whole.init, &path[..])
            && let Some(row) = rows.get_mut(index)
        {
            V::undefer(self, row);
        }
        if let Some((step, last)) = designation.range {
            let weight = V::weight(&part);
            while path[step].1 < last {
                self.count_values(weight, path, first)?;
                insert(whole, path, part.clone(), &self.scope.types);
                path[step].1 += 1;
            }
        }
        self.count_values(path.len(), path, first)?;
        insert(whole, path, part, &self.scope.types);
        Ok(())
    }

    /// Why a list of type `ty` has no place for the element at `span`.
    fn no_room(&self, ty: Type, span: Span) -> Box<Problem> {
        match self.scope.types.base(ty).0 {
            Type::Record(id) if let Some(problem) = &self.scope.types.record(id).problem => {
                Box::new(problem.clone())
            }
            _ => Problem::boxed(span, "there are more values here than the type has room for"),
        }
    }

    /// Passes over the braced element that is next, unless it lacks its `}`.
    fn deferred_row<V>(&mut self, ty: Type) -> Option<Initializer<V>> {
        let open = self.peek().site;
        let start = self.bookmark();
        let skipped = self.source.skip_braces(Group::List);
        if !skipped.is_balanced {
            self.source.seek(&start);
            return None;
        }
        self.last = skipped.end;
        Some(Initializer::new(
            ty,
            open.to(skipped.end),
            Init::Deferred(Row { start, visible: self.visible }),
        ))
    }

    /// An element without braces, which goes to the first part of `slot` that can take it.
    fn unbraced<V: Value>(
        &mut self,
        expr: Expr,
        mut slot: Type,
        path: &mut Path,
    ) -> Initializer<V> {
        while let Some(first) = self.scope.types.part(slot, 0)
            && path.len() <= MAX_NESTING
            && !(matches!(slot, Type::Record(_)) && expr.ty == slot)
            && !self.fills(&expr, slot)
        {
            path.push((slot, 0));
            slot = first;
        }
        self.single(expr, slot)
    }

    fn count_values(&mut self, values: usize, path: &Path, span: Span) -> Parsed<()> {
        self.scope.values += values;
        let passed = if self.scope.values > MAX_UNIT_VALUES {
            format!("the file defines more than {MAX_UNIT_VALUES} values")
        } else if path.len() > MAX_NESTING {
            format!("this nests more than {MAX_NESTING} deep")
        } else if path.iter().any(|&(_, index)| index >= MAX_ELEMENTS) {
            format!("this array has more than {MAX_ELEMENTS} elements")
        } else {
            return Ok(());
        };
        Err(Problem::boxed(span, format!("{passed}, which is the limit")))
    }
}
