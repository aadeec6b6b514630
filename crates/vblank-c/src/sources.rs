//! The C files of a project, each read when it is first needed.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use vblank_files::{FileError, Files, Text};

use crate::assembly::{self, Assembly, Preprocessed};
use crate::assets::{AssetSizes, NoAssets};
use crate::index::Index;
use crate::library::{Changes, Library};
use crate::options::Options;
use crate::parallel;
use crate::search;
use crate::span::Span;
use crate::text::{File, Lexer};
use crate::unit::{SourceMap, Unit};
use crate::word::Word;

/// The macros, and the other names, that a unit of a project usually has beyond its first header's.
const USUAL_NAMES: usize = 1700;

/// The C files of a project. A unit is known by its index in [`Options::sources`].
pub struct Sources {
    options: Options,
    units_by_path: HashMap<PathBuf, usize>,
    library: Library,
    /// What differs from the sources that these were reopened from.
    changes: Changes,
    /// The state after the preamble, and after each header that a unit begins with.
    header_cache: Mutex<HashMap<Option<PathBuf>, Arc<OnceLock<Unit>>>>,
    /// The sources and fragments that can be read.
    searchable: OnceLock<Vec<Arc<File>>>,
    index: OnceLock<Index>,
    /// The assembly that was last preprocessed, which most saves leave as it is.
    last_assembly: Mutex<Option<Arc<Preprocessed>>>,
}

impl Sources {
    /// The sources that `options` describes. Nothing is read yet.
    pub fn new(files: Files, options: Options) -> Self {
        Self {
            library: Library::new(files, options.include_folders.clone()),
            units_by_path: options.sources.iter().cloned().zip(0..).collect(),
            options,
            changes: Changes::EVERYTHING,
            header_cache: Mutex::default(),
            searchable: OnceLock::new(),
            index: OnceLock::new(),
            last_assembly: Mutex::default(),
        }
    }

    /// Like [`Sources::new`], and keeps what `self` has read from files that have not changed.
    #[must_use]
    pub fn reopen(&self, files: Files, options: Options) -> Self {
        let mut next = Self::new(files, options);
        if next.options.reads_like(&self.options) {
            next.changes = next.library.inherit(&self.library);
            let mut cache =
                self.header_cache.lock().unwrap_or_else(PoisonError::into_inner).clone();
            cache.retain(|_, unit| {
                unit.get().is_some_and(|unit| !next.changes.affect(unit.memory.files()))
            });
            next.header_cache = cache.into();
            let last = self.last_assembly.lock().unwrap_or_else(PoisonError::into_inner).clone();
            next.last_assembly = last.filter(|last| next.is_unchanged(&last.map)).into();
        }
        next
    }

    /// Whether a unit of the sources that these were reopened from would still read the same.
    pub fn is_unchanged(&self, unit: &SourceMap) -> bool {
        !self.changes.affect(unit.files.iter())
    }

    /// The file of each unit.
    pub fn paths(&self) -> &[PathBuf] {
        &self.options.sources
    }

    /// The unit whose file is at `path`.
    pub fn unit_of(&self, path: &Path) -> Option<usize> {
        self.units_by_path.get(path).copied()
    }

    /// Why a unit's file cannot be read, if it cannot.
    pub fn failure(&self, unit: usize) -> Option<Arc<FileError>> {
        self.library.load(&self.options.sources[unit]).err()
    }

    /// Reads the declarations of a unit. If its file cannot be read, it has only the prelude's.
    pub fn read(&self, unit: usize, assets: &dyn AssetSizes) -> Unit {
        let Ok(file) = self.library.load(&self.options.sources[unit]) else {
            return self.after_header(None);
        };
        let header = self.first_header(&file);
        let skipped = usize::from(header.is_some());
        let mut unit = self.after_header(header);
        unit.memory.reserve(skipped * USUAL_NAMES);
        unit.scope.symbols.reserve(skipped * USUAL_NAMES);
        unit.read(&self.library, assets, |source| _ = source.enter(file, skipped));
        unit
    }

    /// Reads a unit whose file holds only the elements of a list, as `declaration = { … };`.
    pub fn read_as_list(&self, unit: usize, declaration: &str, assets: &dyn AssetSizes) -> Unit {
        let (loaded, mut unit) =
            (self.library.load(&self.options.sources[unit]), self.after_header(None));
        let Ok(file) = loaded else { return unit };
        let closed = File::new(Text::new(file.path(), [file.text(), "\n};"].concat()));
        let first = Lexer::new(file.text(), 0..file.text().len())
            .next()
            .map_or(0..0, |first| first.start..first.end);
        unit.read(&self.library, assets, |source| {
            // The file itself is not read, but a change to it must be noticed.
            source.memory.depend_on(file);
            let file = source.enter(Arc::new(closed), 0);
            source.enter_text(
                &format!("{declaration} = {{"),
                Span { file, start: first.start, end: first.end },
            );
        });
        unit
    }

    /// Runs the preprocessor over assembly.
    ///
    /// Each `#include`d file is read as C, for its macros and enumerators, and adds no text.
    pub fn preprocess_assembly(&self, text: Text) -> Assembly {
        let mut last = self.last_assembly.lock().unwrap_or_else(PoisonError::into_inner);
        last.take_if(|last| last.input.path() != &**text.path());
        if let Some(older) = last.take_if(|last| last.input.text() != text.as_str()) {
            *last = older.edited(&text).map(Arc::new);
        }
        let preprocess =
            || Arc::new(assembly::preprocess(text, self.options.defines_only(), &self.library));
        last.get_or_insert_with(preprocess).assembly.clone()
    }

    /// The units that may define `name` other than as `static`, in order.
    ///
    /// This is quick however often it is asked. It misses a definition that a macro writes.
    pub fn units_exporting(&self, name: Word) -> Vec<usize> {
        let files = self.searchable();
        if self.index.get().is_none() {
            let index = Index::of(files);
            self.index.get_or_init(|| index);
        }
        let Some(index) = self.index.get() else { return Vec::new() };
        let (mut unvisited, mut seen) = (index.definers(name).collect::<Vec<_>>(), HashSet::new());
        let mut units = BTreeSet::new();
        while let Some(number) = unvisited.pop() {
            let file = &files[number];
            units.extend(self.unit_of(file.path()));
            if search::is_fragment(file) && seen.insert(number) {
                let includes = |from: usize| search::includes(&files[from], file, &self.library);
                unvisited.extend(index.includers(number, file.path(), includes));
            }
        }
        units.into_iter().collect()
    }

    /// The units whose sources or fragments hold `text` as a whole word. This searches every file.
    pub fn units_mentioning(&self, text: &str) -> Vec<usize> {
        self.units_where(|file| search::mentions(file, text))
    }

    /// The units whose sources or fragments may initialise `name`. This searches every file.
    pub fn units_initializing(&self, name: &str) -> Vec<usize> {
        self.units_where(|file| search::defines(file, name))
    }

    fn units_where(&self, test: impl Fn(&File) -> bool + Sync) -> Vec<usize> {
        let found = search::with_includers(self.searchable(), test, &self.library);
        let units: BTreeSet<usize> =
            found.into_iter().filter_map(|path| self.unit_of(path)).collect();
        units.into_iter().collect()
    }

    fn searchable(&self) -> &[Arc<File>] {
        // Not `get_or_init`: a thread that waits for others must not hold what they may need.
        if self.searchable.get().is_none() {
            let paths: Vec<_> =
                self.options.sources.iter().chain(&self.options.fragments).collect();
            let files = parallel::map(&paths, |path| self.library.load(path).ok())
                .into_iter()
                .flatten()
                .collect();
            self.searchable.get_or_init(|| files);
        }
        self.searchable.get().map_or(&[], Vec::as_slice)
    }

    /// The header that `file` includes before anything else, if it is one that many units share.
    fn first_header(&self, file: &File) -> Option<Arc<File>> {
        let first = file.directives().first()?;
        let header = self.library.include(file, file.included_name(first)?)?.ok()?;
        let is_shared =
            self.options.include_folders.iter().any(|folder| header.path().starts_with(folder));
        (is_shared && Lexer::new(file.text(), 0..first.line.start).next().is_none())
            .then_some(header)
    }

    /// A unit that has read the preamble, and then `header` if there is one.
    fn after_header(&self, header: Option<Arc<File>>) -> Unit {
        let mut cache = self.header_cache.lock().unwrap_or_else(PoisonError::into_inner);
        let slot =
            cache.entry(header.as_ref().map(|file| file.path().to_owned())).or_default().clone();
        drop(cache);
        let read = || {
            let (mut unit, file) = match header {
                Some(header) => (self.after_header(None), header),
                None => (Unit::default(), Arc::new(File::new(self.options.preamble()))),
            };
            unit.scope.generated_prefixes = self.options.generated_prefixes.as_slice().into();
            unit.read(&self.library, &NoAssets, |source| _ = source.enter(file, 0));
            unit.share();
            unit
        };
        slot.get_or_init(read).clone()
    }
}
