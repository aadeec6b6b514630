//! The tokenizer of the line-based texts, `.ff5` and `.ff7`.
//!
//! Spaces and commas separate tokens, and `;` starts a comment.
//!
//! ```
//! use vblank_files::tokens::{Dialect, lines};
//!
//! let words = |dialect| {
//!     let line = lines(r#"x=1, "a\" b" ; note"#, dialect).next().unwrap();
//!     line.map(|token| token.text).collect::<Vec<_>>()
//! };
//! assert_eq!(words(Dialect::Escapes), ["x=1", r#""a\" b""#]);
//! assert_eq!(words(Dialect::KeyValue), ["x", "=", "1", r#""a\""#, "b", r#"" ; note"#]);
//! ```

use std::ops::Range;

use logos::{Lexer, Logos};

/// The two released formats differ in what `=`, `"` and `\` mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    /// Effect texts: `=` and `"` end a word, and `\` is an ordinary character, as in a Windows path.
    KeyValue,
    /// Field texts: `=` and `"` may be inside a word, and in quotes `\` escapes the next character.
    Escapes,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[logos(extras = Dialect, skip r"[\s,]+", skip(r";[^\n]*", allow_greedy = true))]
pub enum TokenKind {
    /// A name, a number, or anything else without quotes.
    #[regex(r#"[^\s,;="]+"#, word)]
    Word,
    /// `=`, in [`Dialect::KeyValue`].
    #[token("=", equals)]
    Equals,
    /// Text in quotes.
    #[token("\"", quoted)]
    Quoted,
    /// A quote that its line does not close, with the rest of that line.
    UnclosedQuote,
}

fn word(lexer: &mut Lexer<TokenKind>) -> TokenKind {
    if lexer.extras == Dialect::Escapes {
        let rest = lexer.remainder();
        let ends_word = |letter: char| letter.is_whitespace() || matches!(letter, ',' | ';');
        lexer.bump(rest.find(ends_word).unwrap_or(rest.len()));
    }
    TokenKind::Word
}

fn equals(lexer: &mut Lexer<TokenKind>) -> TokenKind {
    if lexer.extras == Dialect::KeyValue { TokenKind::Equals } else { word(lexer) }
}

fn quoted(lexer: &mut Lexer<TokenKind>) -> TokenKind {
    let (rest, mut escaped) = (lexer.remainder(), false);
    let closing = rest.bytes().position(|byte| {
        let closes = byte == b'"' && !escaped;
        escaped = lexer.extras == Dialect::Escapes && byte == b'\\' && !escaped;
        closes
    });
    lexer.bump(closing.map_or(rest.len(), |at| at + 1));
    if closing.is_some() { TokenKind::Quoted } else { TokenKind::UnclosedQuote }
}

/// One token of a [`Line`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Token<'a> {
    /// What it is.
    pub kind: TokenKind,
    /// As it is written, with any quotes.
    pub text: &'a str,
    /// Its offset in the whole text.
    pub start: usize,
}

impl Token<'_> {
    /// Its bytes in the whole text.
    pub fn span(&self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }
}

/// The tokens of one line that have yet to be read. To look ahead, read a clone.
#[derive(Clone)]
pub struct Line<'a> {
    lexer: Lexer<'a, TokenKind>,
    /// The offset of the line in the whole text.
    pub start: usize,
}

impl<'a> Iterator for Line<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        // Every character belongs to some token, so the lexer has no errors.
        let kind = self.lexer.next()?.ok()?;
        Some(Token { kind, text: self.lexer.slice(), start: self.start + self.lexer.span().start })
    }
}

/// Every line of `text`, also those with no token.
pub fn lines(text: &str, dialect: Dialect) -> impl Iterator<Item = Line<'_>> {
    let mut next = 0;
    text.split(['\n', '\r']).map(move |line| {
        let start = next;
        next += line.len() + 1;
        Line { lexer: TokenKind::lexer_with_extras(line, dialect), start }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Every text of up to five of the characters that matter.
    fn short_texts() -> impl Iterator<Item = String> {
        const LETTERS: [char; 9] = ['a', 'é', '\u{A0}', ',', ';', '=', '"', '\\', '\r'];
        (0..9_usize.pow(5))
            .map(|code| (0..5).map(|place| LETTERS[code / 9_usize.pow(place) % 9]).collect())
    }

    #[test]
    fn tokens_know_their_places_and_leave_out_only_gaps_and_comments() {
        for text in short_texts() {
            for dialect in [Dialect::KeyValue, Dialect::Escapes] {
                let mut rest = text.clone();
                for token in lines(&text, dialect).flatten() {
                    assert_eq!(&text[token.span()], token.text);
                    rest.replace_range(token.span(), &" ".repeat(token.text.len()));
                }
                let code = rest.split('\r').flat_map(|line| line.split(';').next());
                assert!(code.flat_map(str::chars).all(|it| it.is_whitespace() || it == ','));
            }
        }
    }
}
