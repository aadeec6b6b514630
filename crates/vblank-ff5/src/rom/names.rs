//! The names of spells, in the game's own character sets.

use vblank_core::Diagnostic;

use super::Rom;
use super::layout::{Address, Table};
use crate::rules::{BAD_NAME, NAME_CUT};

const JAPANESE: [(u8, &str); 4] = [
    (
        0x20,
        "バばビびブぶベべボぼガがギぎグぐゲげゴごザざジじズずゼぜゾぞダだヂぢヅづデでドどヴパぱピぴプぷペぺポぽ",
    ),
    (
        0x60,
        "ハはヒひフふヘへホほカかキきクくケけコこサさシしスすセせソそタたチちツつテてトとウうアあイいエえオお",
    ),
    (
        0x92,
        "ナなニにヌぬネねノのマまミみムむメめモもラらリりルるレれロろヤやユゆヨよワわンんヲをッっャゃュゅョょァーィ…ゥ！ェ？ォ",
    ),
    (0xCD, "％／：「」。ABXYLREHMPSCT"),
];
const ENGLISH: [(u8, &str); 6] = [
    (0x60, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"),
    (0x96, " "),
    (0x99, "'\":;,()/!?."),
    (0xC5, "-"),
    (0xCD, "%"),
    (0xE2, "+"),
];
const BOTH: [(u8, &str); 2] = [(0x53, "0123456789"), (0xFE, " ")];
/// The translation squeezes narrow letters into shared tiles.
#[rustfmt::skip]
const LIGATURES: [(u8, &str); 15] = [
    (0x94, "il"), (0x95, "it"), (0x97, "li"), (0x98, "ll"), (0xA4, "ti"), (0xA5, "fi"),
    (0xA6, "B"), (0xA7, "la"), (0xA8, "p"), (0xA9, "el"), (0xAC, "if"), (0xAD, "It"),
    (0xAE, "tl"), (0xAF, "ir"), (0xB0, "tt"),
];

const SPELLS: Table = Table::new(0xD1_1C80, 6, 0x57);
const ATTACKS: [Table; 2] = [Table::new(0xD1_1E8A, 9, 0xA1), Table::new(0xE7_1780, 24, 0xA1)];
const ABILITIES: [Table; 2] = [Table::new(0xD1_6700, 9, 105), Table::new(0xE7_0900, 16, 105)];
const ITEMS: Table = Table::new(0xD1_1380, 9, 256);
/// The translation has a second form of these names for some of its menus.
const SHORT_ATTACKS: Table = Table::new(0xE7_0F90, 12, 0xA1);
const LONG_ITEMS: Table = Table::new(0xE7_5860, 24, 256);
pub(super) const NAME_TABLES: [Table; 8] =
    [SPELLS, ATTACKS[0], ATTACKS[1], ABILITIES[0], ABILITIES[1], ITEMS, SHORT_ATTACKS, LONG_ITEMS];

const PADDING: u8 = 0xFF;

/// The bytes that hold the letters of one name.
#[derive(Clone, Copy)]
struct Field {
    start: Address,
    length: usize,
}

impl Field {
    fn new(table: Table, index: u16, has_icon: bool) -> Self {
        let icon = usize::from(has_icon);
        Self { start: table.entry(index).plus(icon), length: table.stride - icon }
    }
}

/// A text cannot have `"` inside quotes.
pub(crate) fn name_in_text(name: &str) -> String {
    name.replace('"', "'")
}

impl Rom {
    /// The name of a row, if the game has one for it.
    pub(crate) fn row_name(&self, row: u16) -> Option<String> {
        let (english, mut name) = (self.is_translated(), String::new());
        let (field, _) = self.name_fields(row)?;
        (0..field.length)
            .for_each(|at| push_letter(&mut name, self.byte(field.start.plus(at)), english));
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
    }

    /// Renames a row, and keeps its icon. Returns what the user should be told.
    pub(super) fn set_row_name(
        &mut self,
        row: u16,
        name: &str,
    ) -> Result<Option<Diagnostic>, Diagnostic> {
        let english = self.is_translated();
        let is_in_image =
            |field: &Field| field.start.file_range(field.length).end <= self.image.len();
        let (field, second) =
            self.name_fields(row).filter(|(field, _)| is_in_image(field)).ok_or_else(|| {
                BAD_NAME
                    .report(format!("the game shows no name for row ${row:03X}"))
                    .with_help("leave out `name=`")
            })?;
        let second = second.filter(is_in_image);
        let codes = encode(name, english, field.length)?;
        if codes.len() > field.length {
            let (needed, room) = (codes.len(), field.length);
            let message = format!(
                "\"{name}\" takes {needed} letters, and the game has room for {room} in this row's name"
            );
            return Err(BAD_NAME.report(message).with_help("shorten it"));
        }
        self.write_name(field, codes);
        let Some(second) = second else { return Ok(None) };
        let codes = encode(name, english, second.length)?;
        let is_cut = codes.len() > second.length;
        self.write_name(second, codes);
        Ok(is_cut.then(|| {
            NAME_CUT.report(format!(
                "some menus show only the first {} letters of \"{name}\"",
                second.length
            ))
        }))
    }

    fn write_name(&mut self, field: Field, mut codes: Vec<u8>) {
        codes.resize(field.length, PADDING);
        self.write(field.start, &codes);
    }

    /// Where a row's name is, and its second form if it has one.
    fn name_fields(&self, row: u16) -> Option<(Field, Option<Field>)> {
        let english = self.is_translated();
        let (field, second) = match row {
            0x000..0x057 => (Field::new(SPELLS, row, row < 0x48), None),
            0x057..0x0F8 => {
                let short = Field::new(SHORT_ATTACKS, row - 0x57, false);
                (Field::new(ATTACKS[usize::from(english)], row - 0x57, false), Some(short))
            }
            0x11E..0x187 => (Field::new(ABILITIES[usize::from(english)], row - 0x11E, false), None),
            0x18A..0x1AA => {
                let (item, mut first) = (row - 0x18A + 0xE0, String::new());
                push_letter(&mut first, self.byte(LONG_ITEMS.entry(item)), english);
                (
                    Field::new(ITEMS, item, true),
                    Some(Field::new(LONG_ITEMS, item, first.trim().is_empty())),
                )
            }
            _ => return None,
        };
        Some((field, second.filter(|_| english)))
    }

    /// Expanded hacks of the Japanese release are as large, so the names themselves must tell.
    fn is_translated(&self) -> bool {
        let letter = |address: Address| (0x60..=0xB0).contains(&self.byte(address));
        (0..8).filter(|&name| (1..3).all(|at| letter(ATTACKS[1].entry(name).plus(at)))).count() >= 6
    }
}

/// Icons, padding and unknown codes add nothing.
fn push_letter(name: &mut String, code: u8, english: bool) {
    let letters: &[_] = if english { &ENGLISH } else { &JAPANESE };
    let find = |(first, run): &(u8, &str)| run.chars().nth(code.checked_sub(*first)?.into());
    name.extend(letters.iter().chain(&BOTH).find_map(find));
    name.extend(LIGATURES.iter().filter(|pair| english && pair.0 == code).map(|pair| pair.1));
}

/// The codes of a name. Pairs of letters share a code only if it would not fit `room` otherwise.
fn encode(name: &str, english: bool, room: usize) -> Result<Vec<u8>, Diagnostic> {
    let letters: &[_] = if english { &ENGLISH } else { &JAPANESE };
    let squeezes = english && name.chars().count() > room;
    let (mut codes, mut rest) = (Vec::new(), name);
    while let Some(letter) = rest.chars().next() {
        // A6 to A9 are the halves of two groups of three, and no letters by themselves.
        let pair = LIGATURES.iter().find(|(code, pair)| {
            squeezes && !(0xA6..=0xA9).contains(code) && rest.starts_with(pair)
        });
        let single = letters
            .iter()
            .chain(&BOTH)
            .find_map(|(first, run)| Some(first + run.chars().position(|it| it == letter)? as u8));
        let found = pair
            .map(|(code, pair)| (*code, pair.len()))
            .or(single.map(|code| (code, letter.len_utf8())));
        let (code, length) = found.ok_or_else(|| {
            let help = if english {
                "this ROM has A to Z, a to z, digits, spaces and ' : ; , ( ) / ! ? . - % +"
            } else {
                "this ROM has the Japanese letters: kana, digits, and A B C E H L M P R S T X Y"
            };
            BAD_NAME.report(format!("the game has no letter `{letter}`")).with_help(help)
        })?;
        codes.push(code);
        rest = &rest[length..];
    }
    Ok(codes)
}
