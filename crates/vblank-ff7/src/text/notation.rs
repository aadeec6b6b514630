//! The small spellings of a field text, each beside its inverse.

use std::fmt::Write;

use crate::Role;
use crate::player::Buttons;
use vblank_core::number;

/// By their codes.
pub(super) const TESTS: [&str; 11] =
    ["==", "!=", ">", "<", ">=", "<=", "&", "^", "|", "has_bit", "lacks_bit"];

pub(super) fn spell_hex(bytes: &[u8]) -> String {
    format!("\"{}\"", bytes.iter().map(|byte| format!("{byte:02X}")).collect::<Vec<_>>().join(" "))
}

pub(super) fn parse_hex(text: &str) -> Option<Vec<u8>> {
    let pairs = text.split_whitespace().flat_map(|run| run.as_bytes().chunks(2));
    let digit = |byte: &u8| char::from(*byte).to_digit(16);
    pairs.map(|pair| Some((digit(&pair[0])? << 4 | digit(pair.get(1)?)?) as u8)).collect()
}

/// A name field, without the zeros that fill it up.
pub(super) fn spell_name(field: &[u8]) -> String {
    let length = field.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
    let mut text = String::from('"');
    for &byte in &field[..length] {
        match byte {
            b' '..=b'~' if !b"\"\\".contains(&byte) => text.push(byte.into()),
            _ => drop(write!(text, "\\x{byte:02X}")),
        }
    }
    text + "\""
}

pub(super) fn parse_name(text: &str) -> Option<Vec<u8>> {
    let mut parts = text.split('\\');
    let mut bytes = parts.next()?.as_bytes().to_vec();
    for part in parts {
        let (digits, rest) = part.strip_prefix('x')?.split_at_checked(2)?;
        bytes.extend(
            parse_hex(digits).filter(|byte| byte.len() == 1)?.into_iter().chain(rest.bytes()),
        );
    }
    Some(bytes)
}

pub(super) fn spell_keys(mask: u16) -> String {
    let named = Buttons::NAMED.into_iter().filter(|&(_, button)| button.any(Buttons(mask)));
    let rest = named.clone().fold(mask, |rest, (_, button)| rest & !button.0);
    let rest = (rest != 0 || mask == 0).then(|| format!("0x{rest:04X}"));
    named.map(|(name, _)| name.to_owned()).chain(rest).collect::<Vec<_>>().join("|")
}

pub(super) fn parse_keys(text: &str) -> Option<i64> {
    let key = |name| {
        Buttons::named(name).map(|button| button.0.into()).or_else(|| number::parse::<i64>(name))
    };
    text.split('|').try_fold(0, |mask, name| Some(mask | key(name)?))
}

pub(super) fn spell_slot(role: Role, slot: u8) -> String {
    match role.slot_names(slot) {
        Some((name, _)) => name.to_owned(),
        None if slot == 0 => "init".to_owned(),
        None => slot.to_string(),
    }
}

/// Any entity may use any of the names.
pub(super) fn slot_names() -> impl Iterator<Item = (&'static str, u8)> {
    let named = |role: Role| (1..=6).filter_map(move |slot| Some((role.slot_names(slot)?.0, slot)));
    [("init", 0)].into_iter().chain(named(Role::Line)).chain(named(Role::Model))
}

pub(super) fn parse_slot(text: &str) -> Option<u8> {
    let named =
        slot_names().find(|(name, _)| name.eq_ignore_ascii_case(text)).map(|(_, slot)| slot);
    named.or_else(|| u8::try_from(number::parse::<i64>(text)?).ok().filter(|&slot| slot < 32))
}

/// Slots in rising order, with runs of unnamed ones written `7-31`.
pub(super) fn spell_slots(role: Role, slots: &[u8]) -> Vec<String> {
    let is_plain = |slot: u8| slot > 0 && role.slot_names(slot).is_none();
    let spell = |run: &[u8]| match *run {
        [first, .., last] => format!("{first}-{last}"),
        _ => spell_slot(role, run[0]),
    };
    slots.chunk_by(|&a, &b| a + 1 == b && is_plain(a) && is_plain(b)).map(spell).collect()
}

/// The order in which operands are written: a test stands between the values that it compares.
pub(super) fn swap_test<T>(operands: &mut [T], has_test: bool) {
    if has_test && operands.len() > 2 {
        operands.swap(1, 2);
    }
}
