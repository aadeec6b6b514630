//! The symbols of a script, as its names are resolved.

use alloc::{string::String, sync::Arc, vec::Vec};
use std::{collections::HashMap, path::Path};

use vblank_system::{Span, Symbol, SymbolKind};

use crate::syntax::ast::Name;

/// Names of different namespaces never clash.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Namespace {
    /// Constants, global variables, and the variables of all types: `other.hp` may be any type's.
    Value,
    Slot,
    Art,
    Animation,
    Palette,
    Box,
    Hotspot,
    Function,
    Type,
    Character,
    Affine,
    Effect,
}

#[derive(Default)]
pub(super) struct SymbolTable<'s> {
    /// Each file of the script, by its number.
    texts: Vec<(Arc<Path>, &'s str)>,
    symbols: Vec<Symbol>,
    globals: HashMap<(Namespace, String), usize>,
}

impl<'s> SymbolTable<'s> {
    pub(super) fn new(texts: Vec<(Arc<Path>, &'s str)>) -> Self {
        Self { texts, symbols: Vec::new(), globals: HashMap::new() }
    }

    /// A second declaration, such as another type's of the same variable, counts as a use.
    pub(super) fn declare(&mut self, namespace: Namespace, kind: SymbolKind, name: Name) {
        if !self.refer(namespace, name) {
            let symbol = self.add(kind, name, None);
            self.globals.insert((namespace, name.text.into()), symbol);
        }
    }

    /// Adds a symbol that can be named within `scope`, or everywhere.
    pub(super) fn add(
        &mut self,
        kind: SymbolKind,
        name: Name,
        scope: Option<crate::problem::Span>,
    ) -> usize {
        let scope = scope
            .map(|it| Span { file: self.texts[usize::from(it.file)].0.clone(), bytes: it.bytes() });
        let definition = self.locate(name);
        self.symbols.push(Symbol {
            name: name.text.into(),
            kind,
            definition,
            references: Vec::new(),
            scope,
        });
        self.symbols.len() - 1
    }

    pub(super) fn has(&self, namespace: Namespace, name: &str) -> bool {
        self.globals.contains_key(&(namespace, name.into()))
    }

    /// Records a use, if there is such a global.
    pub(super) fn refer(&mut self, namespace: Namespace, name: Name) -> bool {
        let symbol = self.globals.get(&(namespace, name.text.into())).copied();
        symbol.map(|symbol| self.refer_to(symbol, name)).is_some()
    }

    pub(super) fn refer_to(&mut self, symbol: usize, name: Name) {
        let span = self.locate(name);
        self.symbols[symbol].references.extend(span);
    }

    /// Makes one symbol of the namesakes in these namespaces, and records a use of it.
    pub(super) fn refer_to_all(&mut self, namespaces: &[Namespace], name: Name) {
        let mut first = None;
        for &namespace in namespaces {
            let Some(symbol) = self.globals.get_mut(&(namespace, name.text.into())) else {
                continue;
            };
            let (other, kept) = (*symbol, *first.get_or_insert(*symbol));
            *symbol = kept;
            if other != kept {
                let Symbol { definition, references, .. } = &mut self.symbols[other];
                let moved: Vec<Span> =
                    definition.take().into_iter().chain(references.drain(..)).collect();
                self.symbols[kept].references.extend(moved);
            }
        }
        first.into_iter().for_each(|symbol| self.refer_to(symbol, name));
    }

    pub(super) fn into_symbols(self) -> Vec<Symbol> {
        self.symbols
    }

    /// The span of a name may hold more than its text, such as a slot's `@` or the rest of a path.
    fn locate(&self, name: Name) -> Option<Span> {
        let ((file, text), bytes) =
            (self.texts.get(usize::from(name.span.file))?, name.span.bytes());
        let start = bytes.start + text.get(bytes)?.find(name.text)?;
        Some(Span { file: file.clone(), bytes: start..start + name.text.len() })
    }
}
