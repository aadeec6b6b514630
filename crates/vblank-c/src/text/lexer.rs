//! Text to preprocessing tokens.

use std::ops::Range;

use crate::literal::unspliced;
use crate::operator::BinaryOp;
use crate::word::Word;

/// What sort of token a piece of text is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Name,
    Number,
    Character,
    String,
    /// Any one-byte punctuator, or a byte that C has no use for.
    Punct(u8),
    /// A binary operator of two bytes, such as `<<`.
    Operator(BinaryOp),
    /// A compound assignment, such as `+=`.
    Assign(BinaryOp),
    Increment,
    Decrement,
    Arrow,
    Ellipsis,
    Paste,
    End,
}

impl Kind {
    #[inline]
    pub(crate) fn binary_operator(self) -> Option<BinaryOp> {
        Some(match self {
            Self::Operator(operator) => operator,
            Self::Punct(b'*') => BinaryOp::Multiply,
            Self::Punct(b'/') => BinaryOp::Divide,
            Self::Punct(b'%') => BinaryOp::Remainder,
            Self::Punct(b'+') => BinaryOp::Add,
            Self::Punct(b'-') => BinaryOp::Subtract,
            Self::Punct(b'<') => BinaryOp::Less,
            Self::Punct(b'>') => BinaryOp::Greater,
            Self::Punct(b'&') => BinaryOp::BitAnd,
            Self::Punct(b'^') => BinaryOp::BitXor,
            Self::Punct(b'|') => BinaryOp::BitOr,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lexeme {
    pub kind: Kind,
    /// Set for names only.
    pub word: Word,
    pub start: u32,
    pub end: u32,
    /// Whether white space or a comment comes before it.
    pub spaced: bool,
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

    /// Takes the rest of a name or a number that a backslash continues on the next line.
    #[cold]
    fn continue_over_splices(&mut self, kind: Kind, start: usize) -> Word {
        while let Some(after) = self.text[self.at..].strip_prefix('\\')
            && let Some(line) = after.trim_start_matches([' ', '\t', '\r']).strip_prefix('\n')
            && let len @ 1.. = line.bytes().take_while(|&byte| in_name(byte)).count()
        {
            self.at = self.text.len() - line.len() + len;
        }
        match kind {
            Kind::Name => Word::of(&unspliced(&self.text[start..self.at])),
            _ => Word::default(),
        }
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
        let before = self.at;
        let first = self.skip_blanks()?;
        let (start, bytes) = (self.at, self.text.as_bytes());
        let rest = &bytes[start..];
        let (kind, len) = match first {
            b'0'..=b'9' => (Kind::Number, number_len(rest)),
            b'.' if rest.get(1).is_some_and(u8::is_ascii_digit) => (Kind::Number, number_len(rest)),
            b'"' => (Kind::String, quote_end(bytes, start) - start),
            b'\'' => (Kind::Character, quote_end(bytes, start) - start),
            _ if in_name(first) => (Kind::Name, rest.iter().take_while(|&&b| in_name(b)).count()),
            _ => punctuator(rest),
        };
        self.at += len;
        let word = match kind {
            Kind::Name | Kind::Number if bytes.get(self.at) == Some(&b'\\') => {
                self.continue_over_splices(kind, start)
            }
            Kind::Name => Word::of(&self.text[start..self.at]),
            _ => Word::default(),
        };
        Some(Lexeme {
            kind,
            word,
            start: start as u32,
            end: self.at as u32,
            spaced: start > before,
        })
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
    let single = Kind::Punct(rest[0]);
    match rest {
        [b'(' | b')' | b',' | b';' | b'{' | b'}' | b'[' | b']', ..] => (single, 1),
        [b'.', b'.', b'.', ..] => (Kind::Ellipsis, 3),
        [b'<', b'<', b'=', ..] => (Kind::Assign(BinaryOp::ShiftLeft), 3),
        [b'>', b'>', b'=', ..] => (Kind::Assign(BinaryOp::ShiftRight), 3),
        [b'<', b'<', ..] => (Kind::Operator(BinaryOp::ShiftLeft), 2),
        [b'>', b'>', ..] => (Kind::Operator(BinaryOp::ShiftRight), 2),
        [b'<', b'=', ..] => (Kind::Operator(BinaryOp::LessOrEqual), 2),
        [b'>', b'=', ..] => (Kind::Operator(BinaryOp::GreaterOrEqual), 2),
        [b'=', b'=', ..] => (Kind::Operator(BinaryOp::Equal), 2),
        [b'!', b'=', ..] => (Kind::Operator(BinaryOp::NotEqual), 2),
        [b'&', b'&', ..] => (Kind::Operator(BinaryOp::And), 2),
        [b'|', b'|', ..] => (Kind::Operator(BinaryOp::Or), 2),
        [b'-', b'>', ..] => (Kind::Arrow, 2),
        [b'#', b'#', ..] => (Kind::Paste, 2),
        [b'+', b'+', ..] => (Kind::Increment, 2),
        [b'-', b'-', ..] => (Kind::Decrement, 2),
        [_, b'=', ..] if let Some(operator) = single.binary_operator() => {
            (Kind::Assign(operator), 2)
        }
        _ => (single, 1),
    }
}

/// The offset of the next byte from `at` on that is in `wanted` and in no comment or literal.
///
/// This is much faster than making tokens, for text that is only passed over.
#[inline]
pub(crate) fn find_punct(bytes: &[u8], mut at: usize, wanted: &PunctSet) -> Option<usize> {
    loop {
        at += wanted.find(&bytes[at..])?;
        at = match bytes[at] {
            b'/' => comment_end(bytes, at).unwrap_or(at + 1),
            b'"' | b'\'' => quote_end(bytes, at),
            _ => return Some(at),
        };
    }
}

/// The bytes that [`find_punct`] looks for, along with those that open a comment or a literal.
pub(crate) struct PunctSet([bool; 256]);

impl PunctSet {
    pub(crate) const fn of(mut puncts: &[u8]) -> Self {
        let mut table = [false; 256];
        (table[b'/' as usize], table[b'"' as usize], table[b'\'' as usize]) = (true, true, true);
        while let [first, rest @ ..] = puncts {
            (table[*first as usize], puncts) = (true, rest);
        }
        Self(table)
    }

    /// The index of the first of `bytes` that is in the set.
    #[inline]
    pub(super) fn find(&self, bytes: &[u8]) -> Option<usize> {
        let contains = |&byte: &u8| self.0[usize::from(byte)];
        // Eight at a time, as the bits of a mask, take far fewer branches.
        let (chunks, rest) = bytes.as_chunks::<8>();
        for (index, chunk) in chunks.iter().enumerate() {
            let mask = u64::from_le_bytes(chunk.each_ref().map(|byte| contains(byte).into()));
            if mask != 0 {
                return Some(index * 8 + mask.trailing_zeros() as usize / 8);
            }
        }
        Some(chunks.len() * 8 + rest.iter().position(contains)?)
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
