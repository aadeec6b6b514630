//! Text to preprocessing tokens.

use std::ops::Range;

use crate::word::Word;

/// What sort of token a stretch of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Number,
    Character,
    Text,
    /// Any one-byte punctuator, or a byte that C has no use for.
    Mark(u8),
    ShiftLeft,
    ShiftRight,
    LessOrEqual,
    GreaterOrEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Arrow,
    Ellipsis,
    Paste,
    /// `++` or `--`, which no constant contains.
    Step,
    End,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub kind: Kind,
    /// Set for names only.
    pub word: Word,
    pub start: u32,
    pub end: u32,
}

/// The tokens of a range of text, without its comments.
pub(crate) struct Lexer<'a> {
    text: &'a str,
    pub at: usize,
}

impl<'a> Lexer<'a> {
    #[inline]
    pub(crate) fn new(text: &'a str, range: Range<usize>) -> Self {
        Self { text: &text[..range.end], at: range.start }
    }

    #[inline]
    fn skip_blanks(&mut self) -> Option<u8> {
        let bytes = self.text.as_bytes();
        loop {
            let byte = *bytes.get(self.at)?;
            self.at = match byte {
                b' ' | b'\t'..=b'\r' | 0x1A => self.at + 1,
                b'\\' if splices(bytes, self.at) => self.at + 1,
                b'/' => match comment_end(bytes, self.at) {
                    Some(end) => end,
                    None => return Some(byte),
                },
                _ => return Some(byte),
            };
        }
    }
}

impl Iterator for Lexer<'_> {
    type Item = Lexeme;

    #[inline]
    fn next(&mut self) -> Option<Lexeme> {
        let first = self.skip_blanks()?;
        let (start, bytes) = (self.at, self.text.as_bytes());
        let rest = &bytes[start..];
        let (kind, len) = match first {
            b'0'..=b'9' => (Kind::Number, number_len(rest)),
            b'.' if rest.get(1).is_some_and(u8::is_ascii_digit) => (Kind::Number, number_len(rest)),
            b'"' => (Kind::Text, quote_end(bytes, start) - start),
            b'\'' => (Kind::Character, quote_end(bytes, start) - start),
            _ if in_name(first) => (Kind::Name, rest.iter().take_while(|&&b| in_name(b)).count()),
            _ => punctuator(rest),
        };
        self.at += len;
        let word = match kind {
            Kind::Name => Word::of(&self.text[start..self.at]),
            _ => Word::default(),
        };
        Some(Lexeme { kind, word, start: start as u32, end: self.at as u32 })
    }
}

#[inline]
pub(crate) fn in_name(byte: u8) -> bool {
    const TABLE: [bool; 256] = {
        let mut table = [true; 256];
        let mut byte = 0_u8;
        while byte.is_ascii() {
            table[byte as usize] = byte.is_ascii_alphanumeric() || byte == b'_' || byte == b'$';
            byte += 1;
        }
        table
    };
    TABLE[usize::from(byte)]
}

fn number_len(rest: &[u8]) -> usize {
    let continues = |pair: &[u8]| match pair {
        [b'e' | b'E' | b'p' | b'P', b'+' | b'-'] | [_, b'.'] => true,
        _ => in_name(pair[1]),
    };
    1 + rest.windows(2).take_while(|pair| continues(pair)).count()
}

#[inline]
fn punctuator(rest: &[u8]) -> (Kind, usize) {
    match rest {
        [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
        [b'<', b'<', ..] => (Kind::ShiftLeft, 2),
        [b'>', b'>', ..] => (Kind::ShiftRight, 2),
        [b'<', b'=', ..] => (Kind::LessOrEqual, 2),
        [b'>', b'=', ..] => (Kind::GreaterOrEqual, 2),
        [b'=', b'=', ..] => (Kind::Equal, 2),
        [b'!', b'=', ..] => (Kind::NotEqual, 2),
        [b'&', b'&', ..] => (Kind::And, 2),
        [b'|', b'|', ..] => (Kind::Or, 2),
        [b'-', b'>', ..] => (Kind::Arrow, 2),
        [b'#', b'#', ..] => (Kind::Paste, 2),
        [b'+', b'+', ..] | [b'-', b'-', ..] => (Kind::Step, 2),
        _ => (Kind::Mark(rest[0]), 1),
    }
}

/// Whether the backslash at `at` joins its line to the next.
fn splices(bytes: &[u8], at: usize) -> bool {
    bytes[at + 1..].iter().find(|byte| !b" \t\r".contains(byte)).is_none_or(|&byte| byte == b'\n')
}

/// Whether the line break at `at` is cancelled by a backslash.
pub(super) fn is_spliced(bytes: &[u8], at: usize) -> bool {
    let mut before = bytes[..at].iter().rev().skip_while(|byte| b" \t\r".contains(byte));
    // The second byte of a Shift-JIS character can be that of a backslash.
    before.next() == Some(&b'\\') && before.next().is_none_or(u8::is_ascii)
}

/// The end of the comment that starts at `at`, if one does. A line comment leaves its line break.
pub(super) fn comment_end(bytes: &[u8], at: usize) -> Option<usize> {
    let body = at + 2;
    let end = match bytes.get(at + 1)? {
        b'/' => memchr::memchr_iter(b'\n', &bytes[body..])
            .map(|offset| body + offset)
            .find(|&end| !is_spliced(bytes, end)),
        b'*' => memchr::memchr_iter(b'/', &bytes[body..])
            .find(|&offset| offset > 0 && bytes[body + offset - 1] == b'*')
            .map(|offset| body + offset + 1),
        _ => return None,
    };
    Some(end.unwrap_or(bytes.len()))
}

/// The end of the literal that starts at `at`, or of its line if it is left open.
pub(super) fn quote_end(bytes: &[u8], at: usize) -> usize {
    let mut end = at + 1;
    while let Some(&byte) = bytes.get(end) {
        match byte {
            b'\n' => return end,
            b'\\' if bytes[end + 1..].starts_with(b"\r\n") => end += 3,
            b'\\' => end += 2,
            _ if byte == bytes[at] => return end + 1,
            _ => end += 1,
        }
    }
    bytes.len()
}
