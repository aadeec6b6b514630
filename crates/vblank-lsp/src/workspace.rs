//! The editor's open texts over the disk, and the sources that they are parts of.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_files::{Files, Text, absolute, has_extension};
use vblank_project::SYSTEMS;
use vblank_system::{Language, Symbol, System};

use crate::document::Document;
use crate::protocol::{Change, uri_of};

/// The editor's open texts over the disk. A clone is a snapshot that another thread can work on.
#[derive(Clone, Default)]
pub(crate) struct Workspace {
    /// The folders that the editor has open.
    roots: Vec<PathBuf>,
    open: BTreeMap<PathBuf, Arc<Document>>,
    /// The texts in the roots and beside the open documents, as last looked for.
    texts: Arc<BTreeSet<PathBuf>>,
}

/// A system that has a language.
#[derive(Clone, Copy)]
pub(crate) struct Syntax {
    pub system: &'static System,
    pub language: &'static Language,
}

impl Syntax {
    pub(crate) fn of(file: &Path) -> Option<Self> {
        let mut all = SYSTEMS.iter().map(|&system| Self { system, language: &system.language });
        all.find(|it| {
            has_extension(file, it.system.text_extensions)
                || it.language.is_foreign && (it.system.recognizes)(&Files::default(), file)
        })
    }
}

impl Workspace {
    pub(crate) fn new(roots: Vec<PathBuf>) -> Self {
        Self { roots, ..Self::default() }
    }

    pub(crate) fn set(&mut self, path: &Path, uri: String, text: &str) {
        // A reader drops a byte-order mark, and the editor counts it as one column, as it does a space.
        let text = text
            .strip_prefix('\u{FEFF}')
            .map_or_else(|| text.to_owned(), |rest| format!(" {rest}"));
        let document = Document::new(uri, Text::decode(path, text.as_bytes()));
        self.open.insert(path.to_owned(), Arc::new(document));
    }

    pub(crate) fn change(&mut self, path: &Path, change: &Change) {
        let Some(document) = self.document(path) else { return };
        let mut text = document.text().to_owned();
        let bytes = change.range.map_or(0..text.len(), |range| {
            document.offset(range.start)..document.offset(range.end.max(range.start))
        });
        text.replace_range(bytes, &change.text);
        self.set(path, document.uri.clone(), &text);
    }

    pub(crate) fn close(&mut self, path: &Path) {
        self.open.remove(path);
    }

    pub(crate) fn open_paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.open.keys()
    }

    /// An open document, or else the file on the disk.
    pub(crate) fn document(&self, path: &Path) -> Option<Arc<Document>> {
        let from_disk =
            || Some(Arc::new(Document::new(uri_of(path), Files::default().text(path).ok()?)));
        self.open.get(&absolute(path)).cloned().or_else(from_disk)
    }

    /// The disk with the open texts laid over it. Foreign ones count only once they are saved.
    pub(crate) fn files(&self) -> Files {
        let own = self.open.iter().filter(|(path, _)| is_own_text(path));
        own.fold(Files::default(), |files, (path, document)| files.with(path, document.text()))
    }

    /// Looks for texts again. It reads whole folders, so it is not for every keystroke.
    pub(crate) fn find_texts(&mut self) {
        let (disk, mut texts) = (Files::default(), BTreeSet::new());
        for open in self.open.keys().filter(|path| is_own_text(path)) {
            texts.extend(open.parent().into_iter().flat_map(|folder| disk.list(folder)).flatten());
            texts.insert(open.clone());
        }
        if !texts.is_empty() {
            texts.extend(self.roots.iter().flat_map(|root| disk.walk(root)).flatten());
        }
        texts.retain(|path| is_own_text(path));
        self.texts = Arc::new(texts);
    }

    /// The sources that `file` is a part of.
    pub(crate) fn sources_of(&self, file: &Path) -> Vec<PathBuf> {
        let Some(Syntax { system, language }) = Syntax::of(file) else { return Vec::new() };
        let texts = self.texts.iter().filter(|text| has_extension(text, system.text_extensions));
        let sources =
            (language.sources_of)(&self.files(), file, &texts.cloned().collect::<Vec<_>>());
        sources.iter().map(|source| absolute(source)).collect()
    }

    /// The symbols of every source that `file` is a part of. One that several share has the uses of all.
    pub(crate) fn symbols(&self, file: &Path) -> Vec<Symbol> {
        let Some(Syntax { language, .. }) = Syntax::of(file) else { return Vec::new() };
        let (files, mut symbols) = (self.files(), Vec::<Symbol>::new());
        let mut by_definition = std::collections::HashMap::new();
        for mut symbol in
            self.sources_of(file).iter().flat_map(|source| (language.symbols)(&files, source))
        {
            let Symbol { definition, references, scope, .. } = &mut symbol;
            for span in definition.iter_mut().chain(references).chain(scope) {
                span.file = vblank_files::normalize(&span.file).into();
            }
            let index = match &symbol.definition {
                Some(definition) => {
                    *by_definition.entry(definition.clone()).or_insert(symbols.len())
                }
                None => symbols.len(),
            };
            match symbols.get_mut(index) {
                Some(known) => known.references.append(&mut symbol.references),
                None => symbols.push(symbol),
            }
        }
        for Symbol { references, definition, .. } in &mut symbols {
            references.sort_by(|a, b| (&a.file, a.bytes.start).cmp(&(&b.file, b.bytes.start)));
            references.dedup();
            references.retain(|reference| Some(reference) != definition.as_ref());
        }
        symbols
    }
}

fn is_own_text(path: &Path) -> bool {
    SYSTEMS
        .iter()
        .any(|system| has_extension(path, system.text_extensions) && !system.language.is_foreign)
}
