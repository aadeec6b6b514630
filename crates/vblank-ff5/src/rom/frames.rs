//! Putting edited frames into the ROM.
//!
//! A frame has no length of its own, so the old ones cannot be repacked. An edit goes in place if it
//! has that place to itself, and otherwise into free space.

use std::collections::BTreeMap;
use std::ops::Range;

use vblank_core::{Diagnostic, Location};

use super::Rom;
use super::layout::{Address, STOCK_BANK, STOCK_FRAMES, STOCK_WEAPON_FRAMES};
use super::pool::{FRAMES, ROUTINES};
use super::space::{FreeBanks, Shortage, is_filler, moved};
use crate::definitions::{Defined, Frame};
use crate::format::{MAX_FRAME_BYTES, MAX_ROUTINE_BYTES, Shape, decode_frame, encode_frame};
use crate::rules::BANK_FULL;

impl Rom {
    /// Returns what the user should be told. `shown` gives the frames that the ROM's rows show.
    pub(super) fn put_frames(
        &mut self,
        frames: &BTreeMap<u16, Defined<Frame>>,
        free_banks: &mut FreeBanks,
        shown: &dyn Fn() -> Vec<(u16, Shape)>,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let changed: Vec<_> = frames
            .iter()
            .filter(|(number, frame)| !self.has_frame(**number, &frame.value))
            .collect();
        if changed.is_empty() {
            return Ok(None);
        }
        let (starts, read) = (self.starts(FRAMES), self.bytes_read(&shown())?);
        let mut unplaced = Vec::new();
        for (&number, defined) in changed {
            let (start, bytes) =
                (self.start_of(FRAMES, number), encode_frame(&defined.value.places));
            let place = start.offset()..start.offset() + bytes.len();
            let is_shared = read.iter().any(|(other, read)| {
                *other != number && read.start < place.end && place.start < read.end
            });
            if !is_shared
                && bytes.len() <= self.room_in_place(number, defined.value.shape, &starts)?
            {
                self.write(start, &bytes);
            } else {
                unplaced.push((number, bytes, &defined.location));
            }
        }
        let Some(&(_, _, at)) = unplaced.first() else { return Ok(None) };
        let needed: usize = unplaced.iter().map(|(_, bytes, _)| bytes.len()).sum();
        let past_table = unplaced
            .iter()
            .find(|(number, ..)| *number >= self.table_length(FRAMES))
            .map(|it| it.2);
        let shortage = match needed.saturating_sub(self.free_frame_space()?.len()) {
            0 => past_table
                .filter(|_| self.byte(FRAMES.bank) == STOCK_BANK)
                .map(|_| Shortage::Numbers),
            lacking => Some(Shortage::Bytes(lacking)),
        };
        let new_bank =
            shortage.map(|why| self.copy_frames_to_free_bank(free_banks, why, at)).transpose()?;
        if let Some(at) = past_table {
            self.grow_table(FRAMES, at)?;
        }
        let note = new_bank.map(|bank| {
            self.write(FRAMES.bank, &[bank]);
            moved(self, FRAMES)
        });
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

    /// Whether the ROM has these very cells under this number.
    fn has_frame(&self, number: u16, frame: &Frame) -> bool {
        let (start, mut places) = (self.start_of(FRAMES, number).offset(), Vec::new());
        let bank = self.bank_of(FRAMES).ok().filter(|_| self.has(FRAMES, number));
        bank.is_some_and(|bank| {
            decode_frame(&bank[start..], frame.shape, |place| places.push(place)).is_ok()
        }) && places == frame.places
    }

    /// The game's unused frames all point at the first of the weapons'.
    pub(crate) fn is_placeholder_frame(&self, number: u16) -> bool {
        number >= FRAMES.pointers.count
            || self.start_of(FRAMES, number).offset() == STOCK_WEAPON_FRAMES.start
    }

    /// The part of the bank that each frame covers under a shape, which may run on into the next.
    fn bytes_read(&self, shown: &[(u16, Shape)]) -> Result<Vec<(u16, Range<usize>)>, Diagnostic> {
        let bank = self.bank_of(FRAMES)?;
        let read = shown.iter().filter(|(number, _)| self.has(FRAMES, *number)).filter_map(
            |&(number, shape)| {
                let start = self.start_of(FRAMES, number).offset();
                Some((number, start..start + decode_frame(&bank[start..], shape, drop).ok()?))
            },
        );
        Ok(read.collect())
    }

    /// The bytes up to the next frame, or none if the frame's place is not its own.
    fn room_in_place(
        &self,
        number: u16,
        shape: Shape,
        starts: &[usize],
    ) -> Result<usize, Diagnostic> {
        let start = self.start_of(FRAMES, number);
        if !self.has(FRAMES, number)
            || self.wild_pointer(FRAMES, number).is_some()
            || self.is_weapon_frame(start)
        {
            return Ok(0);
        }
        Ok(match starts.get(starts.partition_point(|&other| other < start.offset()) + 1) {
            Some(next) => next - start.offset(),
            None => {
                decode_frame(&self.bank_of(FRAMES)?[start.offset()..], shape, drop).unwrap_or(0)
            }
        })
    }

    /// The frames keep their offsets, so their pointers stay right. Returns the bank.
    fn copy_frames_to_free_bank(
        &mut self,
        free_banks: &mut FreeBanks,
        why: Shortage,
        at: &Location,
    ) -> Result<u8, Diagnostic> {
        let bank = free_banks.claim(self, FRAMES, why, at)?;
        let first = self.starts(FRAMES)[0].min(STOCK_WEAPON_FRAMES.start);
        let old = self.bank_of(FRAMES)?[first..].to_vec();
        if !self.bank(bank).is_some_and(|new| is_filler(&new[first..])) {
            return Err(BANK_FULL
                .report("the routines and the frames do not both fit in one free bank")
                .at(at.clone()));
        }
        self.write(Address::new(bank, first as u16), &old);
        Ok(bank)
    }

    fn is_weapon_frame(&self, start: Address) -> bool {
        start.bank() == STOCK_BANK && !STOCK_FRAMES.contains(&start.offset())
    }

    /// In the stock bank, the filler after the last frame. In another, the filler before the first.
    pub(super) fn free_frame_space(&self) -> Result<Range<usize>, Diagnostic> {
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
