//! How a variable is named.

use core::fmt;
use core::str::FromStr;

use vblank_core::number;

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
        matches!(self.bank, 1..=7 | 11..=15)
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
