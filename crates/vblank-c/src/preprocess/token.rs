//! Tokens that know where they came from.

use crate::span::Span;
use crate::text::{Kind, Lexeme};
use crate::word::{Name, Word};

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
    /// Whether white space comes before it.
    pub spaced: bool,
}

impl Token {
    #[inline]
    pub(super) fn of(lexeme: Lexeme, file: u32) -> Self {
        let Lexeme { kind, word, start, end, spaced } = lexeme;
        let span = Span { file, start, end };
        Self { kind, word, spelling: span, site: span, frozen: false, spaced }
    }

    pub(super) fn end(site: Span) -> Self {
        let word = Word::default();
        Self {
            kind: Kind::End,
            word,
            spelling: Span::default(),
            site,
            frozen: false,
            spaced: false,
        }
    }

    #[inline]
    pub(crate) fn is(&self, punct: u8) -> bool {
        self.kind == Kind::Punct(punct)
    }

    pub(crate) fn name(&self) -> Name {
        Name { word: self.word, spelling: self.spelling }
    }
}
