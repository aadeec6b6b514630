//! A program together with its names, and the places where its parts are written.

mod changes;
mod digest;
mod disassembly;
mod edit;
mod explain;
mod frames;
mod load;
mod patches;
mod usage;

use std::sync::{Arc, OnceLock};

use vblank_core::words::list;
use vblank_core::{Diagnostic, Location, Point, Rule, Severity};

pub(crate) use digest::Digest;
pub(crate) use edit::{Edit, Unused};
pub use explain::Explained;
pub(crate) use usage::Part;

use crate::definitions::Definitions;
use crate::format::{Instruction, Row, instructions};
use crate::formation::Aim;
use crate::player::{Cause, Fault};
use crate::program::Program;
use crate::rom::{FRAMES, Pool, ROUTINES, ROWS, Rom};
use crate::rules;

/// The effects of a ROM, of texts that edit a ROM, or of a text that stands alone.
#[derive(Debug)]
pub struct Spellbook {
    pub(crate) program: Program,
    effects: Vec<Effect>,
    pub(crate) definitions: Definitions,
    pub(crate) rom: Option<Rom>,
    pub(crate) notes: Vec<Diagnostic>,
    /// Of an edited ROM: the book before the edits.
    base: Option<Arc<Spellbook>>,
    changed_rows: OnceLock<Vec<u16>>,
    program_hash: OnceLock<u64>,
    tables_hash: OnceLock<u64>,
    frame_cache: frames::FrameCache,
}

/// A row that can be played.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Effect {
    /// Its number in the master table.
    pub row: u16,
    /// Unique in its book: the game's or the text's name for it, or else its number.
    pub name: String,
    /// What its row holds.
    pub parts: Row,
    /// Where it is defined.
    pub location: Location,
    /// Whom to play it on when nobody says.
    pub aim: Aim,
    /// In a ROM: whether the game plays it as a caster's lead-in.
    pub lead_in: bool,
    /// In a ROM: where the summon starts, if the game plays it with one.
    pub summon: Option<Point>,
}

impl Spellbook {
    /// What players play from.
    pub fn program(&self) -> &Program {
        &self.program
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

    pub(crate) fn needed_rom(&self) -> Result<&Rom, Diagnostic> {
        self.rom().ok_or_else(|| {
            Rule::FAILED.report("this job needs a ROM, and the source is text that stands alone")
        })
    }

    pub(crate) fn no_such_row(&self, row: u16) -> Diagnostic {
        let last = self.program.rows.len().saturating_sub(1);
        Rule::FAILED.report(format!("there is no row 0x{row:02X}: the last is 0x{last:02X}"))
    }

    /// Rows for a message, by number and by the game's name: "rows 0x33 (Flare) and 0x88".
    pub(crate) fn list_rows(&self, rows: &[u16]) -> String {
        const MAX_NAMED: usize = 24;
        let title = |&row: &u16| match self.rom().and_then(|rom| rom.row_name(row)) {
            Some(name) => format!("0x{row:02X} ({name})"),
            None => format!("0x{row:02X}"),
        };
        let rest = (rows.len() > MAX_NAMED).then(|| format!("{} more", rows.len() - MAX_NAMED));
        let noun = if rows.len() == 1 { "row" } else { "rows" };
        format!("{noun} {}", list(rows.iter().take(MAX_NAMED).map(title).chain(rest), "and"))
    }

    /// Of an edited ROM: the book before the edits.
    pub(crate) fn base(&self) -> Option<&Self> {
        self.base.as_deref()
    }

    /// The rows that the edits have made play differently.
    pub(crate) fn changed_rows(&self) -> &[u16] {
        self.changed_rows.get_or_init(|| {
            self.base().map(|base| self.rows_changed_from(base)).unwrap_or_default()
        })
    }

    /// Where a text defines a part.
    pub(crate) fn definition_of(&self, part: Part) -> Option<&Location> {
        let (all, number) = (&self.definitions, &part.number());
        match part {
            Part::Row(_) => all.rows.get(number).map(|it| &it.location),
            Part::Routine(_) => all.routines.get(number).map(|it| &it.location),
            Part::Frame(_) => all.frames.get(number).map(|it| &it.location),
            Part::Palette(_) => all.palettes.get(number).map(|it| &it.location),
            Part::MaskPalette(_) => all.mask_palettes.get(number).map(|it| &it.location),
        }
    }

    /// How many cells there are in the picture that a text gives this effect.
    pub(crate) fn picture_cells(&self, effect: &Effect) -> Option<u8> {
        self.definitions.rows.get(&effect.row)?.value.picture_cells
    }

    pub(crate) fn defines(&self, part: Part) -> bool {
        self.definition_of(part).is_some()
    }

    /// Whether a text defines this effect's row, its palette or one of its routines.
    pub(crate) fn is_in_texts(&self, effect: &Effect) -> bool {
        let Definitions { palettes, routines, .. } = &self.definitions;
        self.defines(Part::Row(effect.row))
            || palettes.contains_key(&effect.parts.palette.into())
            || self.routines_of(effect.parts).iter().any(|routine| routines.contains_key(routine))
    }

    /// The effects that the texts define or change.
    pub(crate) fn edited_effects(&self) -> Vec<&Effect> {
        let is_edited = |effect: &&Effect| {
            self.is_in_texts(effect) || self.changed_rows().contains(&effect.row)
        };
        self.effects.iter().filter(is_edited).collect()
    }

    /// Those, or all effects if there are none such. The spare row is only a part of another.
    pub(crate) fn listed_effects(&self) -> Vec<&Effect> {
        let mut listed = Some(self.edited_effects())
            .filter(|it| !it.is_empty())
            .unwrap_or_else(|| self.effects.iter().collect());
        listed.retain(|effect| effect.row != Row::SPARE);
        listed
    }

    /// [`Spellbook::notes`] and [`Spellbook::wild_pointers`].
    pub(crate) fn damage(&self) -> Vec<Diagnostic> {
        [self.notes(), &self.wild_pointers()].concat()
    }

    /// What bears on every effect, such as that the edits no longer fit in their bank.
    pub fn notes(&self) -> &[Diagnostic] {
        &self.notes
    }

    /// A finding for each pointer of the ROM that leads outside the routines or the frames.
    pub fn wild_pointers(&self) -> Vec<Diagnostic> {
        let Some(rom) = &self.rom else { return Vec::new() };
        let wild =
            |pool: Pool| rom.numbers(pool).filter_map(move |number| rom.wild_pointer(pool, number));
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
    pub(crate) fn palettes(&self) -> impl Iterator<Item = (u8, Option<&str>)> {
        let name = |number: u8| self.definitions.palettes.get(&number.into())?.name.as_deref();
        self.program.palettes.keys().map(move |&number| (number, name(number)))
    }

    /// The values of [`Row::graphics`] that have a sheet, each with the name that a text gave it.
    pub(crate) fn sheets(&self) -> impl Iterator<Item = (u8, Option<&str>)> {
        let name =
            |graphics: u8| self.definitions.sheets.get(&(graphics & 31).into())?.name.as_deref();
        self.program.sheets.keys().map(move |&graphics| (graphics, name(graphics)))
    }

    /// A routine's instructions up to its end, or as far as a mote could read if it has none.
    pub(crate) fn instructions(&self, routine: u16) -> impl Iterator<Item = Instruction> {
        instructions(self.program.routine(routine).unwrap_or_default())
    }

    /// The bytes that belong to a routine and to no other.
    pub(crate) fn own_bytes(&self, routine: u16) -> Option<&[u8]> {
        match self.definitions.routines.get(&routine) {
            Some(defined) => Some(&defined.value.bytes),
            None => self.rom.as_ref()?.routine_slot(routine),
        }
    }

    /// Where the byte at `offset` of a routine is written: a line of a text, or an address.
    pub(crate) fn locate(&self, routine: u16, offset: usize) -> Option<Location> {
        if let Some(defined) = self.definitions.routines.get(&routine) {
            let statement = defined.value.statement_at(offset);
            return Some(
                statement.map_or(&defined.location, |statement| &statement.location).clone(),
            );
        }
        let rom = self.rom.as_ref().filter(|rom| rom.has(ROUTINES, routine))?;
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
    pub(crate) fn wild_pointer_of(&self, routine: u16) -> Option<Diagnostic> {
        self.rom.as_ref()?.wild_pointer(ROUTINES, routine)
    }

    /// The name that a text gave a routine, or else its number.
    pub(crate) fn routine_name(&self, number: u16) -> String {
        let name = self.definitions.routines.get(&number).and_then(|routine| routine.name.clone());
        name.unwrap_or_else(|| format!("${number:02X}"))
    }

    /// How messages call a routine.
    pub(crate) fn routine_title(&self, number: u16) -> String {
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
