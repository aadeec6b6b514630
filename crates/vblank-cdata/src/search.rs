//! Finding the files that could hold a name, without parsing any.

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use memchr::memmem;
use rayon::prelude::*;

use crate::library::Library;
use crate::text::{File, Kind, Lexer, in_name};

/// What may stand between a name and its `=`, such as `[COUNT] ALIGNED(4)`, in tokens.
const LONGEST_DECLARATOR: usize = 64;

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
    !text.is_empty() && ends_of(file, text).next().is_some()
}

/// Whether `name` is ever followed by `=`, with only brackets and attributes between.
pub(crate) fn defines(file: &File, name: &str) -> bool {
    let is_assigned = |end: usize| {
        let mut depth = 0;
        for token in Lexer::new(file.text(), end..file.text().len()).take(LONGEST_DECLARATOR) {
            match token.kind {
                Kind::Mark(b'[' | b'(') => depth += 1,
                Kind::Mark(b']' | b')') if depth > 0 => depth -= 1,
                Kind::Name => {}
                other if depth == 0 => return other == Kind::Mark(b'='),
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
    let mut unvisited: Vec<&Arc<File>> = files.par_iter().filter(|file| test(file)).collect();
    let mut found = HashSet::new();
    while let Some(file) = unvisited.pop() {
        let is_fragment = !vblank_files::has_extension(file.path(), &["c"])
            || file.path().to_string_lossy().ends_with(".inc.c");
        if found.insert(file.path()) && is_fragment {
            let name = file.path().file_name().unwrap_or_default().to_string_lossy();
            let includers = files
                .par_iter()
                .filter(|from| mentions(from, &name) && includes(from, file, library));
            unvisited.par_extend(includers);
        }
    }
    found
}

fn includes(from: &File, file: &Arc<File>, library: &Library) -> bool {
    let names = from.directives().iter().filter_map(|directive| from.included_name(directive));
    let own = file.path().file_name().unwrap_or_default().to_string_lossy();
    let mut included = names
        .filter(|name| name.ends_with(&*own))
        .filter_map(|name| library.include(from, name)?.ok());
    included.any(|included| Arc::ptr_eq(&included, file))
}
