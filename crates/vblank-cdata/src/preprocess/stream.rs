//! The preprocessor's state, and the tokens that it reads from files.

use std::sync::Arc;

use crate::library::Library;
use crate::limits;
use crate::span::{Problem, Span};
use crate::text::{File, Kind, Lexeme, Lexer};
use crate::word::{Word, WordMap};

/// The file number of text that `#` and `##` have made.
const MADE: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub word: Word,
    /// Where its text is.
    pub spelling: Span,
    /// Where a reader would look for it: for part of a macro's body, at the use of the macro.
    pub site: Span,
    /// It was met inside the macro that it names, so it is never expanded.
    pub frozen: bool,
}

impl Token {
    #[inline]
    pub(super) fn of(lexeme: Lexeme, file: u32) -> Self {
        let span = Span { file, start: lexeme.start, end: lexeme.end };
        Self { kind: lexeme.kind, word: lexeme.word, spelling: span, site: span, frozen: false }
    }

    pub(super) fn end(site: Span) -> Self {
        Self { kind: Kind::End, word: Word::default(), spelling: site, site, frozen: false }
    }

    #[inline]
    pub(crate) fn is(&self, mark: u8) -> bool {
        self.kind == Kind::Mark(mark)
    }
}

/// The directive that defines a macro.
#[derive(Clone, Copy)]
pub(super) struct MacroId {
    pub file: u32,
    pub directive: u32,
}

/// What the preprocessor has learnt from the files read so far.
#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// What [`Span::file`] counts in.
    pub files: Vec<Arc<File>>,
    pub problems: Vec<Problem>,
    pub(super) macros: WordMap<MacroId>,
    pub(super) read_once: Vec<Arc<File>>,
    pub(super) made: String,
    pub(super) bytes_read: usize,
    pub(super) macro_tokens: usize,
}

/// A file that is being read.
pub(super) struct Cursor {
    pub file: Arc<File>,
    pub number: u32,
    pub at: usize,
    /// The next directive, and where it starts.
    pub directive: usize,
    pub until: usize,
}

impl Cursor {
    /// Goes on from `at`, with `directive` the next to come.
    pub(super) fn seek(&mut self, at: usize, directive: usize) {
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

pub(crate) struct Preprocessor<'a> {
    pub memory: Memory,
    pub(super) library: &'a Library,
    pub(super) open: Vec<Cursor>,
    /// Tokens that come before the rest of the file, the first one last.
    pub(super) pending: Vec<Token>,
    /// The macros being expanded, each with the length of `pending` beneath its tokens.
    pub(super) active: Vec<(Word, usize)>,
    pub(super) argument_depth: usize,
    /// What macros have produced since a token was last read from a file.
    pub(super) produced: usize,
    last: Span,
}

impl<'a> Preprocessor<'a> {
    pub(crate) fn new(library: &'a Library, memory: Memory) -> Self {
        let (open, pending, active) = Default::default();
        let last = Span::default();
        Self { memory, library, open, pending, active, argument_depth: 0, produced: 0, last }
    }

    /// Reads `file` next, leaving out its first `skipped` directives and what comes before them.
    pub(crate) fn enter(&mut self, file: Arc<File>, skipped: usize) {
        let number = self.memory.files.len() as u32;
        self.memory.files.push(file.clone());
        for (range, message) in file.flaws() {
            let span = Span { file: number, start: range.start as u32, end: range.end as u32 };
            self.report(span, *message);
        }
        let mut cursor = Cursor { file, number, at: 0, directive: 0, until: 0 };
        match skipped.checked_sub(1) {
            Some(last) => cursor.pass(last),
            None => cursor.seek(0, 0),
        }
        self.open.push(cursor);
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

    pub(crate) fn spelling(&self, token: &Token) -> &str {
        let text = match token.spelling.file {
            _ if token.kind == Kind::End => return "",
            MADE => &self.memory.made,
            file => self.memory.files[file as usize].text(),
        };
        &text[token.spelling.range()]
    }

    /// The name of the macro that is used at `site`.
    pub(crate) fn leading_name(&self, site: Span) -> &str {
        let text = self.memory.files[site.file as usize].text();
        let first = Lexer::new(text, site.range()).next();
        first.map_or("", |first| &text[first.start as usize..first.end as usize])
    }

    /// The token that `text` spells, unless it is several.
    pub(super) fn make(&mut self, text: &str, site: Span) -> Option<Token> {
        let made = &mut self.memory.made;
        let start = made.len();
        made.push_str(text);
        let lexeme = Lexer::new(made, start..made.len()).next()?;
        (lexeme.end as usize == made.len()).then(|| Token { site, ..Token::of(lexeme, MADE) })
    }

    pub(crate) fn report(&mut self, span: Span, message: impl Into<String>) {
        let problems = &mut self.memory.problems;
        match problems.len() {
            limits::PROBLEMS => {
                let limit = limits::PROBLEMS;
                self.give_up(span, format!("more than {limit} problems were found"));
            }
            ..limits::PROBLEMS => problems.push(Problem::new(span, message)),
            _ => {}
        }
    }

    /// Ends the unit here, because a limit has been passed.
    pub(crate) fn give_up(&mut self, span: Span, why: String) {
        if !self.open.is_empty() {
            let message = format!("{why}, which is the limit; the rest of the file was not read");
            self.memory.problems.push(Problem::new(span, message));
        }
        self.open.clear();
    }
}
