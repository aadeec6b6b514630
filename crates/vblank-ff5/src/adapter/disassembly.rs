//! One effect out of a ROM, as it is or as a private copy.

use std::path::Path;
use std::sync::Arc;

use vblank_core::words::list;
use vblank_core::{Diagnostic, Rule, Severity};
use vblank_files::{Files, Text, file_name_for};
use vblank_system::{Error, OutputFile, Result, WithNotes};

use super::open::is_text;
use crate::rules::BANK_FULL;
use crate::spellbook::{Edit, Effect, Part, Spellbook};
use crate::text::Outline;

const LEFT_SHARED: Rule = Rule::note("left-shared", "what a private copy still shares");

pub(super) fn effect(
    files: &Files,
    book: &Arc<Spellbook>,
    effect: &Effect,
    folder: &Path,
    own: bool,
) -> Result<WithNotes<Vec<OutputFile>>> {
    let stem = if effect.name.is_ascii() {
        file_name_for(&effect.name)
    } else {
        format!("0x{:02X}", effect.row)
    };
    let (written, notes) = if own {
        if book.base().is_some() {
            return Err(Error::new(
                "`--own` copies an effect of a ROM or a patch, and this source is a text",
            ));
        }
        let copy = edit_in(files, book, folder, &stem)?.private_copy(effect)?;
        let effect = copy.effect(effect.row).unwrap_or(effect);
        (
            copy.effect_files(effect, folder, &stem, |part| copy.defines(part))?,
            notes_on_copy(&copy, effect),
        )
    } else {
        (book.effect_files(effect, folder, &stem, |_| true)?, Vec::new())
    };
    let written = written.into_iter().map(|(path, content)| OutputFile { path, content });
    Ok(WithNotes::new(written.collect(), [book.damage(), notes].concat()))
}

/// What the other texts in `folder` ask of the ROM. They will be assembled with the copy, so it
/// must not take their numbers.
fn edit_in(files: &Files, book: &Arc<Spellbook>, folder: &Path, stem: &str) -> Result<Edit> {
    let own = folder.join(format!("{stem}.{}", Spellbook::EXTENSION));
    let paths = if files.is_folder(folder) { files.walk(folder)? } else { Vec::new() };
    let texts =
        paths.iter().filter(|path| is_text(path) && **path != own).map(|path| files.text(path));
    let mut texts: Vec<Text> = texts.collect::<Result<_, _>>()?;
    let origin = &book.needed_rom()?.origin;
    let is_same =
        |file: &Path| vblank_files::absolute(file) == vblank_files::absolute(&origin.file);
    texts.retain(|text| Outline::of(text).origin().is_some_and(|other| is_same(&other.file)));
    Ok(Edit::read(files, book.clone(), &texts)?)
}

fn notes_on_copy(copy: &Spellbook, effect: &Effect) -> Vec<Diagnostic> {
    let is_shared = |part: &Part| !copy.defines(*part) && !matches!(part, Part::Frame(_));
    let shared: Vec<Part> = copy.parts_of(effect).into_iter().filter(is_shared).collect();
    let left_out = (!shared.is_empty()).then(|| {
        let parts = list(
            shared.iter().map(|part| format!("{} ${:02X}", part.noun(), part.number())),
            "and",
        );
        let has_rows = shared.iter().any(|part| matches!(part, Part::Row(_)));
        LEFT_SHARED
            .report(format!("the effect also uses {parts}, of which the text has no copy"))
            .maybe_help(has_rows.then(|| {
                "to edit a row that it goes on with, run `disasm --own` on that row".to_owned()
            }))
    });
    let full = copy.notes().iter().filter(|note| note.code == BANK_FULL.code);
    let full = full.map(|note| {
        let help = "`asm` will need `--move-to-bank auto` for this copy";
        note.clone().at(None).with_severity(Severity::Note).with_help(help)
    });
    left_out.into_iter().chain(full).collect()
}
