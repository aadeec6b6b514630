//! The units of a project, each read when it is first needed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use rayon::prelude::*;
use vblank_files::{FileError, Files};

use crate::library::Library;
use crate::options::Options;
use crate::parse::{Parser, State};
use crate::search;
use crate::text::{File, Lexer};
use crate::unit::{Linkage, Object, Unit};
use crate::value::Target;
use crate::word::{Word, WordMap};

/// Arrays whose sizes depend on the sizes of others are followed this far.
const MOST_READINGS: usize = 3;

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
    options: Options,
    library: Library,
    units: Vec<OnceLock<Arc<Unit>>>,
    /// The state after the preamble and after each header that a unit begins with.
    openings: Mutex<HashMap<Option<PathBuf>, Arc<OnceLock<State>>>>,
    searchable: OnceLock<Vec<Arc<File>>>,
    /// Set once every unit has been read.
    exports: OnceLock<WordMap<ObjectId>>,
}

impl Program {
    /// The program that `options` describes.
    pub fn new(files: Files, options: Options) -> Self {
        Self {
            library: Library::new(files, options.include_folders.clone()),
            units: options.sources.iter().map(|_| OnceLock::new()).collect(),
            options,
            openings: Mutex::default(),
            searchable: OnceLock::new(),
            exports: OnceLock::new(),
        }
    }

    /// Like [`Program::new`], and keeps what `self` has read from files that have not changed.
    #[must_use]
    pub fn reopen(&self, files: Files, options: Options) -> Self {
        let mut next = Self::new(files, options);
        if !next.options.reads_like(&self.options) {
            return next;
        }
        let changes = next.library.inherit(&self.library);
        let read: HashMap<_, _> = self.options.sources.iter().zip(&self.units).collect();
        for (path, slot) in next.options.sources.iter().zip(&mut next.units) {
            let unit = read.get(path).and_then(|slot| slot.get());
            if let Some(unit) = unit.filter(|unit| !changes.touch(&unit.files)) {
                *slot = unit.clone().into();
            }
        }
        let mut openings = self.openings.lock().unwrap_or_else(PoisonError::into_inner).clone();
        openings.retain(|_, state| state.get().is_some_and(|state| !changes.touch(state.files())));
        next.openings = openings.into();
        next
    }

    /// The file of each unit.
    pub fn sources(&self) -> &[PathBuf] {
        &self.options.sources
    }

    /// The unit of one of [`Program::sources`]. It is empty if that file cannot be read.
    pub fn unit(&self, index: usize) -> &Unit {
        self.units[index].get_or_init(|| Arc::new(self.read(&self.options.sources[index])))
    }

    /// Why one of [`Program::sources`] cannot be read, if it cannot.
    pub fn failure(&self, index: usize) -> Option<Arc<FileError>> {
        self.library.load(&self.options.sources[index]).err()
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
        self.units_where(|file| search::mentions(file, text))
    }

    /// Units among which are all whose sources or fragments spell out a definition of `name`.
    pub fn units_defining(&self, name: &str) -> Vec<usize> {
        self.units_where(|file| search::defines(file, name))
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

    fn units_where(&self, test: impl Fn(&File) -> bool + Sync) -> Vec<usize> {
        if self.exports.get().is_some() {
            return self.read_all();
        }
        // Not `get_or_init`: a thread that waits for others must not hold what they may need.
        if self.searchable.get().is_none() {
            let paths = self.options.sources.par_iter().chain(&self.options.fragments);
            let files = paths.filter_map(|path| self.library.load(path).ok()).collect();
            self.searchable.get_or_init(|| files);
        }
        let files = self.searchable.get().map_or(&[][..], Vec::as_slice);
        let found = search::with_includers(files, test, &self.library);
        let sources = self.options.sources.iter().enumerate();
        let units: Vec<usize> = sources
            .filter(|(_, path)| found.contains(path.as_path()))
            .map(|(unit, _)| unit)
            .collect();
        self.read_units(&units);
        units
    }

    fn read_units(&self, units: &[usize]) {
        units.par_iter().with_max_len(1).for_each(|&unit| _ = self.unit(unit));
    }

    fn read(&self, path: &Path) -> Unit {
        let Ok(file) = self.library.load(path) else { return Unit::default() };
        let header = self.opening_header(&file);
        let skipped = usize::from(header.is_some());
        let read = |forced: &[Word]| {
            self.parser(forced, self.opening(header.clone())).read(file.clone(), skipped)
        };
        let (mut state, mut forced) = (read(&[]), Vec::new());
        for _ in 1..MOST_READINGS {
            if !state.measured().is_empty() {
                forced.extend(state.measured());
                state = read(&forced);
            }
        }
        state.into_unit()
    }

    fn parser<'a>(&'a self, forced: &'a [Word], state: State) -> Parser<'a> {
        Parser::new(&self.library, &self.options.interest, forced, state)
    }

    /// The header that `file` includes before anything else, if it is one that many units share.
    fn opening_header(&self, file: &File) -> Option<Arc<File>> {
        let first = file.directives().first()?;
        let header = self.library.include(file, file.included_name(first)?)?.ok()?;
        let shared =
            self.options.include_folders.iter().any(|folder| header.path().starts_with(folder));
        (shared && Lexer::new(file.text(), 0..first.line.start).next().is_none()).then_some(header)
    }

    fn opening(&self, header: Option<Arc<File>>) -> State {
        let mut openings = self.openings.lock().unwrap_or_else(PoisonError::into_inner);
        let slot =
            openings.entry(header.as_ref().map(|file| file.path().to_owned())).or_default().clone();
        drop(openings);
        let read = || match header {
            Some(header) => self.parser(&[], self.opening(None)).read(header, 0),
            None => self
                .parser(&[], State::default())
                .read(Arc::new(File::new(self.options.preamble())), 0),
        };
        slot.get_or_init(read).clone()
    }
}
