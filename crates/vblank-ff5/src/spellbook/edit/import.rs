//! Putting a spell that stands alone into a row of a ROM.

use std::collections::BTreeMap;

use vblank_core::words::count;
use vblank_core::{Diagnostic, Rgb555, Rule};

use super::copy::Renumbering;
use super::{Edit, Unused};
use crate::definitions::Defined;
use crate::format::{Row, Special};
use crate::program::Palette;
use crate::rom::Overflow;
use crate::rules::{BANK_FULL, NEAREST_MASK, UNDEFINED};
use crate::spellbook::{Effect, Part, Spellbook};

impl Edit {
    /// Adds the first effect of `spell` in place of the first of `rows`. The effects that it chains
    /// to take the other rows, and then the spare one.
    pub(crate) fn import(&mut self, spell: &Spellbook, rows: &[u16]) -> Result<(), Diagnostic> {
        let main = spell
            .effects()
            .first()
            .ok_or_else(|| UNDEFINED.report("the spell's text has no `effect`"))?;
        let chain = spell.chain(main);
        chain.iter().try_for_each(|effect| refuse_fixed_routine(spell, effect))?;
        if let Some(other) = rows.iter().find_map(|row| self.definitions.rows.get(row)) {
            return Err(Rule::FAILED
                .report("`--row` replaces a row that this text edits")
                .at(other.location.clone()));
        }
        let book = self.apply(Overflow::MoveToFreeBank)?;
        let mut unused = Unused::of(&book, rows);
        let rows = place_chain(&chain, rows, &mut unused)?;
        let masks = self.import_mask_palettes(spell, &chain, &book, &mut unused);
        self.copy(spell, &chain, Renumbering::new(rows.clone(), masks), &mut unused)?;
        for effect in chain {
            let (number, graphics) = (rows[&effect.row], effect.parts.graphics);
            let file = spell.definitions.sheets.get(&(graphics & 31).into());
            if let Some((sheet, file)) = spell.program.sheet(graphics).zip(file)
                && let Some(mut row) = self.definitions.rows.remove(&number)
            {
                row.value.picture_cells = spell.picture_cells(effect);
                self.give_sheet(number, &mut row.value, sheet.clone(), file.value.clone());
                self.definitions.rows.insert(number, row);
            }
        }
        Ok(())
    }

    /// The ROM's number for each mask palette that the spell names.
    fn import_mask_palettes(
        &mut self,
        spell: &Spellbook,
        chain: &[&Effect],
        rom: &Spellbook,
        unused: &mut Unused,
    ) -> BTreeMap<u8, u8> {
        let mut numbers = BTreeMap::new();
        for effect in chain {
            for old in spell.mask_palettes_named_by(effect.parts) {
                let colors = &spell.program.mask_palettes[usize::from(old)];
                let import = || self.import_mask_palette(effect, old, colors, rom, unused);
                numbers.entry(old).or_insert_with(import);
            }
        }
        numbers
    }

    /// A ROM has only sixteen. Where none is unused, a mask gets the one that is most like it.
    fn import_mask_palette(
        &mut self,
        effect: &Effect,
        old: u8,
        colors: &Palette,
        rom: &Spellbook,
        unused: &mut Unused,
    ) -> u8 {
        let miss = |number: &u8| match self.definitions.mask_palettes.get(&u16::from(*number)) {
            Some(defined) => distance(&defined.value, colors),
            None => distance(&rom.program.mask_palettes[usize::from(*number)], colors),
        };
        let (nearest, location) = ((0..16).min_by_key(miss).unwrap_or(0), effect.location.clone());
        if miss(&nearest) == 0 {
            unused.take([Part::MaskPalette(nearest)].into_iter());
            return nearest;
        }
        let Some(number) = unused.take_mask_palette() else {
            let message = format!(
                "the ROM has no unused mask palette, so the spell's {old} becomes its {nearest}, \
                 which is the most like it"
            );
            self.notes.push(NEAREST_MASK.report(message).at(location));
            return nearest;
        };
        let defined = Defined { name: None, location, value: colors.to_vec() };
        self.definitions.mask_palettes.insert(number.into(), defined);
        number
    }
}

/// The row of the ROM for each row of the chain.
fn place_chain(
    chain: &[&Effect],
    rows: &[u16],
    unused: &mut Unused,
) -> Result<BTreeMap<u16, u16>, Diagnostic> {
    let (effects, given, at) =
        (count(chain.len(), "effect"), count(rows.len(), "row"), chain[0].location.clone());
    let mut rows = rows.to_vec();
    if rows.len() < chain.len() && unused.take([Part::Row(Row::SPARE)].into_iter()) {
        rows.push(Row::SPARE);
    }
    if rows.len() < chain.len() {
        return Err(BANK_FULL
            .report(format!(
                "the spell is a chain of {effects}, and the ROM has no spare row for one of them"
            ))
            .with_help("name a row that you can do without for each, as in `--row 0x36,0x48`")
            .at(at));
    } else if rows.len() > chain.len() {
        return Err(Rule::FAILED
            .report(format!("`--row` names {given}, and the spell has {effects}"))
            .at(at));
    } else if rows[1..].contains(&0) {
        return Err(Rule::FAILED
            .report("`then` cannot lead to row 0, so `--row` can have it only first")
            .at(at));
    }
    Ok(chain.iter().map(|effect| effect.row).zip(rows).collect())
}

/// The ROM's own spells need the routine that such a special names.
fn refuse_fixed_routine(spell: &Spellbook, effect: &Effect) -> Result<(), Diagnostic> {
    let Some(Special { name, fixed_routine: Some(routine), .. }) =
        Special::find(effect.parts.special)
    else {
        return Ok(());
    };
    if spell.program.header(*routine).is_none() {
        return Ok(());
    }
    Err(UNDEFINED
        .report(format!("special `{name}` runs routine ${routine:02X} by its number, and the ROM has its own there"))
        .with_help("use another special, or write the spell as an edit of the ROM")
        .at(effect.location.clone()))
}

fn distance(colors: &[Rgb555], other: &Palette) -> u32 {
    let channels =
        colors.iter().zip(other).flat_map(|(a, b)| a.channels().into_iter().zip(b.channels()));
    channels.map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
}
