//! Finding a free bank for what no longer fits in its own.

use vblank_core::words::count;
use vblank_core::{Diagnostic, Location};

use super::Rom;
use super::layout::{self, Address, BANK_BYTES};
use super::read::{FRAMES, Pool, ROUTINES};
use crate::rules::{BANK_FULL, MOVED};

/// What we write into space that we free.
pub(super) const FILLER: u8 = 0xFF;
/// The first bank past the stock image.
const FIRST_EXTRA_BANK: u8 = 0xE0;

/// What to do when edited routines or frames no longer fit in their bank.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Overflow {
    /// Fail, and say by how many bytes.
    #[default]
    Refuse,
    /// Move them to the first free bank past 2 MiB, making the image larger if there is none.
    MoveToFreeBank,
    /// Move them to this bank, `0xC0` to `0xFF`, which must hold nothing but filler.
    MoveTo(u8),
}

pub(super) fn is_filler(bytes: &[u8]) -> bool {
    [0, FILLER].iter().any(|&filler| bytes.iter().all(|&byte| byte == filler))
}

/// One edit's claim on a free bank. Routines fill it from the bottom, and frames from the top.
pub(super) struct FreeBank {
    overflow: Overflow,
    taken: Option<u8>,
}

impl FreeBank {
    pub(super) fn new(overflow: Overflow) -> Self {
        Self { overflow, taken: None }
    }

    /// The bank to move `pool` to, now that its own lacks `lacking` bytes.
    pub(super) fn claim(
        &mut self,
        rom: &mut Rom,
        pool: Pool,
        lacking: usize,
        at: &Location,
    ) -> Result<u8, Diagnostic> {
        let refuse = |message: String| BANK_FULL.report(message).at(at.clone());
        let in_use = [ROUTINES, FRAMES].map(|pool| rom.byte(pool.bank) | 0xC0);
        let is_free = |bank: &u8| {
            let start = Address::new(*bank, 0).file_offset().min(rom.image.len());
            !in_use.contains(bank)
                && is_filler(&rom.image[start..rom.image.len().min(start + BANK_BYTES)])
        };
        let bank = match (self.taken, self.overflow) {
            (Some(bank), _) => return Ok(bank),
            (None, Overflow::Refuse) => {
                let (noun, own) = (pool.noun, rom.byte(pool.bank));
                let bytes = count(lacking, "byte");
                return Err(refuse(format!(
                    "bank {own:02X} is full: the {noun}s need {bytes} more than it has"
                ))
                .with_help(format!(
                    "shorten one, or move all {noun}s to a free bank with `--move-to-bank auto`"
                )));
            }
            (None, Overflow::MoveTo(bank)) => {
                Some(bank).filter(|bank| *bank >= 0xC0 && is_free(bank)).ok_or_else(|| {
                    refuse(format!(
                        "bank {bank:02X} is not a bank of the ROM that holds only 00 or only FF"
                    ))
                })?
            }
            (None, Overflow::MoveToFreeBank) => (FIRST_EXTRA_BANK..=0xFF)
                .find(is_free)
                .ok_or_else(|| refuse("the ROM has no free bank left".to_owned()))?,
        };
        rom.extend_to(bank);
        rom.write(Address::new(bank, 0), &[FILLER; BANK_BYTES]);
        self.taken = Some(bank);
        Ok(bank)
    }
}

impl Rom {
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
    let (noun, bank, mebibytes) =
        (pool.noun, rom.byte(pool.bank), rom.image.len() as f64 / f64::from(1 << 20));
    MOVED
        .report(format!(
            "all {noun}s have moved to bank {bank:02X}, in an image of {mebibytes} MiB"
        ))
        .at(rom.locate(pool.bank))
}
