//! The words of a line.

use std::ops::{Range, RangeInclusive};

use vblank_core::number::{self, without_hex_prefix};
use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::Text;
use vblank_files::tokens::{self, Dialect, Line, TokenKind};

use crate::rules::SYNTAX;

/// A word, a quoted string, or `key=word`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Token<'a> {
    source: &'a Text,
    start: usize,
    end: usize,
    pub key: Option<&'a str>,
    pub word: &'a str,
    pub quoted: bool,
}

impl<'a> Token<'a> {
    pub(super) fn location(&self) -> Location {
        self.source.locate(self.span())
    }

    /// The bytes of `name`, with which its word starts.
    pub(super) fn span_of(&self, name: &str) -> Range<usize> {
        let start = self.end - usize::from(self.quoted) - self.word.len();
        start..start + name.len()
    }

    pub(super) fn span(&self) -> Range<usize> {
        self.start..self.end
    }

    /// As it is written, quotes and key included.
    pub(super) fn text(&self) -> &'a str {
        &self.source.as_str()[self.span()]
    }

    /// Stands for everything from this token to `last`.
    pub(super) fn through(self, last: Option<&Self>) -> Self {
        Self { end: last.map_or(self.end, |last| last.end), ..self }
    }

    pub(super) fn report(&self, rule: Rule, message: impl Into<String>) -> Diagnostic {
        rule.report(message).at(self.location())
    }

    pub(super) fn error(&self, message: impl Into<String>) -> Diagnostic {
        self.report(SYNTAX, message)
    }

    pub(super) fn unexpected(&self, wanted: &str) -> Diagnostic {
        self.error(format!("expected {wanted}, found `{}`", self.text()))
    }

    /// Whether it is this word and nothing more, in either case.
    pub(super) fn is(&self, word: &str) -> bool {
        self.key.is_none() && !self.quoted && self.word.eq_ignore_ascii_case(word)
    }

    pub(super) fn has_key(&self, key: &str) -> bool {
        self.key.is_some_and(|own| own.eq_ignore_ascii_case(key))
    }

    pub(super) fn is_number(&self) -> bool {
        !self.quoted && parse_number(self.word).is_some()
    }

    pub(super) fn number_in(&self, range: RangeInclusive<u16>) -> Result<u16, Diagnostic> {
        let number = parse_number(self.word).filter(|number| range.contains(number));
        number.ok_or_else(|| {
            let error =
                self.unexpected(&format!("a number from {} to {}", range.start(), range.end()));
            let hex = u16::from_str_radix(self.word, 16).is_ok() && !self.is_number();
            error.maybe_help(hex.then(|| format!("write hex as `${}`", self.word)))
        })
    }

    pub(super) fn byte_up_to(&self, most: u8) -> Result<u8, Diagnostic> {
        Ok(self.number_in(0..=most.into())? as u8)
    }

    pub(super) fn starts_like_a_name(&self) -> bool {
        self.word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_')
    }

    pub(super) fn has_hex_prefix(&self) -> bool {
        self.is_number() && without_hex_prefix(self.word).is_some()
    }

    /// Whether it is bytes as a guide or a hex editor shows them: `1D`, `20` or `0510A8`.
    pub(super) fn is_bare_hex(&self) -> bool {
        let is_like_bytes =
            self.word.len() == 2 || self.word.contains(|letter: char| letter.is_ascii_digit());
        is_like_bytes && without_hex_prefix(self.word).is_none() && self.raw_bytes().is_some()
    }

    /// Whether it is bare hex that nobody would write for a decimal number: `1D` or `04`.
    pub(super) fn is_surely_hex(&self) -> bool {
        self.is_bare_hex()
            && (self.word.starts_with('0') || self.word.contains(char::is_alphabetic))
    }

    /// Its value, if it could be an address: `D9/7F4E`, `00197F4E`, `$7F4E:`.
    pub(super) fn as_address(&self) -> Option<u32> {
        let digits = without_hex_prefix(self.word).unwrap_or(self.word).replace(['/', ':'], "");
        let is_like_one = digits.len() >= 4 && digits.contains(|it: char| it.is_ascii_digit());
        u32::from_str_radix(&digits, 16).ok().filter(|_| is_like_one)
    }

    /// Whether it is one byte as an assembler's or C's table has it: `$1D` or `0x1D`.
    pub(super) fn is_prefixed_byte(&self) -> bool {
        self.key.is_none() && without_hex_prefix(self.word).is_some_and(|digits| digits.len() == 2)
    }

    /// The bytes of raw hex: `97`, `$97`, `F5/00` or `800A`.
    pub(super) fn raw_bytes(&self) -> Option<Vec<u8>> {
        hex_bytes(self.word).filter(|_| self.key.is_none() && !self.quoted)
    }
}

fn hex_bytes(word: &str) -> Option<Vec<u8>> {
    let digits = without_hex_prefix(word).unwrap_or(word).chars().filter(|&letter| letter != '/');
    let digits: Vec<u32> = digits.map(|digit| digit.to_digit(16)).collect::<Option<_>>()?;
    // `fade` is more likely a misspelt command than two bytes.
    let is_word = digits.len() > 2 && word.chars().all(|letter| letter.is_ascii_lowercase());
    let (pairs, odd) = digits.as_chunks();
    (!is_word && odd.is_empty() && !pairs.is_empty())
        .then(|| pairs.iter().map(|[high, low]| (high << 4 | low) as u8).collect())
}

/// Whether a word is a number, bytes, a colour, a shape or a cell, and so can be no name.
pub(crate) fn is_value(word: &str) -> bool {
    word.starts_with(|first: char| first.is_ascii_digit() || "$#.".contains(first))
        || hex_bytes(word).is_some()
}

/// Reads a number as texts write it: `26`, `$1A` or `0x1A`. None has a sign.
pub(crate) fn parse_number(word: &str) -> Option<u16> {
    number::parse(word).filter(|_| !word.starts_with(['+', '-']))
}

/// The tokens of each line that has any.
pub(super) fn lines(source: &Text) -> impl Iterator<Item = Result<Vec<Token<'_>>, Diagnostic>> {
    let lines =
        tokens::lines(source.as_str(), Dialect::KeyValue).map(|line| join_keys(source, line));
    lines.filter(|tokens| !tokens.as_ref().is_ok_and(Vec::is_empty))
}

/// Makes one token of each `key = word`.
fn join_keys<'a>(source: &'a Text, line: Line<'a>) -> Result<Vec<Token<'a>>, Diagnostic> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut key: Option<Token> = None;
    for lexed in line {
        let (Range { start, end }, quoted) = (lexed.span(), lexed.kind == TokenKind::Quoted);
        let word = if quoted { lexed.text.trim_matches('"') } else { lexed.text };
        let token = Token { source, start, end, key: None, word, quoted };
        match (lexed.kind, key.take()) {
            (TokenKind::UnclosedQuote, _) => return Err(token.error("this quote is never closed")),
            (TokenKind::Equals, pending) => {
                let name = tokens.pop().filter(|name| name.key.is_none() && pending.is_none());
                key = Some(name.ok_or_else(|| token.error("`=` has no key before it"))?);
            }
            (_, Some(key)) => tokens.push(Token { start: key.start, key: Some(key.word), ..token }),
            (_, None) => tokens.push(token),
        }
    }
    key.map_or(Ok(tokens), |key| Err(key.error(format!("`{}=` has no value", key.word))))
}
