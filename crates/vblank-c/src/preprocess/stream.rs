//! The preprocessor's position, and the tokens that it reads from files.

use std::sync::Arc;

use super::macros::Clock;
use super::memory::{MADE, Memory};
use super::token::Token;
use crate::library::Library;
use crate::limits::MAX_PROBLEMS;
use crate::span::{Problem, Span};
use crate::text::{File, Kind, Lexer};
use crate::word::{Word, WordMap};

/// A file that is being read.
#[derive(Clone, Debug)]
pub(super) struct Cursor {
    pub file: Arc<File>,
    pub number: u32,
    pub at: usize,
    /// The index of the next directive, and where it starts.
    pub directive: usize,
    pub until: usize,
    /// Each `#include "…"` of this file that has found nothing, and has not been reported.
    pub failed_includes: Vec<Span>,
}

impl Cursor {
    pub(super) fn new(file: Arc<File>, number: u32) -> Self {
        let mut cursor =
            Self { file, number, at: 0, directive: 0, until: 0, failed_includes: Vec::new() };
        cursor.seek(0, 0);
        cursor
    }

    /// Goes on from `at`, with `directive` the next to come.
    fn seek(&mut self, at: usize, directive: usize) {
        let next = self.file.directives().get(directive);
        self.until = next.map_or(self.file.text().len(), |next| next.line.start);
        (self.at, self.directive) = (at, directive);
    }

    /// Goes on after the directive with this index, or at the end if there is none.
    pub(super) fn pass(&mut self, index: usize) {
        let directive = self.file.directives().get(index);
        let at = directive.map_or(self.file.text().len(), |directive| directive.line.end);
        self.seek(at, index.saturating_add(1));
    }
}

/// A position from which text can be read again, as far as the end of its file.
#[derive(Clone, Debug)]
pub(crate) struct Bookmark {
    cursor: Option<Cursor>,
    /// How many files were open.
    depth: usize,
    pub clock: Clock,
    pending: Vec<Token>,
    active: Vec<(Word, usize)>,
}

pub(crate) struct Preprocessor<'a> {
    pub memory: &'a mut Memory,
    /// `None` once the unit has been read to its end, when no new file can be included.
    pub library: Option<&'a Library>,
    pub problems: Vec<Problem>,
    /// While this is set, it collects each name that might be a macro.
    pub consulted: Option<WordMap<()>>,
    pub clock: Clock,
    pub(super) open: Vec<Cursor>,
    /// Tokens that come before the rest of the file, the first one last.
    pub(super) pending: Vec<Token>,
    /// The macros being expanded, each with the length of `pending` beneath its tokens.
    pub(super) active: Vec<(Word, usize)>,
    pub(super) argument_depth: usize,
    /// What macros have produced since a token was last read from a file.
    pub(super) produced: usize,
    /// The token last read from a file.
    pub(super) last: Span,
}

impl<'a> Preprocessor<'a> {
    /// Starts at the end of what `memory` has read, with no file open.
    pub(crate) fn new(memory: &'a mut Memory, library: Option<&'a Library>) -> Self {
        Self {
            clock: memory.clock,
            memory,
            library,
            problems: Vec::new(),
            consulted: None,
            open: Vec::new(),
            pending: Vec::new(),
            active: Vec::new(),
            argument_depth: 0,
            produced: 0,
            last: Span::default(),
        }
    }

    /// Reads `file` next, leaving out its first `skipped` directives and what comes before them.
    pub(crate) fn enter(&mut self, file: Arc<File>, skipped: usize) -> u32 {
        let number = self.memory.files.len() as u32;
        self.memory.files.push((file.clone(), self.clock));
        for (range, message) in file.errors() {
            let span = Span { file: number, start: range.start as u32, end: range.end as u32 };
            self.report(span, *message);
        }
        let mut cursor = Cursor::new(file, number);
        if let Some(last) = skipped.checked_sub(1) {
            cursor.pass(last);
        }
        self.open.push(cursor);
        number
    }

    /// Reads `text` next, which belongs to no file, as if it were written at `site`.
    pub(crate) fn enter_text(&mut self, text: &str, site: Span) {
        let made = &mut self.memory.made;
        let start = made.len();
        made.push_str(text);
        let token = |lexeme| Token { site, ..Token::of(lexeme, MADE) };
        let tokens: Vec<Token> = Lexer::new(made, start..made.len()).map(token).collect();
        self.enter_tokens(tokens);
    }

    pub(crate) fn enter_tokens(&mut self, tokens: Vec<Token>) {
        self.pending.extend(tokens.into_iter().rev());
    }

    pub(crate) fn bookmark(&self) -> Bookmark {
        Bookmark {
            cursor: self.open.last().map(|cursor| Cursor {
                file: cursor.file.clone(),
                failed_includes: Vec::new(),
                ..*cursor
            }),
            depth: self.open.len(),
            clock: self.clock,
            pending: self.pending.clone(),
            active: self.active.clone(),
        }
    }

    /// Goes to `bookmark`. The files that included its file stay open, if they still are.
    pub(crate) fn seek(&mut self, bookmark: &Bookmark) {
        let left = self.open.drain(bookmark.depth.saturating_sub(1).min(self.open.len())..).next();
        let failed_includes = left.map(|cursor| cursor.failed_includes).unwrap_or_default();
        self.open
            .extend(bookmark.cursor.clone().map(|cursor| Cursor { failed_includes, ..cursor }));
        self.clock = bookmark.clock;
        self.pending.clone_from(&bookmark.pending);
        self.active.clone_from(&bookmark.active);
    }

    /// The fingerprint of the `#define` that holds for `name` here, if one does.
    pub(crate) fn fingerprint(&self, name: Word) -> Option<Word> {
        let id = self.memory.macros.get(name, self.clock)?;
        let file = self.memory.file(id.file);
        Some(Word::of(&file.text()[file.directives()[id.directive as usize].line.clone()]))
    }

    /// Whether the file goes on with the name of a macro.
    pub(crate) fn is_macro_next(&self) -> bool {
        let cursor = self.open.last().filter(|_| self.pending.is_empty());
        let next = cursor
            .and_then(|cursor| Lexer::new(cursor.file.text(), cursor.at..cursor.until).next());
        next.is_some_and(|next| self.memory.macros.get(next.word, self.clock).is_some())
    }

    /// Whether `token`, which has just been read, is a name that no macro has made or looked past.
    pub(crate) fn is_plain(&self, token: &Token) -> bool {
        token.kind == Kind::Name && token.spelling == token.site && self.pending.is_empty()
    }

    /// The alignment that `#pragma pack` allows here, if it sets a limit.
    pub(crate) fn packing(&self) -> Option<u32> {
        let changes = &self.memory.packing;
        changes[..changes.partition_point(|&(clock, _)| clock <= self.clock)].last()?.1
    }

    /// The next token, unexpanded.
    #[inline]
    pub(crate) fn raw(&mut self) -> Token {
        while self.active.last().is_some_and(|&(_, beneath)| beneath >= self.pending.len()) {
            self.active.pop();
        }
        let Some(mut token) = self.pending.pop() else { return self.read() };
        token.frozen |= self.active.iter().any(|&(name, _)| name == token.word);
        token
    }

    #[inline]
    fn read(&mut self) -> Token {
        self.produced = 0;
        while let Some(cursor) = self.open.last_mut() {
            let mut lexer = Lexer::new(cursor.file.text(), cursor.at..cursor.until);
            if let Some(lexeme) = lexer.next() {
                cursor.at = lexer.at;
                let token = Token::of(lexeme, cursor.number);
                self.last = token.site;
                return token;
            }
            self.obey_next_directive();
        }
        Token::end(self.last)
    }

    /// Makes `token` the next one again.
    pub(crate) fn put_back(&mut self, token: Token) {
        self.pending.push(token);
    }

    /// The token that `text` spells, unless it is several.
    pub(crate) fn make(&mut self, text: &str, site: Span) -> Option<Token> {
        let made = &mut self.memory.made;
        let start = made.len();
        made.push_str(text);
        let lexeme = Lexer::new(made, start..made.len()).next()?;
        (lexeme.end as usize == made.len()).then(|| Token { site, ..Token::of(lexeme, MADE) })
    }

    pub(crate) fn report(&mut self, span: Span, message: impl Into<String>) {
        match self.problems.len() {
            MAX_PROBLEMS => {
                self.give_up(span, format!("more than {MAX_PROBLEMS} problems were found"))
            }
            ..MAX_PROBLEMS => self.problems.push(Problem::new(span, message)),
            _ => {}
        }
    }

    /// Ends the unit here, because a limit has been passed.
    pub(crate) fn give_up(&mut self, span: Span, why: String) {
        if !self.open.is_empty() {
            let message = format!("{why}, which is the limit; the rest of the file was not read");
            self.problems.push(Problem::new(span, message));
        }
        self.open.clear();
    }
}
