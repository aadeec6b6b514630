//! A hash that is the same on every platform.

use core::hash::Hasher;

/// Takes every integer as 64 bits, so neither byte order nor the width of `usize` shows.
pub(crate) struct StableHasher(u64);

impl Default for StableHasher {
    fn default() -> Self {
        Self(0x243F_6A88_85A3_08D3)
    }
}

macro_rules! widen {
    ($($method:ident $integer:ty),*) => {
        $(fn $method(&mut self, value: $integer) {
            self.write_u64(value as u64);
        })*
    };
}

impl Hasher for StableHasher {
    fn write_u64(&mut self, value: u64) {
        self.0 = (self.0 ^ value).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        self.0 ^= self.0 >> 29;
    }

    widen!(write_u8 u8, write_u16 u16, write_u32 u32, write_usize usize);
    widen!(write_i8 i8, write_i16 i16, write_i32 i32, write_i64 i64, write_isize isize);

    /// Slices of wider integers come here in the machine's byte order: hash their elements instead.
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u8(byte));
    }

    fn finish(&self) -> u64 {
        self.0
    }
}

impl StableHasher {
    pub(crate) fn write_words(&mut self, words: &[i32]) {
        self.write_usize(words.len());
        words.iter().for_each(|&word| self.write_i32(word));
    }
}
