//! Patches and texts into a ROM, and that into the kind of file that the user asked for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::Value;
use vblank_core::number::without_hex_prefix;
use vblank_core::words::{count, list};
use vblank_core::{Diagnostic, Location, Rule, Severity};
use vblank_files::{Files, Text, has_extension};
use vblank_system::{Error, Result, Setup, WithNotes, choose};

use super::open::is_patch;
use super::setup::AssemblyKeys;
use crate::format::Row;
use crate::rom::{Overflow, Rom};
use crate::spellbook::{Edit, Spellbook, Unused};
use crate::text::{Outline, parse_number};

pub(super) const OUTPUT_EXTENSIONS: &[&str] = &["ips", "bps", "sfc", "smc", "swc", "fig", "bin"];
const PATCH: Rule = Rule::note("patch", "which ROM a patch is for");
const CHANGED: Rule = Rule::note("changed", "which rows play differently");
const ROOM: Rule = Rule::note("room", "how much more would fit");

/// One run of `asm`.
pub(super) struct Assembly<'a> {
    pub files: &'a Files,
    pub base: &'a Arc<Spellbook>,
    /// Patches and texts.
    pub paths: &'a [PathBuf],
    pub output: &'a Path,
    pub ips_header: bool,
}

impl Assembly<'_> {
    pub(super) fn has_ips(&self) -> bool {
        self.paths
            .iter()
            .map(PathBuf::as_path)
            .chain([self.output])
            .any(|path| has_extension(path, &["ips"]))
    }

    pub(super) fn run(&self, setup: &Setup) -> Result<WithNotes<Vec<u8>>> {
        let keys: AssemblyKeys = setup.parse()?;
        let (overflow, patched) = (overflow(keys.move_to_bank.as_ref(), setup)?, self.patched()?);
        let texts = self.paths.iter().filter(|path| !is_patch(path)).map(|path| self.text(path));
        let mut texts: Vec<Text> = texts.collect::<Result<_>>()?;
        let spell = keys.row.as_ref().map(|_| self.take_spell(&mut texts)).transpose()?;
        let mut edit = Edit::read(self.files, patched.clone(), &texts)?;
        if let Some((spell, rows)) = spell.as_ref().zip(keys.row.as_ref()) {
            edit.import(spell, &find_rows(&patched, rows, setup)?)?;
        }
        let book = edit.apply(overflow)?;

        // The ROM is written whatever is found in it, so findings are warnings at most.
        let soften = |finding: Diagnostic| {
            let severity = finding.severity.min(Severity::Warning);
            finding.with_severity(severity)
        };
        let mut notes: Vec<Diagnostic> = book.added_findings().into_iter().map(soften).collect();
        notes.extend(missing_patches(&texts, patched.needed_rom()?));
        let (content, which_rom) = self.encode(book.needed_rom()?)?;
        notes.extend(which_rom.map(|message| PATCH.report(message)));
        notes.extend([CHANGED.report(changes(&book, self.base)), ROOM.report(room(&book)?)]);
        Ok(WithNotes::new(content, notes))
    }

    /// Whether `existing` is what these patches and some texts would make of the base.
    pub(super) fn could_have_written(&self, existing: &[u8]) -> bool {
        let (Some(base), Ok(patched)) = (self.base.rom(), self.patched()) else { return false };
        let is_edit =
            |rom: &Rom| [Some(base), patched.rom()].iter().flatten().any(|it| rom.is_edit_of(it));
        if !has_extension(self.output, &["ips", "bps"]) {
            return Rom::new(self.output, existing.to_vec()).is_ok_and(|rom| is_edit(&rom));
        }
        [false, true].into_iter().any(|header| {
            let is_ours = |rom: &Rom| {
                existing == rom.ips_from(base, header) || existing == rom.bps_from(base)
            };
            base.with_patch(self.output, existing, header)
                .is_ok_and(|rom| is_edit(&rom) && is_ours(&rom))
        })
    }

    fn text(&self, path: &Path) -> Result<Text> {
        let (what, help) = if has_extension(path, &["png"]) {
            ("a picture", "name it in a `sheet` line of an effect text, and give `asm` that text")
        } else if Rom::is_at(self.files, path) {
            ("a ROM", "a ROM goes after `--base`")
        } else {
            return Ok(self.files.text(path)?);
        };
        let refusal = Rule::FAILED.report(format!("this is {what}, and not a text or a patch"));
        Err(refusal.with_help(help).at(Location::whole(path)).into())
    }

    fn patched(&self) -> Result<Arc<Spellbook>> {
        let patches: Vec<PathBuf> =
            self.paths.iter().filter(|path| is_patch(path)).cloned().collect();
        if patches.is_empty() {
            return Ok(self.base.clone());
        }
        Ok(Spellbook::from_patches(self.files, self.base.needed_rom()?, &patches, self.ips_header)?
            .into())
    }

    /// Takes the one text that has no `rom` line out of `texts`.
    fn take_spell(&self, texts: &mut Vec<Text>) -> Result<Spellbook> {
        let alone: Vec<Text> =
            texts.extract_if(.., |text| Outline::of(text).origin().is_none()).collect();
        match alone.as_slice() {
            [spell] => Ok(Spellbook::from_text(self.files, spell)?),
            _ => Err(Rule::FAILED
                .report(format!(
                    "`--row` takes one text that stands alone, with no `rom` line, and here are {}",
                    alone.len()
                ))
                .with_help(
                    "put in one spell at a time, each on top of the patch or ROM with the others",
                )
                .into()),
        }
    }

    /// The bytes of the output and, for a patch, which ROM it is for if that is in doubt.
    fn encode(&self, rom: &Rom) -> Result<(Vec<u8>, Option<&'static str>)> {
        let base = self.base.needed_rom()?;
        Ok(if has_extension(self.output, &["ips"]) {
            let which = if self.ips_header {
                "the patch is for a ROM with a copier header"
            } else {
                "the patch is for a ROM without a copier header; `--ips-header` makes the other kind"
            };
            (rom.ips_from(base, self.ips_header), Some(which))
        } else if has_extension(self.output, &["bps"]) {
            (
                rom.bps_from(base),
                base.has_copier_header()
                    .then_some("the patch is for the ROM without its copier header"),
            )
        } else {
            (rom.to_bytes(), None)
        })
    }
}

fn overflow(bank: Option<&Value>, setup: &Setup) -> Result<Overflow> {
    let Some(bank) = bank else { return Ok(Overflow::Refuse) };
    let words = bank.as_str().unwrap_or_default();
    match (words, u8::from_str_radix(without_hex_prefix(words).unwrap_or(words), 16)) {
        ("auto", _) => Ok(Overflow::MoveToFreeBank),
        (_, Ok(bank)) => Ok(Overflow::MoveTo(bank)),
        _ => Err(setup
            .error(format!("`move_to_bank` cannot be {bank}"))
            .with_help("write `auto`, or a bank such as `E8`")
            .into()),
    }
}

/// The rows that `--row` names, by name or number.
fn find_rows(book: &Spellbook, words: &str, setup: &Setup) -> Result<Vec<u16>> {
    let names: Vec<&str> = book.effects().iter().map(|effect| effect.name.as_str()).collect();
    let mut rows = Vec::new();
    for word in if book.find(words).is_some() {
        vec![words]
    } else {
        words.split(',').map(str::trim).collect()
    } {
        let row = match book.find(word).filter(|effect| effect.row != Row::SPARE) {
            Some(effect) => effect.row,
            None if let Some(row) = parse_number(word) => return Err(book.no_such_row(row).into()),
            None => book.effects()[choose(Some(word), &names)?].row,
        };
        if rows.contains(&row) {
            return Err(Error::from(setup.error(format!("`row` names 0x{row:02X} twice"))));
        }
        rows.push(row);
    }
    Ok(rows)
}

/// A note for each patch under which a text is previewed, and which `rom` has not been given.
fn missing_patches(texts: &[Text], rom: &Rom) -> Vec<Diagnostic> {
    let mut known: Vec<PathBuf> = rom.origin.patches.clone();
    let mut notes = Vec::new();
    for text in texts {
        for patch in Outline::of(text).origin().into_iter().flat_map(|origin| origin.patches) {
            if known.iter().all(|other| other.file_name() != patch.file_name()) {
                let note = PATCH.report(format!(
                    "this text was made on top of {}, which is not among the PATHs",
                    patch.display()
                ));
                notes.push(
                    note.with_help("name it before the text, unless the base has it already")
                        .at(Location::whole(text.path().clone())),
                );
                known.push(patch);
            }
        }
    }
    notes
}

fn changes(book: &Spellbook, base: &Spellbook) -> String {
    let (changed, renamed) = (book.rows_changed_from(base), book.rows_renamed_from(base));
    let playing = match changed.len() {
        0 => "no row plays differently".to_owned(),
        1 => format!("{} now plays differently", book.list_rows(&changed)),
        _ => format!("{} now play differently", book.list_rows(&changed)),
    };
    if renamed.is_empty() {
        playing
    } else {
        format!("{playing}; renamed: {}", book.list_rows(&renamed))
    }
}

fn room(book: &Spellbook) -> Result<String> {
    let rom = book.needed_rom()?;
    let [routines, frames] = rom.free_bytes().map(|bytes| count(bytes, "byte"));
    let (sheets, palettes) =
        (count(rom.room_for_sheets(), "new sheet"), Unused::of(book, &[]).palette_count());
    let items = [
        format!("{routines} of routines"),
        format!("{frames} of frames"),
        sheets,
        count(palettes, "palette"),
    ];
    Ok(format!("there is room left for {}", list(items, "and")))
}
