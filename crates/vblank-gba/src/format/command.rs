//! What frame commands and affine commands have in common.

use core::fmt;

/// What a command tells the engine to do when it is fetched.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Op {
    /// Show an image, or change the scale and angle.
    Frame,
    /// Play the commands since the last LOOP this many more times.
    Loop(u16),
    /// Go to the command with this index.
    Jump(u16),
    /// Stop.
    End,
}

/// A command of either channel. It displays as the C macro that makes it.
pub trait Command: Copy + core::hash::Hash + fmt::Display + sealed::Sealed {
    /// What it does when fetched.
    fn op(self) -> Op;
}

pub(super) mod sealed {
    pub trait Sealed {}
}

/// One of the C macros that write commands.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Macro {
    /// Its name.
    pub name: &'static str,
    /// Its parameters, with their parentheses.
    pub operands: &'static str,
    /// What the command does, in one line.
    pub help: &'static str,
}

const fn row(name: &'static str, operands: &'static str, help: &'static str) -> Macro {
    Macro { name, operands, help }
}

pub(super) const ANIM_FRAME: Macro = row(
    "ANIMCMD_FRAME",
    "(imageValue, duration, hFlip, vFlip)",
    "Shows an image for 1 to 63 frames; 0 counts as 1. The value is an index into `images`, or a tile offset into a sheet.",
);
pub(super) const ANIM_LOOP: Macro = row(
    "ANIMCMD_LOOP",
    "(count)",
    "Plays the commands since the last LOOP, or the start, up to 63 more times. LOOP(0) only marks a place.",
);
pub(super) const ANIM_JUMP: Macro = row(
    "ANIMCMD_JUMP",
    "(target)",
    "Goes at once to command 0 to 63, and shows it as a FRAME whatever it is.",
);
pub(super) const ANIM_END: Macro =
    row("ANIMCMD_END", "", "Sets `animEnded`. The last image stays.");
pub(super) const AFFINE_FRAME: Macro = row(
    "AFFINEANIMCMD_FRAME",
    "(xScale, yScale, rotation, duration)",
    "Adds the three values on each of 1 to 255 frames; with duration 0, sets them for one frame. Scale 256 is life size, and 256 steps of rotation make a turn counter-clockwise.",
);
pub(super) const AFFINE_LOOP: Macro = row(
    "AFFINEANIMCMD_LOOP",
    "(count)",
    "Plays the commands since the last LOOP, or the start, up to 255 more times. LOOP(0) only marks a place.",
);
pub(super) const AFFINE_JUMP: Macro = row(
    "AFFINEANIMCMD_JUMP",
    "(target)",
    "Goes at once to command 0 to 255, and applies it as a FRAME whatever it is.",
);
pub(super) const AFFINE_END: Macro =
    row("AFFINEANIMCMD_END", "", "Sets `affineAnimEnded`. The scale and angle stay.");
pub(super) const AFFINE_END_ALT: Macro = row(
    "AFFINEANIMCMD_END_ALT",
    "(val)",
    "Does what END does. The value matters only where the command is read as a FRAME.",
);

/// Every macro that writes a command.
pub const MACROS: &[Macro] = &[
    ANIM_FRAME,
    ANIM_LOOP,
    ANIM_JUMP,
    ANIM_END,
    AFFINE_FRAME,
    AFFINE_LOOP,
    AFFINE_JUMP,
    AFFINE_END,
    AFFINE_END_ALT,
];
