//! The files of a script, and its declarations in the order in which they stand.

use alloc::{collections::BTreeMap, string::String, vec, vec::Vec};

use super::{
    Checked,
    imports::{Origin, beside},
    within,
};
use crate::{
    limits,
    problem::{Problem, Span},
    program::SourceFile,
    syntax::{
        self,
        ast::{Item, Name},
    },
};

pub(super) struct Includes {
    pub files: Vec<SourceFile>,
    /// The file that each `include` names.
    pub targets: BTreeMap<Span, usize>,
    pub errors: Vec<Problem>,
}

impl Includes {
    /// Reads all that the first file includes, however indirectly, each once.
    pub(super) fn read(name: &str, text: &str, origin: Origin) -> Self {
        let files = vec![SourceFile { name: None, text: text.into() }];
        let mut all = Self { files, targets: BTreeMap::new(), errors: Vec::new() };
        let mut known = BTreeMap::from([(origin.identity(name), 0)]);
        all.errors.extend(within(text.len(), limits::SCRIPT_BYTES, "bytes", Span::default()).err());
        let (mut next, mut bytes) = (0, text.len());
        while let Some(file) = all.files.get(next).filter(|_| bytes <= limits::SCRIPT_BYTES) {
            let named = syntax::included_files(&file.text, next as u16).into_iter();
            let named: Vec<(String, Span)> =
                named.map(|name| (beside(file, name.text), name.span)).collect();
            for (name, span) in named {
                let identity = origin.identity(&name);
                let found = known.get(&identity).map_or_else(
                    || all.add(Name { text: &name, span }, origin, &mut bytes),
                    |&file| Ok(file),
                );
                match found {
                    Ok(file) => {
                        known.insert(identity, file);
                        all.targets.insert(span, file);
                    }
                    Err(problem) => all.errors.push(problem),
                }
                if super::has_enough(&all.errors, origin) {
                    return all;
                }
            }
            next += 1;
        }
        all
    }

    fn add(&mut self, name: Name, origin: Origin, bytes: &mut usize) -> Checked<usize> {
        within(self.files.len() + 1, limits::SCRIPT_FILES, "files", name.span)?;
        let text = origin.text(name)?;
        *bytes += text.len();
        within(*bytes, limits::SCRIPT_BYTES, "bytes", name.span)?;
        self.files.push(SourceFile { name: Some(name.text.into()), text });
        Ok(self.files.len() - 1)
    }
}

/// The first file's declarations, with those of each other file in place of its first `include`.
pub(super) fn splice<'s>(
    files: Vec<Vec<Item<'s>>>,
    targets: &BTreeMap<Span, usize>,
) -> Vec<Item<'s>> {
    let mut unread: Vec<_> = files.into_iter().map(|items| Some(items.into_iter())).collect();
    let (mut all, mut open) = (Vec::new(), Vec::from_iter(unread[0].take()));
    while let Some(items) = open.last_mut() {
        match items.next() {
            Some(Item::Include(name)) => {
                open.extend(targets.get(&name.span).and_then(|&file| unread[file].take()))
            }
            Some(item) => all.push(item),
            None => drop(open.pop()),
        }
    }
    all
}
