//! The sprites of a checkout, listed and found by name.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, OnceLock};

use rayon::prelude::*;
use vblank_core::{Diagnostic, Size};
use vblank_gba::{Channel, Checkout, Item, Kind, View};
use vblank_system::{Clip, Entry, Fingerprint, Result, Setup, WithNotes, choose};

use super::clip::SpriteClip;
use super::data::ClipData;
use super::engine::Engine;
use super::selection::views;

pub(in crate::adapter) struct Sprites {
    checkout: Arc<Checkout>,
    /// Every item by its full name, once they have been listed.
    listed: OnceLock<HashMap<String, Item>>,
}

impl Sprites {
    pub(in crate::adapter) fn new(checkout: Checkout) -> Self {
        Self { checkout: Arc::new(checkout), listed: OnceLock::new() }
    }

    pub(in crate::adapter) fn checkout(&self) -> &Arc<Checkout> {
        &self.checkout
    }

    pub(in crate::adapter) fn names(&self) -> WithNotes<Vec<String>> {
        let value = self.list().into_iter().map(|item| item.name).collect();
        WithNotes { value, notes: Vec::new(), omitted: self.checkout.unreadable_files() }
    }

    pub(in crate::adapter) fn entries(&self) -> WithNotes<Vec<Entry>> {
        let (value, errors): (_, Vec<_>) =
            self.list().into_par_iter().map(|item| self.entry(item)).unzip();
        let mut notes = self.checkout.problems();
        notes.extend(errors.into_iter().flatten());
        let mut seen = HashSet::new();
        notes.retain(|note| seen.insert((note.location.clone(), note.message.clone())));
        WithNotes { value, notes, omitted: self.checkout.unreadable_files() }
    }

    pub(in crate::adapter) fn clip(&self, item: Item, setup: &Setup) -> Result<Box<dyn Clip>> {
        Ok(Box::new(SpriteClip::new(ClipData::new(&self.checkout, item, setup)?)))
    }

    pub(in crate::adapter) fn fingerprint(&self, item: &Item) -> Fingerprint {
        let parts = self.checkout.digest(item).into_iter();
        parts.fold(Fingerprint::default(), |all, (part, hash)| all.with(part, hash))
    }

    fn list(&self) -> Vec<Item> {
        let mut items = self.checkout.items();
        items.sort_by_key(|item| item.kind != Kind::Species);
        self.listed
            .get_or_init(|| items.iter().map(|item| (item.name.clone(), item.clone())).collect());
        items
    }

    /// The item with exactly this name, if there is just one.
    pub(in crate::adapter) fn exact(&self, name: &str) -> Option<Item> {
        let listed = self.listed.get().and_then(|listed| listed.get(name).cloned());
        listed.or_else(|| <[Item; 1]>::try_from(self.checkout.find(name)).ok().map(|[only]| only))
    }

    /// The name of `item` that a loosely typed one is matched against. The file before it would
    /// drown a small typo in a symbol.
    pub(in crate::adapter) fn match_name<'a>(item: &'a Item, typed: Option<&str>) -> &'a str {
        let is_symbol = typed.is_some_and(|typed| !typed.contains(':'));
        item.name.rsplit_once(':').filter(|_| is_symbol).map_or(&item.name, |(_, symbol)| symbol)
    }

    /// The item with this full name, if they have been listed.
    pub(in crate::adapter) fn listed(&self, name: &str) -> Option<&Item> {
        self.listed.get()?.get(name)
    }

    /// The item that a user's `name` stands for.
    pub(in crate::adapter) fn choose(&self, name: Option<&str>) -> Result<Item> {
        if let Some(item) = name.and_then(|name| self.listed(name)) {
            return Ok(item.clone());
        }
        let mut items = name.map(|name| self.checkout.find(name)).unwrap_or_default();
        if items.len() == 1 {
            return Ok(items.swap_remove(0));
        }
        let is_exact = !items.is_empty();
        if items.is_empty() {
            items = self.checkout.items();
        }
        // A snippet with one template is about that template, and not about its parts.
        let is_template = |item: &Item| item.kind == Kind::Template;
        if name.is_none() && items.iter().filter(|item| is_template(item)).count() == 1 {
            items.retain(is_template);
        }
        let names = items
            .iter()
            .map(|item| if is_exact { &item.name } else { Self::match_name(item, name) });
        let chosen = choose(name, &names.collect::<Vec<_>>())?;
        Ok(items.swap_remove(chosen))
    }

    /// The entry, and why it cannot be played if it cannot.
    fn entry(&self, item: Item) -> (Entry, Option<Diagnostic>) {
        let data = ClipData::new(&self.checkout, item.clone(), &Setup::default());
        let entry = Entry {
            kind: item.kind.name(),
            length: data.as_ref().ok().map(ClipData::length),
            detail: data.as_ref().map(detail).unwrap_or_default(),
            name: item.name,
            location: item.location,
        };
        (entry, data.err().and_then(|error| error.diagnostics().first().cloned()))
    }
}

fn detail(data: &ClipData) -> String {
    match (data.item.kind, data.engine) {
        (_, Engine::Task(_)) => "task player".to_owned(),
        (Kind::Array(_), _) => String::new(),
        (Kind::Species, _) => {
            let views = views(&data.checkout, &data.item).into_iter();
            views.map(View::name).collect::<Vec<_>>().join(", ")
        }
        _ => {
            let Size { width, height } = data.loaded.template.oam.size;
            let count = |channel: Channel| {
                let count = data
                    .loaded
                    .table(channel)
                    .iter()
                    .flatten()
                    .filter(|entry| !entry.is_dummy())
                    .count();
                (count > 0).then(|| format!(", {count} {}", Kind::Array(channel).name()))
            };
            format!(
                "{width}x{height}{}",
                Channel::BOTH.into_iter().filter_map(count).collect::<String>()
            )
        }
    }
}
