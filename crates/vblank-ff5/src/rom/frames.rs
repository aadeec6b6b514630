//! Putting edited frames into the ROM.
//!
//! A frame has no length of its own, so the old ones cannot be repacked. An edit goes in place if it
//! has that place to itself, and otherwise into free space.

use std::collections::BTreeMap;
use std::ops::Range;

use vblank_core::Diagnostic;

use super::Rom;
use super::layout::{Address, STOCK_BANK, STOCK_FRAMES, STOCK_WEAPON_FRAMES};
use super::read::{FRAMES, ROUTINES};
use super::space::{FreeBank, is_filler, moved};
use crate::definitions::{Defined, Frame};
use crate::format::{MAX_FRAME_BYTES, MAX_ROUTINE_BYTES, decode_frame, encode_frame};
use crate::rules::BANK_FULL;

impl Rom {
    /// Returns what the user should be told.
    pub(super) fn put_frames(
        &mut self,
        frames: &BTreeMap<u16, Defined<Frame>>,
        free_bank: &mut FreeBank,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let mut unplaced = Vec::new();
        let starts = self.starts(FRAMES);
        for (&number, defined) in frames {
            let (start, bytes) =
                (self.start_of(FRAMES, number), encode_frame(&defined.value.places));
            let mut places = Vec::new();
            let old = decode_frame(
                &self.bank_of(FRAMES)?[start.offset()..],
                defined.value.shape,
                |place| places.push(place),
            );
            if old.is_ok() && places == defined.value.places {
                continue;
            }
            let sharers = &starts[starts.partition_point(|&other| other < start.offset())..];
            let room = match sharers.get(1) {
                Some(next) => next - start.offset(),
                None => old.unwrap_or(0),
            };
            if bytes.len() <= room
                && self.wild_pointer(FRAMES, number).is_none()
                && !self.is_weapon_frame(start)
            {
                self.write(start, &bytes);
            } else {
                unplaced.push((number, bytes, &defined.location));
            }
        }
        let Some(&(_, _, at)) = unplaced.first() else { return Ok(None) };
        let needed: usize = unplaced.iter().map(|(_, bytes, _)| bytes.len()).sum();
        let mut note = None;
        if let lacking @ 1.. = needed.saturating_sub(self.free_frame_space()?.len()) {
            let bank = free_bank.claim(self, FRAMES, lacking, at)?;
            let first = starts[0].min(STOCK_WEAPON_FRAMES.start);
            let old = self.bank_of(FRAMES)?[first..].to_vec();
            if !self.bank(bank).is_some_and(|new| is_filler(&new[first..])) {
                return Err(BANK_FULL
                    .report("the routines and the frames do not both fit in one free bank")
                    .at(at.clone()));
            }
            self.write(Address::new(bank, first as u16), &old);
            self.write(FRAMES.bank, &[bank]);
            note = Some(moved(self, FRAMES));
        }
        let free = self.free_frame_space()?;
        if needed > free.len() {
            let message = format!(
                "the new frames have {needed} bytes, and even a free bank has only {}",
                free.len()
            );
            return Err(BANK_FULL.report(message).at(at.clone()));
        }
        let bank = self.byte(FRAMES.bank);
        let mut next = if bank == STOCK_BANK { free.start } else { free.end - needed };
        for (number, bytes, _) in unplaced {
            self.write(Address::new(bank, next as u16), &bytes);
            self.write(FRAMES.pointers.entry(number), &(next as u16).to_le_bytes());
            next += bytes.len();
        }
        Ok(note)
    }

    fn is_weapon_frame(&self, start: Address) -> bool {
        start.bank() == STOCK_BANK && !STOCK_FRAMES.contains(&start.offset())
    }

    /// In the stock bank, the filler after the last frame. In another, the filler before the first.
    fn free_frame_space(&self) -> Result<Range<usize>, Diagnostic> {
        let (bank, starts) = (self.bank_of(FRAMES)?, self.starts(FRAMES));
        let space = if self.byte(FRAMES.bank) == STOCK_BANK {
            (starts[starts.len() - 1] + MAX_FRAME_BYTES).max(STOCK_FRAMES.start)..STOCK_FRAMES.end
        } else {
            let shares_bank = self.byte(ROUTINES.bank) == self.byte(FRAMES.bank);
            let routines = self.starts(ROUTINES).pop().filter(|_| shares_bank);
            let end = starts[0].min(STOCK_WEAPON_FRAMES.start);
            routines.map_or(0, |last| last + MAX_ROUTINE_BYTES)..end
        };
        Ok(if bank.get(space.clone()).is_some_and(is_filler) { space } else { 0..0 })
    }
}
