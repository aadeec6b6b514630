//! Listing and finding what can be played.

use std::borrow::Cow;
use std::collections::HashSet;
use std::path::Path;

use rayon::prelude::*;
use vblank_cdata::{Linkage, ObjectId, Span, Target};
use vblank_core::{Diagnostic, Location};

use super::catalog::{Origin, Playable, SPECIES_PREFIX, SPECIES_TABLES};
use super::encoding::channel_of;
use super::layout::Focus;
use super::look::Look;
use super::project::Checkout;
use super::sprite_def::{ArtSource, SpriteDef};
use crate::player::Channel;
use crate::rules::MISSING_HEADER;

/// What sort of thing an [`Item`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// An array of `AnimCmd` or of `AffineAnimCmd`.
    Array(Channel),
    /// A `SpriteTemplate`.
    Template,
    /// An `ObjectEventGraphicsInfo`, which the overworld turns into a template.
    Object,
    /// A Pokémon, which has several [looks](Look).
    Species,
}

impl Kind {
    /// What lists call it.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Array(Channel::Anim) => "anim",
            Self::Array(Channel::Affine) => "affine",
            Self::Template => "template",
            Self::Object => "object",
            Self::Species => "species",
        }
    }
}

/// Something that can be played. It means something only to the [`Checkout`] that gave it.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Item {
    /// `src/file.c:symbol`, or the symbol alone where there is one C file. A checkout's species has its constant.
    pub name: String,
    /// What it is.
    pub kind: Kind,
    /// Where it is defined.
    pub location: Location,
    pub(crate) unit: usize,
    pub(crate) origin: Origin,
}

impl Item {
    /// How it shows its species, if it is one.
    pub fn look(&self) -> Option<Look> {
        if let Origin::Species(_, look) = self.origin { Some(look) } else { None }
    }
}

impl Checkout {
    /// Everything that can be played, by file and in source order.
    pub fn items(&self) -> Vec<Item> {
        self.items_in(self.units(), |_| true)
    }

    /// The items whose symbol is exactly `name`, which may start with `file.c:`, or else the
    /// species whose constant it is, with or without `SPECIES_` and in either case.
    /// Only the files that could hold it are parsed.
    pub fn find(&self, name: &str) -> Vec<Item> {
        let (file, local) =
            name.rsplit_once(':').map_or((None, name), |(file, local)| (Some(file), local));
        let is_symbol = |playable: &Playable| playable.name == local || playable.numbered == local;
        let is_species = |playable: &Playable| {
            let spellings = [Some(&*playable.name), playable.name.strip_prefix(SPECIES_PREFIX)];
            matches!(playable.origin, Origin::Species(..))
                && spellings.into_iter().flatten().any(|it| it.eq_ignore_ascii_case(local))
        };
        let search = |units: Vec<usize>| {
            let symbols = self.items_in(units.clone(), is_symbol);
            if symbols.is_empty() { self.items_in(units, is_species) } else { symbols }
        };
        if let Some(file) =
            file.map(|file| vblank_files::normalize(Path::new(&file.replace('\\', "/"))))
        {
            let sources = self.layout.sources.iter().enumerate();
            return search(
                sources.filter(|(_, path)| path.ends_with(&file)).map(|(unit, _)| unit).collect(),
            );
        }
        let symbol = local.split(['[', '.', '#']).next().unwrap_or(local);
        // `gSpeciesInfo` is costly, and lists no species in the older layout.
        let likely =
            [symbol].into_iter().chain(SPECIES_TABLES.iter().rev().map(|(table, _)| *table));
        let mut spelt = likely
            .filter(|_| self.layout.focus == Focus::Whole)
            .map(|name| search(self.program.units_defining(name)));
        // A macro may have pasted the name together.
        spelt.find(|found| !found.is_empty()).unwrap_or_else(|| search(self.units()))
    }

    /// The files that could not be read at all, whose items are thus unknown.
    pub fn unreadable_files(&self) -> Vec<Diagnostic> {
        let failure = |unit: usize| {
            let (error, path) = (self.program.failure(unit)?, self.layout.sources[unit].as_path());
            let finding =
                crate::rules::UNREADABLE.report(error.to_string()).at(Location::whole(path));
            self.layout.focus.covers(path).then_some(finding)
        };
        self.units().into_iter().filter_map(failure).collect()
    }

    /// The mistakes outside any item. Each item tells of its own when it is loaded.
    pub fn problems(&self) -> Vec<Diagnostic> {
        let mut all = self.converter.makefile.problems.clone();
        for unit in self.units() {
            let problems = self.unit(unit).problems().iter().chain(&self.catalog(unit).problems);
            let problems = problems.filter(|problem| self.is_in_focus(unit, problem.span));
            all.extend(problems.map(|problem| self.unreadable(unit, problem)));
            let missing = self.unit(unit).missing_headers().iter();
            let missing = missing.filter(|header| !self.includes_generated(unit, header.span));
            all.extend(missing.filter(|header| self.is_in_focus(unit, header.span)).map(
                |header| {
                    MISSING_HEADER.report(&header.message).at(self.unit(unit).locate(header.span))
                },
            ));
        }
        // A header's mistake is met by every unit that includes it.
        let mut seen = HashSet::new();
        all.retain(|problem| seen.insert(problem.clone()));
        all
    }

    /// Whether the Makefile has a rule for the header that the `#include` at `span` names.
    fn includes_generated(&self, unit: usize, span: Span) -> bool {
        let name = self.unit(unit).quote(span).split('"').nth(1).unwrap_or_default();
        let mut folders = self.layout.include_folders();
        folders.extend(self.unit(unit).path_of(span).parent().map(Into::into));
        let is_made = |target: String| self.converter.makefile.command_for(&target).is_some();
        folders
            .iter()
            .any(|folder| is_made(self.relative(&vblank_files::normalize(&folder.join(name)))))
    }

    /// Whether the project hands this array to `PrepareAffineAnimInTaskData`.
    pub fn is_for_tasks(&self, item: &Item) -> bool {
        let (Kind::Array(Channel::Affine), Origin::Array(index)) = (item.kind, item.origin) else {
            return false;
        };
        let mut mentions = self.mentions_of(ObjectId { unit: item.unit, index });
        mentions.any(|(unit, target)| self.unit(unit).arguments().contains(&target))
    }

    /// Whether a table points into this array past its first command.
    pub(crate) fn is_entered_midway(&self, item: &Item) -> bool {
        let Origin::Array(index) = item.origin else { return false };
        let mut mentions = self.mentions_of(ObjectId { unit: item.unit, index });
        mentions.any(|(unit, target)| self.catalog(unit).entered_midway.contains(&target))
    }

    /// The units that may refer to an object, its own first, each with how it would do so.
    pub(super) fn mentions_of(&self, id: ObjectId) -> impl Iterator<Item = (usize, Target)> {
        let object = self.program.object(id);
        let by_name = object
            .name
            .iter()
            .filter(|_| matches!(object.linkage, Linkage::External | Linkage::Internal));
        let units = by_name.flat_map(move |name| {
            let exported = (object.linkage == Linkage::External).then_some(name).into_iter();
            let others = exported.flat_map(|name| self.program.units_mentioning(name));
            let others = others.filter(move |&unit| self.unit(unit).named(name).is_empty());
            [id.unit].into_iter().chain(others).map(|unit| (unit, Target::Name(name.clone())))
        });
        [(id.unit, Target::Object(id.index))].into_iter().chain(units)
    }

    /// Every sprite definition that no species covers, also those that are no item.
    pub(crate) fn sprite_defs(&self) -> Vec<&SpriteDef> {
        let is_species = |def: &SpriteDef| match def.art_source {
            ArtSource::Row { index, tables } if tables.anims == "gMonFrontAnimsPtrTable" => self
                .known_row(def.unit, tables.sheets, index)
                .is_some_and(|(unit, row)| self.is_in_focus(unit, row.span)),
            _ => def.is_part_of_species,
        };
        let all = self.units().into_iter().flat_map(|unit| &self.catalog(unit).sprite_defs);
        all.filter(|def| self.is_in_focus(def.unit, def.span) && !is_species(def)).collect()
    }

    /// The definition of a template, an object or the look of a species.
    pub(crate) fn sprite_def_of(&self, item: &Item) -> Option<Cow<'_, SpriteDef>> {
        match item.origin {
            Origin::Array(_) => None,
            Origin::SpriteDef(index) => {
                Some(Cow::Borrowed(&self.catalog(item.unit).sprite_defs[index]))
            }
            Origin::Species(..) => self.species_def(item).map(Cow::Owned),
        }
    }

    pub(crate) fn is_in_focus(&self, unit: usize, span: Span) -> bool {
        let paths = [&*self.layout.sources[unit], self.unit(unit).path_of(span)];
        paths.iter().any(|path| self.layout.focus.covers(path))
    }

    /// The units that hold what was asked for.
    pub(crate) fn units(&self) -> Vec<usize> {
        let focus = match &self.layout.focus {
            Focus::File(file) => file,
            Focus::Whole | Focus::Folder(_) => return self.program.read_all(),
        };
        match self.layout.sources.iter().position(|source| source == focus) {
            Some(unit) => vec![unit],
            None => {
                let mut units = self
                    .program
                    .units_mentioning(&focus.file_name().unwrap_or_default().to_string_lossy());
                units.retain(|&unit| self.unit(unit).includes(focus));
                units
            }
        }
    }

    fn items_in(&self, units: Vec<usize>, wanted: impl Fn(&Playable) -> bool + Sync) -> Vec<Item> {
        let of_unit = |unit: usize| {
            let playable = self.catalog(unit).playable.iter().filter(|playable| wanted(playable));
            playable
                .filter(move |playable| self.is_in_focus(unit, playable.span))
                .map(move |playable| self.item(unit, playable))
        };
        units.into_par_iter().flat_map_iter(of_unit).collect()
    }

    fn item(&self, unit: usize, playable: &Playable) -> Item {
        let kind = match playable.origin {
            Origin::Array(index) => Kind::Array(
                channel_of(self.unit(unit).objects()[index].shape.tag).unwrap_or(Channel::Anim),
            ),
            Origin::SpriteDef(index) if self.catalog(unit).sprite_defs[index].is_object() => {
                Kind::Object
            }
            Origin::SpriteDef(_) => Kind::Template,
            Origin::Species(..) => Kind::Species,
        };
        // A checkout has one table of species, where a folder of snippets can have several.
        let name = match kind {
            Kind::Species if self.layout.is_checkout => playable.name.clone(),
            _ => self.qualified(unit, &playable.name),
        };
        let location = self.unit(unit).locate(playable.span);
        Item { name, kind, location, unit, origin: playable.origin }
    }

    /// The name of an item, from its name within its unit.
    pub(crate) fn qualified(&self, unit: usize, name: &str) -> String {
        let file = self.layout.name_prefix(&self.layout.sources[unit]);
        file.map_or_else(|| name.to_owned(), |file| format!("{file}:{name}"))
    }
}
