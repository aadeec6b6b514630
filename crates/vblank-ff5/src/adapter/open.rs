//! Which files are this system's, and the books that a path stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_core::{Diagnostic, Location};
use vblank_files::{Files, Text, has_extension, normalize};
use vblank_system::{OpenRequest, Result};

use super::setup::SourceKeys;
use crate::rom::Rom;
use crate::spellbook::Spellbook;

const ROM_EXTENSIONS: &[&str] = &["sfc", "smc", "swc", "fig"];

pub(super) fn is_text(path: &Path) -> bool {
    has_extension(path, &[Spellbook::EXTENSION])
}

pub(super) fn recognizes(files: &Files, path: &Path) -> bool {
    !files.is_folder(path)
        && (is_text(path) || has_extension(path, ROM_EXTENSIONS) || Rom::is_at(files, path))
}

/// The folder itself for its texts, which may edit one ROM together, and each ROM of this game
/// that they do not edit.
pub(super) fn sources_in(files: &Files, folder: &Path, inside: &[PathBuf]) -> Vec<PathBuf> {
    let texts = || inside.iter().filter(|path| is_text(path));
    let mut roms: Vec<PathBuf> = (inside.iter().cloned())
        .filter(|path| has_extension(path, ROM_EXTENSIONS) && Rom::is_at(files, path))
        .collect();
    if !roms.is_empty() {
        for edited in texts().filter_map(|path| Spellbook::rom_named_in(&files.text(path).ok()?)) {
            roms.retain(|rom| normalize(rom) != normalize(&edited));
        }
    }
    texts().next().map(|_| folder.to_owned()).into_iter().chain(roms).collect()
}

/// What could be opened of a source.
#[derive(Default)]
pub(super) struct Books {
    /// One for a ROM with all the texts that edit it, and one for each text that stands alone.
    pub opened: Vec<Arc<Spellbook>>,
    /// What kept the others from opening.
    pub errors: Vec<Diagnostic>,
}

impl Books {
    pub(super) fn open(request: &OpenRequest) -> Result<Self> {
        let OpenRequest { path, files, setup, .. } = *request;
        let keys: SourceKeys = setup.parse()?;
        let mut books = Self::default();
        if files.is_folder(path) || is_text(path) {
            let paths =
                if files.is_folder(path) { files.walk(path)? } else { vec![path.to_owned()] };
            let texts = paths.iter().filter(|path| is_text(path)).map(|path| files.text(path));
            books.add_texts(files, texts.collect::<Result<_, _>>()?, &keys);
        } else if keys.rom.is_some_and(|rom| normalize(&rom) != normalize(path)) {
            let refusal =
                setup.error("`rom` names the ROM under a text, and this source is a ROM itself");
            return Err(refusal.into());
        } else {
            books.add(Ok(Spellbook::from_rom(Rom::open(files, path)?)));
        }
        Ok(books)
    }

    fn add_texts(&mut self, files: &Files, texts: Vec<Text>, keys: &SourceKeys) {
        let mut edits: BTreeMap<PathBuf, Vec<Text>> = BTreeMap::new();
        for text in texts {
            match keys.rom.clone().or_else(|| Spellbook::rom_named_in(&text)) {
                Some(rom) => edits.entry(normalize(&rom)).or_default().push(text),
                None => self.add(Spellbook::from_text(files, &text)),
            }
        }
        for (rom, texts) in edits {
            match Rom::open(files, &rom) {
                Ok(rom) => self.add(Spellbook::preview(&rom, &texts)),
                Err(error) => self.errors.push(
                    error
                        .with_note("this text edits it", Location::whole(texts[0].path().clone()))
                        .with_help("mend the text's `rom` line, or give `--rom FILE`"),
                ),
            }
        }
    }

    fn add(&mut self, book: Result<Spellbook, Vec<Diagnostic>>) {
        match book {
            Ok(book) => self.opened.push(Arc::new(book)),
            Err(errors) => self.errors.extend(errors),
        }
    }
}
