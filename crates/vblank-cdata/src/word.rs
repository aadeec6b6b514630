//! Identifiers as fingerprints.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// A 64-bit fingerprint of an identifier.
///
/// Threads compare and look up words without sharing a table of strings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Word(u64);

impl Word {
    /// The fingerprint of `spelling`.
    pub const fn of(spelling: &str) -> Self {
        let bytes = spelling.as_bytes();
        let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
        let mut at = 0;
        while at < bytes.len() {
            hash = (hash ^ bytes[at] as u64).wrapping_mul(0x0000_0100_0000_01B3);
            at += 1;
        }
        // FNV-1a mixes upwards only, and hash tables index by the low bits.
        Self(hash ^ (hash >> 32))
    }
}

/// Whether `text` is one plain identifier.
pub fn is_identifier(text: &str) -> bool {
    text.starts_with(|first: char| !first.is_ascii_digit())
        && text.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_')
}

pub(crate) type WordMap<T> = HashMap<Word, T, BuildHasherDefault<AlreadyHashed>>;

/// Passes a word's fingerprint through as its hash.
#[derive(Clone, Copy, Default)]
pub(crate) struct AlreadyHashed(u64);

impl Hasher for AlreadyHashed {
    fn finish(&self) -> u64 {
        self.0
    }

    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes.iter().fold(self.0, |hash, &byte| hash.rotate_left(8) ^ u64::from(byte));
    }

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
    ATTRIBUTE = "__attribute__", ASM = "asm", GNU_ASM = "__asm__", BOOL = "_Bool", CHAR = "char",
    CONST = "const", DEFINED = "defined", DOUBLE = "double", ENUM = "enum", EXTERN = "extern",
    FLOAT = "float", INLINE = "inline", INT = "int", LONG = "long",
    REGISTER = "register", RESTRICT = "restrict", SHORT = "short",
    SIGNED = "signed", SIZEOF = "sizeof", STATIC = "static", STRUCT = "struct",
    TYPEDEF = "typedef", UNION = "union", UNSIGNED = "unsigned", VA_ARGS = "__VA_ARGS__",
    VA_OPT = "__VA_OPT__", VOID = "void", VOLATILE = "volatile",
}
