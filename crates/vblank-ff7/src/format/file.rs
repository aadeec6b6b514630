//! A whole field file, for changing some sections and keeping every other byte.

use alloc::vec::Vec;
use core::ops::Range;

use super::container::{Content, Header, PC_MAGIC, Section};
use super::{background, lzs, sections};
use crate::field::background::Background;
use crate::{Direction, Gateway, Model, Platform, Script, Walkmesh};
use vblank_core::bytes::{Cursor, FormatError};

/// A field file that is open for changes.
#[derive(Clone, Debug)]
pub struct FieldFile {
    original: Vec<u8>,
    changed: bool,
    packed: bool,
    platform: Platform,
    /// The header, and anything else before the first section.
    head: Vec<u8>,
    parts: Vec<Part>,
    /// What follows the last section.
    tail: Vec<u8>,
}

#[derive(Clone, Debug)]
struct Part {
    data: Vec<u8>,
    /// As the file has it, right or wrong. The PlayStation has none.
    length_word: Vec<u8>,
}

impl FieldFile {
    /// Opens a PC or PlayStation field, packed or not.
    pub fn read(file: &[u8]) -> Result<Self, FormatError> {
        let mut content = Content::whole(file)?;
        let packed = matches!(content, Content::Packed(_));
        let header = Header::read(&mut content)?;
        let ranges = (0..header.starts.len()).map(|index| header.range(&mut content, index));
        let ranges = ranges.collect::<Result<Vec<_>, _>>()?;
        let bytes = content.fill(usize::MAX)?;
        let tail = bytes[ranges.last().map_or(0, |last| last.end)..].to_vec();
        let part = |(range, &start): (Range<usize>, &usize)| Part {
            length_word: bytes[start..range.start].to_vec(),
            data: bytes[range].to_vec(),
        };
        let parts = ranges.into_iter().zip(&header.starts).map(part).collect();
        let head = bytes[..header.starts[0]].to_vec();
        Ok(Self {
            original: file.to_vec(),
            changed: false,
            packed,
            platform: header.platform,
            head,
            parts,
            tail,
        })
    }

    /// Replaces the script section.
    pub fn set_script(&mut self, script: &Script) {
        self.set(Section::Script, script.bytes().to_vec());
    }

    /// Replaces the walkmesh.
    pub fn set_walkmesh(&mut self, walkmesh: &Walkmesh) {
        if sections::read_walkmesh(self.get(Section::Walkmesh)).as_ref() != Ok(walkmesh) {
            self.set(Section::Walkmesh, sections::write_walkmesh(walkmesh));
        }
    }

    /// Replaces the model loader's entries with some that were read from a field of this platform.
    pub fn set_models(&mut self, models: &[Model]) -> Result<(), FormatError> {
        let section = sections::write_models(self.get(Section::Models), models, self.platform)?;
        self.set(Section::Models, section);
        Ok(())
    }

    /// Replaces the gateways and the way that Up leads, keeping the rest of their section.
    pub fn set_gateways(
        &mut self,
        gateways: &[Gateway],
        control: Direction,
    ) -> Result<(), FormatError> {
        let section = sections::write_triggers(self.get(Section::Triggers), gateways, control)?;
        self.set(Section::Triggers, section);
        Ok(())
    }

    /// The file, packed if it was. If nothing has changed, these are the very bytes that were read.
    pub fn write(&self) -> Vec<u8> {
        match (self.changed, self.packed) {
            (false, _) => self.original.clone(),
            (true, false) => self.unpacked(),
            (true, true) => lzs::pack(&self.unpacked()),
        }
    }

    /// The file, unpacked.
    pub fn unpacked(&self) -> Vec<u8> {
        let (table, origin) = match self.platform {
            Platform::Pc => (PC_MAGIC.len(), 0),
            Platform::Psx => {
                let first_address = Cursor::new(&self.head, "").u32().unwrap_or_default();
                (0, first_address - self.head.len() as u32)
            }
        };
        let mut bytes = self.head.clone();
        for (index, part) in self.parts.iter().enumerate() {
            let start = origin + bytes.len() as u32;
            bytes[table + 4 * index..][..4].copy_from_slice(&start.to_le_bytes());
            bytes.extend_from_slice(&part.length_word);
            bytes.extend_from_slice(&part.data);
        }
        bytes.extend_from_slice(&self.tail);
        bytes
    }

    /// The machine that it was made for.
    pub fn platform(&self) -> Platform {
        self.platform
    }

    /// The data of each section, in the order of the file.
    pub fn sections(&self) -> impl Iterator<Item = &[u8]> {
        self.parts.iter().map(|part| &part.data[..])
    }

    /// Its background. That of a PlayStation field needs the `.MIM` file too.
    pub(crate) fn background(&self, mim: &[u8]) -> Result<Background, FormatError> {
        const PC_PALETTES: usize = 3;
        let tiles = self.get(Section::Background);
        match self.platform {
            Platform::Pc => background::read_pc(tiles, &self.parts[PC_PALETTES].data),
            Platform::Psx => background::read_psx(tiles, mim),
        }
    }

    /// The sections that no field text can change.
    pub(crate) fn fixed_sections(&self) -> impl Iterator<Item = &[u8]> {
        let editable = [Section::Script, Section::Models, Section::Walkmesh, Section::Triggers]
            .map(|section| section.index(self.platform));
        let sections = self.sections().enumerate();
        sections.filter(move |(index, _)| !editable.contains(index)).map(|(_, data)| data)
    }

    /// Whether [`FieldFile::write`] could have made this file out of `base`. Packers differ in
    /// their output, so a file that another tool has packed does not pass.
    pub(crate) fn is_edit_of(&self, base: &Self) -> bool {
        self.original == base.original
            || self.packed == base.packed
                && self.fixed_sections().eq(base.fixed_sections())
                && (!self.packed || lzs::pack(&self.unpacked()) == self.original)
    }

    fn get(&self, section: Section) -> &[u8] {
        &self.parts[section.index(self.platform)].data
    }

    fn set(&mut self, section: Section, mut data: Vec<u8>) {
        let part = &mut self.parts[section.index(self.platform)];
        // The PlayStation cannot read a word at an odd address, so later sections must stay aligned.
        if self.platform == Platform::Psx && part.data.len().is_multiple_of(4) {
            data.resize(data.len().next_multiple_of(4), 0);
        }
        if part.data != data {
            let length_word = (data.len() as u32).to_le_bytes()[..part.length_word.len()].to_vec();
            (*part, self.changed) = (Part { data, length_word }, true);
        }
    }
}
