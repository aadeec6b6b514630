//! Texts and blocks.

use std::collections::HashMap;

use vblank_core::suggest;

use super::names::{Definition, NameKind, Uses};
use super::words::{Result, SyntaxError, Word, Words};
use crate::dialogue::{self, Font};
use vblank_core::number;

/// The table's own offsets have 16 bits.
const MAX_TEXTS: usize = 32_766;

#[derive(Default)]
pub(super) struct Texts<'a> {
    table: Vec<(Word<'a>, Start)>,
    /// By label, and for a text written in an instruction by its quoted words.
    indices: HashMap<&'a str, usize>,
    /// All that follows the table.
    pool: Vec<u8>,
    count: Count,
    uses: Uses,
    pub(super) font: Font,
    pub(super) unaligned: bool,
}

#[derive(Clone, Copy)]
enum Start {
    InPool(usize),
    FromTable(usize),
}

#[derive(Default)]
enum Count {
    #[default]
    True,
    Stored(u16),
    Absent,
}

impl<'a> Texts<'a> {
    pub(super) fn text(&mut self, words: &mut Words<'a>) -> Result<()> {
        let label = words.expect("a label")?;
        if self.indices.contains_key(label.label()?) {
            return Err(label.error(format_args!("there is already a text `{label}`")));
        }
        let start = if words.skip("at") {
            self.within(words.expect("another text")?)?
        } else {
            self.add(words.expect("words in quotes")?)?
        };
        self.enter(label, start).map(drop)
    }

    pub(super) fn choose_font(&mut self, word: Word) -> Result<()> {
        if !self.table.is_empty() {
            return Err(word.error("the font must be chosen before the first `text`"));
        }
        let known = [("western", Font::Western), ("japanese", Font::Japanese)];
        let chosen = known.into_iter().find(|(name, _)| word.is(name));
        (_, self.font) = chosen.ok_or_else(|| word.is_not("western or japanese"))?;
        Ok(())
    }

    pub(super) fn count(&mut self, words: &mut Words) -> Result<()> {
        self.count =
            if words.skip("none") { Count::Absent } else { Count::Stored(words.unsigned()?) };
        Ok(())
    }

    pub(super) fn filler(&mut self, bytes: Vec<u8>) {
        self.pool.extend(bytes);
    }

    /// The text that an operand names, or spells out.
    pub(super) fn index(&mut self, word: Word<'a>) -> Result<usize> {
        match self.indices.get(word.text) {
            Some(&index) => {
                self.uses.add(self.table[index].0, word);
                Ok(index)
            }
            None if word.quoted().is_some() => {
                self.add(word).and_then(|start| self.enter(word, start))
            }
            None => Err(self.unknown(word)),
        }
    }

    /// Those that have a label.
    pub(super) fn definitions(&self) -> impl Iterator<Item = Definition> {
        let labels = self.table.iter().filter(|(word, _)| word.quoted().is_none());
        labels.map(|&(label, _)| self.uses.take(NameKind::Text, label))
    }

    /// The table and the strings, for offset `start` of the section.
    pub(super) fn lay_out(&self, start: usize) -> Result<Vec<u8>> {
        let mut words = match self.count {
            Count::True => vec![self.table.len() as u16],
            Count::Stored(count) => vec![count],
            Count::Absent => Vec::new(),
        };
        let table_bytes = 2 * (words.len() + self.table.len());
        for &(word, start) in &self.table {
            let offset = match start {
                Start::InPool(place) => table_bytes + place,
                Start::FromTable(offset) => offset,
            };
            words.push(
                u16::try_from(offset)
                    .map_err(|_| word.error("here the texts pass their limit of 64 KiB"))?,
            );
        }
        let mut bytes: Vec<u8> =
            words.into_iter().flat_map(u16::to_le_bytes).chain(self.pool.iter().copied()).collect();
        if !self.unaligned {
            bytes.resize((start + bytes.len()).next_multiple_of(4) - start, 0);
        }
        Ok(bytes)
    }

    fn add(&mut self, word: Word) -> Result<Start> {
        let bytes = self.font.encode(word.quoted().ok_or_else(|| word.is_not("words in quotes"))?);
        let bytes = bytes.map_err(|cause| {
            Word { text: &cause.piece, start: word.start + 1 + cause.offset }.error(&cause)
        })?;
        let start = Start::InPool(self.pool.len());
        self.pool.extend(bytes.into_iter().chain([dialogue::END]));
        Ok(start)
    }

    fn within(&self, word: Word) -> Result<Start> {
        let (host, past) = word.split_sum()?;
        let start = match self.indices.get(host.text) {
            Some(&index) => {
                self.uses.add(self.table[index].0, host);
                self.table[index].1
            }
            None if number::parse::<i64>(host.text).is_some() => {
                Start::FromTable(host.within(0..=65535)? as usize)
            }
            None => return Err(self.unknown(host)),
        };
        Ok(match start {
            Start::InPool(place) => Start::InPool(place + past as usize),
            Start::FromTable(offset) => Start::FromTable(offset + past as usize),
        })
    }

    fn enter(&mut self, word: Word<'a>, start: Start) -> Result<usize> {
        let index = self.table.len();
        if index == MAX_TEXTS {
            return Err(word.error(format_args!("a field can have {MAX_TEXTS} texts")));
        }
        self.table.push((word, start));
        self.indices.insert(word.text, index);
        Ok(index)
    }

    fn unknown(&self, word: Word) -> SyntaxError {
        word.is_not("the label of a text").help(suggest::did_you_mean(
            word.text,
            self.table.iter().take(256).map(|(label, _)| label.text),
        ))
    }
}

#[derive(Default)]
pub(super) struct Blocks {
    starts: Vec<Block>,
    /// The bytes before the texts, and after them.
    pub(super) early: Vec<u8>,
    pub(super) late: Vec<u8>,
}

#[derive(Clone, Copy)]
enum Block {
    Early(usize),
    Late(usize),
    At(usize),
}

impl Blocks {
    pub(super) fn begin(&mut self, keyword: Word, words: &mut Words) -> Result<()> {
        if self.starts.len() == usize::from(u16::MAX) {
            return Err(keyword.error("a field can have 65535 blocks"));
        }
        self.starts.push(if words.skip("before_texts") {
            Block::Early(self.early.len())
        } else if words.skip("at") {
            Block::At(words.expect("an offset")?.within(0..=u32::MAX.into())? as usize)
        } else {
            Block::Late(self.late.len())
        });
        Ok(())
    }

    pub(super) fn fill(&mut self, word: Word) -> Result<()> {
        match self.starts.last() {
            Some(Block::Early(_)) => self.early.extend(word.hex()?),
            Some(Block::Late(_)) => self.late.extend(word.hex()?),
            _ => return Err(word.error("a block with `at` has no bytes of its own")),
        }
        Ok(())
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len()
    }

    /// Each block's offset, given those of the bytes before the texts and after them.
    pub(super) fn offsets(&self, early: usize, late: usize) -> impl Iterator<Item = u32> {
        self.starts.iter().map(move |&block| match block {
            Block::Early(place) => early + place,
            Block::Late(place) => late + place,
            Block::At(offset) => offset,
        } as u32)
    }
}
