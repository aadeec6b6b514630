//! Texts into a ROM, and that into the kind of file that the user asked for.

use std::path::{Path, PathBuf};

use serde_json::Value;
use vblank_core::{Diagnostic, Rule, Severity};
use vblank_files::{Files, has_extension};
use vblank_system::{Result, Setup, WithNotes};

use super::setup::AssemblyKeys;
use crate::rom::{Overflow, Rom};
use crate::spellbook::Spellbook;

pub(super) const OUTPUT_EXTENSIONS: &[&str] = &["ips", "bps", "sfc", "smc", "swc", "fig", "bin"];
const PATCH: Rule = Rule::note("patch", "which ROM a patch is for");

pub(super) fn assemble(
    files: &Files,
    base: &Rom,
    paths: &[PathBuf],
    output: &Path,
    setup: &Setup,
) -> Result<WithNotes<Vec<u8>>> {
    let keys: AssemblyKeys = setup.parse()?;
    if keys.ips_header && !has_extension(output, &["ips"]) {
        return Err(setup.error("`ips_header` is for an IPS patch, and this job has none").into());
    }
    let texts = &paths.iter().map(|path| files.text(path)).collect::<Result<Vec<_>, _>>()?;
    let book = Spellbook::assemble(base, texts, overflow(keys.move_to_bank.as_ref(), setup)?)?;
    let rom = book.rom().unwrap_or(base);
    // What the edits bring is worth a word now; the rest is for `check`.
    let mut notes = if rom == base { book.notes().to_vec() } else { new_findings(base, &book) };
    let value = if has_extension(output, &["ips"]) {
        notes.push(PATCH.report(if keys.ips_header {
            "the patch is for a ROM with a copier header"
        } else {
            "the patch is for a ROM without a copier header; `--ips-header` makes the other kind"
        }));
        rom.ips_from(base, keys.ips_header)
    } else if has_extension(output, &["bps"]) {
        notes.extend(
            base.has_copier_header()
                .then(|| PATCH.report("the patch is for the ROM without its copier header")),
        );
        rom.bps_from(base)
    } else {
        rom.to_bytes()
    };
    Ok(WithNotes::new(value, notes))
}

/// Whether `existing` is what some texts would make of `base`, in the form that `output` names.
pub(super) fn could_have_written(base: &Rom, output: &Path, existing: &[u8]) -> bool {
    if !has_extension(output, &["ips", "bps"]) {
        return Rom::new(output, existing.to_vec()).is_ok_and(|rom| rom.is_edit_of(base));
    }
    [false, true].into_iter().any(|header| {
        let is_ours =
            |rom: &Rom| existing == rom.ips_from(base, header) || existing == rom.bps_from(base);
        base.with_patch(output, existing, header)
            .is_ok_and(|rom| rom.is_edit_of(base) && is_ours(&rom))
    })
}

fn overflow(bank: Option<&Value>, setup: &Setup) -> Result<Overflow> {
    let Some(bank) = bank else { return Ok(Overflow::Refuse) };
    let words = bank.as_str().unwrap_or_default();
    let number = u8::from_str_radix(words.trim_start_matches('$').trim_start_matches("0x"), 16);
    match (words, number) {
        ("auto", _) => Ok(Overflow::MoveToFreeBank),
        (_, Ok(bank)) => Ok(Overflow::MoveTo(bank)),
        _ => Err(setup
            .error(format!("`move_to_bank` cannot be {bank}"))
            .with_help("write `auto`, or a bank such as `E8`")
            .into()),
    }
}

/// The findings about the effects whose behaviour the texts changed, as warnings: the ROM is written anyway.
fn new_findings(base: &Rom, book: &Spellbook) -> Vec<Diagnostic> {
    let known = Spellbook::from_rom(base.clone()).check();
    let mut findings = book.check();
    findings.retain(|new| {
        !known.iter().any(|old| {
            (old.code, &old.message) == (new.code, &new.message) && old.entry == new.entry
        })
    });
    findings
        .iter_mut()
        .for_each(|finding| finding.severity = finding.severity.min(Severity::Warning));
    findings
}
