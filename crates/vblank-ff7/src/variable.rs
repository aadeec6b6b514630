//! How a variable is named.

use core::fmt;
use core::ops::Range;
use core::str::FromStr;

use vblank_core::number;

/// The five saved memories are contiguous, so a word can straddle two.
pub(crate) const SAVED: Range<usize> = 0..1280;
/// A spare byte after each run takes the high half of a word at its very end.
pub(crate) const TEMPORARY: Range<usize> = 1281..1537;

/// A script variable, written `var[BANK][ADDRESS]` as in the community's editors.
///
/// ```
/// let progress: vblank_ff7::Variable = "Var[2][0x10]".parse().unwrap();
/// assert_eq!(progress.to_string(), "var[2][16]");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Variable {
    /// From 0 to 15. It chooses one of six memories, and bytes or words.
    pub bank: u8,
    /// The byte within that memory.
    pub address: u8,
}

/// Text that does not name a variable.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a variable is written var[BANK][ADDRESS], with a bank up to 15 and an address up to 255")]
#[non_exhaustive]
pub struct NotAVariable;

impl Variable {
    /// Whether the game has its bank. Banks 0, 8, 9 and 10 do not exist.
    pub fn exists(self) -> bool {
        Self::bank_start(self.bank).is_some()
    }

    /// The bytes that it names, counted through all the memories, as a `word` operand or a byte one.
    pub(crate) fn bytes(self, word: bool) -> Option<Range<usize>> {
        let at = Self::bank_start(self.bank)? + usize::from(self.address);
        Some(at..at + 1 + usize::from(word && Self::is_word_bank(self.bank)))
    }

    pub(crate) fn is_word_bank(bank: u8) -> bool {
        matches!(bank, 2 | 4 | 6 | 7 | 12 | 14)
    }

    pub(crate) fn bank_start(bank: u8) -> Option<usize> {
        match bank {
            1 | 2 => Some(0),
            3 | 4 => Some(256),
            11 | 12 => Some(512),
            13 | 14 => Some(768),
            15 | 7 => Some(1024),
            5 | 6 => Some(TEMPORARY.start),
            _ => None,
        }
    }
}

impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "var[{}][{}]", self.bank, self.address)
    }
}

impl FromStr for Variable {
    type Err = NotAVariable;

    fn from_str(text: &str) -> Result<Self, NotAVariable> {
        let read = || {
            let (_, rest) =
                text.split_at_checked(4).filter(|(start, _)| start.eq_ignore_ascii_case("var["))?;
            let (bank, address) = rest.strip_suffix(']')?.split_once("][")?;
            let byte = number::parse::<u8>;
            Some(Self { bank: byte(bank).filter(|&bank| bank < 16)?, address: byte(address)? })
        };
        read().ok_or(NotAVariable)
    }
}
