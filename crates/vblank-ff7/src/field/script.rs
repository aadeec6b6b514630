//! The script section: entities, their slots, code and texts.

use alloc::collections::BTreeSet;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::ops::Range;

use crate::Segment;
use crate::dialogue::Font;
use vblank_core::bytes::{Cursor, FormatError};

use crate::opcode::{Instruction, Op};

pub(crate) const VERSION: u16 = 0x0502;
const DEMO_VERSION: u16 = 0x0301;
pub(crate) const HEADER_BYTES: usize = 32;
pub(crate) const SLOTS: usize = 32;
/// The game's table of line records has this many.
pub(crate) const MAX_LINES: usize = 32;

/// A script section. It keeps its bytes, since the game runs them in place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    bytes: Vec<u8>,
    entities: Vec<Entity>,
    code: Range<u16>,
    /// The table of texts and their strings.
    pub(crate) text_area: Range<usize>,
    /// Where each music or tutorial block starts.
    pub(crate) blocks: Vec<usize>,
    /// How its texts are to be read.
    pub(crate) font: Font,
}

/// An actor of a field: a name, and 32 places at which its scripts start.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entity {
    /// Its name, which may be empty or another entity's too.
    pub name: String,
    /// One word that no other entity has: the label in its field text, or else made of its name.
    pub label: String,
    /// The offset of each slot's script. Slot 0 is init, and then main. Slots may share an offset.
    pub slots: [u16; SLOTS],
}

/// The text of a name field, which ends at a zero or at the end of the field.
pub(crate) fn name_of(field: &[u8]) -> String {
    field.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

/// Makes each name a word that starts with no digit, and numbers those that then repeat.
fn labels(names: &[String]) -> Vec<String> {
    let mut taken = BTreeSet::new();
    let label = |(index, name): (usize, &String)| {
        let word = match name.replace(|c: char| !c.is_ascii_alphanumeric(), "_") {
            word if word.is_empty() => format!("entity{index}"),
            word if word.starts_with(|c: char| c.is_ascii_digit()) => format!("_{word}"),
            word => word,
        };
        let (mut label, mut count) = (word.clone(), 1);
        while taken.contains(&label) || label != *name && names.contains(&label) {
            count += 1;
            label = format!("{word}_{count}");
        }
        taken.insert(label.clone());
        label
    };
    names.iter().enumerate().map(label).collect()
}

impl Script {
    /// Reads a script section.
    pub fn read(bytes: Vec<u8>) -> Result<Self, FormatError> {
        let mut at = Cursor::new(&bytes, "script section");
        match at.u16()? {
            VERSION => {}
            DEMO_VERSION => {
                return Err(at.error("it is in the demo disc's format, which is not supported"));
            }
            other => {
                return Err(
                    at.error(format_args!("its version is {other:#06X}, not {VERSION:#06X}"))
                );
            }
        }
        let (entity_count, _models) = (at.u8()?, at.u8()?);
        let (texts, block_count) = (at.u16()?, at.u16()?);
        at.take(HEADER_BYTES - at.position())?;
        let names = at.many(entity_count.into(), |at| at.take(8))?;
        let blocks = at.many(block_count.into(), |at| Ok(at.u32()? as usize))?;
        let names: Vec<String> = names.into_iter().map(name_of).collect();
        let entity = |(label, name)| Ok(Entity { name, label, slots: at.array(Cursor::u16)? });
        let entities = labels(&names)
            .into_iter()
            .zip(names)
            .map(entity)
            .collect::<Result<_, FormatError>>()?;

        let body = at.position()..=bytes.len();
        let starts = blocks.iter().map(|&block| ("a block", block));
        if let Some((what, offset)) = starts
            .chain([("the text table", texts.into())])
            .find(|(_, offset)| !body.contains(offset))
        {
            let (first, last) = body.into_inner();
            return Err(at.error(format_args!(
                "{what} starts at offset {offset}, outside {first} to {last}"
            )));
        }
        // Some ports put the blocks before the texts.
        let code_end = blocks.iter().fold(usize::from(texts), |end, &block| end.min(block));
        let later_blocks = blocks.iter().copied().filter(|&block| block >= texts.into());
        let text_area = texts.into()..later_blocks.min().unwrap_or(bytes.len());
        let code = at.position() as u16..code_end as u16;
        Ok(Self { bytes, entities, code, text_area, blocks, font: Font::default() })
    }

    /// The same script, with the labels that a text gave its entities.
    pub(crate) fn labelled<'a>(mut self, labels: impl Iterator<Item = &'a str>) -> Self {
        self.entities
            .iter_mut()
            .zip(labels)
            .for_each(|(entity, label)| entity.label = label.into());
        self
    }

    /// The whole section.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The field's name, as the header gives it.
    pub fn name(&self) -> String {
        name_of(&self.bytes[24..32])
    }

    /// The number of models that the engine sets up, which should be the loader's count.
    pub fn model_count(&self) -> u8 {
        self.bytes[3]
    }

    /// The size of things: 512 is normal. Speeds and radii grow with it.
    pub fn scale(&self) -> u16 {
        u16::from_le_bytes([self.bytes[8], self.bytes[9]])
    }

    /// The radius that the player gets on arrival, which is how far a line's zone reaches.
    pub fn player_radius(&self) -> i32 {
        (i32::from(self.scale()) * 34) >> 9
    }

    /// The entities, in the order in which they take their turns.
    pub fn entities(&self) -> &[Entity] {
        &self.entities
    }

    /// The offsets that hold code.
    pub fn code(&self) -> Range<u16> {
        self.code.clone()
    }

    /// The instruction at `offset`, if a whole one is there within the code.
    pub(crate) fn instruction(&self, offset: u16) -> Option<Instruction<'_>> {
        Instruction::decode(&self.bytes[..self.code.end.into()], offset)
            .filter(|_| offset >= self.code.start)
    }

    /// Whether the game counts a slot as holding a script: it does unless the first byte is RET.
    pub fn has_script(&self, entity: u8, slot: u8) -> bool {
        self.slot_offset(entity, slot)
            .and_then(|offset| self.bytes.get(usize::from(offset)))
            .is_some_and(|&byte| byte != 0)
    }

    pub(crate) fn slot_offset(&self, entity: u8, slot: u8) -> Option<u16> {
        self.entities.get(usize::from(entity))?.slots.get(usize::from(slot)).copied()
    }

    /// Moves the line that the LINE at `offset` makes. False, with nothing changed, if no LINE is there.
    pub fn move_line(&mut self, offset: u16, ends: Segment) -> bool {
        let is_line =
            self.instruction(offset).is_some_and(|instruction| instruction.op() == Op::Line);
        if is_line {
            let words = ends.a.words().into_iter().chain(ends.b.words());
            let operands = self.bytes[usize::from(offset) + 1..].iter_mut();
            operands.zip(words.flat_map(i16::to_le_bytes)).for_each(|(old, new)| *old = new);
        }
        is_line
    }

    /// The music or tutorial block at `start`, which runs to whatever comes next.
    pub(crate) fn block(&self, start: usize) -> &[u8] {
        let starts = self.blocks.iter().copied().chain([self.text_area.start]);
        &self.bytes[start..starts.filter(|&next| next > start).min().unwrap_or(self.bytes.len())]
    }

    /// Where each text starts, counted from the table. The stored count is unreliable, so the
    /// first offset tells where the table ends.
    pub(crate) fn text_offsets(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let area = &self.bytes[self.text_area.clone()];
        let (words, _) = area.as_chunks::<2>();
        let first = words.get(1).map_or(0, |&word| usize::from(u16::from_le_bytes(word)));
        let table = words.get(1..first / 2).unwrap_or_default();
        table.iter().map(|&word| usize::from(u16::from_le_bytes(word)))
    }

    /// The bytes of a text, without the 0xFF that ends it, and no more than 4 KiB of them.
    pub fn text(&self, index: u8) -> Option<&[u8]> {
        let rest =
            self.bytes[self.text_area.clone()].get(self.text_offsets().nth(index.into())?..)?;
        let rest = &rest[..rest.len().min(4096)];
        Some(&rest[..crate::dialogue::length(rest).unwrap_or(rest.len())])
    }
}
