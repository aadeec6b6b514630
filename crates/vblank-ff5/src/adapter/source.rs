//! A ROM, a text or a folder of texts, opened.

use std::any::Any;
use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use vblank_core::Diagnostic;
use vblank_files::Files;
use vblank_system::{
    Clip, Entry, Error, Fingerprint, OpenRequest, OutputFile, Result, Setup, SetupKey, Source,
    WithNotes, choose,
};

use super::assembly::{self, Assembly};
use super::clip::EffectClip;
use super::open::{self, Books};
use super::setup::{DisassemblyKeys, SourceKeys};
use super::{disassembly, listing};
use crate::spellbook::{Digest, Effect, Part, Spellbook};
use crate::text::parse_number;

struct Ff5Source {
    files: Files,
    books: Books,
    is_one_text: bool,
    ips_header: bool,
    unused_keys: Vec<SetupKey>,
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
    let OpenRequest { path, files, setup, .. } = *request;
    let keys: SourceKeys = setup.parse()?;
    let books = Books::open(files, path, &keys)?;
    let is_file = !files.is_folder(path);
    let is_rom = is_file && !open::is_text(path) && !open::is_patch(path);
    let unused = [
        (SourceKeys::rom, is_rom && keys.rom.is_some()),
        (SourceKeys::ips_header, keys.ips_header && !books.has_ips),
    ];
    Ok(Box::new(Ff5Source {
        files: files.clone(),
        books,
        is_one_text: is_file && open::is_text(path),
        ips_header: keys.ips_header,
        unused_keys: unused
            .iter()
            .filter(|(_, is_unused)| *is_unused)
            .map(|(key, _)| *key)
            .collect(),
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
        let Books { opened, errors, .. } = &self.books;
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
                return Err(book.no_such_row(row).into());
            }
        }
        let Index { effects, by_name } = self.index()?;
        let chosen = match name {
            Some(name) if let Some(&place) = by_name.get(name) => place,
            // A text starts with its main effect; any others are what that one chains to.
            None if self.is_one_text && !effects.is_empty() => {
                effects.iter().position(|it| it.book.defines(Part::Row(it.effect.row))).unwrap_or(0)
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

    fn assembly<'a>(&'a self, paths: &'a [PathBuf], output: &'a Path) -> Result<Assembly<'a>> {
        let base = self.only_rom()?;
        if base.base().is_some() {
            return Err(Error::new(
                "the base must be a ROM or a patch, and this is a text that edits one",
            ));
        }
        Ok(Assembly { files: &self.files, base, paths, output, ips_header: self.ips_header })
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

    fn has_unlisted(&self, name: &str) -> bool {
        matches!(self.books(), Ok([book]) if book.base().is_some() && book.effects().iter().any(|it| it.name == name))
    }

    fn unused_keys(&self) -> &[SetupKey] {
        &self.unused_keys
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
        setup: &Setup,
    ) -> Result<WithNotes<Vec<OutputFile>>> {
        let (book, keys): (_, DisassemblyKeys) = (self.only_rom()?, setup.parse()?);
        if name.is_some() {
            return disassembly::effect(
                &self.files,
                book,
                &self.find(name)?.effect,
                folder,
                keys.own,
            );
        } else if keys.own {
            return Err(setup
                .error("`own` copies one effect")
                .with_help("name it after the ROM")
                .into());
        }
        let file = |(path, text): (_, String)| OutputFile { path, content: text.into_bytes() };
        Ok(self.with_notes(book.disassemble(folder)?.into_iter().map(file).collect()))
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
        let assembly = self.assembly(paths, output)?;
        let is_unused = |key: &&SetupKey| **key != SourceKeys::ips_header || !assembly.has_ips();
        if let Some(key) = self.unused_keys.iter().find(is_unused) {
            return Err(setup.unused(key).into());
        }
        assembly.run(setup)
    }

    fn could_have_assembled(&self, paths: &[PathBuf], output: &Path, existing: &[u8]) -> bool {
        self.assembly(paths, output).is_ok_and(|assembly| assembly.could_have_written(existing))
    }
}
