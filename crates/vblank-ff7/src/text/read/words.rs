//! The words of a line of a field text, and what they can stand for.

use std::fmt::Display;
use std::ops::{Range, RangeInclusive};

use vblank_files::tokens::{Line, Token, TokenKind};

use crate::Vec3;
use crate::text::notation;
use vblank_core::number;

pub(super) type Result<T> = std::result::Result<T, SyntaxError>;

#[derive(Clone, Debug)]
pub(super) struct SyntaxError {
    pub(super) span: Range<usize>,
    pub(super) message: String,
    pub(super) help: Option<String>,
}

impl SyntaxError {
    pub(super) fn help(self, help: impl Into<Option<String>>) -> Self {
        Self { help: help.into(), ..self }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Word<'a> {
    /// With its quotes, if it has any.
    pub(super) text: &'a str,
    pub(super) start: usize,
}

impl<'a> Word<'a> {
    pub(super) fn span(self) -> Range<usize> {
        self.start..self.start + self.text.len()
    }

    pub(super) fn error(self, message: impl Display) -> SyntaxError {
        SyntaxError { span: self.span(), message: message.to_string(), help: None }
    }

    /// A error of the form "`word` is not ...".
    pub(super) fn is_not(self, expected: impl Display) -> SyntaxError {
        self.error(format_args!("`{self}` is not {expected}"))
    }

    pub(super) fn is(self, keyword: &str) -> bool {
        self.text.eq_ignore_ascii_case(keyword)
    }

    pub(super) fn quoted(self) -> Option<&'a str> {
        self.text.strip_prefix('"')?.strip_suffix('"')
    }

    pub(super) fn within(self, range: RangeInclusive<i64>) -> Result<i64> {
        let number = number::parse::<i64>(self.text).filter(|number| range.contains(number));
        number.ok_or_else(|| {
            self.is_not(format_args!("a whole number from {} to {}", range.start(), range.end()))
        })
    }

    pub(super) fn label(self) -> Result<&'a str> {
        let is_label = self.text.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && self.text.chars().all(|c| c.is_alphanumeric() || c == '_');
        is_label.then_some(self.text).ok_or_else(|| {
            self.is_not("a label of letters, digits and `_` that starts with no digit")
        })
    }

    pub(super) fn hex(self) -> Result<Vec<u8>> {
        self.quoted()
            .and_then(notation::parse_hex)
            .ok_or_else(|| self.is_not("bytes in quotes, such as \"00 FF\""))
    }

    pub(super) fn name(self) -> Result<Vec<u8>> {
        notation::parse_name(self.quoted().unwrap_or(self.text))
            .filter(|_| self.text.is_ascii())
            .ok_or_else(|| self.is_not("a name in ASCII, with any other byte written as \\xE9"))
    }

    /// A path or the like, which may have any letters.
    pub(super) fn string(self) -> Result<String> {
        let bytes = self.quoted().and_then(notation::parse_name);
        let string = bytes.and_then(|bytes| String::from_utf8(bytes).ok());
        string.ok_or_else(|| self.is_not("a name in quotes, with / between folders"))
    }

    /// A name, filled up to the 8 bytes that a header has for it.
    pub(super) fn short_name(self) -> Result<[u8; 8]> {
        let (name, mut field) = (self.name()?, [0; 8]);
        let room = field.get_mut(..name.len());
        room.ok_or_else(|| {
            self.error(format_args!("`{self}` has {} bytes, and there is room for 8", name.len()))
        })?
        .copy_from_slice(&name);
        Ok(field)
    }

    /// `place+3` as its two parts. A plain `place` is 0 past itself.
    pub(super) fn split_sum(self) -> Result<(Self, i64)> {
        let Some((text, past)) = self.text.split_once('+') else { return Ok((self, 0)) };
        Ok((
            Self { text, ..self },
            Self { text: past, start: self.start + text.len() + 1 }.within(0..=65535)?,
        ))
    }
}

impl Display for Word<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let shown = &self.text[..self.text.floor_char_boundary(60)];
        write!(f, "{shown}{}", if shown.len() < self.text.len() { "..." } else { "" })
    }
}

/// The words of a line that have yet to be read.
pub(super) struct Words<'a> {
    rest: Line<'a>,
    last: Word<'a>,
}

impl<'a> Words<'a> {
    pub(super) fn new(line: Line<'a>) -> Self {
        Self { last: Word { text: "", start: line.start }, rest: line }
    }

    pub(super) fn next(&mut self) -> Result<Option<Word<'a>>> {
        let Some(Token { kind, text, start }) = self.rest.next() else { return Ok(None) };
        self.last = Word { text, start };
        if kind == TokenKind::UnclosedQuote {
            return Err(self.last.error("this quote is not closed on its line"));
        }
        Ok(Some(self.last))
    }

    pub(super) fn expect(&mut self, what: &str) -> Result<Word<'a>> {
        self.next()?
            .ok_or_else(|| self.last.error(format_args!("{what} must follow `{}`", self.last)))
    }

    /// Passes over `keyword`, if it is next.
    pub(super) fn skip(&mut self, keyword: &str) -> bool {
        let before = (self.rest.clone(), self.last);
        let found = matches!(self.next(), Ok(Some(word)) if word.is(keyword));
        if !found {
            (self.rest, self.last) = before;
        }
        found
    }

    pub(super) fn is_empty(&self) -> bool {
        self.rest.clone().next().is_none()
    }

    pub(super) fn end(&mut self) -> Result<()> {
        self.next()?.map_or(Ok(()), |word| {
            Err(word.error(format_args!("the statement should end before `{word}`")))
        })
    }

    /// The offset just past the last word that was read.
    pub(super) fn position(&self) -> usize {
        self.last.span().end
    }

    pub(super) fn byte(&mut self) -> Result<u8> {
        Ok(self.expect("a number")?.within(0..=255)? as u8)
    }

    pub(super) fn unsigned(&mut self) -> Result<u16> {
        Ok(self.expect("a number")?.within(0..=65535)? as u16)
    }

    pub(super) fn signed(&mut self) -> Result<i16> {
        Ok(self.expect("a coordinate")?.within(-32768..=32767)? as i16)
    }

    pub(super) fn point(&mut self) -> Result<Vec3> {
        Ok([self.signed()?, self.signed()?, self.signed()?].map(i32::from).into())
    }
}
