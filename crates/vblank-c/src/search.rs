//! Finding the files that could hold a name, without parsing any.

use std::collections::HashSet;
use std::path::Path;
use std::sync::{Arc, PoisonError};

use memchr::memmem;

use crate::library::Library;
use crate::parallel;
use crate::text::{File, Kind, Lexer, in_name};
use crate::word::Word;

/// What may stand between a name and its `=`, such as `[COUNT] ALIGNED(4)`, in tokens.
const MAX_DECLARATOR_TOKENS: usize = 64;

/// The offset after each place where `text` stands as a whole word.
fn ends_of<'a>(file: &'a File, text: &'a str) -> impl Iterator<Item = usize> + 'a {
    let bytes = file.text().as_bytes();
    memmem::find_iter(bytes, text).filter_map(move |start| {
        let end = start + text.len();
        let neighbours = [bytes[..start].last(), bytes.get(end)];
        (!neighbours.into_iter().flatten().any(|&byte| in_name(byte))).then_some(end)
    })
}

pub(crate) fn mentions(file: &File, text: &str) -> bool {
    let mut known = file.mentions.lock().unwrap_or_else(PoisonError::into_inner);
    let search = || !text.is_empty() && ends_of(file, text).next().is_some();
    *known.entry(Word::of(text)).or_insert_with(search)
}

/// Whether `name` is ever followed by `=`, with only brackets and attributes between.
pub(crate) fn defines(file: &File, name: &str) -> bool {
    let is_assigned = |end: usize| {
        let mut depth = 0;
        for token in Lexer::new(file.text(), end..file.text().len()).take(MAX_DECLARATOR_TOKENS) {
            match token.kind {
                Kind::Punct(b'[' | b'(') => depth += 1,
                Kind::Punct(b']' | b')') if depth > 0 => depth -= 1,
                Kind::Name => {}
                other if depth == 0 => return other == Kind::Punct(b'='),
                _ => {}
            }
        }
        false
    };
    !name.is_empty() && ends_of(file, name).any(is_assigned)
}

/// The paths of those `files` that pass `test`, and of all that include one of them.
pub(crate) fn with_includers<'f>(
    files: &'f [Arc<File>],
    test: impl Fn(&File) -> bool + Sync,
    library: &Library,
) -> HashSet<&'f Path> {
    let mut unvisited = parallel::filter(files, |file| test(file));
    let mut found = HashSet::new();
    while let Some(file) = unvisited.pop() {
        if found.insert(file.path()) && is_fragment(file) {
            let name = file.path().file_name().unwrap_or_default().to_string_lossy();
            unvisited.extend(parallel::filter(files, |from| {
                mentions(from, &name) && includes(from, file, library)
            }));
        }
    }
    found
}

/// Whether `file` is meant to be included, and not to be compiled.
pub(crate) fn is_fragment(file: &File) -> bool {
    !vblank_files::has_extension(file.path(), &["c"])
        || file.path().to_string_lossy().ends_with(".inc.c")
}

pub(crate) fn includes(from: &File, file: &Arc<File>, library: &Library) -> bool {
    let names = from.directives().iter().filter_map(|directive| from.included_name(directive));
    let own = file.path().file_name().unwrap_or_default().to_string_lossy();
    let mut included = names
        .filter(|name| name.ends_with(&*own))
        .filter_map(|name| library.include(from, name)?.ok());
    included.any(|included| Arc::ptr_eq(&included, file))
}
