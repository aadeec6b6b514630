//! A ROM, a text or a folder of texts, opened.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_files::{Files, file_name_for};
use vblank_system::{
    Clip, Entry, Error, Fingerprint, OpenRequest, OutputFile, Result, Setup, Source, WithNotes,
    choose,
};

use super::clip::EffectClip;
use super::open::{self, Books};
use super::{assembly, listing};
use crate::spellbook::{Digest, Effect, Spellbook};
use crate::text::parse_number;

struct Ff5Source {
    files: Files,
    books: Books,
    is_one_text: bool,
    index: OnceLock<Index>,
}

/// An effect under a name that is unique in its source.
#[derive(Clone)]
struct NamedEffect {
    name: String,
    book: Arc<Spellbook>,
    effect: Effect,
}

/// The effects that `list` prints.
#[derive(Default)]
struct Index {
    effects: Vec<NamedEffect>,
    by_name: HashMap<String, usize>,
}

pub(super) fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    Ok(Box::new(Ff5Source {
        files: request.files.clone(),
        books: Books::open(request)?,
        is_one_text: !request.files.is_folder(request.path) && open::is_text(request.path),
        index: OnceLock::new(),
    }))
}

impl Index {
    fn of(books: &[Arc<Spellbook>]) -> Self {
        let mut index = Self::default();
        for book in books {
            for effect in book.listed_effects() {
                let name = if index.by_name.contains_key(&effect.name) {
                    format!("{} ({})", effect.name, effect.location.file.display())
                } else {
                    effect.name.clone()
                };
                index.by_name.insert(name.clone(), index.effects.len());
                index.effects.push(NamedEffect {
                    name,
                    book: book.clone(),
                    effect: effect.clone(),
                });
            }
        }
        index
    }
}

impl Ff5Source {
    fn books(&self) -> Result<&[Arc<Spellbook>]> {
        let Books { opened, errors } = &self.books;
        if opened.is_empty() && !errors.is_empty() {
            Err(errors.clone().into())
        } else {
            Ok(opened)
        }
    }

    fn index(&self) -> Result<&Index> {
        let books = self.books()?;
        Ok(self.index.get_or_init(|| Index::of(books)))
    }

    fn find(&self, name: Option<&str>) -> Result<NamedEffect> {
        if let (Some(name), [book]) = (name, self.books()?) {
            if let Some(effect) = book.find(name).cloned() {
                return Ok(NamedEffect { name: effect.name.clone(), book: book.clone(), effect });
            } else if let Some(row) = parse_number(name) {
                let last = book.program().rows().len().saturating_sub(1);
                return Err(Error::new(format!(
                    "there is no row 0x{row:02X}: the last is 0x{last:02X}"
                )));
            }
        }
        let Index { effects, by_name } = self.index()?;
        let chosen = match name {
            Some(name) if let Some(&place) = by_name.get(name) => place,
            // A text starts with its main effect; any others are what that one chains to.
            None if self.is_one_text && !effects.is_empty() => {
                effects.iter().position(|it| it.book.defines_row(it.effect.row)).unwrap_or(0)
            }
            _ => {
                let names: Vec<&str> = effects.iter().map(|it| it.name.as_str()).collect();
                let errors = self.books.errors.iter().cloned();
                choose(name, &names).map_err(|error| Vec::from_iter(errors.chain([error])))?
            }
        };
        Ok(effects[chosen].clone())
    }

    fn only_rom(&self) -> Result<&Arc<Spellbook>> {
        match self.books()? {
            [_] if !self.books.errors.is_empty() => Err(self.books.errors.clone().into()),
            [book] if book.rom().is_some() => Ok(book),
            _ => Err(Error::new("this job needs a ROM, and the source is text that stands alone")),
        }
    }

    fn with_notes<T>(&self, value: T) -> WithNotes<T> {
        let notes = self.books.opened.iter().flat_map(|book| book.damage()).collect();
        WithNotes { value, notes, omitted: self.books.errors.clone() }
    }
}

impl Source for Ff5Source {
    fn names(&self) -> Result<WithNotes<Vec<String>>> {
        Ok(self.with_notes(self.index()?.effects.iter().map(|it| it.name.clone()).collect()))
    }

    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        let entry = |NamedEffect { name, book, effect }: &NamedEffect| {
            let clip = EffectClip::new(name.clone(), book, effect, &Setup::default());
            listing::entry(name.clone(), book, effect, clip.ok().map(|clip| clip.length()))
        };
        Ok(self.with_notes(self.index()?.effects.par_iter().map(entry).collect()))
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        let NamedEffect { name, book, effect } = self.find(name)?;
        Ok(Box::new(EffectClip::new(name, &book, &effect, setup)?))
    }

    fn check(&self) -> Vec<Diagnostic> {
        let findings = self.books.opened.par_iter().flat_map(|book| book.check()).collect();
        [self.books.errors.clone(), findings].concat()
    }

    fn fingerprint(&self, name: &str) -> Result<Fingerprint> {
        let NamedEffect { book, effect, .. } = self.find(Some(name))?;
        let Digest { rows, commands, frames, pictures, palettes, tables } = book.digest(&effect);
        let parts = [
            ("rows", rows),
            ("commands", commands),
            ("frames", frames),
            ("pictures", pictures),
            ("palettes", palettes),
            ("number tables", tables),
        ];
        Ok(parts.into_iter().fold(Fingerprint::default(), |all, (part, hash)| all.with(part, hash)))
    }

    fn has_same_inputs(&self, name: &str, old: &dyn Source) -> bool {
        let inputs = |source: &Self| {
            let NamedEffect { book, effect, .. } = source.find(Some(name)).ok()?;
            Some((book.program_hash(), effect.row, effect.motion(), effect.summon))
        };
        let old = (old as &dyn Any).downcast_ref().and_then(inputs);
        old.is_some() && old == inputs(self)
    }

    fn disassemble(
        &self,
        name: Option<&str>,
        folder: &Path,
        _setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        let book = self.only_rom()?;
        let texts = match name {
            None => book.disassemble(folder)?,
            Some(_) => {
                let NamedEffect { name, effect, .. } = self.find(name)?;
                let stem = if name.is_ascii() {
                    file_name_for(&name)
                } else {
                    format!("0x{:02X}", effect.row)
                };
                let path = Path::new(&stem).with_extension(Spellbook::EXTENSION);
                vec![(path, book.disassemble_effect(&effect, folder)?)]
            }
        };
        let file = |(path, text): (_, String)| OutputFile { path, content: text.into_bytes() };
        Ok(self.with_notes(texts.into_iter().map(file).collect()))
    }

    fn output_extensions(&self) -> Option<&'static [&'static str]> {
        Some(assembly::OUTPUT_EXTENSIONS)
    }

    fn assemble(
        &self,
        paths: &[PathBuf],
        output: &Path,
        setup: &Setup,
    ) -> Result<WithNotes<Vec<u8>>> {
        let book = self.only_rom()?;
        let base = book.rom().filter(|_| book.base().is_none());
        let base = base.ok_or_else(|| {
            Error::new("the base must be a ROM, and this is a text that edits one")
        })?;
        assembly::assemble(&self.files, base, paths, output, setup)
    }

    fn could_have_assembled(&self, output: &Path, existing: &[u8]) -> bool {
        let base = self.only_rom().ok().and_then(|book| book.rom());
        base.is_some_and(|base| assembly::could_have_written(base, output, existing))
    }
}
