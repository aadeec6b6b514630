//! Entities, their slots and their labels.

mod empty_slots;
mod link;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use super::instruction::Statement;
use super::names::{Definition, NameKind, Uses};
use super::words::{Result, Word, Words};
use crate::field::SLOTS;
use crate::opcode::Op;
use crate::text::notation;

const RET: u8 = 0;
/// Nothing that follows could be addressed, so no more is kept.
const MAX_CODE_BYTES: usize = 1 << 16;

/// Places are counted from the start of the code until [`Code::link`].
#[derive(Clone, Default)]
pub(super) struct Code<'a> {
    entities: Vec<Entity<'a>>,
    items: Vec<Item<'a>>,
    length: usize,
    uses: Uses,
}

#[derive(Clone)]
struct Entity<'a> {
    label: Word<'a>,
    name: [u8; 8],
    slots: [Option<Start<'a>>; SLOTS],
    has_main: bool,
    /// Where its part of the code begins.
    place: usize,
    labels: HashMap<&'a str, (usize, Word<'a>)>,
}

#[derive(Clone, Copy)]
enum Start<'a> {
    Here(usize),
    At(Word<'a>),
}

#[derive(Clone)]
struct Item<'a> {
    entity: Option<usize>,
    place: usize,
    content: Content<'a>,
}

#[derive(Clone)]
enum Content<'a> {
    Instruction(Statement<'a>),
    Bytes(Word<'a>, Vec<u8>),
    /// What empty slots start at, which no statement made.
    Padding(&'static [u8]),
}

pub(super) struct Linked {
    pub(super) slots: Vec<u16>,
    pub(super) bytes: Vec<u8>,
    pub(super) spans: BTreeMap<u16, Range<usize>>,
}

impl<'a> Code<'a> {
    pub(super) fn entity(&mut self, words: &mut Words<'a>) -> Result<()> {
        let label = words.expect("a label")?;
        if self.entities.len() == 255 {
            return Err(label.error("a field can have 255 entities"));
        }
        let is_taken = self.index_of(label.text).is_some();
        // Even one with a bad name begins, so that its scripts are not blamed too.
        let index = self.entities.len();
        self.entities.push(Entity {
            label,
            name: [0; 8],
            slots: [None; SLOTS],
            has_main: false,
            place: self.length,
            labels: HashMap::new(),
        });
        label.label()?;
        let own_name = format!(
            "to give the game another name than the label, write it in quotes after it: entity {label} \"name\""
        );
        if is_taken {
            return Err(label
                .error(format_args!("there is already an entity `{label}`"))
                .help(own_name));
        }
        self.entities[index].name = words.next()?.map_or_else(
            || label.short_name().map_err(|error| error.help(own_name)),
            Word::short_name,
        )?;
        Ok(())
    }

    pub(super) fn heading(&mut self, keyword: Word<'a>, words: &mut Words<'a>) -> Result<()> {
        let (mut names, mut start) = (vec![words.expect("a slot")?], Start::Here(self.length));
        while let Some(word) = words.next()? {
            if word.is("at") {
                start = Start::At(words.expect("a label")?);
                break;
            }
            names.push(word);
        }
        let follows_ret = self.items.last().is_some_and(|item| {
            item.op() == Some(Op::Ret) && item.entity == self.entities.len().checked_sub(1)
        });
        let entity = self.current(keyword)?;
        for name in names {
            if !name.is("main") {
                for slot in slots(name)? {
                    if entity.slots[usize::from(slot)].replace(start).is_some() {
                        return Err(name.error(format_args!(
                            "slot {slot} of `{}` already has a script",
                            entity.label
                        )));
                    }
                }
            } else if follows_ret && matches!(start, Start::Here(_)) && !entity.has_main {
                entity.has_main = true;
            } else {
                return Err(name.error(
                    "main has no slot of its own: it must come right after the RET that ends init",
                ));
            }
        }
        Ok(())
    }

    pub(super) fn label(&mut self, label: Word<'a>) -> Result<()> {
        let place = self.length;
        let entity = self.current(label)?;
        match entity.labels.insert(label.label()?, (place, label)) {
            Some(_) => {
                Err(label.error(format_args!("`{}` already has a label `{label}`", entity.label)))
            }
            None => Ok(()),
        }
    }

    pub(super) fn instruction(&mut self, statement: Statement<'a>) -> Result<()> {
        self.current(statement.mnemonic)?;
        self.push(statement.mnemonic, statement.len(), Content::Instruction(statement))
    }

    pub(super) fn bytes(&mut self, word: Word<'a>) -> Result<()> {
        let bytes = word.hex()?;
        if bytes.is_empty() {
            Ok(())
        } else {
            self.push(word, bytes.len(), Content::Bytes(word, bytes))
        }
    }

    pub(super) fn names(&self) -> impl ExactSizeIterator<Item = [u8; 8]> {
        self.entities.iter().map(|entity| entity.name)
    }

    pub(super) fn labels(&self) -> impl Iterator<Item = &'a str> {
        self.entities.iter().map(|entity| entity.label.text)
    }

    /// Its entities and their labels, with the uses that linking has found. The text ends at `end`.
    pub(super) fn definitions(&self, end: usize) -> Vec<Definition> {
        let mut definitions = Vec::new();
        for (index, entity) in self.entities.iter().enumerate() {
            let part = entity.label.start
                ..self.entities.get(index + 1).map_or(end, |next| next.label.start);
            definitions.push(self.uses.take(NameKind::Entity, entity.label));
            let labels = entity.labels.values();
            definitions.extend(
                labels.map(|&(_, word)| self.uses.take(NameKind::Label(part.clone()), word)),
            );
        }
        definitions
    }

    pub(super) fn count(&self, op: Op) -> usize {
        self.items.iter().filter(|item| item.op() == Some(op)).count()
    }

    /// Its size. One RET at the end serves any slots that are still left out.
    pub(super) fn len(&self) -> usize {
        self.length + usize::from(self.entities.iter().any(Entity::omits_slots))
    }

    fn push(&mut self, word: Word, length: usize, content: Content<'a>) -> Result<()> {
        let place = self.length;
        self.length += length;
        if self.length <= MAX_CODE_BYTES {
            self.items.push(Item { entity: self.entities.len().checked_sub(1), place, content });
        } else if place <= MAX_CODE_BYTES {
            return Err(word.error("here the code passes its limit of 64 KiB"));
        }
        Ok(())
    }

    fn current(&mut self, word: Word) -> Result<&mut Entity<'a>> {
        self.entities
            .last_mut()
            .ok_or_else(|| word.error(format_args!("`{word}` must come after an `entity`")))
    }
}

impl Entity<'_> {
    fn omits_slots(&self) -> bool {
        self.slots.iter().any(Option::is_none)
    }
}

impl Item<'_> {
    fn op(&self) -> Option<Op> {
        match &self.content {
            Content::Instruction(statement) => Some(statement.opcode.op),
            Content::Bytes(..) | Content::Padding(_) => None,
        }
    }
}

/// The slots that `go_1x` or `7-31` stands for.
fn slots(word: Word) -> Result<std::ops::RangeInclusive<u8>> {
    let (first, last) = word.text.split_once('-').unwrap_or((word.text, word.text));
    let range = notation::parse_slot(first)
        .zip(notation::parse_slot(last))
        .map(|(first, last)| first..=last);
    range.filter(|range| !range.is_empty()).ok_or_else(|| super::instruction::not_a_slot(word))
}
