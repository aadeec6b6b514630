//! Identifiers as fingerprints.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use crate::span::Span;

/// A 64-bit fingerprint of an identifier.
///
/// Threads compare and look up words without sharing a table of strings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(u64);

impl Word {
    /// The fingerprint of `spelling`.
    #[inline]
    pub const fn of(spelling: &str) -> Self {
        let mut rest = spelling.as_bytes();
        let mut hash = mix(rest.len() as u64, 0x243F_6A88_85A3_08D3);
        while let Some((chunk, after)) = rest.split_first_chunk() {
            (hash, rest) = (mix(hash, u64::from_le_bytes(*chunk)), after);
        }
        // Overlapping loads cover what is left without a loop; the length tells them apart.
        let tail = match (rest.first_chunk(), rest.last_chunk(), rest) {
            (Some(low), Some(high), _) => {
                u32::from_le_bytes(*low) as u64 | (u32::from_le_bytes(*high) as u64) << 32
            }
            (_, _, [first, ..]) => {
                u32::from_le_bytes([*first, rest[rest.len() / 2], rest[rest.len() - 1], 0]) as u64
            }
            _ => 0,
        };
        Self(mix(hash, tail))
    }

    /// The word under which a struct, union or enum of this name is kept, apart from other names.
    pub(crate) const fn as_tag(self) -> Self {
        Self(!self.0)
    }

    /// A number below `count` that depends on the spelling alone.
    pub(crate) const fn modulo(self, count: u32) -> u32 {
        (self.0 % count as u64) as u32
    }
}

/// An identifier whose text [`Unit::spell`](crate::Unit::spell) can give.
#[derive(Clone, Copy, Debug, Eq)]
pub struct Name {
    /// Its fingerprint.
    pub word: Word,
    pub(crate) spelling: Span,
}

impl PartialEq for Name {
    fn eq(&self, other: &Self) -> bool {
        self.word == other.word
    }
}

/// Folds a wide product, so that every bit of either side reaches every bit of the result.
#[inline]
const fn mix(hash: u64, bytes: u64) -> u64 {
    let product = (hash ^ bytes) as u128 * 0x9E37_79B9_7F4A_7C15;
    (product >> 64) as u64 ^ product as u64
}

/// Whether `text` is one plain identifier.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

/// A map from identifiers.
pub type WordMap<T> = HashMap<Word, T, BuildHasherDefault<AlreadyHashed>>;

/// Passes a word's fingerprint through as its hash.
#[derive(Clone, Copy, Default)]
pub struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

    #[inline]
    fn write_u64(&mut self, fingerprint: u64) {
        self.0 = fingerprint;
    }
}

macro_rules! words {
    ($($name:ident = $spelling:literal),* $(,)?) => {
        $(pub(crate) const $name: Word = Word::of($spelling);)*
    };
}

words! {
    ALIGNOF = "_Alignof", ASM = "asm", ATTRIBUTE = "__attribute__", AUTO = "auto",
    AUTO_TYPE = "__auto_type", BOOL = "_Bool", BREAK = "break", CASE = "case", CHAR = "char",
    CONST = "const", CONTINUE = "continue", COUNTER = "__COUNTER__", DEFAULT = "default",
    DEFINED = "defined", DO = "do", DOUBLE = "double", ELSE = "else", ENUM = "enum",
    EXTERN = "extern", FILE = "__FILE__", FLOAT = "float", FOR = "for", GNU_ASM = "__asm__",
    GOTO = "goto", HAS_INCLUDE = "__has_include", IF = "if", INLINE = "inline", INT = "int",
    LABEL = "__label__",
    LINE = "__LINE__", LONG = "long", REGISTER = "register", RESTRICT = "restrict",
    RETURN = "return", SHORT = "short", SIGNED = "signed", SIZEOF = "sizeof", STATIC = "static",
    STATIC_ASSERT = "_Static_assert", STRUCT = "struct", SWITCH = "switch", TYPEDEF = "typedef",
    TYPEOF = "typeof", UNION = "union", UNSIGNED = "unsigned", VA_ARGS = "__VA_ARGS__",
    VA_OPT = "__VA_OPT__", VOID = "void", VOLATILE = "volatile", WHILE = "while",
}
