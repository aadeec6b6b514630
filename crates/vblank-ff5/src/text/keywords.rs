//! The kinds of section, and the other words of a text that are no commands.

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Kind {
    Rom,
    Sheet,
    Effect,
    Palette,
    MaskPalette,
    Frame,
    Routine,
}

pub(super) const KINDS: [Kind; 7] = [
    Kind::Rom,
    Kind::Sheet,
    Kind::Effect,
    Kind::Palette,
    Kind::MaskPalette,
    Kind::Frame,
    Kind::Routine,
];

pub(super) const ROW_KEYS: [&str; 9] =
    ["routine", "special", "palette", "graphics", "sound", "name", "targets", "fast", "once"];

/// The words of a text that are no commands, with their help. The first seven open a section.
pub(crate) const KEYWORDS: &[(&str, &str)] = &[
    (
        "rom",
        "`rom \"FILE\"` names the ROM that this text edits, and `patch=\"FILE\"` a patch on it.",
    ),
    ("sheet", "`sheet [NAME] \"FILE\"` names a PNG of up to 31 cells of 16 by 16 pixels."),
    (
        "effect",
        "`effect NAME` is a row: `routine=`, `special=`, `palette=`, `graphics=`, `sound=`, `name=`, `targets=`, `fast`, `once`.",
    ),
    (
        "palette",
        "`palette NAME` and 8 or 16 colours, written `#RRGGBB` or as bytes. The first is transparent.",
    ),
    ("mask_palette", "`mask_palette NUMBER` and 8 or 16 colours, for `mask`."),
    (
        "frame",
        "`frame NAME WxH` and its cells, row by row: a number, with `h` or `v` to flip it, or `.` for none.",
    ),
    (
        "routine",
        "`routine NAME` with `shape=`, `period=`, `plays=`, `anchor=` and `bank=`, and then its commands.",
    ),
    ("show", "`show FRAME...` shows each frame for one period. Only this lets time pass."),
    ("keep", "`keep HEX...` gives bytes that lie after the routine's end."),
    ("no_end", "`no_end` says that this routine has no end, and that no routine follows it."),
    (
        "runs_into",
        "`runs_into ROUTINE` says that this routine has no end, and goes on into that one.",
    ),
];

impl Kind {
    pub(super) fn keyword(self) -> &'static str {
        KEYWORDS[self as usize].0
    }

    /// The highest number that the format has room for.
    pub(super) fn highest(self) -> u16 {
        match self {
            Self::Rom => 0,
            Self::Sheet => 31,
            Self::Effect => 1023,
            Self::Palette => 127,
            Self::MaskPalette => 15,
            Self::Frame => 4095,
            Self::Routine => 511,
        }
    }
}
