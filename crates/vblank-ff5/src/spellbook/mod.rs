//! A program together with its names, and the places where its parts are written.

mod disassembly;
mod explain;
mod load;

use std::collections::BTreeSet;

use vblank_core::{Diagnostic, Location, Severity};

pub use explain::Explained;

use crate::definitions::Definitions;
use crate::format::{Instruction, Op, Row, Special, Step, extent, instructions};
use crate::formation::Aim;
use crate::player::{Cause, Fault};
use crate::program::Program;
use crate::rom::{FRAMES, Pool, ROUTINES, ROWS, Rom};
use crate::rules;

/// The effects of a ROM, of texts that edit a ROM, or of a text that stands alone.
#[derive(Clone, Debug)]
pub struct Spellbook {
    pub(crate) program: Program,
    effects: Vec<Effect>,
    pub(crate) definitions: Definitions,
    pub(crate) rom: Option<Rom>,
    pub(crate) notes: Vec<Diagnostic>,
}

/// A row that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// Its number in the master table.
    pub row: u16,
    /// Unique in its book: the game's or the text's name for it, or else its number.
    pub name: String,
    /// Where it is defined.
    pub location: Location,
    /// Whom to play it on when nobody says.
    pub aim: Aim,
    /// In a ROM: whether the game plays it as a caster's lead-in.
    pub lead_in: bool,
    /// In a ROM: whether the game plays it with a summon on screen.
    pub summon: bool,
    /// Whether a text defines it, or something that it is made of.
    pub written: bool,
}

impl Spellbook {
    /// What players play from.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// The program alone, for a host that needs no names.
    pub fn into_program(self) -> Program {
        self.program
    }

    /// Every effect, in the order of their rows.
    pub fn effects(&self) -> &[Effect] {
        &self.effects
    }

    /// The effect with this name, in either case, or with this row number, such as `0x1A` or `$1A`.
    pub fn find(&self, name: &str) -> Option<&Effect> {
        let lower = name.to_lowercase();
        let named = self.effects.iter().find(|effect| effect.name.to_lowercase() == lower);
        named.or_else(|| self.effect(crate::text::parse_number(name)?))
    }

    /// The effect in this row.
    pub fn effect(&self, row: u16) -> Option<&Effect> {
        let at = self.effects.binary_search_by_key(&row, |effect| effect.row).ok()?;
        self.effects.get(at)
    }

    /// The ROM, with any edits in it.
    pub fn rom(&self) -> Option<&Rom> {
        self.rom.as_ref()
    }

    /// What bears on every effect, such as that the edits no longer fit in their bank.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// A finding for each pointer of the ROM that leads outside the routines or the frames.
    pub fn wild_pointers(&self) -> Vec<Diagnostic> {
        let Some(rom) = &self.rom else { return Vec::new() };
        let wild = |pool: Pool| {
            (0..pool.pointers.count).filter_map(move |number| rom.wild_pointer(pool, number))
        };
        wild(ROUTINES).chain(wild(FRAMES)).collect()
    }

    /// The numbers of its routines, each with the name that a text gave it.
    pub fn routines(&self) -> impl Iterator<Item = (u16, Option<&str>)> {
        let numbers = (0..self.program.routines.spans.len() as u16)
            .filter(|&number| self.program.header(number).is_some());
        numbers.map(|number| {
            (
                number,
                self.definitions.routines.get(&number).and_then(|routine| routine.name.as_deref()),
            )
        })
    }

    /// The numbers of its palettes, each with the name that a text gave it.
    pub fn palettes(&self) -> impl Iterator<Item = (u8, Option<&str>)> {
        let name = |number: u8| self.definitions.palettes.get(&number.into())?.name.as_deref();
        self.program.palettes.keys().map(move |&number| (number, name(number)))
    }

    /// The values of [`Row::graphics`] that have a sheet, each with the name that a text gave it.
    pub fn sheets(&self) -> impl Iterator<Item = (u8, Option<&str>)> {
        let name =
            |graphics: u8| self.definitions.sheets.get(&(graphics & 31).into())?.name.as_deref();
        self.program.sheets.keys().map(move |&graphics| (graphics, name(graphics)))
    }

    /// The routines that motes of this row can run.
    pub fn routines_of(&self, row: Row) -> Vec<u16> {
        let special = Special::find(row.special);
        let mut routines: Vec<u16> = special
            .map_or(vec![row.routine], |special| special.routines_from(row.routine).collect());
        routines.retain(|&number| self.program.header(number).is_some());
        let mut seen = BTreeSet::new();
        routines.retain(|&number| seen.insert(number));
        routines
    }

    /// The rows that `then` can lead to from this one, directly or not.
    pub fn rows_after(&self, row: Row) -> Vec<u16> {
        let (mut found, mut waiting) = (Vec::new(), vec![row]);
        while let Some(row) = waiting.pop() {
            for instruction in
                self.routines_of(row).into_iter().flat_map(|routine| self.instructions(routine))
            {
                let Step::Command(opcode, operands) = instruction.step else { continue };
                let next = u16::from_le_bytes(operands);
                if opcode.op == Op::Then && next != 0 && !found.contains(&next) {
                    found.extend(self.program.row(next).map(|_| next));
                    waiting.extend(self.program.row(next));
                }
            }
        }
        found
    }

    /// A routine's instructions up to its end, or as far as a mote could read if it has none.
    pub(crate) fn instructions(&self, routine: u16) -> impl Iterator<Item = Instruction> {
        let bytes = self.program.routines.get(routine).unwrap_or_default();
        instructions(&bytes[..extent(bytes).unwrap_or(bytes.len())])
    }

    /// The bytes that belong to a routine and to no other.
    pub(crate) fn own_bytes(&self, routine: u16) -> Option<&[u8]> {
        match self.definitions.routines.get(&routine) {
            Some(defined) => Some(&defined.value.bytes),
            None => self.rom.as_ref()?.routine_slot(routine),
        }
    }

    /// Where the byte at `offset` of a routine is written: a line of a text, or an address.
    pub fn locate(&self, routine: u16, offset: usize) -> Option<Location> {
        if let Some(defined) = self.definitions.routines.get(&routine) {
            let statement = defined.value.statement_at(offset);
            return Some(
                statement.map_or(&defined.location, |statement| &statement.location).clone(),
            );
        }
        let rom = self.rom.as_ref().filter(|_| routine < ROUTINES.pointers.count)?;
        Some(rom.locate(rom.start_of(ROUTINES, routine).plus(offset)))
    }

    /// A player's fault, with the place where it is written.
    pub fn diagnose(&self, fault: Fault) -> Diagnostic {
        let rule = match fault.cause {
            Cause::NoSuchRow(_) | Cause::NoSuchRoutine(_) => rules::UNDEFINED,
            Cause::NoSuchShape(_) => rules::UNKNOWN_SHAPE,
            Cause::BrokenSpecial(_) => rules::BROKEN_SPECIAL,
            Cause::NoSuchCommand(..) | Cause::NoSuchArea(_) => rules::UNKNOWN_COMMAND,
            Cause::OffTheEnd => rules::RUNS_ON,
            Cause::NeverSetUp(_) => rules::BAD_WAKE,
            Cause::Frozen | Cause::NobodyLeft => rules::ENDLESS_LOOP,
        };
        let row = self.effect(fault.row);
        let routine =
            fault.at.map(|at| at.routine).or(self.program.row(fault.row).map(|row| row.routine));
        let location = match (fault.at, fault.cause) {
            (Some(at), _) => self.locate(at.routine, at.offset.into()),
            (None, Cause::NoSuchShape(_)) => routine.and_then(|routine| self.locate(routine, 0)),
            (None, _) => None,
        };
        let mut finding = rule.report(fault.to_string()).with_severity(Severity::Error);
        finding.location = location.or(row.map(|row| row.location.clone()));
        finding.help =
            routine.and_then(|routine| self.wild_pointer_of(routine)).map(|wild| wild.message);
        finding
    }

    /// The finding about a routine's pointer, if it leads outside the routines.
    pub fn wild_pointer_of(&self, routine: u16) -> Option<Diagnostic> {
        let rom = self.rom.as_ref().filter(|_| routine < ROUTINES.pointers.count)?;
        rom.wild_pointer(ROUTINES, routine)
    }

    /// How messages call a routine.
    pub fn routine_title(&self, number: u16) -> String {
        match self.definitions.routines.get(&number).and_then(|routine| routine.name.as_ref()) {
            Some(name) => format!("routine `{name}`"),
            None => format!("routine ${number:02X}"),
        }
    }

    fn row_location(&self, row: u16) -> Option<Location> {
        let written = self.definitions.rows.get(&row).map(|row| row.location.clone());
        written.or_else(|| Some(self.rom.as_ref()?.locate(ROWS.entry(row))))
    }
}
