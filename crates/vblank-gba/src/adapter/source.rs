//! A checkout as a source.

use std::any::Any;
use std::collections::HashSet;
use std::sync::Arc;

use crate::{Channel, Checkout, Item, Kind};
use rayon::prelude::*;
use vblank_core::{Diagnostic, Size};

use super::clip::GbaClip;
use super::engine::Engine;
use super::options::Reading;
use super::show::Show;
use vblank_system::{Clip, Entry, OpenRequest, Result, Setup, Source, WithNotes, choose};

struct GbaSource(Arc<Checkout>);

pub(super) fn open(request: &OpenRequest) -> Result<Box<dyn Source>> {
    let reading: Reading = request.setup.parse()?;
    let files = request.files.clone();
    let checkout = match request.previous.and_then(|previous| (previous as &dyn Any).downcast_ref())
    {
        Some(GbaSource(previous)) => previous.reopen(files)?,
        None => Checkout::open(files, request.path, &reading.define)?,
    };
    Ok(Box::new(GbaSource(Arc::new(checkout))))
}

impl Source for GbaSource {
    fn entries(&self) -> Result<WithNotes<Vec<Entry>>> {
        let (value, errors): (_, Vec<_>) =
            self.0.items().into_par_iter().map(|item| self.entry(item)).unzip();
        let mut notes = self.0.problems();
        notes.extend(errors.into_iter().flatten());
        let mut seen = HashSet::new();
        notes.retain(|note| seen.insert((note.location.clone(), note.message.clone())));
        Ok(WithNotes::new(value, notes))
    }

    fn clip(&self, name: Option<&str>, setup: &Setup) -> Result<Box<dyn Clip>> {
        Ok(Box::new(GbaClip::new(Show::new(&self.0, self.item(name)?, setup)?)))
    }

    fn check(&self) -> Vec<Diagnostic> {
        self.0.check()
    }
}

impl GbaSource {
    fn item(&self, name: Option<&str>) -> Result<Item> {
        let mut items = name.map(|name| self.0.find(name)).unwrap_or_default();
        if items.len() == 1 {
            return Ok(items.swap_remove(0));
        }
        // The file before each name would drown a small slip in a symbol.
        let is_loose_symbol = items.is_empty() && name.is_some_and(|name| !name.contains(':'));
        if items.is_empty() {
            items = self.0.items();
        }
        // A snippet with one template is about that template, and not about its parts.
        let is_template = |item: &Item| item.kind == Kind::Template;
        if name.is_none() && items.iter().filter(|item| is_template(item)).count() == 1 {
            items.retain(is_template);
        }
        let names = items.iter().map(|item| match item.name.rsplit_once(':') {
            Some((_, symbol)) if is_loose_symbol => symbol,
            _ => &item.name,
        });
        let chosen = choose(name, &names.collect::<Vec<_>>())?;
        Ok(items.swap_remove(chosen))
    }

    /// The entry, and why it cannot be played if it cannot.
    fn entry(&self, item: Item) -> (Entry, Option<Diagnostic>) {
        let show = Show::new(&self.0, item.clone(), &Setup::default());
        let entry = Entry {
            kind: item.kind.name(),
            length: show.as_ref().ok().map(Show::length),
            detail: show.as_ref().map(detail).unwrap_or_default(),
            name: item.name,
            location: item.location,
        };
        (entry, show.err().and_then(|error| error.diagnostics().first().cloned()))
    }
}

fn detail(show: &Show) -> String {
    match (show.item.kind, show.engine) {
        (_, Engine::Task(_)) => "task player".to_owned(),
        (Kind::Array(_), _) => String::new(),
        _ => {
            let Size { width, height } = show.subject.template.oam.size;
            let count = |channel: Channel| {
                let count = show
                    .subject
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
