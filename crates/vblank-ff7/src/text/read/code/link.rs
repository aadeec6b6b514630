//! From places and names to offsets and bytes.

use std::collections::BTreeMap;

use vblank_core::{number, suggest};

use super::{Code, Content, Entity, Linked, RET, Start};
use crate::text::read::MAX_ERRORS;
use crate::text::read::data::Texts;
use crate::text::read::instruction::Names;
use crate::text::read::words::{Result, SyntaxError, Word};

impl<'a> Code<'a> {
    /// The bytes for code that starts at offset `start`.
    pub(in crate::text::read) fn link(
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
            if errors.len() >= MAX_ERRORS {
                break;
            }
        }
        linked.bytes.resize(self.len(), RET);
        errors.sort_by_key(|error| error.span.start);
        if errors.is_empty() { Ok(linked) } else { Err(errors) }
    }

    pub(super) fn index_of(&self, label: &str) -> Option<usize> {
        self.labels().position(|own| own == label)
    }
}

impl Entity<'_> {
    /// An entity that lists all its slots is taken at its word.
    pub(super) fn lack(&self) -> Option<SyntaxError> {
        let lacks =
            |script| self.label.error(format_args!("`{}` has no `script {script}`", self.label));
        match self.slots[0] {
            None => Some(lacks("init")),
            Some(Start::Here(_)) if self.omits_slots() && !self.has_main => {
                let help = "the game runs whatever follows init's RET as main, so put \
                            `script main` and a RET there";
                Some(lacks("main").help(help.to_owned()))
            }
            Some(_) => None,
        }
    }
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
