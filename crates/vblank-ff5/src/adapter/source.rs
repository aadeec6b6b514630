//! A ROM, a text or a folder of texts, opened.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::{Effect, Rom, Special, Spellbook, parse_number};
use rayon::prelude::*;
use vblank_core::{Diagnostic, Location, Rule};
use vblank_files::{Files, Text, file_name_for, has_extension, normalize};

use super::clip::EffectClip;
use super::{TEXT_EXTENSIONS, assembly};
use vblank_system::{
    Clip, Entry, Error, OpenRequest, OutputFile, Result, Setup, Source, WithNotes, choose,
};

/// A book, and the ROM as it is on the disk if the book has one.
pub(super) struct Volume {
    pub book: Spellbook,
    pub base: Option<Rom>,
}

struct Shelf {
    files: Files,
    /// One for a ROM with all the texts that edit it, and one for each text that stands alone.
    volumes: Vec<Arc<Volume>>,
    /// What kept other volumes from opening.
    errors: Vec<Diagnostic>,
    /// Whether the source is a single text.
    one_text: bool,
}

pub(super) fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    let OpenRequest { path, files, setup, .. } = *request;
    let one_text = !files.is_folder(path) && has_extension(path, TEXT_EXTENSIONS);
    let mut shelf =
        Shelf { files: files.clone(), volumes: Vec::new(), errors: Vec::new(), one_text };
    if one_text || files.is_folder(path) {
        let paths = if one_text { vec![path.to_owned()] } else { files.walk(path)? };
        let texts = paths
            .iter()
            .filter(|path| has_extension(path, TEXT_EXTENSIONS))
            .map(|path| files.text(path));
        let rom = setup.get("rom").and_then(|rom| rom.as_str()).map(PathBuf::from);
        shelf.add_texts(texts.collect::<Result<_, _>>()?, rom);
    } else {
        let rom = Rom::open(files, path)?;
        shelf.add(Ok(Spellbook::from_rom(rom.clone())), Some(rom));
    }
    Ok(Box::new(shelf))
}

impl Shelf {
    fn add_texts(&mut self, texts: Vec<Text>, rom: Option<PathBuf>) {
        let mut edits: BTreeMap<PathBuf, Vec<Text>> = BTreeMap::new();
        for text in texts {
            match rom.clone().or_else(|| Spellbook::rom_named_in(&text)) {
                Some(rom) => edits.entry(normalize(&rom)).or_default().push(text),
                None => self.add(Spellbook::from_text(&self.files, &text), None),
            }
        }
        for (rom, texts) in edits {
            match Rom::open(&self.files, &rom) {
                Ok(rom) => self.add(Spellbook::preview(&rom, &texts), Some(rom)),
                Err(error) => self.errors.push(
                    error
                        .with_note("this text edits it", Location::whole(texts[0].path().clone()))
                        .with_help("mend the text's `rom` line, or give `--rom FILE`"),
                ),
            }
        }
    }

    fn add(&mut self, book: Result<Spellbook, Vec<Diagnostic>>, base: Option<Rom>) {
        match book {
            Ok(book) => self.volumes.push(Arc::new(Volume { book, base })),
            Err(errors) => self.errors.extend(errors),
        }
    }

    /// The effects that `list` prints, by names that are unique on the shelf.
    ///
    /// Of an edited ROM, those that the texts bear on.
    fn listed(&self) -> Result<Vec<(String, &Arc<Volume>, &Effect)>> {
        if self.volumes.is_empty() && !self.errors.is_empty() {
            return Err(self.errors.clone().into());
        }
        let mut taken = HashSet::new();
        let mut listed = Vec::new();
        for volume in &self.volumes {
            let effects = volume.book.effects();
            let edited = effects.iter().any(|effect| effect.written);
            for effect in effects.iter().filter(|effect| effect.written || !edited) {
                let in_file = || format!("{} ({})", effect.name, effect.location.file.display());
                let name = if taken.insert(&effect.name) { effect.name.clone() } else { in_file() };
                listed.push((name, volume, effect));
            }
        }
        Ok(listed)
    }

    fn find(&self, name: Option<&str>) -> Result<(String, &Arc<Volume>, &Effect)> {
        let mut listed = self.listed()?;
        let only = self.volumes.first().filter(|_| self.volumes.len() == 1);
        match (name, only) {
            (Some(name), Some(volume)) if let Some(effect) = volume.book.find(name) => {
                Ok((effect.name.clone(), volume, effect))
            }
            (Some(name), Some(volume)) if let Some(row) = parse_number(name) => {
                let last = volume.book.effects().last().map_or(0, |effect| effect.row);
                Err(Error::new(format!("there is no row 0x{row:02X}: the last is 0x{last:02X}")))
            }
            // A text starts with its main effect; any others are what that one chains to.
            (None, _) if self.one_text && !listed.is_empty() => Ok(listed.swap_remove(0)),
            _ => {
                let names: Vec<&str> = listed.iter().map(|(name, ..)| name.as_str()).collect();
                let errors = self.errors.iter().cloned();
                let chosen = choose(name, &names)
                    .map_err(|error| errors.chain([error]).collect::<Vec<_>>())?;
                Ok(listed.swap_remove(chosen))
            }
        }
    }

    fn only_rom(&self) -> Result<&Arc<Volume>> {
        self.listed()?;
        match self.volumes.as_slice() {
            [volume] if volume.base.is_some() => Ok(volume),
            _ => Err(Rule::FAILED
                .report("this job needs a ROM, and the source is text that stands alone")
                .into()),
        }
    }
}

fn damage(book: &Spellbook) -> Vec<Diagnostic> {
    [book.notes(), &book.wild_pointers()].concat()
}

fn entry(name: String, volume: &Arc<Volume>, effect: &Effect) -> Entry {
    let row = volume.book.program().rows()[usize::from(effect.row)];
    let special = Special::find(row.special).map_or("a broken special", |special| special.name);
    let number =
        volume.base.as_ref().map(|_| format!("0x{:02X}, ", effect.row)).unwrap_or_default();
    let detail =
        format!("{number}{}, {special}", volume.book.routine_title(row.routine).replace('`', ""));
    let clip = EffectClip::new(name.clone(), volume, effect, &Setup::default());
    let kind = if effect.lead_in {
        "lead-in"
    } else if effect.summon {
        "summon"
    } else {
        "effect"
    };
    Entry {
        name,
        kind,
        location: effect.location.clone(),
        length: clip.ok().map(|clip| clip.length()),
        detail,
    }
}

impl Source for Shelf {
    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        let value = self
            .listed()?
            .into_par_iter()
            .map(|(name, volume, effect)| entry(name, volume, effect))
            .collect();
        let damage = self.volumes.iter().flat_map(|volume| damage(&volume.book));
        Ok(WithNotes::new(value, self.errors.iter().cloned().chain(damage).collect()))
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        let (name, volume, effect) = self.find(name)?;
        Ok(Box::new(EffectClip::new(name, volume, effect, setup)?))
    }

    fn check(&self) -> Vec<Diagnostic> {
        let findings: Vec<Diagnostic> =
            self.volumes.par_iter().flat_map(|volume| volume.book.check()).collect();
        [self.errors.clone(), findings].concat()
    }

    fn disassemble(
        &self,
        name: Option<&str>,
        _folder: &Path,
        _setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        let book = &self.only_rom()?.book;
        let texts = match name {
            None => book.disassemble()?,
            Some(_) => {
                let (name, _, effect) = self.find(name)?;
                let stem = if name.is_ascii() {
                    file_name_for(&name)
                } else {
                    format!("0x{:02X}", effect.row)
                };
                vec![(
                    Path::new(&stem).with_extension(Spellbook::EXTENSION),
                    book.disassemble_effect(effect)?,
                )]
            }
        };
        let value = texts
            .into_iter()
            .map(|(path, text)| OutputFile { path, content: text.into_bytes() })
            .collect();
        Ok(WithNotes::new(value, damage(book)))
    }

    fn assemble(
        &self,
        texts: &[PathBuf],
        output: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<u8>>> {
        let volume = self.only_rom()?;
        let base = volume.base.as_ref().filter(|&base| Some(base) == volume.book.rom());
        let base = base.ok_or_else(|| {
            Error::new("the base must be a ROM, and this is a text that edits one")
        })?;
        let texts =
            texts.iter().map(|path| self.files.text(path)).collect::<Result<Vec<_>, _>>()?;
        assembly::assemble(base, &texts, output, setup)
    }
}
