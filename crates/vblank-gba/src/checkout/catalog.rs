//! What one unit holds, found by one walk over its objects.

use std::collections::{HashMap, HashSet};
use std::fmt::Write;

use vblank_cdata::{
    Address, Data, Linkage, Object, Problem, Span, Target, Unit, Value, Word, is_identifier,
};

use super::encoding::channel_of;
use super::look::Look;
use super::memory::Memory;
use super::sprite_def::{
    ArtSource, FOLLOWER_MEMBERS, PARALLEL_TABLES, PORTRAIT_MEMBERS, Pointer, SpriteDef, pointer_in,
};

#[derive(Default)]
pub(crate) struct Catalog {
    pub memory: Memory,
    /// All that can be played, in source order.
    pub playable: Vec<Playable>,
    pub sprite_defs: Vec<SpriteDef>,
    pub(super) species: Vec<SpeciesRow>,
    pub(super) sheets: Vec<Asset>,
    pub(super) palettes: Vec<Asset>,
    /// For each array, the tables that point into it and at which of their entries.
    pub(super) tables_of: HashMap<Target, Vec<(usize, u32)>>,
    /// The arrays that a table points into past their first command.
    pub(super) entered_midway: HashSet<Target>,
    /// For each table, the sprite definitions that point into it and at which of its entries.
    pub(super) sprite_defs_of: HashMap<Target, Vec<(usize, i64)>>,
    /// For each array, its index in `playable`.
    pub(super) listed: HashMap<usize, usize>,
    /// Mistakes in objects that are not playable themselves.
    pub(super) problems: Vec<Problem>,
}

pub(crate) struct Playable {
    /// Unique in its unit.
    pub name: String,
    /// The same, with a number for each index that is spelt as a constant.
    pub(super) numbered: String,
    pub span: Span,
    pub origin: Origin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    /// The object with this index.
    Array(usize),
    /// The entry of [`Catalog::sprite_defs`] with this index.
    SpriteDef(usize),
    /// The entry of [`Catalog::species`] with this index.
    Species(usize, Look),
}

/// A row with a front picture in one of [`SPECIES_TABLES`].
pub(super) struct SpeciesRow {
    /// Its constant.
    pub name: String,
    pub number: u32,
    /// The index of the table's object.
    pub table: usize,
    pub span: Span,
}

/// The table that lists the species in each layout, and the member of a row that holds the picture.
pub(super) const SPECIES_TABLES: [(&str, &str); 2] =
    [("gSpeciesInfo", "frontPic"), ("gMonFrontPicTable", "data")];
pub(super) const SPECIES_PREFIX: &str = "SPECIES_";

/// A sheet or a palette, which game code loads under its tag.
pub(super) struct Asset {
    pub tag: i64,
    pub tag_span: Span,
    pub data: Address,
    pub size: Option<usize>,
    /// How many sprite definitions come before it, which tells how near it is to each.
    pub def_index: usize,
}

/// The size of a pointer.
const ENTRY_BYTES: i64 = 4;

impl Catalog {
    pub(super) fn of(unit: &Unit, number: usize) -> Self {
        let catalog = Self { memory: Memory::of(unit), ..Self::default() };
        let (path, seen, name_counts) = Default::default();
        let mut walk =
            Walk { unit, number, catalog, root: "", path, seen, name_counts, holder: None };
        for (index, object) in unit.objects().iter().enumerate() {
            if let Some(name) = &object.name {
                walk.root = name;
                walk.species(index, object);
                walk.object(index, object);
            }
        }
        walk.catalog
    }
}

#[derive(Clone, Copy)]
enum Step<'u> {
    Index(u32, &'u Value),
    Member(Word, &'u Value),
}

struct Walk<'u> {
    unit: &'u Unit,
    /// The unit's index.
    number: usize,
    catalog: Catalog,
    /// The named object being walked, and the way from it to the present value.
    root: &'u str,
    path: Vec<Step<'u>>,
    /// The innermost object on that way.
    holder: Option<&'u Object>,
    /// Compound literals, which a range of indices can point to many times.
    seen: HashSet<usize>,
    name_counts: HashMap<String, u32>,
}

impl<'u> Walk<'u> {
    fn object(&mut self, index: usize, object: &'u Object) {
        let is_command = channel_of(object.shape.tag).is_some();
        if is_command && object.shape.pointers == 0 {
            self.catalog.listed.insert(index, self.catalog.playable.len());
            self.list(object.span, Origin::Array(index));
            return;
        }
        self.catalog.problems.extend(object.problem.clone());
        let outer = self.holder.replace(object);
        match &object.value {
            Some(value) => {
                if is_command {
                    self.table(index, value);
                }
                self.value(value);
            }
            None if object.shape.pointers == 0
                && object.shape.tag == Some(Word::of("SpriteTemplate")) =>
            {
                self.sprite(&Value::nothing(object.span));
            }
            None => {}
        }
        self.holder = outer;
    }

    fn species(&mut self, table: usize, object: &'u Object) {
        let Some((_, picture)) = SPECIES_TABLES.iter().find(|(name, _)| *name == self.root) else {
            return;
        };
        let mut names = HashSet::new();
        for (number, row) in object.value.iter().flat_map(Value::items) {
            if pointer_in(row, picture).is_none() {
                continue;
            }
            let constant = self.species_constant(row).filter(|name| names.insert(name.clone()));
            let name = constant.unwrap_or_else(|| format!("{SPECIES_PREFIX}{number}"));
            let span = row.label.unwrap_or(row.span);
            let origin = Origin::Species(self.catalog.species.len(), Look::default());
            self.catalog.playable.push(Playable {
                name: name.clone(),
                numbered: name.clone(),
                span,
                origin,
            });
            self.catalog.species.push(SpeciesRow { name, number, table, span });
        }
    }

    /// The older layout pastes the constant together, from `SPECIES_SPRITE(BULBASAUR, …)`.
    fn species_constant(&self, row: &Value) -> Option<String> {
        let written = self.unit.quote(row.label.or(row.member("tag").map(|tag| tag.span))?);
        let word = written
            .split_once('(')
            .map_or(written, |(_, arguments)| arguments)
            .split([',', ')'])
            .next()?
            .trim();
        let is_whole = word == written || word.starts_with(SPECIES_PREFIX);
        Some(if is_whole { word.to_owned() } else { format!("{SPECIES_PREFIX}{word}") })
            .filter(|name| is_identifier(name))
    }

    fn table(&mut self, table: usize, entries: &'u Value) {
        let parallel =
            PARALLEL_TABLES.iter().find(|tables| self.path.is_empty() && tables.anims == self.root);
        for (index, entry) in entries.items() {
            let Data::Address(address) = &entry.data else { continue };
            self.catalog.tables_of.entry(address.target.clone()).or_default().push((table, index));
            self.catalog
                .entered_midway
                .extend((address.offset != 0).then(|| address.target.clone()));
            if let Some(tables) = parallel {
                self.path.push(Step::Index(index, entry));
                self.add_sprite_def(
                    self.name(true),
                    entry.span,
                    [Some(entry), None],
                    ArtSource::Row { index, tables },
                );
                self.path.pop();
            }
        }
    }

    fn value(&mut self, value: &'u Value) {
        match &value.data {
            Data::List { items, .. } => {
                items
                    .iter()
                    .for_each(|(&index, item)| self.descend(Step::Index(index, item), item));
            }
            Data::Record { tag, members } => {
                self.record(*tag, value);
                members
                    .iter()
                    .for_each(|(name, member)| self.descend(Step::Member(*name, value), member));
            }
            &Data::Address(Address { target: Target::Object(index), .. }) => {
                let object = &self.unit.objects()[index];
                if object.name.is_none() && self.seen.insert(index) {
                    self.object(index, object);
                }
            }
            _ => {}
        }
    }

    fn descend(&mut self, step: Step<'u>, value: &'u Value) {
        if !matches!(value.data, Data::Integer { .. }) {
            self.path.push(step);
            self.value(value);
            self.path.pop();
        }
    }

    fn record(&mut self, tag: Word, record: &'u Value) {
        let is_any = |tags: [&str; 2]| tags.into_iter().any(|own| Word::of(own) == tag);
        if is_any(["SpriteTemplate", "ObjectEventGraphicsInfo"]) {
            self.sprite(record);
        } else if is_any(["SpriteSheet", "CompressedSpriteSheet"]) {
            self.catalog.sheets.extend(self.asset(record));
        } else if is_any(["SpritePalette", "CompressedSpritePalette"]) {
            self.catalog.palettes.extend(self.asset(record));
        } else if channel_of(Some(tag)).is_some() {
            let message =
                "commands inside a struct cannot be played; give them an array of their own";
            if self.catalog.problems.last().is_none_or(|last| last.message != message) {
                self.catalog.problems.push(Problem::new(record.span, message));
            }
        } else {
            self.portrait(record);
        }
    }

    fn sprite(&mut self, record: &Value) {
        // A function fills in the rest of its own templates as it runs.
        if self.holder.is_some_and(|holder| holder.linkage == Linkage::Automatic) {
            return;
        }
        let palette =
            FOLLOWER_MEMBERS.iter().find_map(|[sprite, palette]| match self.path.last()? {
                Step::Member(name, species) if *name == Word::of(sprite) => {
                    Pointer::of(self.number, species.member(palette)?)
                }
                _ => None,
            });
        let span =
            self.holder.filter(|_| self.path.is_empty()).map_or(record.span, |holder| holder.span);
        let name = self.list(span, Origin::SpriteDef(self.catalog.sprite_defs.len()));
        let tables = ["anims", "affineAnims"].map(|member| record.member(member));
        self.add_sprite_def(
            name,
            span,
            tables,
            ArtSource::Sprite { record: record.clone(), palette },
        );
    }

    fn portrait(&mut self, record: &Value) {
        for [anims, tiles, palette] in PORTRAIT_MEMBERS {
            let (Some(table), Some(image)) = (record.member(anims), record.member(tiles)) else {
                continue;
            };
            if let Some(tiles) = Pointer::of(self.number, image.member("data").unwrap_or(image)) {
                let palette =
                    record.member(palette).and_then(|palette| Pointer::of(self.number, palette));
                self.add_sprite_def(
                    self.name(true),
                    table.span,
                    [Some(table), None],
                    ArtSource::Portrait { tiles, palette },
                );
            }
        }
    }

    fn add_sprite_def(
        &mut self,
        name: String,
        span: Span,
        tables: [Option<&Value>; 2],
        art_source: ArtSource,
    ) {
        let Catalog { sprite_defs, sprite_defs_of, .. } = &mut self.catalog;
        for address in tables.iter().filter_map(|&table| table?.address().ok()?) {
            sprite_defs_of
                .entry(address.target.clone())
                .or_default()
                .push((sprite_defs.len(), address.offset / ENTRY_BYTES));
        }
        // A mistake elsewhere in a table of every species says nothing about this one.
        let is_sprite = |holder: &&Object| {
            !self.path.iter().any(|step| matches!(step, Step::Member(..))) && holder.name.is_some()
        };
        let problem = self.holder.filter(is_sprite).and_then(|holder| holder.problem.clone());
        let (table, picture) = SPECIES_TABLES[0];
        let is_part_of_species = self.root == table
            && matches!(self.path.first(), Some(Step::Index(_, row)) if pointer_in(row, picture).is_some());
        sprite_defs.push(SpriteDef {
            unit: self.number,
            index: sprite_defs.len(),
            name,
            span,
            look: None,
            is_still: false,
            is_part_of_species,
            tables: tables.map(|table| Some((self.number, table?.clone()))),
            art_source,
            problem,
        });
    }

    fn asset(&self, record: &Value) -> Option<Asset> {
        let tag = record.member("tag")?;
        Some(Asset {
            tag: tag.integer().ok()?,
            tag_span: tag.span,
            data: pointer_in(record, "data")?.clone(),
            size: record.member("size").and_then(|size| size.integer().ok()?.try_into().ok()),
            def_index: self.catalog.sprite_defs.len(),
        })
    }

    fn list(&mut self, span: Span, origin: Origin) -> String {
        let (mut name, mut numbered) = (self.name(true), self.name(false));
        // Two functions may each have a `static` of one name.
        let count =
            self.name_counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        if *count > 1 {
            [&mut name, &mut numbered].into_iter().for_each(|name| _ = write!(name, "#{count}"));
        }
        self.catalog.playable.push(Playable { name: name.clone(), numbered, span, origin });
        name
    }

    /// The present value as C would refer to it.
    fn name(&self, with_labels: bool) -> String {
        let mut name = self.root.to_owned();
        for step in &self.path {
            _ = match *step {
                Step::Member(member, _) => {
                    write!(name, ".{}", self.unit.member_name(member).unwrap_or("_"))
                }
                Step::Index(_, item)
                    if let Some(label) = self.label(item).filter(|_| with_labels) =>
                {
                    write!(name, "[{label}]")
                }
                Step::Index(index, _) => write!(name, "[{index}]"),
            };
        }
        name
    }

    fn label(&self, item: &Value) -> Option<&'u str> {
        let label = item.label.filter(|&label| label != item.span)?;
        Some(self.unit.quote(label)).filter(|label| is_identifier(label))
    }
}
