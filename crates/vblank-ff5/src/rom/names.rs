//! The names of spells, in the game's own character sets.

use super::Rom;
use super::layout::{Address, Table};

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

impl Rom {
    /// The name of a row, if the game has one for it.
    pub(crate) fn row_name(&self, row: u16) -> Option<String> {
        let english = self.is_translated();
        let (table, index, icon) = match row {
            0x000..0x057 => (SPELLS, row, row < 0x48),
            0x057..0x0F8 => (ATTACKS[usize::from(english)], row - 0x57, false),
            0x11E..0x187 => (ABILITIES[usize::from(english)], row - 0x11E, false),
            0x18A..0x1AA => (ITEMS, row - 0x18A + 0xE0, true),
            _ => return None,
        };
        let mut name = String::new();
        for at in usize::from(icon)..table.stride {
            push_letter(&mut name, self.byte(table.entry(index).plus(at)), english);
        }
        Some(name.trim().to_owned()).filter(|name| !name.is_empty())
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
