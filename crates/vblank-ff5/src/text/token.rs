//! The words of a line.

use std::ops::{Range, RangeInclusive};

use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::Text;

use crate::rules::SYNTAX;

const COMMENT: char = ';';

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

    fn span(&self) -> Range<usize> {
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

    /// The bytes of raw hex: `97`, `$97`, `F5/00` or `800A`.
    pub(super) fn raw_bytes(&self) -> Option<Vec<u8>> {
        let digits: Vec<u32> = without_hex_prefix(self.word)
            .unwrap_or(self.word)
            .chars()
            .filter(|&letter| letter != '/')
            .map(|digit| digit.to_digit(16))
            .collect::<Option<_>>()?;
        // `fade` is more likely a misspelt command than two bytes.
        let is_word =
            digits.len() > 2 && self.word.chars().all(|letter| letter.is_ascii_lowercase());
        let (pairs, odd) = digits.as_chunks();
        (self.key.is_none() && !self.quoted && !is_word && odd.is_empty() && !pairs.is_empty())
            .then(|| pairs.iter().map(|[high, low]| (high << 4 | low) as u8).collect())
    }
}

fn without_hex_prefix(word: &str) -> Option<&str> {
    ["$", "0x", "0X"].iter().find_map(|prefix| word.strip_prefix(prefix))
}

/// Reads a number as texts write it: `26`, `$1A` or `0x1A`.
pub fn parse_number(word: &str) -> Option<u16> {
    let (digits, radix) = without_hex_prefix(word).map_or((word, 10), |digits| (digits, 16));
    u16::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with('+'))
}

/// The tokens of each line that has any. Commas count as spaces.
pub(super) fn lines(source: &Text) -> impl Iterator<Item = Result<Vec<Token<'_>>, Diagnostic>> {
    let mut start = 0;
    let lines = source.as_str().split_inclusive(['\n', '\r']).map(move |line| {
        start += line.len();
        tokens(source, start - line.len()..start)
    });
    lines.filter(|tokens| !tokens.as_ref().is_ok_and(Vec::is_empty))
}

fn tokens(source: &Text, line: Range<usize>) -> Result<Vec<Token<'_>>, Diagnostic> {
    let is_space = |letter: char| letter.is_whitespace() || letter == ',';
    let mut tokens: Vec<Token> = Vec::new();
    let mut key: Option<Token> = None;
    let mut rest = &source.as_str()[line.clone()];
    loop {
        rest = rest.trim_start_matches(is_space);
        let start = line.end - rest.len();
        let token = |length, word, quoted| Token {
            source,
            start,
            end: start + length,
            key: None,
            word,
            quoted,
        };
        let next = match rest.chars().next() {
            None | Some(COMMENT) => {
                return key.map_or(Ok(tokens), |key| {
                    Err(key.error(format!("`{}=` has no value", key.word)))
                });
            }
            Some('=') => {
                let name = tokens.pop().filter(|name| name.key.is_none() && key.is_none());
                key = Some(
                    name.ok_or_else(|| token(1, "", false).error("`=` has no key before it"))?,
                );
                rest = &rest[1..];
                continue;
            }
            Some('"') => match rest[1..].split_once('"') {
                Some((inside, _)) => token(inside.len() + 2, inside, true),
                None => return Err(token(1, "", false).error("this quote is never closed")),
            },
            Some(_) => {
                let ends = |letter| is_space(letter) || matches!(letter, COMMENT | '=' | '"');
                let word = rest.split(ends).next().unwrap_or(rest);
                token(word.len(), word, false)
            }
        };
        rest = &rest[next.span().len()..];
        tokens.push(key.take().map_or(next, |key| Token {
            start: key.start,
            key: Some(key.word),
            ..next
        }));
    }
}
