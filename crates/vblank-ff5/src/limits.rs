//! The sizes past which an input is refused, or an effect given up on.

/// The console's sprites that the motes share. Cells past these are not shown.
pub const SPRITES: usize = 54;
/// Five minutes. An effect that is still playing after this many frames is taken never to end.
pub const EFFECT_FRAMES: u32 = 18_000;
/// Instructions that one mote may run without showing a frame, before the game is taken to freeze.
pub const READS_IN_A_TICK: u32 = 1 << 17;
/// Instructions that the motes may run in all, before an effect is taken never to end.
pub const READS_IN_AN_EFFECT: u32 = 1 << 19;
/// Bytes of a ROM file, which is all that the console can address.
pub const ROM_BYTES: usize = 8 << 20;
/// Bytes that the records of an IPS patch may write in all.
pub const PATCH_WRITES: usize = 64 << 20;
/// Bytes of an effect text. A whole ROM disassembles to less than a tenth of this.
pub const TEXT_BYTES: usize = 4 << 20;
/// Sections of an effect text. A ROM has 2,234 things that one could define.
pub const SECTIONS: usize = 8192;
/// Mistakes after which a text is read no further.
pub const MISTAKES: usize = 50;
