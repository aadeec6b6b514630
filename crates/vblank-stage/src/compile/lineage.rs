//! What a type takes from those that it extends.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format, vec,
    vec::Vec,
};

use super::{Checked, misuse, unknown, within};
use crate::{
    limits,
    syntax::ast::{Item, Type, TypeEntry},
};

/// Every type's declaration, by its name.
pub(super) struct Lineages<'a, 's>(BTreeMap<&'s str, &'a Type<'s>>);

pub(super) struct Lineage<'a, 's> {
    pub own: &'a Type<'s>,
    /// Nearest first.
    pub bases: Vec<&'a Type<'s>>,
}

impl<'a, 's> Lineages<'a, 's> {
    pub(super) fn new(items: &'a [Item<'s>]) -> Self {
        let types = items.iter().rev().filter_map(|item| {
            if let Item::Type(own) = item { Some((own.name.text, own)) } else { None }
        });
        Self(types.collect())
    }

    pub(super) fn of(&self, own: &'a Type<'s>) -> Checked<Lineage<'a, 's>> {
        let mut line = vec![own];
        while let Some(name) = line[line.len() - 1].base {
            let &base = self
                .0
                .get(name.text)
                .ok_or_else(|| unknown("type", name, self.0.keys().copied()))?;
            if line.iter().any(|known| known.name.text == name.text) {
                return Err(misuse(name.span, format!("`{}` would extend itself", name.text)));
            }
            within(line.len(), limits::ANCESTORS, "types that extend one another", name.span)?;
            line.push(base);
        }
        Ok(Lineage { own, bases: line.split_off(1) })
    }
}

/// What an entry replaces in the types that its own extends.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Key<'s> {
    Slot(&'s str),
    Handler(bool, &'s str),
    Sprite,
    Layers,
}

fn key<'s>(entry: &TypeEntry<'s>) -> Option<Key<'s>> {
    match entry {
        TypeEntry::Slot(name, _) => Some(Key::Slot(name.text)),
        TypeEntry::Handler(line, handler) => Some(Key::Handler(*line, handler.name.text)),
        TypeEntry::Sprite(_) => Some(Key::Sprite),
        TypeEntry::Layer(_) => Some(Key::Layers),
        _ => None,
    }
}

impl<'a, 's> Lineage<'a, 's> {
    /// The entries that hold for the type, those of its furthest base first.
    pub(super) fn entries(&self) -> Vec<&'a TypeEntry<'s>> {
        let (mut entries, mut replaced) = (Vec::new(), BTreeSet::new());
        for declared in [self.own].into_iter().chain(self.bases.iter().copied()) {
            entries.extend(
                declared
                    .entries
                    .iter()
                    .rev()
                    .filter(|entry| key(entry).is_none_or(|key| !replaced.contains(&key))),
            );
            // `add` goes on top of the base's animations, and `play` takes their place.
            let replacing = declared
                .entries
                .iter()
                .filter(|entry| !matches!(entry, TypeEntry::Layer(start) if !start.alone));
            replaced.extend(replacing.filter_map(key));
        }
        entries.reverse();
        entries
    }
}
