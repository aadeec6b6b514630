//! The video memories and registers at one moment.

use std::sync::Arc;

use super::object::Object;
use super::registers::Registers;

pub(crate) const VRAM_BYTES: usize = 0x1_8000;
/// The offset in VRAM at which the backgrounds' tiles end and the sprites' begin.
pub(crate) const OBJECT_TILES: usize = 0x1_0000;

/// The video memories and registers at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Video {
    pub(crate) registers: Registers,
    pub(crate) palettes: Arc<[u8]>,
    pub(crate) vram: Arc<[u8]>,
    pub(crate) oam: Arc<[u8]>,
}

impl Default for Video {
    fn default() -> Self {
        let [palettes, vram, oam] = [0x400, VRAM_BYTES, 0x400].map(|len| vec![0; len].into());
        Self { registers: Registers::default(), palettes, vram, oam }
    }
}

impl Video {
    /// The registers.
    pub fn registers(&self) -> &Registers {
        &self.registers
    }

    /// The 1,024 bytes of palette memory: 256 colours for backgrounds, then 256 for sprites.
    pub fn palettes(&self) -> &[u8] {
        &self.palettes
    }

    /// The 98,304 bytes of VRAM.
    pub fn vram(&self) -> &[u8] {
        &self.vram
    }

    /// The 1,024 bytes of OAM.
    pub fn oam(&self) -> &[u8] {
        &self.oam
    }

    /// One of the 128 OAM entries.
    pub fn object(&self, index: u8) -> Object {
        Object::decode(&self.oam, usize::from(index % 128))
    }

    /// All 128 OAM entries.
    pub fn objects(&self) -> impl Iterator<Item = Object> {
        (0..128).map(|index| self.object(index))
    }
}
