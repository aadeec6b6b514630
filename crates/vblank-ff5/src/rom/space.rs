//! Finding a free bank for what no longer fits in its own.

use vblank_core::words::count;
use vblank_core::{Diagnostic, Location};

use super::Rom;
use super::layout::{self, Address, BANK_BYTES};
use super::pool::{FRAMES, Pool, ROUTINES};
use crate::rules::{BANK_FULL, MOVED};

/// What we write into space that we free.
pub(super) const FILLER: u8 = 0xFF;
/// The first bank past the stock image.
const FIRST_EXTRA_BANK: u8 = 0xE0;

/// What to do when edited routines or frames no longer fit in their bank, or there is new art.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// Fail, and say by how many bytes.
    #[default]
    Refuse,
    /// Move them to the first free bank past 2 MiB, making the image larger if there is none.
    MoveToFreeBank,
    /// Move them to this bank, `0xC0` to `0xFF`, which must hold nothing but filler. If a second
    /// bank is needed, it is the next.
    MoveTo(u8),
}

pub(super) fn is_filler(bytes: &[u8]) -> bool {
    [0, FILLER].iter().any(|&filler| bytes.iter().all(|&byte| byte == filler))
}

/// The free banks that one edit takes.
pub(super) struct FreeBanks {
    overflow: Overflow,
    /// Routines fill it from the bottom, and frames from the top.
    for_pools: Option<u8>,
}

impl FreeBanks {
    pub(super) fn new(overflow: Overflow) -> Self {
        Self { overflow, for_pools: None }
    }

    /// The bank to move `pool` to.
    pub(super) fn claim(
        &mut self,
        rom: &mut Rom,
        pool: Pool,
        why: Shortage,
        at: &Location,
    ) -> Result<u8, Diagnostic> {
        if let Some(bank) = self.for_pools {
            return Ok(bank);
        }
        let (noun, own) = (pool.noun, rom.byte(pool.bank));
        let move_them = format!("move all {noun}s to a free bank with `--move-to-bank auto`");
        let refusal = match why {
            Shortage::Bytes(lacking) => BANK_FULL
                .report(format!(
                    "bank {own:02X} is full: the {noun}s need {} more than it has",
                    count(lacking, "byte")
                ))
                .with_help(format!("shorten one, or {move_them}")),
            Shortage::Numbers => BANK_FULL
                .report(format!(
                    "the table of {noun}s ends at ${:02X}, and has no room to grow",
                    pool.pointers.count - 1
                ))
                .with_help(move_them),
        };
        let bank = self.claim_whole(rom, refusal.at(at.clone()))?;
        Ok(*self.for_pools.insert(bank))
    }

    /// A bank that holds only filler. `refusal` is the error where none may be taken.
    pub(super) fn claim_whole(
        &mut self,
        rom: &mut Rom,
        refusal: Diagnostic,
    ) -> Result<u8, Diagnostic> {
        let refuse = |message: String, help: &str| {
            BANK_FULL.report(message).with_help(help).at(refusal.location.clone())
        };
        let in_use = [ROUTINES, FRAMES].map(|pool| rom.byte(pool.bank) | 0xC0);
        let is_free = |bank: &u8| {
            let start = Address::new(*bank, 0).file_offset().min(rom.image.len());
            *bank >= 0xC0
                && !in_use.contains(bank)
                && is_filler(&rom.image[start..rom.image.len().min(start + BANK_BYTES)])
        };
        let bank = match self.overflow {
            Overflow::Refuse => return Err(refusal),
            Overflow::MoveTo(bank) => {
                self.overflow = Overflow::MoveTo(bank.saturating_add(1));
                Some(bank).filter(is_free).ok_or_else(|| {
                    refuse(
                        format!(
                            "bank {bank:02X} is not a bank of the ROM that holds only 00 or only FF"
                        ),
                        "name another, or `auto`",
                    )
                })?
            }
            Overflow::MoveToFreeBank => {
                (FIRST_EXTRA_BANK..=0xFF).find(is_free).ok_or_else(|| {
                    refuse(
                        "the ROM has no free bank left".to_owned(),
                        "fill a bank that the hack does not need with FF",
                    )
                })?
            }
        };
        rom.extend_to(bank);
        rom.write(Address::new(bank, 0), &[FILLER; BANK_BYTES]);
        Ok(bank)
    }
}

/// Why routines or frames must leave their bank.
#[derive(Clone, Copy)]
pub(super) enum Shortage {
    Bytes(usize),
    Numbers,
}

impl Rom {
    pub(super) fn mebibytes(&self) -> f64 {
        self.image.len() as f64 / f64::from(1 << 20)
    }

    /// Grows the image by whole mebibytes, which emulators and flash carts expect.
    fn extend_to(&mut self, bank: u8) {
        let needed = Address::new(bank, 0).file_offset() + BANK_BYTES;
        if self.image.len() < needed {
            self.image.resize(needed.next_multiple_of(1 << 20), FILLER);
            let kibibytes = self.image.len().next_power_of_two() >> 10;
            self.write(layout::SIZE_CODE, &[kibibytes.trailing_zeros() as u8]);
        }
    }
}

/// Tells the user where `pool` is now.
pub(super) fn moved(rom: &Rom, pool: Pool) -> Diagnostic {
    let (noun, bank, mebibytes) = (pool.noun, rom.byte(pool.bank), rom.mebibytes());
    MOVED
        .report(format!(
            "all {noun}s have moved to bank {bank:02X}, in an image of {mebibytes} MiB"
        ))
        .at(rom.locate(pool.bank))
}
