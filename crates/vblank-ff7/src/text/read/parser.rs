//! Everything that a text says, gathered statement by statement and then laid out.

use std::collections::BTreeMap;
use std::ops::Range;

use vblank_core::suggest;

use super::code::Code;
use super::data::{Blocks, Texts};
use super::instruction::Statement;
use super::names::Definition;
use super::room::Room;
use super::scenery::{self, Art};
use super::words::{Result, SyntaxError, Word, Words};
use crate::field::{HEADER_BYTES, SLOTS, VERSION};
use crate::opcode::{Op, Opcode};
use crate::text::KEYWORDS;
use crate::{Field, Script};

/// For the offset of each instruction, where it is in the text.
type Spans = BTreeMap<u16, Range<usize>>;

#[derive(Default)]
pub(super) struct Parser<'a> {
    name: [u8; 8],
    author: [u8; 8],
    padding: [u8; 6],
    scale: Option<u16>,
    model_count: Option<u8>,
    code: Code<'a>,
    texts: Texts<'a>,
    blocks: Blocks,
    room: Room,
    pub(super) art: Art,
    /// Whether `bytes` go to the latest block, rather than to the code.
    in_block: bool,
    has_statements: bool,
}

impl<'a> Parser<'a> {
    pub(super) fn read(&mut self, mut words: Words<'a>) -> Result<()> {
        let mut first = words.next()?;
        if let Some(word) = first
            && let Some(text) = word.text.strip_suffix(':')
        {
            self.code.label(Word { text, ..word })?;
            first = words.next()?;
        }
        self.has_statements |= first.is_some();
        first.map_or(Ok(()), |keyword| self.statement(keyword, &mut words))?;
        words.end()
    }

    fn statement(&mut self, keyword: Word<'a>, words: &mut Words<'a>) -> Result<()> {
        match keyword.text.to_ascii_lowercase().as_str() {
            "field" => self.name = words.expect("a name")?.short_name()?,
            "author" => self.author = words.expect("a name")?.short_name()?,
            "scale" => self.scale = Some(words.unsigned()?),
            "model_count" => self.model_count = Some(words.byte()?),
            "padding" => {
                let word = words.expect("six bytes")?;
                self.padding = word.hex()?.try_into().map_err(|_| word.is_not("six bytes"))?;
            }
            "entity" => {
                self.in_block = false;
                self.code.entity(words)?;
            }
            "script" => self.code.heading(keyword, words)?,
            "bytes" if self.in_block => self.blocks.fill(words.expect("bytes in quotes")?)?,
            "bytes" => self.code.bytes(words.expect("bytes in quotes")?)?,
            "block" => {
                self.in_block = true;
                self.blocks.begin(keyword, words)?;
            }
            "font" => self.texts.choose_font(words.expect("western or japanese")?)?,
            "text" => self.texts.text(words)?,
            "text_count" => self.texts.count(words)?,
            "filler" => self.texts.filler(words.expect("bytes in quotes")?.hex()?),
            "unaligned" => self.texts.unaligned = true,
            "platform" => self.room.platform(words.expect("pc or psx")?)?,
            "up" => self.room.up(words.byte()?),
            "model" => self.room.model(words)?,
            "background" => self.art.background(words)?,
            "picture" => self.art.picture(words)?,
            "camera" => {
                self.room.camera = Some(scenery::camera(keyword, words)?);
                self.art.camera = Some(keyword.start..words.position());
            }
            "floor" => self.room.floor(keyword, words)?,
            "triangle" => self.room.triangle(keyword, words)?,
            "gateway" => self.room.gateway(keyword, words)?,
            _ => {
                let opcode = Opcode::named(keyword.text).ok_or_else(|| unknown(keyword))?;
                if self.in_block {
                    return Err(keyword.error("a block holds only `bytes`"));
                }
                self.code.instruction(Statement::read(opcode, keyword, words)?)?;
            }
        }
        Ok(())
    }

    /// The text ends at `end`.
    pub(super) fn definitions(mut self, end: usize) -> Vec<Definition> {
        // Linking looks every name up, whether or not it succeeds.
        drop(self.code.link(0, &mut self.texts));
        self.code.definitions(end).into_iter().chain(self.texts.definitions()).collect()
    }

    pub(super) fn finish(mut self) -> std::result::Result<(Field, Spans), Vec<SyntaxError>> {
        let whole = |message: String| vec![SyntaxError { span: 0..0, message, help: None }];
        if !self.has_statements {
            return Err(whole("the text is empty".to_owned()));
        }
        let (entities, blocks) = (self.code.names().len(), self.blocks.len());
        let start = HEADER_BYTES + (8 + 2 * SLOTS) * entities + 4 * blocks;
        let text_table = |code: &Code| start + code.len() + self.blocks.early.len();
        // The RETs of empty slots must not be what puts a jump or the texts out of reach.
        let padded = self.code.with_empty_slots_in_order().filter(|it| text_table(it) <= 0xFFFF);
        let linked = padded
            .and_then(|it| Some((it.link(start as u16, &mut self.texts).ok()?, text_table(&it))));
        let texts_start = linked.as_ref().map_or(text_table(&self.code), |&(_, start)| start);
        let texts_offset = u16::try_from(texts_start).map_err(|_| {
            whole(format!("the code ends at offset {texts_start}, and the limit is 65535"))
        })?;
        let code = match linked {
            Some((code, _)) => code,
            None => self.code.link(start as u16, &mut self.texts)?,
        };
        let texts = self.texts.lay_out(texts_start).map_err(|error| vec![error])?;
        let implied = if self.room.model_count() > 0 {
            self.room.model_count()
        } else {
            self.code.count(Op::Char)
        };

        let mut bytes = VERSION.to_le_bytes().to_vec();
        bytes.extend([entities as u8, self.model_count.unwrap_or(implied.min(255) as u8)]);
        bytes.extend(
            [texts_offset, blocks as u16, self.scale.unwrap_or(512)]
                .into_iter()
                .flat_map(u16::to_le_bytes),
        );
        bytes.extend([&self.padding[..], &self.author, &self.name].concat());
        bytes.extend(self.code.names().flatten());
        bytes.extend(
            self.blocks
                .offsets(start + code.bytes.len(), texts_start + texts.len())
                .flat_map(u32::to_le_bytes),
        );
        bytes.extend(code.slots.into_iter().flat_map(u16::to_le_bytes));
        bytes.extend([&code.bytes[..], &self.blocks.early, &texts, &self.blocks.late].concat());
        let mut script = Script::read(bytes).map_err(|error| whole(error.to_string()))?;
        script.font = self.texts.font;
        Ok((self.room.around(script.labelled(self.code.labels())), code.spans))
    }
}

fn unknown(word: Word) -> SyntaxError {
    let known = Opcode::all()
        .iter()
        .map(Opcode::mnemonic)
        .chain(KEYWORDS.iter().map(|&(keyword, ..)| keyword));
    word.is_not("an opcode or a keyword").help(suggest::did_you_mean(word.text, known))
}
