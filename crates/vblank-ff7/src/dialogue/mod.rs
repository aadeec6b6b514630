//! The game's text encoding, to and from readable text. Every byte survives both ways.

mod japanese;

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use serde::Deserialize;

pub(crate) const END: u8 = 0xFF;
const NEW_LINE: u8 = 0xE7;
const NEW_PAGE: u8 = 0xE8;
const CONTROL: u8 = 0xFE;

/// The letters from 0x60 on, in the western releases.
const ACCENTED: &str = "ÄÅÇÉÑÖÜáàâäãåçéèêëíìîïñóòôöõúùûü";

const SPELLINGS: &[(&[u8], &str)] = &[
    (&[0x02], "\\\""),
    (&[0x3C], "\\\\"),
    (&[0x5B], "\\{"),
    (&[0x87], "ß"),
    (&[0xA0], "¿"),
    (&[0xA1], "¡"),
    (&[0xA9], "…"),
    (&[0xB2], "“"),
    (&[0xB3], "”"),
    (&[0xB4], "‘"),
    (&[0xB5], "’"),
    (&[0xE0], "{CHOICE}"),
    (&[0xE1], "\\t"),
    (&[0xE2], "{, }"),
    (&[0xE3], "{.”}"),
    (&[0xE4], "{…”}"),
    (&[NEW_LINE], "\\n"),
    (&[NEW_PAGE], "{PAGE}"),
    (&[0xEA], "{CLOUD}"),
    (&[0xEB], "{BARRET}"),
    (&[0xEC], "{TIFA}"),
    (&[0xED], "{AERIS}"),
    (&[0xEE], "{RED XIII}"),
    (&[0xEF], "{YUFFIE}"),
    (&[0xF0], "{CAIT SITH}"),
    (&[0xF1], "{VINCENT}"),
    (&[0xF2], "{CID}"),
    (&[0xF3], "{MEMBER 1}"),
    (&[0xF4], "{MEMBER 2}"),
    (&[0xF5], "{MEMBER 3}"),
    (&[0xF6], "{CIRCLE}"),
    (&[0xF7], "{TRIANGLE}"),
    (&[0xF8], "{SQUARE}"),
    (&[0xF9], "{CROSS}"),
    (&[CONTROL, 0xD2], "{GREY}"),
    (&[CONTROL, 0xD3], "{BLUE}"),
    (&[CONTROL, 0xD4], "{RED}"),
    (&[CONTROL, 0xD5], "{PURPLE}"),
    (&[CONTROL, 0xD6], "{GREEN}"),
    (&[CONTROL, 0xD7], "{CYAN}"),
    (&[CONTROL, 0xD8], "{YELLOW}"),
    (&[CONTROL, 0xD9], "{WHITE}"),
];

/// Text that the game's font or this notation has no bytes for.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "`{piece}` is not a character of the game's font, a name such as {{CLOUD}}, or bytes such as {{FE DC}}"
)]
pub(crate) struct Unspellable {
    /// The offending piece.
    pub(crate) piece: String,
    /// Its byte offset in the text.
    pub(crate) offset: usize,
}

/// The game's two sets of characters. Nothing in a field says which one it uses.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Font {
    #[default]
    Western,
    Japanese,
}

/// What a character or a control code does to the writing of a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Unit {
    /// It takes the time of this many letters.
    Letters(u8),
    NewLine,
    NewPage,
    /// It waits for OK, and then scrolls the page out of the window.
    ScrollAway,
    AwaitOk,
    Pause(u16),
}

/// A name is taken to be as long as the default one, and a variable to have one digit.
pub(crate) fn classify(font: Font, unit: &[u8]) -> Unit {
    match *unit {
        [NEW_LINE] => Unit::NewLine,
        [NEW_PAGE | 0xE9] => Unit::NewPage,
        [CONTROL, 0xE0] => Unit::ScrollAway,
        [CONTROL, 0xDC] => Unit::AwaitOk,
        [CONTROL, 0xDD, low, high] => Unit::Pause(u16::from_le_bytes([low, high])),
        [CONTROL, 0xD2..=0xDB | 0xE9] => Unit::Letters(0),
        [0xE0..=0xE4] if font == Font::Western => Unit::Letters(0),
        [0xEA..=0xF2] => Unit::Letters(font.spell(unit).len() as u8 - 2),
        [0xF3..=0xF5] => Unit::Letters(5),
        _ => Unit::Letters(1),
    }
}

/// The number of bytes before the end mark, if there is one. It is the same in both fonts.
pub(crate) fn length(bytes: &[u8]) -> Option<usize> {
    let length =
        Font::Western.units(bytes).take_while(|&unit| unit != [END]).map(<[u8]>::len).sum();
    (length < bytes.len()).then_some(length)
}

impl Font {
    /// Splits bytes into characters and control codes, whose arguments may hold any byte.
    pub(crate) fn units(self, mut bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
        core::iter::from_fn(move || {
            let length = match bytes {
                [] => return None,
                [CONTROL, 0xDD, _, _, ..] => 4,
                [CONTROL, 0xE2, _, _, _, _, ..] => 6,
                [CONTROL, code, ..] if *code != END => 2,
                [0xFA..CONTROL, ..NEW_LINE, ..] if self == Self::Japanese => 2,
                _ => 1,
            };
            bytes.split_off(..length)
        })
    }

    /// What comes before the first page break.
    pub(crate) fn first_page(self, bytes: &[u8]) -> &[u8] {
        let goes_on =
            |unit: &&[u8]| !matches!(classify(self, unit), Unit::NewPage | Unit::ScrollAway);
        &bytes[..self.units(bytes).take_while(goes_on).map(<[u8]>::len).sum()]
    }

    /// The notation that a field text has between quotes.
    pub(crate) fn decode(self, bytes: &[u8]) -> String {
        self.units(bytes).map(|unit| self.spell(unit)).collect()
    }

    /// The words as a player would read them, with real line breaks and no control codes.
    pub(crate) fn plain(self, bytes: &[u8]) -> String {
        let read = |unit: &[u8]| match (unit, self.letter(unit)) {
            (_, Some(letter)) => letter.into(),
            ([NEW_LINE | NEW_PAGE], _) => "\n".into(),
            ([0xE0 | 0xE1], _) => "  ".into(),
            ([CONTROL, ..], _) => String::new(),
            ([0xE2..=0xE4], _) => self.spell(unit).replace(['{', '}'], ""),
            _ => self.spell(unit),
        };
        self.units(bytes).map(read).collect()
    }

    /// The bytes for text in the notation of [`Font::decode`], without an end mark.
    pub(crate) fn encode(self, text: &str) -> Result<Vec<u8>, Unspellable> {
        let mut bytes = Vec::new();
        let mut offset = 0;
        while let Some(first) = text[offset..].chars().next() {
            let rest = &text[offset..];
            let length = match first {
                '{' => rest.find('}').map_or(1, |end| end + 1),
                '\\' => rest.chars().take(2).map(char::len_utf8).sum(),
                _ => first.len_utf8(),
            };
            let piece = &rest[..length];
            let unspellable = || Unspellable { piece: piece.into(), offset };
            bytes.extend(self.encode_piece(piece).ok_or_else(unspellable)?);
            offset += length;
        }
        Ok(bytes)
    }

    /// In Japanese, the codes below a new line's are all characters.
    fn spellings(self) -> impl Iterator<Item = &'static (&'static [u8], &'static str)> {
        SPELLINGS.iter().filter(move |(bytes, _)| self == Self::Western || bytes[0] >= NEW_LINE)
    }

    fn letter(self, unit: &[u8]) -> Option<char> {
        match *unit {
            _ if self == Self::Japanese => japanese::letter(unit),
            [byte @ 0..=0x5E] => Some(char::from(byte + 32)),
            [byte @ 0x60..0x80] => ACCENTED.chars().nth(usize::from(byte - 0x60)),
            _ => None,
        }
    }

    fn spell(self, unit: &[u8]) -> String {
        match self.spellings().find(|(bytes, _)| *bytes == unit) {
            Some(&(_, spelling)) => spelling.into(),
            None => self.letter(unit).map(String::from).unwrap_or_else(|| {
                let hex: Vec<String> = unit.iter().map(|byte| format!("{byte:02X}")).collect();
                format!("{{{}}}", hex.join(" "))
            }),
        }
    }

    fn encode_piece(self, piece: &str) -> Option<Vec<u8>> {
        if let Some((bytes, _)) = self.spellings().find(|(_, it)| it.eq_ignore_ascii_case(piece)) {
            return Some(bytes.to_vec());
        }
        if let Some(hex) = piece.strip_prefix('{') {
            let byte =
                |digits: &str| u8::from_str_radix(digits, 16).ok().filter(|_| digits.len() == 2);
            return hex.strip_suffix('}')?.split(' ').map(byte).collect();
        }
        let code = match piece.as_bytes() {
            [b'\\', ..] => return None,
            _ if self == Self::Japanese => return japanese::code(piece.chars().next()?),
            &[ascii @ b' '..=b'~'] => ascii - 32,
            _ => 0x60 + ACCENTED.chars().position(|letter| piece.starts_with(letter))? as u8,
        };
        Some([code].into())
    }
}
