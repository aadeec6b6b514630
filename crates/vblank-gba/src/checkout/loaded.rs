//! From an item to something that the players can play.

use vblank_cdata::{Address, ObjectId, Span, Value, is_identifier};
use vblank_core::{Diagnostic, Location, Rule, Size, suggest};

use super::catalog::Origin;
use super::encoding::{Encoding, channel_of, union_of};
use super::items::{Item, Kind};
use super::look::View;
use super::memory::{MAX_REACH, Memory};
use super::project::Checkout;
use super::sprite_def::{SpriteDef, number_in};
use crate::format::{AffineCmd, AffineMode, AnimCmd, Oam};
use crate::player::{Channel, Template, Tiles};

pub(super) const TAG_NONE: i64 = 0xFFFF;
/// A healthy Pokémon's icon, in the ticks for which `UpdateMonIconFrame` shows each image.
const ICON_ANIMATION: [AnimCmd; 3] = [AnimCmd::frame(0, 7), AnimCmd::frame(1, 8), AnimCmd::jump(0)];
const DUMMY_TABLES: [&str; 2] = ["gDummySpriteAnimTable", "gDummySpriteAffineAnimTable"];

/// The entries of a table. A mistake spoils only the entry that it is in.
pub type Table = Vec<Result<Animation, Diagnostic>>;

/// An item, ready to play.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct LoadedItem {
    /// What the players need. An array is the only animation of a template made for it. Each
    /// animation goes on with the commands that follow it in the ROM, and an unreadable one is empty.
    pub template: Template,
    /// The frame animation that it plays unless another is chosen: for a front, its entrance.
    pub first_anim: u8,
    tables: [Table; 2],
}

impl LoadedItem {
    /// Where the animations of one of the template's tables come from.
    pub fn table(&self, channel: Channel) -> &Table {
        &self.tables[channel as usize]
    }
}

/// An entry of a [`Table`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Animation {
    /// The name of its array, without the file.
    pub name: String,
    /// The constant that stands for its index in the table, such as `ANIM_STD_GO_SOUTH`.
    pub designator: Option<String>,
    /// How many commands that array has from here on.
    pub len: usize,
    channel: Channel,
    /// `None` for the lone END of a dummy table.
    pub(crate) place: Option<Place>,
}

/// Bytes of a unit's [`Memory`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Place {
    pub unit: usize,
    /// The array, and the index in it of the animation's first command.
    object: usize,
    first: usize,
    start: usize,
    known_until: usize,
    encoding: Encoding,
}

/// How a command is written.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Spelling {
    /// The name of the array that holds it.
    pub array: String,
    /// Where it is, or where its array is if it was left out.
    pub location: Location,
    /// Its text, which may be that of a macro that makes several.
    pub text: String,
}

impl Animation {
    fn dummy(channel: Channel) -> Self {
        Self {
            name: DUMMY_TABLES[channel as usize].to_owned(),
            designator: None,
            len: 1,
            channel,
            place: None,
        }
    }

    /// Whether it is the lone END that stands for no animation at all.
    pub fn is_dummy(&self) -> bool {
        self.place.is_none()
    }

    /// A number for one of its commands, which is the same whichever animation reaches it.
    pub fn key(&self, index: u16) -> u64 {
        let place =
            self.place.map(|place| ((place.unit as u64) << 32) + self.offset(place, index) as u64);
        place.unwrap_or(u64::MAX >> 1) << 1 | self.channel as u64
    }

    fn offset(&self, place: Place, index: u16) -> usize {
        place.start + usize::from(index) * place.encoding.bytes
    }
}

impl Checkout {
    /// Gathers what `item` plays, without reading any picture.
    pub fn load(&self, item: &Item) -> Result<LoadedItem, Diagnostic> {
        let loaded = match (self.sprite_def_of(item), item.origin, item.kind) {
            (Some(def), ..) => self.load_sprite_def(&def),
            (_, Origin::Array(index), Kind::Array(channel)) => {
                self.load_array(ObjectId { unit: item.unit, index }, channel)
            }
            _ => Err(Rule::FAILED
                .report("this species has no such picture")
                .at(item.location.clone())),
        };
        loaded.map_err(|error| error.about(&item.name))
    }

    /// The commands of the affine array called `name`, and no others.
    pub fn affine_commands(&self, name: &str) -> Result<Vec<AffineCmd>, Diagnostic> {
        let affine = |items: Vec<Item>| {
            items.into_iter().filter(|item| item.kind == Kind::Array(Channel::Affine))
        };
        match &affine(self.find(name)).collect::<Vec<_>>()[..] {
            [only] => {
                let LoadedItem { mut template, tables: [_, mut table], .. } = self.load(only)?;
                template.affine_anims[0].truncate(table.swap_remove(0)?.len);
                Ok(template.affine_anims.swap_remove(0))
            }
            [] => {
                let help = suggest::did_you_mean(name, affine(self.items()).map(|item| item.name));
                Err(Rule::FAILED
                    .report(format!("no affine array is called `{name}`"))
                    .maybe_help(help))
            }
            [first, ..] => Err(Rule::FAILED
                .report(format!("several files have an array called `{name}`"))
                .with_help(format!("name the file too, as in `{}`", first.name))),
        }
    }

    /// How a command of an animation is written; `None` for a dummy, or past all known commands.
    pub fn spelling(&self, animation: &Animation, index: u16) -> Option<Spelling> {
        let place = animation.place?;
        let offset =
            Some(animation.offset(place, index)).filter(|&offset| offset < place.known_until)?;
        let (unit, catalog) = (self.unit(place.unit), self.catalog(place.unit));
        let array = catalog.memory.array_at(offset)?;
        let span =
            Memory::span_of(unit, array, (offset - array.bytes.start) / array.encoding.bytes);
        Some(Spelling {
            array: self.array_name(ObjectId { unit: place.unit, index: array.object }),
            location: unit.locate(span.unwrap_or(unit.objects()[array.object].span)),
            text: span.map_or("", |span| unit.quote(span)).to_owned(),
        })
    }

    fn array_name(&self, id: ObjectId) -> String {
        let catalog = self.catalog(id.unit);
        catalog
            .listed
            .get(&id.index)
            .map_or_else(String::new, |&listed| catalog.playable[listed].name.clone())
    }

    fn load_array(&self, id: ObjectId, channel: Channel) -> Result<LoadedItem, Diagnostic> {
        let mut tables = Channel::BOTH.map(|channel| vec![Ok(Animation::dummy(channel))]);
        let span = self.program.object(id).span;
        tables[channel as usize] = vec![Ok(self.animation(id, 0, channel, (id.unit, span))?)];
        let mode = if channel == Channel::Affine { AffineMode::Double } else { AffineMode::Off };
        Ok(self.loaded(Oam::new(Size::new(32, 32), mode), Tiles::Images, tables))
    }

    pub(crate) fn load_sprite_def(&self, def: &SpriteDef) -> Result<LoadedItem, Diagnostic> {
        if let Some(problem) = &def.problem {
            return Err(self.unreadable(def.unit, problem));
        }
        let tables = Channel::BOTH.map(|channel| match &def.tables[channel as usize] {
            Some((unit, pointer)) => {
                self.table(*unit, pointer, channel).unwrap_or_else(|error| vec![Err(error)])
            }
            None => vec![Ok(Animation::dummy(channel))],
        });
        // A snippet seldom defines its tags, but any that it names is not TAG_NONE.
        let has_sheet =
            def.record().is_some_and(|record| number_in(record, "tileTag") != Ok(TAG_NONE));
        let tiles = if has_sheet { Tiles::Sheet } else { Tiles::Images };
        let mut loaded = self.loaded(self.oam(def)?, tiles, tables);
        match def.view() {
            Some(View::Icon) => loaded.template.anims = vec![ICON_ANIMATION.into()],
            Some(View::Front) if !def.is_still && loaded.template.anims.len() > 1 => {
                loaded.first_anim = 1
            }
            _ => {}
        }
        Ok(loaded)
    }

    fn loaded(&self, oam: Oam, tiles: Tiles, tables: [Table; 2]) -> LoadedItem {
        let [anims, affine_anims] = &tables;
        let anims = self.commands(anims, AnimCmd::END, Memory::anims);
        let affine_anims = self.commands(affine_anims, AffineCmd::END, Memory::affine_anims);
        LoadedItem { template: Template { oam, tiles, anims, affine_anims }, first_anim: 0, tables }
    }

    fn commands<C: Copy>(
        &self,
        table: &Table,
        end: C,
        decoded: fn(&Memory, usize) -> &[C],
    ) -> Vec<Vec<C>> {
        let commands = |animation: &Animation| {
            let Some(Place { unit, object, first, .. }) = animation.place else { return vec![end] };
            let stored = &decoded(&self.catalog(unit).memory, object)[first..];
            stored[..stored.len().min(animation.len.max(MAX_REACH))].to_vec()
        };
        table.iter().map(|entry| entry.as_ref().map(commands).unwrap_or_default()).collect()
    }

    fn table(&self, unit: usize, pointer: &Value, channel: Channel) -> Result<Table, Diagnostic> {
        let dummy = || Ok(vec![Ok(Animation::dummy(channel))]);
        let address = pointer.address().map_err(|problem| self.unreadable(unit, &problem))?;
        // The Expansion takes a null table for the dummy; in the other games, code sets it later.
        let Some(address) =
            address.filter(|address| !DUMMY_TABLES.contains(&self.name_of(unit, &address.target)))
        else {
            return dummy();
        };
        let id = self.follow(unit, address, pointer.span)?;
        let object = self.program.object(id);
        let is_table = object.shape.pointers == 1 && channel_of(object.shape.tag) == Some(channel);
        let Some(entries) = object.value.as_ref().filter(|_| is_table) else {
            return Err(self.wrong_type(
                unit,
                pointer.span,
                address,
                &format!("a table of `{}` arrays", union_of(channel)),
            ));
        };
        let first = object.shape.element_at(address.offset).map(|(first, _)| first);
        let first = first.filter(|&first| first < entries.count());
        let first = first.ok_or_else(|| {
            self.bad_pointer(unit, pointer.span, "this points outside its table".to_owned())
        })?;
        let entry = |index| {
            self.entry(
                id.unit,
                entries.item(index).unwrap_or(&Value::nothing(object.span)),
                index - first,
                channel,
            )
        };
        Ok((first..entries.count()).take(MAX_REACH).map(entry).collect())
    }

    fn entry(
        &self,
        unit: usize,
        pointer: &Value,
        number: u32,
        channel: Channel,
    ) -> Result<Animation, Diagnostic> {
        let address = pointer.address().map_err(|problem| self.unreadable(unit, &problem))?;
        // Tables with designators often have gaps, which matter only if the game selects one.
        let gap = || {
            Rule::FAILED
                .report(format!("entry {number} of this table is null"))
                .at(self.unit(unit).locate(pointer.span))
        };
        let address = address.ok_or_else(gap)?;
        let id = self.follow(unit, address, pointer.span)?;
        let label = pointer.label.map(|label| self.unit(unit).quote(label));
        Ok(Animation {
            designator: label.filter(|label| is_identifier(label)).map(str::to_owned),
            ..self.animation(id, address.offset, channel, (unit, pointer.span))?
        })
    }

    fn animation(
        &self,
        id: ObjectId,
        offset: i64,
        channel: Channel,
        (unit, span): (usize, Span),
    ) -> Result<Animation, Diagnostic> {
        let refuse = |message: String| self.bad_pointer(unit, span, message);
        let array = self
            .catalog(id.unit)
            .memory
            .array(id.index)
            .transpose()
            .map_err(|problem| self.unreadable(id.unit, problem))?;
        let array = array.filter(|array| array.channel == channel);
        let array = array
            .ok_or_else(|| refuse(format!("an array of `{}` is needed here", union_of(channel))))?;
        let size = array.encoding.bytes;
        let name = self.array_name(id);
        let is_inside =
            |offset: &usize| offset.is_multiple_of(size) && *offset < array.bytes.len().max(1);
        let offset = usize::try_from(offset).ok().filter(is_inside).ok_or_else(|| {
            let message =
                format!("this points at none of the {} commands of `{name}`", array.len());
            refuse(message).caused_at(self.unit(id.unit).locate(self.program.object(id).span))
        })?;
        Ok(Animation {
            name: if offset == 0 { name } else { format!("&{name}[{}]", offset / size) },
            designator: None,
            len: array.len() - offset / size,
            channel,
            place: Some(Place {
                unit: id.unit,
                object: id.index,
                first: offset / size,
                start: array.bytes.start + offset,
                known_until: array.known_until,
                encoding: array.encoding,
            }),
        })
    }

    pub(super) fn wrong_type(
        &self,
        unit: usize,
        span: Span,
        address: &Address,
        wanted: &str,
    ) -> Diagnostic {
        let message = format!("`{}` is not {wanted}", self.name_of(unit, &address.target));
        self.bad_pointer(unit, span, message)
    }
}
