//! Which names can be values, and which of them the script uses so.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};
use core::cell::RefCell;

use super::{Checked, Compiler, misuse};
use crate::{
    problem::Span,
    program::symbol::{Symbol, value_of},
    syntax::ast::{ArtEntry, Item, Name},
};

#[derive(Default)]
pub(super) struct Names {
    /// Those that the script writes out, which a constant above them can already hold.
    declared: BTreeSet<String>,
    /// Constants are worked out by a compiler that is only borrowed, so this is a cell.
    used: RefCell<BTreeMap<String, Span>>,
}

impl Names {
    pub(super) fn declared_in(items: &[Item]) -> Self {
        let mut declared = BTreeSet::new();
        for item in items
            .iter()
            .filter(|item| matches!(item, Item::Animation(_) | Item::Art(_) | Item::Palette(_)))
        {
            declared.extend(item.name().map(|name| name.text.into()));
            let Item::Art(art) = item else { continue };
            for (entry, _) in &art.entries {
                if let ArtEntry::Box(.., Some(name)) = entry {
                    declared.insert(name.text.into());
                }
            }
        }
        Self { declared, ..Self::default() }
    }

    pub(super) fn use_as_value(&self, name: Name) -> i32 {
        self.used.borrow_mut().entry(name.text.into()).or_insert(name.span);
        value_of(name.text)
    }

    pub(super) fn declared(&self) -> impl Iterator<Item = &str> {
        self.declared.iter().map(String::as_str)
    }
}

impl Compiler<'_> {
    /// The value of the name of an animation, art, a palette or a box.
    pub(super) fn symbol(&self, name: Name) -> Option<i32> {
        let is_known = self.names.declared.contains(name.text)
            || self.out.art.id(name.text).is_some()
            || self.names.used.borrow().contains_key(name.text);
        is_known.then(|| self.names.use_as_value(name))
    }

    pub(super) fn resolve_symbols(&mut self) -> Checked {
        let out = &mut self.out;
        for (name, span) in self.names.used.take() {
            let symbol = Symbol {
                animation: out.animation(&name),
                art: out.art.id(&name),
                palette: out.palettes.id(&name),
                name: name.clone(),
            };
            if let Some(other) = out.symbols.by_value.insert(value_of(&name), symbol) {
                return Err(misuse(
                    span,
                    format!("`{name}` and `{}` have the same value", other.name),
                )
                .with_help("rename either"));
            }
        }
        for (_, global) in out.globals.iter().filter(|_| !out.symbols.by_value.is_empty()) {
            let values = out.initial_globals[global.words()].iter().copied();
            let held: BTreeSet<i32> =
                values.filter(|value| out.symbols.by_value.contains_key(value)).collect();
            out.symbols.in_globals.insert(global.start, Vec::from_iter(held));
        }
        Ok(())
    }
}
