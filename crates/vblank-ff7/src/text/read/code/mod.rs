//! Entities, their slots and their labels.

mod empty_slots;

use std::collections::{BTreeMap, HashMap};
use std::ops::Range;

use vblank_core::suggest;

use super::data::Texts;
use super::instruction::{Names, Statement};
use super::names::{Definition, NameKind, Uses};
use super::words::{Result, SyntaxError, Word, Words};
use crate::field::SLOTS;
use crate::opcode::Op;
use crate::text::notation;
use vblank_core::number;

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

    /// The bytes for code that starts at offset `start`.
    pub(super) fn link(
        &self,
        start: u16,
        texts: &mut Texts<'a>,
    ) -> std::result::Result<Linked, Vec<SyntaxError>> {
        let mut linked = Linked { slots: Vec::new(), bytes: Vec::new(), spans: BTreeMap::new() };
        let mut errors: Vec<SyntaxError> = self.entities.iter().filter_map(Entity::lack).collect();
        for (index, entity) in self.entities.iter().enumerate() {
            let scope = Scope { code: self, entity: Some(index), start, texts };
            let offsets =
                entity.slots.iter().map(|slot| match slot.unwrap_or(Start::Here(self.length)) {
                    Start::Here(place) => Ok(start.wrapping_add(place as u16)),
                    Start::At(word) => u16::try_from(scope.target(word)?)
                        .map_err(|_| word.is_not("an offset from 0 to 65535")),
                });
            match offsets.collect::<Result<Vec<u16>>>() {
                Ok(offsets) => linked.slots.extend(offsets),
                Err(error) => errors.push(error),
            }
        }
        for item in &self.items {
            let at = start + item.place as u16;
            let (span, bytes) = match &item.content {
                Content::Padding(bytes) => {
                    linked.bytes.extend(*bytes);
                    continue;
                }
                Content::Bytes(word, bytes) => (word.span(), Ok(bytes.clone())),
                Content::Instruction(statement) => (
                    statement.span(),
                    statement
                        .encode(at, &mut Scope { code: self, entity: item.entity, start, texts }),
                ),
            };
            linked.spans.insert(at, span);
            match bytes {
                Ok(bytes) => linked.bytes.extend(bytes),
                Err(error) => errors.push(error),
            }
            if errors.len() >= super::MAX_ERRORS {
                break;
            }
        }
        linked.bytes.resize(self.len(), RET);
        errors.sort_by_key(|error| error.span.start);
        if errors.is_empty() { Ok(linked) } else { Err(errors) }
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

    fn index_of(&self, label: &str) -> Option<usize> {
        self.labels().position(|own| own == label)
    }
}

impl Entity<'_> {
    fn omits_slots(&self) -> bool {
        self.slots.iter().any(Option::is_none)
    }

    /// An entity that lists all its slots is taken at its word.
    fn lack(&self) -> Option<SyntaxError> {
        let lacks =
            |script| self.label.error(format_args!("`{}` has no `script {script}`", self.label));
        match self.slots[0] {
            None => Some(lacks("init")),
            Some(Start::Here(_)) if self.omits_slots() && !self.has_main => {
                Some(lacks("main").help("the game runs whatever follows init's RET as main, so put `script main` and a RET there".to_owned()))
            }
            Some(_) => None,
        }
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

/// What names mean within one entity.
struct Scope<'s, 'a> {
    code: &'s Code<'a>,
    entity: Option<usize>,
    start: u16,
    texts: &'s mut Texts<'a>,
}

impl<'a> Names<'a> for Scope<'_, 'a> {
    fn entity(&self, word: Word) -> Result<usize> {
        let help = || suggest::did_you_mean(word.text, self.code.labels());
        let index =
            self.code.index_of(word.text).ok_or_else(|| word.is_not("an entity").help(help()))?;
        self.code.uses.add(self.code.entities[index].label, word);
        Ok(index)
    }

    fn target(&self, word: Word) -> Result<i32> {
        let (place, past) = word.split_sum()?;
        if let Some(offset) = number::parse::<i64>(place.text) {
            return i32::try_from(offset.saturating_add(past))
                .map_err(|_| word.is_not("an offset"));
        }
        let (entity, label) = match place.text.split_once('.') {
            Some((text, label)) => (self.entity(Word { text, ..place })?, label),
            None => (self.entity.unwrap_or_default(), place.text),
        };
        let Entity { labels, label: owner, .. } = &self.code.entities[entity];
        let missing = || {
            place
                .error(format_args!("`{owner}` has no such label"))
                .help(suggest::did_you_mean(label, labels.keys().take(1000)))
        };
        let &(offset, definition) = labels.get(label).ok_or_else(missing)?;
        self.code.uses.add(definition, Word { text: label, start: place.span().end - label.len() });
        Ok(i32::from(self.start) + offset as i32 + past as i32)
    }

    fn text(&mut self, word: Word<'a>) -> Result<usize> {
        self.texts.index(word)
    }
}
