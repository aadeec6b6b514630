//! Putting new art into the ROM.
//!
//! The sheets of a set overlap and share tiles, so none can be rewritten in place. Instead set 4,
//! which has sixteen colours and few users, moves to a free bank. There its tile list is long enough
//! for six whole sheets after the game's own.

use std::collections::{BTreeMap, BTreeSet};

use vblank_core::{Diagnostic, Image, Location};

use super::Rom;
use super::art::{
    ENTRIES_PER_INDEX, LIST_ENTRIES, SHEET_TILES, TILE_NUMBER_BITS, TILES_ACROSS, descriptor,
};
use super::layout::{Address, MARK};
use super::space::{FILLER, FreeBanks, is_filler};
use crate::definitions::{Defined, RowFields};
use crate::format::Row;
use crate::program::color_numbers;
use crate::rules::{BANK_FULL, MOVED};

const SET: u8 = Row::SIXTEEN_COLOR_SET;
/// The game's rows use indices 0 to 6 of the set.
const LAST_STOCK_INDEX: u8 = 6;
/// Indices this far apart share no entry of the tile list.
const WHOLE_SHEET: u8 = (SHEET_TILES / ENTRIES_PER_INDEX) as u8;
const NEW_INDICES: [u8; 6] = [10, 14, 18, 22, 26, 30];
/// Where the list and the tiles lie in their bank, which starts with [`MARK`].
const LIST: u16 = 0x10;
const TILES: u16 = 0x900;

type Tile = [u8; 32];

/// A graphics set that is being put together.
struct TileSet {
    list: Vec<u16>,
    tiles: Vec<Tile>,
}

impl TileSet {
    /// Entries that no sheet uses show a blank tile.
    fn new() -> Self {
        Self { list: vec![0; LIST_ENTRIES], tiles: vec![Tile::default()] }
    }

    fn set(&mut self, entry: usize, tile: Tile, flip_bits: u16) {
        let number = self.tiles.iter().position(|known| *known == tile).unwrap_or_else(|| {
            self.tiles.push(tile);
            self.tiles.len() - 1
        });
        self.list[entry] = number as u16 | flip_bits;
    }
}

impl Rom {
    /// Gives the rows that have new art their sheets. Returns what the user should be told.
    pub(super) fn put_sheets(
        &mut self,
        rows: &BTreeMap<u16, Defined<RowFields>>,
        free_banks: &mut FreeBanks,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let new_art = || {
            rows.iter().filter_map(|(&row, it)| {
                Some((row, &it.value.new_art.as_ref()?.sheet, &it.location))
            })
        };
        let Some((_, _, first)) = new_art().next() else { return Ok(None) };
        let kept = self.indices_in_use(|row| new_art().all(|(repainted, ..)| repainted != row));
        let mut set = self.copy_of_sheets(&kept)?;
        let (mut free, mut placed) = (free_indices(&kept), Vec::<(&Image, u8)>::new());
        for (row, sheet, at) in new_art() {
            let known = placed.iter().find(|(other, _)| *other == sheet).map(|&(_, index)| index);
            let index = known.or_else(|| free.next()).ok_or_else(|| {
                let message = format!(
                    "a ROM has room for {} new sheets, and rows use them all",
                    NEW_INDICES.len()
                );
                BANK_FULL.report(message).with_help("let two spells share a sheet").at(at.clone())
            })?;
            placed.push((sheet, index));
            for place in 0..SHEET_TILES {
                set.set(
                    usize::from(index) * ENTRIES_PER_INDEX + place,
                    encode_tile(sheet, place),
                    0,
                );
            }
            self.set_row(
                row,
                Row { graphics: Row::graphics_of_sheet(index.into()), ..self.row(row) },
            );
        }
        self.store_set(&set, free_banks, first)
    }

    /// How many more sheets could be put in.
    pub(crate) fn room_for_sheets(&self) -> usize {
        free_indices(&self.indices_in_use(|_| true)).count()
    }

    /// The game's own indices of the set, and those of the rows that pass `counts`.
    fn indices_in_use(&self, counts: impl Fn(u16) -> bool) -> BTreeSet<u8> {
        let rows = self.row_numbers().filter(|&row| counts(row)).map(|row| self.row(row));
        let used = rows.filter(|row| row.graphics_set() == SET).map(|row| row.graphics & 31);
        used.chain(0..=LAST_STOCK_INDEX).collect()
    }

    /// Index 6 reads past the end of the game's list, and what it finds there is copied too.
    fn copy_of_sheets(&self, indices: &BTreeSet<u8>) -> Result<TileSet, Diagnostic> {
        let ([list, tiles], mut set) = (self.set_addresses(SET)?, TileSet::new());
        let starts = indices.iter().map(|&index| usize::from(index) * ENTRIES_PER_INDEX);
        for place in starts.flat_map(|start| start..start + SHEET_TILES).collect::<BTreeSet<_>>() {
            let entry = self.list_entry(list, place);
            let tile =
                self.bytes(tiles.plus(size_of::<Tile>() * usize::from(entry & TILE_NUMBER_BITS)));
            set.set(place, tile, entry & 0xC000);
        }
        Ok(set)
    }

    fn store_set(
        &mut self,
        set: &TileSet,
        free_banks: &mut FreeBanks,
        at: &Location,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let (count, max) = (set.tiles.len(), usize::from(TILE_NUMBER_BITS) + 1);
        if count > max {
            let message = format!(
                "the new art needs {count} different tiles with the game's own, and there can be {max}"
            );
            return Err(BANK_FULL
                .report(message)
                .with_help("clear the cells that no frame shows")
                .at(at.clone()));
        }
        let own = self.art_bank().filter(|&bank| self.clear_tiles(bank, count));
        let bank = match own {
            Some(bank) => bank,
            None => {
                let refusal = BANK_FULL
                    .report("new art needs a free bank, since the game's sheets share their tiles");
                free_banks.claim_whole(
                    self,
                    refusal.with_help("give `--move-to-bank auto`").at(at.clone()),
                )?
            }
        };
        let [list, tiles] = [LIST, TILES].map(|offset| Address::new(bank, offset));
        self.write(Address::new(bank, 0), MARK);
        self.write(list, &Vec::from_iter(set.list.iter().flat_map(|entry| entry.to_be_bytes())));
        self.write(tiles, set.tiles.as_flattened());
        self.write(descriptor(SET), &list.0.to_le_bytes()[..3]);
        self.write(descriptor(SET).plus(4), &tiles.0.to_le_bytes()[..3]);
        let message = format!(
            "the new art is in bank {bank:02X} with graphics set {SET}, in an image of {} MiB",
            self.mebibytes()
        );
        Ok(own.is_none().then(|| MOVED.report(message).at(self.locate(descriptor(SET)))))
    }

    /// The bank to which an earlier edit has moved the set.
    pub(super) fn art_bank(&self) -> Option<u8> {
        let [list, tiles] = self.set_addresses(SET).ok()?;
        let laid_out = [LIST, TILES].map(|offset| Address::new(list.bank(), offset));
        ([list, tiles] == laid_out && self.bank(list.bank())?.starts_with(MARK))
            .then_some(list.bank())
    }

    /// Erases the tiles in the art bank, unless another hack has taken the room that `count` need.
    fn clear_tiles(&mut self, bank: u8, count: usize) -> bool {
        let numbers = (0..LIST_ENTRIES)
            .map(|place| self.list_entry(Address::new(bank, LIST), place) & TILE_NUMBER_BITS);
        let old_count = numbers.max().map_or(0, |last| usize::from(last) + 1);
        let [old, new] = [old_count, count]
            .map(|count| Address::new(bank, TILES).file_range(count * size_of::<Tile>()));
        let has_room = self.image.get(old.end..new.end).is_none_or(is_filler);
        if has_room {
            self.image[old].fill(FILLER);
        }
        has_room
    }
}

fn free_indices(in_use: &BTreeSet<u8>) -> impl Iterator<Item = u8> {
    NEW_INDICES
        .into_iter()
        .filter(|index| in_use.iter().all(|used| used.abs_diff(*index) >= WHOLE_SHEET))
}

/// Tile `place` of a sheet: eight lines of planes 0 and 1, and then eight of planes 2 and 3.
fn encode_tile(sheet: &Image, place: usize) -> Tile {
    let (lines, _) = color_numbers(sheet).as_chunks::<8>();
    std::array::from_fn(|at| {
        let (y, plane) = (at % 16 / 2, at / 16 * 2 + at % 2);
        let line = lines[(place / TILES_ACROSS * 8 + y) * TILES_ACROSS + place % TILES_ACROSS];
        line.iter().fold(0, |bits, number| bits << 1 | number >> plane & 1)
    })
}
