//! A translation unit whose declarations have been read.

use std::borrow::Cow;
use std::path::Path;
use std::sync::Arc;

use vblank_core::Location;
use vblank_files::Text;

use crate::assets::{AssetCall, AssetSizes, NoAssets};
use crate::constant;
use crate::library::Library;
use crate::literal::unspliced;
use crate::number::Number;
use crate::parse::Parser;
use crate::preprocess::{MADE, Memory, Preprocessor};
use crate::scope::{BadDeclaration, Content, Definition, Scope, Symbol};
use crate::span::{Problem, Span};
use crate::text::{File, Kind, Lexer};
use crate::tree::{Constant, DefinitionId, Expr, Function, Init, Initializer};
use crate::types::{Type, Types};
use crate::word::{Name, Word, WordMap};

/// A source file with all that it includes.
///
/// Parsing a body or an initialiser may add types and definitions, and so needs `&mut self`.
#[derive(Clone, Default)]
pub struct Unit {
    pub(crate) memory: Memory,
    pub(crate) scope: Scope,
    pub(crate) problems: Vec<Problem>,
}

/// What a name is declared as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Declaration {
    /// A macro.
    Macro,
    /// A constant of an enum.
    Enumerator,
    /// A typedef.
    Type,
    /// A variable.
    Variable,
    /// A function.
    Function {
        /// How many parameters it names.
        parameters: usize,
    },
}

/// The files of a unit, which can locate and quote its spans after the unit itself is dropped.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    pub(crate) files: Vec<Arc<File>>,
}

impl SourceMap {
    /// The file that holds `span`.
    pub fn text_of(&self, span: Span) -> &Text {
        &self.files[span.file as usize].source
    }

    /// Where `span` is.
    pub fn locate(&self, span: Span) -> Location {
        self.text_of(span).locate(span.range())
    }

    /// The text of `span`.
    pub fn quote(&self, span: Span) -> &str {
        &self.text_of(span).as_str()[span.range()]
    }

    /// The path of each file, as often as it was included.
    pub fn paths(&self) -> impl Iterator<Item = &Arc<Path>> {
        self.files.iter().map(|file| file.source.path())
    }
}

impl Unit {
    /// Reads the declarations of what `enter` opens.
    pub(crate) fn read(
        &mut self,
        library: &Library,
        assets: &dyn AssetSizes,
        enter: impl FnOnce(&mut Preprocessor),
    ) {
        let mut source = Preprocessor::new(&mut self.memory, Some(library));
        source.problems = std::mem::take(&mut self.problems);
        enter(&mut source);
        let mut parser = Parser::new(source, &mut self.scope, assets);
        parser.declarations();
        self.problems = parser.source.problems;
    }

    /// Makes a clone cheap.
    pub(crate) fn share(&mut self) {
        self.memory.share();
        self.scope.share();
    }

    fn parser<'a>(&'a mut self, assets: &'a dyn AssetSizes) -> Parser<'a> {
        Parser::new(Preprocessor::new(&mut self.memory, None), &mut self.scope, assets)
    }

    /// Its definitions so far. Parsing a body adds the `static` variables in it.
    pub fn definitions(
        &self,
    ) -> impl DoubleEndedIterator<Item = DefinitionId> + ExactSizeIterator + use<> {
        (0..self.scope.definitions.len() as u32).map(DefinitionId)
    }

    /// The definition that `id` stands for.
    pub fn definition(&self, id: DefinitionId) -> &Definition {
        self.scope.definition(id)
    }

    /// The definition that a name has at file scope.
    pub fn definition_named(&self, name: Word) -> Option<DefinitionId> {
        self.scope.definition_named(name)
    }

    /// The initialiser of a variable. If it cannot be parsed, [`Definition::problem`] then says why.
    pub fn initializer(
        &mut self,
        id: DefinitionId,
        assets: &dyn AssetSizes,
    ) -> Option<Arc<Initializer>> {
        self.parser(assets).parsed_initializer(id)
    }

    /// Parses an element that is [`Init::Deferred`], and gives the first mistake in it.
    pub fn row(
        &mut self,
        element: &Initializer,
        assets: &dyn AssetSizes,
    ) -> (Initializer, Option<Problem>) {
        match &element.init {
            Init::Deferred(row) => self.parser(assets).parsed_row(element, row),
            _ => (element.clone(), None),
        }
    }

    /// Parses the body of a function. Each call defines its `static` variables anew.
    pub fn function(&mut self, id: DefinitionId, assets: &dyn AssetSizes) -> Option<Function> {
        self.parser(assets).parsed_function(id)
    }

    /// The value that `expression` would have at the end of the unit, if it is a constant.
    pub fn constant(&mut self, expression: &str, assets: &dyn AssetSizes) -> Option<Constant> {
        self.ask(expression, assets, |parser| parser.whole_constant())
    }

    /// Like [`Unit::constant`], for a whole number.
    pub fn integer(&mut self, expression: &str, assets: &dyn AssetSizes) -> Option<i64> {
        match self.constant(expression, assets)? {
            Constant::Number(number @ Number::Integer(..)) => Some(number.whole() as i64),
            _ => None,
        }
    }

    /// The tree of `lvalue` at the end of the unit, and its address, if that is a constant.
    pub fn lvalue(&mut self, lvalue: &str, assets: &dyn AssetSizes) -> Option<(Expr, Constant)> {
        self.ask(lvalue, assets, |parser| parser.whole_lvalue())
    }

    /// The type that something like `struct Sprite *` names at the end of the unit.
    pub fn type_named(&mut self, name: &str, assets: &dyn AssetSizes) -> Option<Type> {
        self.ask(name, assets, |parser| parser.whole_type())
    }

    /// The struct, union or enum with this tag at file scope.
    pub fn tagged_type(&self, tag: Word) -> Option<Type> {
        match self.scope.symbols.get(tag.as_tag())?.symbol {
            Symbol::Type { ty, .. } => Some(ty),
            _ => None,
        }
    }

    /// The value of an expression of one of its functions, if that is a constant.
    pub fn evaluate(
        &mut self,
        expr: &Expr,
        assets: &dyn AssetSizes,
    ) -> Result<Constant, Box<Problem>> {
        constant::evaluate(expr, &mut self.parser(assets))
    }

    fn ask<T>(&mut self, text: &str, assets: &dyn AssetSizes, parse: fn(&mut Parser) -> T) -> T {
        // However many questions are asked, they do not count against the unit's limit.
        let macro_tokens = self.memory.macro_tokens;
        let mut parser = self.parser(assets);
        parser.source.enter_text(text, Span::default());
        let answer = parse(&mut parser);
        self.memory.macro_tokens = macro_tokens;
        answer
    }

    /// What `name` is declared as at the end of the unit.
    pub fn declaration(&mut self, name: Word) -> Option<Declaration> {
        if self.memory.is_macro(name) {
            return Some(Declaration::Macro);
        }
        Some(match self.scope.symbols.get(name)?.symbol {
            Symbol::Type { .. } => Declaration::Type,
            Symbol::Enumerator(_) => Declaration::Enumerator,
            Symbol::Global { ty: ty @ Type::Function(_), .. } => Declaration::Function {
                parameters: self.parser(&NoAssets).parsed_signature(ty)?.ok()?.parameters.len(),
            },
            _ => Declaration::Variable,
        })
    }

    /// Where a macro or an enumerator is defined, unless `##` has made its name.
    pub fn locate_constant(&self, name: Word) -> Option<Location> {
        let entry =
            self.scope.symbols.get(name).filter(|it| matches!(it.symbol, Symbol::Enumerator(_)));
        let span = self.memory.macro_span(name).or(entry.map(|entry| entry.name.spelling))?;
        (span.file != MADE).then(|| self.locate(span))
    }

    /// Whether `name` is a macro at the end of the unit.
    pub fn is_macro(&self, name: Word) -> bool {
        self.memory.is_macro(name)
    }

    /// The names of the macros at the end of the unit, in the order of their definitions.
    pub fn macro_names(&self) -> impl Iterator<Item = &str> {
        self.memory.macro_names()
    }

    /// Each macro that a function's body names, with its tokens joined by nothing.
    pub fn macros_in(&self, id: DefinitionId) -> Vec<(&str, String)> {
        let Definition { content: Content::Unparsed(start, _), extent, .. } = self.definition(id)
        else {
            return Vec::new();
        };
        let mut seen = WordMap::default();
        let names = self.names_in(*extent).filter(|&(name, _)| seen.insert(name, ()).is_none());
        let defined = |(name, span)| {
            let text = self.memory.macro_text(name, start.clock)?;
            let tokens = Lexer::new(text, 0..text.len());
            Some((
                self.quote(span),
                tokens.map(|it| &text[it.start as usize..it.end as usize]).collect(),
            ))
        };
        names.filter_map(defined).collect()
    }

    /// The enumerators of file scope whose values are known, in source order.
    pub fn enumerators(&self) -> Vec<(Cow<'_, str>, i64)> {
        let known = self.scope.symbols.values().filter_map(|entry| match entry.symbol {
            Symbol::Enumerator(Some((value, _))) => Some((entry.since, entry.name, value)),
            _ => None,
        });
        let mut known: Vec<_> = known.collect();
        known.sort_unstable_by_key(|&(since, ..)| since);
        known.into_iter().map(|(_, name, value)| (self.spell(name), value)).collect()
    }

    /// The table that its types refer to.
    pub fn types(&self) -> &Types {
        &self.scope.types
    }

    /// What the preprocessor has found wrong, and braces that do not pair.
    pub fn problems(&self) -> &[Problem] {
        &self.problems
    }

    /// The declarations that were skipped for a mistake. A missing header can cause these too.
    pub fn bad_declarations(&self) -> &[BadDeclaration] {
        &self.scope.bad_declarations
    }

    /// Whether some `#include "…"` has found no file.
    pub fn lacks_header(&self) -> bool {
        self.memory.lacks_header
    }

    /// Each such `#include` after which an `#if` of its file has taken an unknown name to be 0.
    pub fn missing_headers(&self) -> &[Problem] {
        &self.memory.missing_headers
    }

    /// The assets whose sizes are now a part of its types and trees, with those sizes.
    pub fn measured_assets(&self) -> &[(Arc<AssetCall>, Option<u32>)] {
        &self.scope.measured_assets
    }

    /// The text of a name.
    pub fn spell(&self, name: Name) -> Cow<'_, str> {
        unspliced(self.memory.text(name.spelling))
    }

    /// Where one of its spans is.
    pub fn locate(&self, span: Span) -> Location {
        self.memory.locate(span)
    }

    /// The text of one of its spans.
    pub fn quote(&self, span: Span) -> &str {
        self.memory.text(span)
    }

    /// The names that are written in one of its spans, whatever the directives there say.
    pub fn names_in(&self, span: Span) -> impl Iterator<Item = (Word, Span)> {
        let names = self.memory.tokens_in(span).filter(|token| token.kind == Kind::Name);
        names.map(|name| (name.word, name.site))
    }

    /// Its files.
    pub fn source_map(&self) -> SourceMap {
        SourceMap { files: self.memory.files().cloned().collect() }
    }
}
