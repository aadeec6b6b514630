//! The parser's state: its hold on the token stream, and the names that are in scope.

use std::cell::RefCell;
use std::collections::BTreeSet;

use super::label::Dispatcher;

use crate::assets::AssetSizes;
use crate::limits::MAX_NESTING;
use crate::preprocess::{Preprocessor, Token};
use crate::scope::{Scope, Symbol};
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::tree::{Case, Label, Local};
use crate::types::Type;
use crate::word::{Name, Word, WordMap};

/// A syntax error unwinds to the nearest place at which parsing can go on.
pub(crate) type Parsed<T> = Result<T, Box<Problem>>;

/// A label, with its first use for as long as it is not defined.
type NamedLabel = (Label, Option<Token>);

/// What is known of the function whose body is being parsed.
#[derive(Default)]
pub(super) struct FunctionState {
    pub name: Option<Name>,
    pub result: Option<Type>,
    pub locals: Vec<Local>,
    /// The local that points to the arguments of `...`.
    pub variadic: Option<usize>,
    pub symbols: WordMap<Symbol>,
    /// What each declaration in the open blocks has shadowed.
    pub shadowed: Vec<(Word, Option<Symbol>)>,
    /// Where the innermost block's part of `shadowed` starts.
    pub block_start: usize,
    pub labels: u32,

    pub named_labels: WordMap<NamedLabel>,
    /// What each `__label__` of the open blocks has shadowed.
    pub shadowed_labels: Vec<(Word, Option<NamedLabel>)>,
    /// The numbers of the labels whose addresses are taken.
    pub addressed_labels: BTreeSet<u32>,
    pub dispatcher: Option<Dispatcher>,
    pub break_label: Option<Label>,
    pub continue_label: Option<Label>,
    pub switches: Vec<SwitchState>,
}

pub(super) struct SwitchState {
    pub ty: Type,
    pub cases: Vec<Case>,
    pub default: Option<Label>,
}

pub(crate) struct Parser<'a> {
    pub source: Preprocessor<'a>,
    pub(super) scope: &'a mut Scope,
    pub(super) assets: &'a dyn AssetSizes,
    pub(super) function: FunctionState,
    /// How many declarations of file scope come before the text being parsed.
    pub(super) visible: u32,
    /// Whether a compound literal here lasts as long as the program.
    pub(super) is_static: bool,
    /// While this is set, it collects each key that is looked up.
    pub(super) consulted: RefCell<Option<WordMap<()>>>,
    ahead: Option<Token>,
    /// The token last taken.
    pub(super) last: Span,
    /// Brackets of any kind that are open. Only differences mean anything.
    pub(super) brackets: isize,
    /// Braces that are open.
    pub(super) braces: usize,
    /// A `}` that was taken while none was open.
    pub(super) stray_brace: Option<Span>,
    pub(super) nesting: usize,
    /// The first syntax error that parsing has recovered from.
    pub(super) first_error: Option<Problem>,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(
        source: Preprocessor<'a>,
        scope: &'a mut Scope,
        assets: &'a dyn AssetSizes,
    ) -> Self {
        Self {
            source,
            scope,
            assets,
            function: FunctionState::default(),
            visible: u32::MAX,
            is_static: true,
            consulted: RefCell::default(),
            ahead: None,
            last: Span::default(),
            brackets: 0,
            braces: 0,
            stray_brace: None,
            nesting: 0,
            first_error: None,
        }
    }

    #[inline]
    pub(super) fn peek(&mut self) -> Token {
        *self.ahead.get_or_insert_with(|| self.source.expanded())
    }

    /// The next token. If nothing has looked at it yet, it is not expanded.
    #[inline]
    pub(super) fn peek_raw(&mut self) -> Token {
        *self.ahead.get_or_insert_with(|| self.source.raw())
    }

    /// Hands the token that was peeked at back to the preprocessor.
    pub(super) fn unpeek(&mut self) {
        if let Some(token) = self.ahead.take() {
            self.source.put_back(token);
        }
    }

    /// The token after the next one.
    pub(super) fn peek_second(&mut self) -> Token {
        self.peek();
        let second = self.source.expanded();
        self.source.put_back(second);
        second
    }

    #[inline]
    pub(super) fn take(&mut self) -> Token {
        let token = self.ahead.take().unwrap_or_else(|| self.source.expanded());
        self.last = token.site;
        match token.kind {
            Kind::Punct(b'(' | b'[') => self.brackets += 1,
            Kind::Punct(b')' | b']') => self.brackets -= 1,
            Kind::Punct(b'{') => {
                (self.brackets, self.braces) = (self.brackets + 1, self.braces + 1)
            }
            Kind::Punct(b'}') if self.braces == 0 => self.stray_brace = Some(token.site),
            Kind::Punct(b'}') => {
                (self.brackets, self.braces) = (self.brackets - 1, self.braces - 1)
            }
            _ => {}
        }
        token
    }

    /// Counts a `)` that the preprocessor has skipped as taken.
    pub(super) fn note_skipped_parenthesis(&mut self, span: Span) {
        (self.last, self.brackets) = (span, self.brackets - 1);
    }

    #[inline]
    pub(super) fn eat(&mut self, punct: u8) -> bool {
        self.eat_kind(Kind::Punct(punct))
    }

    #[inline]
    pub(super) fn eat_kind(&mut self, kind: Kind) -> bool {
        self.peek().kind == kind && self.take().kind == kind
    }

    pub(super) fn eat_word(&mut self, word: Word) -> bool {
        self.peek().word == word && self.take().word == word
    }

    pub(super) fn expect(&mut self, punct: u8) -> Parsed<()> {
        if self.eat(punct) {
            Ok(())
        } else {
            Err(self.missing(&format!("`{}`", char::from(punct))))
        }
    }

    pub(super) fn name(&mut self) -> Parsed<Token> {
        if self.peek().kind == Kind::Name {
            Ok(self.take())
        } else {
            Err(self.unexpected("a name"))
        }
    }

    pub(super) fn spell(&self, token: &Token) -> std::borrow::Cow<'_, str> {
        self.source.memory.spelling(token)
    }

    /// An error at the next token. If a macro has made that token, the macro is named.
    pub(super) fn unexpected(&mut self, wanted: &str) -> Box<Problem> {
        let found = self.peek();
        if found.kind == Kind::End {
            return Problem::boxed(found.site, format!("expected {wanted}, but the file ends"));
        }
        let written = self.source.memory.tokens_in(found.site).next().unwrap_or(found);
        let spelling: String = self.spell(&written).chars().take(40).collect();
        Problem::boxed(found.site, format!("expected {wanted} before `{spelling}`"))
    }

    /// An error at the last token, where whoever left something out will look.
    pub(super) fn missing(&mut self, wanted: &str) -> Box<Problem> {
        Box::new(Problem { span: self.last, ..*self.unexpected(wanted) })
    }

    /// Runs a parser that may call itself, within the limit on depth.
    #[inline]
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting >= MAX_NESTING {
            let message = format!("this nests more than {MAX_NESTING} deep, which is the limit");
            return Err(Problem::boxed(self.last, message));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    pub(super) fn is_in_function(&self) -> bool {
        self.function.result.is_some()
    }

    #[inline]
    pub(super) fn lookup(&self, key: Word) -> Option<Symbol> {
        if let Some(consulted) = &mut *self.consulted.borrow_mut() {
            consulted.insert(key, ());
        }
        self.function.symbols.get(&key).copied().or_else(|| {
            let entry = self.scope.symbols.get(key)?;
            (entry.since < self.visible).then_some(entry.symbol)
        })
    }

    /// What `key` stands for, if the innermost scope is the one that declares it.
    pub(super) fn lookup_innermost(&self, key: Word) -> Option<Symbol> {
        let FunctionState { shadowed, block_start, .. } = &self.function;
        let is_innermost =
            !self.is_in_function() || shadowed[*block_start..].iter().any(|own| own.0 == key);
        self.lookup(key).filter(|_| is_innermost)
    }

    /// Declares `name` in the innermost scope. `key` is its word, or that word as a tag.
    pub(super) fn declare(&mut self, key: Word, name: Name, symbol: Symbol) {
        if self.is_in_function() {
            let before = self.function.symbols.insert(key, symbol);
            self.function.shadowed.push((key, before));
        } else {
            self.scope.declare(key, name, symbol);
        }
    }

    /// Runs `parse` in a scope of its own.
    pub(super) fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let start = self.function.shadowed.len();
        let outer_start = std::mem::replace(&mut self.function.block_start, start);
        let parsed = parse(self);
        let FunctionState { symbols, shadowed, block_start, .. } = &mut self.function;
        for (key, before) in shadowed.drain(start..).rev() {
            match before {
                Some(symbol) => symbols.insert(key, symbol),
                None => symbols.remove(&key),
            };
        }
        *block_start = outer_start;
        parsed
    }
}
