//! The units of a project, each read when it is first needed.

use std::path::PathBuf;
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use vblank_c::{Linkage, Sources, Word, WordMap};
use vblank_files::{FileError, Files};

use crate::options::{Interest, Options};
use crate::reader::{self, UnknownAssets};
use crate::unit::{Object, Unit};
use crate::value::Target;

/// The name of the array that a file of bare elements is read as.
const BARE_ARRAY: &str = "commands";

/// One object of a [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ObjectId {
    /// Its unit, as an index into [`Options::sources`].
    pub unit: usize,
    /// Its index among [`Unit::objects`].
    pub index: usize,
}

/// The C files of a project. Nothing is read until it is asked for.
pub struct Program {
    sources: Sources,
    interest: Interest,
    units: Vec<OnceLock<Arc<Unit>>>,
    /// Set once every unit has been read.
    exports: OnceLock<WordMap<ObjectId>>,
}

impl Program {
    /// The program that `options` describes.
    pub fn new(files: Files, options: Options) -> Self {
        let (options, interest) = options.split();
        Self::unread(Sources::new(files, options), interest)
    }

    fn unread(sources: Sources, interest: Interest) -> Self {
        let units = sources.paths().iter().map(|_| OnceLock::new()).collect();
        Self { sources, interest, units, exports: OnceLock::new() }
    }

    /// Like [`Program::new`], and keeps what `self` has read from files that have not changed.
    #[must_use]
    pub fn reopen(&self, files: Files, options: Options) -> Self {
        let (options, interest) = options.split();
        let mut next = Self::unread(self.sources.reopen(files, options), interest);
        for (path, slot) in next.sources.paths().iter().zip(&mut next.units) {
            if let Some(unit) = self.sources.unit_of(path).and_then(|index| self.units[index].get())
                && next.interest == self.interest
                && next.sources.is_unchanged(&unit.map)
            {
                *slot = unit.clone().into();
            }
        }
        next
    }

    /// The file of each unit.
    pub fn sources(&self) -> &[PathBuf] {
        self.sources.paths()
    }

    /// The unit of one of [`Program::sources`]. It is empty if that file cannot be read.
    pub fn unit(&self, index: usize) -> &Unit {
        self.units[index].get_or_init(|| Arc::new(self.read(index)))
    }

    /// Why one of [`Program::sources`] cannot be read, if it cannot.
    pub fn failure(&self, index: usize) -> Option<Arc<FileError>> {
        self.sources.failure(index)
    }

    /// The object that `id` stands for.
    pub fn object(&self, id: ObjectId) -> &Object {
        &self.unit(id.unit).objects[id.index]
    }

    /// Reads every unit, side by side, and gives their indices.
    pub fn read_all(&self) -> Vec<usize> {
        let all: Vec<usize> = (0..self.units.len()).collect();
        if self.exports.get().is_none() {
            self.read_units(&all);
            self.exports.get_or_init(|| {
                // In reverse, so that the first of two definitions stays.
                let objects = all.iter().rev().flat_map(|&unit| {
                    let objects = self.unit(unit).objects.iter().enumerate();
                    objects.map(move |(index, object)| (ObjectId { unit, index }, object))
                });
                let exported = objects.filter(|(_, object)| object.linkage == Linkage::External);
                exported
                    .filter_map(|(id, object)| Some((Word::of(object.name.as_ref()?), id)))
                    .collect()
            });
        }
        all
    }

    /// Units among which are all whose sources or fragments hold `text` as a whole word.
    pub fn units_mentioning(&self, text: &str) -> Vec<usize> {
        self.read_found(|sources| sources.units_mentioning(text))
    }

    /// Units among which are all whose sources or fragments spell out a definition of `name`.
    pub fn units_defining(&self, name: &str) -> Vec<usize> {
        self.read_found(|sources| sources.units_initializing(name))
    }

    /// The object that `target` stands for in `unit`: one of its own, or else any that is not `static`.
    pub fn resolve(&self, unit: usize, target: &Target) -> Option<ObjectId> {
        self.resolve_spelt(unit, target).or_else(|| match target {
            // A macro may have pasted the name together.
            Target::Name(name) => self.exported_by(self.read_all(), name),
            Target::Object(_) => None,
        })
    }

    /// Like [`Program::resolve`], but never reads every unit in search of a name that is not there.
    pub fn resolve_spelt(&self, unit: usize, target: &Target) -> Option<ObjectId> {
        match target {
            Target::Object(index) => Some(ObjectId { unit, index: *index }),
            Target::Name(name) => self
                .visible_in(unit, name, &[Linkage::External, Linkage::Internal])
                .or_else(|| self.exported(name)),
        }
    }

    /// The object with this name that is not `static`, if some file spells out its definition.
    pub fn exported(&self, name: &str) -> Option<ObjectId> {
        let already_read = (0..self.units.len()).filter(|&unit| self.units[unit].get().is_some());
        self.exported_by(already_read, name)
            .or_else(|| self.exported_by(self.units_defining(name), name))
    }

    fn exported_by(&self, units: impl IntoIterator<Item = usize>, name: &str) -> Option<ObjectId> {
        match self.exports.get() {
            Some(exports) => exports.get(&Word::of(name)).copied(),
            None => {
                units.into_iter().find_map(|unit| self.visible_in(unit, name, &[Linkage::External]))
            }
        }
    }

    fn visible_in(&self, unit: usize, name: &str, linkages: &[Linkage]) -> Option<ObjectId> {
        let mut ids = self.unit(unit).named(name).iter().map(|&index| ObjectId { unit, index });
        ids.find(|&id| linkages.contains(&self.object(id).linkage))
    }

    /// Reads the units that `search` finds, unless every unit has been read already.
    fn read_found(&self, search: impl FnOnce(&Sources) -> Vec<usize>) -> Vec<usize> {
        if self.exports.get().is_some() {
            return self.read_all();
        }
        let units = search(&self.sources);
        self.read_units(&units);
        units
    }

    fn read_units(&self, units: &[usize]) {
        units.par_iter().with_max_len(1).for_each(|&unit| _ = self.unit(unit));
    }

    fn read(&self, index: usize) -> Unit {
        let mut source = self.sources.read(index, &UnknownAssets);
        if let Some(ty) = self.bare_element_type(&source) {
            source = self.sources.read_as_list(
                index,
                &format!("const {ty} {BARE_ARRAY}[]"),
                &UnknownAssets,
            );
        }
        reader::read(source, &self.interest)
    }

    /// The type of the elements that a unit starts with, if it defines nothing. People paste such text.
    fn bare_element_type(&self, source: &vblank_c::Unit) -> Option<&str> {
        let first =
            source.bad_declarations().first().filter(|_| source.definitions().len() == 0)?;
        let (name, span) = source.names_in(first.extent).next()?;
        let (_, ty) = self.interest.element_macros.iter().find(|(own, _)| *own == name)?;
        source.quote(first.extent).starts_with(source.quote(span)).then_some(ty)
    }
}
