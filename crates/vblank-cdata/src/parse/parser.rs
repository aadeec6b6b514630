//! The parser's state, and its hold on the token stream.

use std::sync::Arc;

use super::types::{Type, Types};
use crate::library::Library;
use crate::limits;
use crate::number::Number;
use crate::preprocess::{Memory, Preprocessor, Token};
use crate::span::{Problem, Span};
use crate::text::{File, Kind};
use crate::unit::{Interest, Object, Unit};
use crate::value::Target;
use crate::word::{Word, WordMap};

/// A syntax error unwinds to the nearest place at which parsing can go on.
pub(super) type Parsed<T> = Result<T, Box<Problem>>;

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub(super) enum Symbol {
    /// A typedef, and whether it is `const`.
    Type(Type, bool),
    /// An enumerator or a `const` number; `None` if its value could not be evaluated.
    Constant(Option<Number>),
    /// A variable, with its index once it is defined.
    Variable(Type, Option<usize>),
}

/// What the parser has learnt from the declarations read so far.
#[derive(Clone, Default)]
pub(super) struct Scope {
    pub types: Types,
    pub symbols: WordMap<Symbol>,
    pub objects: Vec<Object>,
    pub arguments: Vec<Target>,
    pub member_names: WordMap<Arc<str>>,
    pub values: usize,
    /// Skipped arrays whose size was asked for after all.
    pub measured: Vec<Word>,
}

/// All that is known between two files. Units that begin with the same header share one.
#[derive(Clone, Default)]
pub(crate) struct State {
    memory: Memory,
    scope: Scope,
}

impl State {
    pub(crate) fn files(&self) -> &[Arc<File>] {
        &self.memory.files
    }

    /// The skipped arrays that a second reading must evaluate, to know their sizes.
    pub(crate) fn measured(&self) -> &[Word] {
        &self.scope.measured
    }

    pub(crate) fn into_unit(self) -> Unit {
        let Scope { objects, arguments, member_names, .. } = self.scope;
        let mut by_name = WordMap::<Vec<usize>>::default();
        for (index, object) in objects.iter().enumerate() {
            if let Some(name) = &object.name {
                by_name.entry(Word::of(name)).or_default().push(index);
            }
        }
        Unit {
            files: self.memory.files,
            problems: self.memory.problems,
            objects,
            by_name,
            arguments,
            member_names,
        }
    }
}

pub(crate) struct Parser<'a> {
    pub(super) source: Preprocessor<'a>,
    pub(super) scope: Scope,
    pub(super) interest: &'a Interest,
    /// Objects to evaluate although they are of no interest.
    pub(super) forced: &'a [Word],
    ahead: Option<Token>,
    /// The token last taken.
    pub(super) last: Span,
    /// Brackets of any kind that are open. Only differences mean anything.
    pub(super) brackets: isize,
    nesting: usize,
    /// Inside a function: what its declarations have hidden.
    pub(super) hidden: Option<Vec<(Word, Option<Symbol>)>>,
    /// The first syntax error in the definition being read.
    pub(super) slip: Option<Problem>,
    /// Whether the declaration being read already has a problem to its name.
    pub(super) excused: bool,
    /// Whether the expression being read is part of an initialiser, and not of a type.
    pub(super) evaluating: bool,
}

impl<'a> Parser<'a> {
    pub(crate) fn new(
        library: &'a Library,
        interest: &'a Interest,
        forced: &'a [Word],
        state: State,
    ) -> Self {
        Self {
            source: Preprocessor::new(library, state.memory),
            scope: state.scope,
            interest,
            forced,
            ahead: None,
            last: Span::default(),
            brackets: 0,
            nesting: 0,
            hidden: None,
            slip: None,
            excused: false,
            evaluating: false,
        }
    }

    /// Reads `file` to its end, leaving out its first `skipped` directives.
    pub(crate) fn read(mut self, file: Arc<File>, skipped: usize) -> State {
        self.source.enter(file, skipped);
        while self.peek().kind != Kind::End {
            self.external_declaration();
        }
        State { memory: self.source.memory, scope: self.scope }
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

    /// Lets a token that was seen unexpanded be expanded after all.
    pub(super) fn unpeek(&mut self) {
        if let Some(token) = self.ahead.take() {
            self.source.put_back(token);
        }
    }

    /// Makes a name that was just taken the next token again.
    pub(super) fn put_back(&mut self, name: Token) {
        self.unpeek();
        self.ahead = Some(name);
    }

    #[inline]
    pub(super) fn take(&mut self) -> Token {
        let token = self.ahead.take().unwrap_or_else(|| self.source.expanded());
        self.last = token.site;
        match token.kind {
            Kind::Mark(b'(' | b'[' | b'{') => self.brackets += 1,
            Kind::Mark(b')' | b']' | b'}') => self.brackets -= 1,
            _ => {}
        }
        token
    }

    #[inline]
    pub(super) fn eat(&mut self, mark: u8) -> bool {
        self.peek().is(mark) && self.take().is(mark)
    }

    pub(super) fn expect(&mut self, mark: u8) -> Parsed<()> {
        if self.eat(mark) { Ok(()) } else { Err(self.missing(&format!("`{}`", char::from(mark)))) }
    }

    pub(super) fn name(&mut self) -> Parsed<Token> {
        if self.peek().kind == Kind::Name {
            Ok(self.take())
        } else {
            Err(self.unexpected("a name"))
        }
    }

    /// An error at the next token.
    pub(super) fn unexpected(&mut self, wanted: &str) -> Box<Problem> {
        let found = self.peek();
        let spelling: String = self.source.spelling(&found).chars().take(40).collect();
        let message = match found.kind {
            Kind::End => format!("expected {wanted}, but the file ends"),
            _ if found.site == found.spelling => format!("expected {wanted} before `{spelling}`"),
            _ => format!("expected {wanted} before `{}`", self.source.leading_name(found.site)),
        };
        Box::new(Problem::new(found.site, message))
    }

    /// An error at the last token, where whoever left something out will look.
    pub(super) fn missing(&mut self, wanted: &str) -> Box<Problem> {
        Box::new(Problem { span: self.last, ..*self.unexpected(wanted) })
    }

    pub(super) fn error(&self, span: Span, message: impl Into<String>) -> Box<Problem> {
        Box::new(Problem::new(span, message))
    }

    /// Runs a parser that may call itself, within the limit on depth.
    #[inline]
    pub(super) fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting >= limits::NESTING {
            let message =
                format!("this nests more than {} deep, which is the limit", limits::NESTING);
            return Err(self.error(self.last, message));
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    pub(super) fn declare(&mut self, name: Word, symbol: Symbol) {
        let before = self.scope.symbols.insert(name, symbol);
        if let Some(hidden) = &mut self.hidden {
            hidden.push((name, before));
        }
    }
}
