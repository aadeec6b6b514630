//! Which files are this system's, and the books that a path stands for.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::{Files, Text, has_extension, normalize};
use vblank_system::Result;

use super::setup::SourceKeys;
use crate::rom::{Origin, Rom};
use crate::spellbook::{Edit, Spellbook};
use crate::text::Outline;

const ROM_EXTENSIONS: &[&str] = &["sfc", "smc", "swc", "fig"];

pub(super) fn is_text(path: &Path) -> bool {
    has_extension(path, &[Spellbook::EXTENSION])
}

/// Also the kinds that vblank cannot read, so that the refusal can say so.
pub(super) fn is_patch(path: &Path) -> bool {
    has_extension(path, &["ips", "bps", "ups", "ppf", "aps", "xdelta", "vcdiff"])
}

pub(super) fn recognizes(files: &Files, path: &Path) -> bool {
    !files.is_folder(path)
        && (is_text(path)
            || is_patch(path)
            || has_extension(path, ROM_EXTENSIONS)
            || Rom::is_at(files, path))
}

/// The folder itself for its texts, which may edit one ROM together, and each ROM of this game
/// that they do not edit. A patch does not say which ROM it is for, so it is opened only by name.
pub(super) fn sources_in(files: &Files, folder: &Path, inside: &[PathBuf]) -> Vec<PathBuf> {
    let texts = || inside.iter().filter(|path| is_text(path));
    let mut roms: Vec<PathBuf> = (inside.iter())
        .filter(|path| has_extension(path, ROM_EXTENSIONS) && Rom::is_at(files, path))
        .cloned()
        .collect();
    if !roms.is_empty() {
        for edited in texts().filter_map(|path| Outline::of(&files.text(path).ok()?).origin()) {
            roms.retain(|rom| normalize(rom) != normalize(&edited.file));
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
    /// Whether an IPS patch was read for them.
    pub has_ips: bool,
}

impl Books {
    pub(super) fn open(files: &Files, path: &Path, keys: &SourceKeys) -> Result<Self> {
        let mut books = Self::default();
        if files.is_folder(path) || is_text(path) {
            let paths =
                if files.is_folder(path) { files.walk(path)? } else { vec![path.to_owned()] };
            let texts = paths.iter().filter(|path| is_text(path)).map(|path| files.text(path));
            books.add_texts(files, texts.collect::<Result<_, _>>()?, keys);
        } else if is_patch(path) {
            let file = keys.rom.clone().ok_or_else(|| {
                let refusal =
                    Rule::FAILED.report("a patch can be opened only with the ROM that it is for");
                refusal.with_help("name that with `--rom FILE`").at(Location::whole(path))
            })?;
            let origin =
                Origin { file, patches: vec![path.to_owned()], ips_header: keys.ips_header };
            let book = books.open_rom(files, &origin)?;
            books.add(Ok(book));
        } else {
            books.add(Ok(Spellbook::from_rom(Rom::open(files, path)?)));
        }
        Ok(books)
    }

    fn open_rom(&mut self, files: &Files, origin: &Origin) -> Result<Spellbook, Diagnostic> {
        self.has_ips |= origin.patches.iter().any(|patch| has_extension(patch, &["ips"]));
        Spellbook::from_origin(files, origin)
    }

    fn add_texts(&mut self, files: &Files, texts: Vec<Text>, keys: &SourceKeys) {
        let mut edits: BTreeMap<Origin, Vec<Text>> = BTreeMap::new();
        for text in texts {
            let Some(named) = Outline::of(&text).origin().or(keys.rom.as_deref().map(Origin::file))
            else {
                self.add(Spellbook::from_text(files, &text));
                continue;
            };
            let origin = Origin {
                file: normalize(keys.rom.as_ref().unwrap_or(&named.file)),
                patches: named.patches.iter().map(|patch| normalize(patch)).collect(),
                ips_header: named.ips_header || keys.ips_header,
            };
            edits.entry(origin).or_default().push(text);
        }
        for (origin, texts) in edits {
            match self.open_rom(files, &origin) {
                Ok(base) => {
                    let edit = Edit::read(files, base.into(), &texts);
                    self.add(edit.and_then(|edit| edit.preview().map_err(|error| vec![error])));
                }
                Err(error) => {
                    let help = error.help.clone().filter(|_| !origin.patches.is_empty());
                    let error = error
                        .with_help("mend the text's `rom` line, or give `--rom FILE`")
                        .maybe_help(help);
                    self.errors.push(
                        error.with_note(
                            "this text edits it",
                            Location::whole(texts[0].path().clone()),
                        ),
                    );
                }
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
