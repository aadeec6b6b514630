//! The kinds of operand, and the words that a text writes them in.

use Part::{Flag, Only, Value, Word};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operand {
    /// A quantity, and what it counts.
    Count(&'static str),
    /// A code or a bit pattern, and what it stands for.
    Code(&'static str),
    /// A palette, or `off`.
    Palette,
    /// An entry of the shape table.
    Shape,
    /// A master row, in two bytes.
    Row,
    /// Bit fields, each written as a word. It takes all the words up to the next operand.
    Parts(&'static [Part]),
}

/// One word of an [`Operand::Parts`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Part {
    /// Stands for the whole byte.
    Only(&'static str, u8),
    /// Sets one bit.
    Flag(&'static str, u8),
    /// Gives the bits under `mask` a value. Words with one mask exclude each other.
    Word { word: &'static str, mask: u8, bits: u8 },
    /// `key=n` puts `n - least` under `mask`.
    Value { key: &'static str, mask: u8, least: u8 },
}

const fn word(word: &'static str, mask: u8, bits: u8) -> Part {
    Word { word, mask, bits }
}

const fn value(key: &'static str, mask: u8) -> Part {
    Value { key, mask, least: 0 }
}

const OFF: Part = Only("off", 0x80);
const ENEMIES: Part = Flag("enemies", 1);
const BACKDROP: Part = Flag("backdrop", 2);
const STRENGTH: Part = value("strength", 0x1C);

impl Operand {
    pub(crate) const MASK: Self = Self::Parts(&[
        Only("off", 0),
        word("still", 7, 1),
        word("cycle", 7, 2),
        value("palette", 0x78),
    ]);
    pub(crate) const BACKDROP: Self = Self::Parts(&[
        Only("off", 0),
        word("blink", 7, 1),
        word("cycle", 7, 2),
        word("fade_in", 7, 3),
        word("dim", 7, 4),
        Flag("fast", 8),
        Flag("repeat", 0x80),
    ]);
    pub(crate) const SHADOW: Self = Self::Parts(&[
        Only("off", 0),
        word("blink", 7, 1),
        word("add_rising", 7, 2),
        word("add_falling", 7, 3),
        word("add_pulsing", 7, 4),
        word("subtract_rising", 7, 5),
        word("subtract_falling", 7, 6),
        word("subtract_pulsing", 7, 7),
        Flag("red", 0x10),
        Flag("green", 0x20),
        Flag("blue", 0x40),
        Flag("fast", 8),
        Flag("repeat", 0x80),
    ]);
    pub(crate) const SHAKE: Self =
        Self::Parts(&[OFF, ENEMIES, BACKDROP, Flag("x", 0x40), Flag("y", 0x20), STRENGTH]);
    pub(crate) const WAVE: Self =
        Self::Parts(&[OFF, ENEMIES, BACKDROP, STRENGTH, value("speed", 0x60)]);
    pub(crate) const AREA: Self = Self::Parts(&[
        Only("field", 0),
        Only("target_side", 1),
        Only("caster_side", 2),
        Only("near_target", 3),
        Only("near_target_by_caster", 4),
    ]);
    pub(crate) const NUDGE: Self = Self::Parts(&[
        word("down_left", 0xE0, 0x00),
        word("down", 0xE0, 0x20),
        word("down_right", 0xE0, 0x40),
        word("left", 0xE0, 0x60),
        word("right", 0xE0, 0x80),
        word("up_left", 0xE0, 0xA0),
        word("up", 0xE0, 0xC0),
        word("up_right", 0xE0, 0xE0),
        Value { key: "by", mask: 0x1F, least: 1 },
    ]);
    pub(crate) const MOSAIC: Self =
        Self::Parts(&[OFF, ENEMIES, BACKDROP, Value { key: "size", mask: 0x3C, least: 1 }]);
    pub(crate) const DISSOLVE: Self = Self::Parts(&[Only("at_once", 10), value("pattern", 0xFF)]);
    pub(crate) const LAYER: Self = Self::Parts(&[Only("under", 0), Only("over", 0x80)]);
    pub(crate) const SUMMON_MOVE: Self = Self::Parts(&[
        word("right", 0xC0, 0x00),
        word("left", 0xC0, 0x40),
        word("down", 0xC0, 0x80),
        word("up", 0xC0, 0xC0),
        value("by", 0x3F),
    ]);
    pub(crate) const BOUNCE: Self = Self::Parts(&[Only("step", 0), value("height", 0xFF)]);
    pub(crate) const START_OR_STEP: Self = Self::Parts(&[Only("start", 0), Only("step", 1)]);
    pub(crate) const ELLIPSE: Self =
        Self::Parts(&[Only("start", 0), Only("step", 1), Only("shrink", 2)]);
    pub(crate) const FLASH: Self = Self::Parts(&[
        OFF,
        word("set", 0x60, 0x00),
        word("raise", 0x60, 0x40),
        word("lower", 0x60, 0x60),
        value("level", 0x1F),
    ]);
    pub(crate) const ON_OR_OFF: Self = Self::Parts(&[Only("on", 0), Only("off", 1)]);
    pub(crate) const MAP: Self = Self::Parts(&[
        Only("256x256", 0),
        Only("512x256", 1),
        Only("256x512", 2),
        Only("512x512", 3),
    ]);
    pub(crate) const SCROLL: Self =
        Self::Parts(&[Only("up", 0), Only("down", 1), Only("left", 2), Only("right", 3)]);
    pub(crate) const MEMBER_MOVE: Self = Self::Parts(&[
        Only("down", 0),
        Only("up", 1),
        Only("right", 2),
        Only("left", 3),
        Only("hide", 4),
        Only("show", 5),
    ]);

    pub(crate) const fn bytes(self) -> usize {
        if matches!(self, Self::Row) { 2 } else { 1 }
    }
}
