//! Going back to parse what the reading of a file has passed over.

use std::sync::Arc;

use super::parser::{Parsed, Parser};
use crate::assets::AssetCall;
use crate::constant::{self, ConstObjects, Evaluated};
use crate::limits::MAX_NESTING;
use crate::preprocess::{Bookmark, Preprocessor};
use crate::scope::{Content, DefinitionKind};
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::tree::{
    Bytes, Constant, DefinitionId, Expr, ExprKind, Function, Global, Init, Initializer, Row,
};
use crate::types::{Signature, Type, UnparsedParameters};

/// The bytes of source from which a table's elements are parsed one by one, on demand.
const LARGE_TABLE_BYTES: u32 = 8 << 10;

/// How much of the limit on nesting it uses up when one definition needs another to be parsed.
/// Each may be a deep expression, so the stack has room for few.
const DEFINITION_NESTING: usize = MAX_NESTING / 6;

impl Parser<'_> {
    /// Runs `parse` on the text at `start`, and gives the first problem that it got past.
    fn resume<T>(
        &mut self,
        start: &Bookmark,
        visible: u32,
        parse: impl FnOnce(&mut Parser) -> T,
    ) -> (T, Option<Problem>) {
        let mut source = Preprocessor::new(self.source.memory, self.source.library);
        source.seek(start);
        let mut parser = Parser::new(source, self.scope, self.assets);
        parser.visible = visible;
        parser.nesting = self.nesting + if self.nesting > 0 { DEFINITION_NESTING } else { 1 };
        let parsed = parse(&mut parser);
        (parsed, parser.source.problems.into_iter().next().or(parser.first_error))
    }

    /// The initialiser of a variable, which is parsed once.
    pub(crate) fn parsed_initializer(&mut self, id: DefinitionId) -> Option<Arc<Initializer>> {
        let definition = self.scope.definition_mut(id);
        let (start, visible) = match (&definition.content, &definition.kind) {
            (Content::Parsed(initializer), _) => return Some(initializer.clone()),
            (Content::Unparsed(start, visible), DefinitionKind::Initialized { .. })
                if self.nesting + DEFINITION_NESTING < MAX_NESTING =>
            {
                (start.clone(), *visible)
            }
            _ => return None,
        };
        definition.content = Content::Absent;
        let (ty, extent) = (definition.ty, definition.extent);
        let is_large = extent.end - extent.start > LARGE_TABLE_BYTES
            || self.source.memory.text(extent).contains("#include");
        let (parsed, recovered) = self.resume(&start, visible, |parser| {
            let initializer = parser.initializer(ty, is_large)?;
            match parser.peek().kind {
                Kind::Punct(b',' | b';') => Ok(initializer),
                _ => Err(parser.missing("`;`")),
            }
        });
        let definition = self.scope.definition_mut(id);
        let failure = parsed.as_ref().err().map(|problem| (**problem).clone());
        definition.problem = definition.problem.take().or(recovered).or(failure);
        let initializer = Arc::new(parsed.ok()?);
        (definition.ty, definition.content) =
            (initializer.ty, Content::Parsed(initializer.clone()));
        Some(initializer)
    }

    /// An element that was left for later, with the first mistake in it.
    pub(crate) fn parsed_row(
        &mut self,
        deferred: &Initializer,
        row: &Row,
    ) -> (Initializer, Option<Problem>) {
        let Initializer { ty, span, label, .. } = *deferred;
        let (parsed, recovered) =
            self.resume(&row.start, row.visible, |parser| parser.initializer(ty, false));
        match parsed {
            Ok(initializer) => (Initializer { label, ..initializer }, recovered),
            Err(problem) => {
                (Initializer { ty, span, label, init: Init::Zero }, recovered.or(Some(*problem)))
            }
        }
    }

    /// The signature of `ty` with its parameters, if it is a function.
    pub(crate) fn parsed_signature(&mut self, ty: Type) -> Option<Parsed<Signature>> {
        let signature = self.scope.types.signature(ty)?.clone();
        let Some(UnparsedParameters { text, clock, visible }) = signature.unparsed else {
            return Some(Ok(signature));
        };
        let mut source = Preprocessor::new(self.source.memory, None);
        source.enter_skipped(text, clock);
        let mut parser = Parser::new(source, self.scope, self.assets);
        (parser.visible, parser.nesting) = (visible, self.nesting);
        Some(
            parser
                .nested(Parser::parameters)
                .map(|parsed| Signature { result: signature.result, ..parsed }),
        )
    }

    pub(crate) fn parsed_function(&mut self, id: DefinitionId) -> Option<Function> {
        let definition = self.scope.definition(id).clone();
        let Content::Unparsed(start, visible) = definition.content else { return None };
        let (signature, problem) = match self.parsed_signature(definition.ty)? {
            Ok(signature) => (signature, None),
            Err(problem) => (Signature::without_prototype(Type::Void), Some(*problem)),
        };
        let (function, recovered) = self.resume(&start, visible, |parser| {
            parser.function_body(definition.name, definition.span, &signature)
        });
        Some(Function { problem: problem.or(definition.problem).or(recovered), ..function })
    }

    /// The type of `expr`. If it is an array that only its initialiser gives a length, that is counted.
    pub(super) fn completed_type(&mut self, expr: &Expr) -> Type {
        let Type::Array(_, None) = expr.ty else { return expr.ty };
        let initializer = match &expr.kind {
            ExprKind::Global(global) => {
                self.definition_for(*global).and_then(|id| self.parsed_initializer(id))
            }
            ExprKind::Bytes(Bytes::Asset(call)) => return self.sized_for_asset(expr.ty, call),
            _ => None,
        };
        initializer.map_or(expr.ty, |initializer| self.initialized_type(&initializer))
    }

    /// The type of what `initializer` initialises, even if its length is that of an asset.
    pub(super) fn initialized_type<V>(&mut self, initializer: &Initializer<V>) -> Type {
        match (&initializer.init, initializer.ty) {
            (Init::Bytes(Bytes::Asset(call)), ty @ Type::Array(_, None)) => {
                self.sized_for_asset(ty, call)
            }
            _ => initializer.ty,
        }
    }

    fn sized_for_asset(&mut self, array: Type, call: &Arc<AssetCall>) -> Type {
        let (Type::Array(id, _), types) = (array, &self.scope.types) else { return array };
        let stride =
            types.inner(array).and_then(|element| types.size(element)).filter(|&size| size > 0);
        let bytes = self.assets.size(call).ok();
        self.scope.measured_assets.push((call.clone(), bytes));
        Type::Array(id, bytes.zip(stride).map(|(bytes, stride)| bytes.div_ceil(stride)))
    }

    fn definition_for(&self, global: Global) -> Option<DefinitionId> {
        match global {
            Global::Named(name) => self.scope.definition_named(name.word),
            Global::Private(id) => Some(id),
        }
    }

    pub(super) fn integer_value(&mut self, expr: &Expr) -> Evaluated<i128> {
        let number = constant::number(expr, self)?;
        match expr.ty.is_floating() {
            true => Err(Problem::boxed(expr.span, "a whole number is needed here")),
            false => Ok(number.whole()),
        }
    }

    pub(super) fn integer_constant(&mut self) -> Parsed<(i128, Span)> {
        let expr = self.conditional()?;
        Ok((self.integer_value(&expr)?, expr.span))
    }

    /// Evaluates all the tokens as one expression. An array or a function gives its address.
    pub(crate) fn whole_constant(&mut self) -> Option<Constant> {
        let expr = self.whole(Self::expression)?;
        constant::evaluate(&self.scope.types.value(expr), self).ok()
    }

    /// Reads all the tokens as an lvalue, and gives it with its type completed and its address.
    pub(crate) fn whole_lvalue(&mut self) -> Option<(Expr, Constant)> {
        let mut expr = self.whole(Self::expression)?;
        expr.ty = self.completed_type(&expr);
        let address = constant::address(&expr, self).ok()?;
        Some((expr, address))
    }

    /// Reads all the tokens as the name of a type.
    pub(crate) fn whole_type(&mut self) -> Option<Type> {
        Some(self.whole(Self::type_name)?.ty)
    }

    fn whole<T>(&mut self, parse: fn(&mut Self) -> Parsed<T>) -> Option<T> {
        parse(self)
            .ok()
            .filter(|_| self.peek().kind == Kind::End && self.source.problems.is_empty())
    }
}

impl ConstObjects for Parser<'_> {
    fn part(&mut self, object: Global, path: &[u32]) -> Option<Initializer> {
        let id = self.definition_for(object)?;
        let definition = self.scope.definition(id);
        if !definition.is_const && definition.name.is_some() {
            return None;
        }
        self.nesting += 1;
        let whole =
            self.parsed_initializer(id).filter(|_| self.scope.definition(id).problem.is_none());
        let part =
            whole.and_then(|whole| match path.first().and_then(|&index| whole.part(index)) {
                Some(deferred @ Initializer { init: Init::Deferred(row), .. }) => {
                    // A row that needs itself would never end.
                    let (row, problem) = (self.nesting + DEFINITION_NESTING < MAX_NESTING)
                        .then(|| self.parsed_row(deferred, row))?;
                    constant::part_of(&row, &path[1..]).filter(|_| problem.is_none())
                }
                _ => constant::part_of(&whole, path),
            });
        self.nesting -= 1;
        part
    }
}
