//! The values of numbers, characters and strings, from their spelling.

use std::borrow::Cow;

use crate::number::{IntType, Number};

/// `spelling` without the backslashes and line breaks that splice its lines.
pub(crate) fn unspliced(spelling: &str) -> Cow<'_, str> {
    if !spelling.contains('\n') {
        return spelling.into();
    }
    let lines = spelling.split('\n');
    lines.map(|line| line.trim_end().strip_suffix('\\').unwrap_or(line)).collect()
}

pub(crate) fn number(spelling: &str) -> Option<Number> {
    let spelling = &*unspliced(spelling);
    let digits = spelling.trim_end_matches(['u', 'U', 'l', 'L']);
    let suffix = &spelling[digits.len()..];
    let (radix, digits) = match digits.as_bytes() {
        [b'0', b'x' | b'X', ..] if digits.contains(['p', 'P']) => return hex_float(&digits[2..]),
        [b'0', b'x' | b'X', ..] => (16, &digits[2..]),
        [b'0', b'b' | b'B', ..] => (2, &digits[2..]),
        _ if digits.contains(['.', 'e', 'E']) => {
            return match digits.strip_suffix(['f', 'F']) {
                Some(digits) => digits.parse().ok().map(Number::Float),
                None => digits.parse().ok().map(Number::Double),
            };
        }
        [b'0', _, ..] => (8, digits),
        _ => (10, digits),
    };
    let value = i128::from(u64::from_str_radix(digits, radix).ok()?);
    let is_unsigned = suffix.contains(['u', 'U']);
    let is_long_long = suffix.len() - usize::from(is_unsigned) >= 2;
    let is_allowed = |ty: &IntType| match ty.signed {
        _ if is_long_long && ty.bits < 64 => false,
        true => !is_unsigned,
        false => is_unsigned || radix != 10 || ty.bits == 64,
    };
    [(32, true), (32, false), (64, true), (64, false)]
        .into_iter()
        .map(|(bits, signed)| IntType { bits, signed })
        .find(|ty| is_allowed(ty) && ty.holds(value))
        .map(|ty| Number::integer(value, ty))
}

/// What follows the `0x` of a number like `0x1.8p3`.
fn hex_float(spelling: &str) -> Option<Number> {
    let (digits, exponent) = spelling.trim_end_matches(['f', 'F']).split_once(['p', 'P'])?;
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let mantissa = u128::from_str_radix(&[whole, fraction].concat(), 16).ok()?;
    let exponent = exponent.parse::<i32>().ok()?.saturating_sub(4 * fraction.len().min(999) as i32);
    let value = Number::Double(mantissa as f64 * 2_f64.powi(exponent));
    Some(if spelling.ends_with(['f', 'F']) { value.to_float() } else { value })
}

/// The value of a character literal, quotes included. GCC packs several characters into one `int`.
pub(crate) fn character(spelling: &str) -> Option<Number> {
    let bytes = unescape(spelling.strip_prefix('\'')?.strip_suffix('\'')?);
    let packed = bytes.iter().fold(0_u32, |packed, &byte| packed << 8 | u32::from(byte));
    (!bytes.is_empty()).then(|| Number::int(packed))
}

/// The bytes that the text between two quotes stands for.
pub(crate) fn unescape(text: &str) -> Vec<u8> {
    let text = unspliced(text);
    let (mut rest, mut bytes) = (text.as_bytes(), Vec::with_capacity(text.len() + 1));
    while let Some(&byte) = rest.split_off_first() {
        bytes.push(match (byte, rest.first()) {
            (b'\\', Some(b'0'..=b'7')) => take_digits(&mut rest, 8, 3),
            (b'\\', Some(&letter)) => {
                rest = &rest[1..];
                match letter {
                    b'x' => take_digits(&mut rest, 16, usize::MAX),
                    b'e' => 0x1B,
                    _ => (7..)
                        .zip(b"abtnvfr")
                        .find(|(_, own)| **own == letter)
                        .map_or(letter, |x| x.0),
                }
            }
            _ => byte,
        });
    }
    bytes
}

fn take_digits(rest: &mut &[u8], radix: u8, max_digits: usize) -> u8 {
    let digits = rest.iter().take(max_digits).map_while(|&b| char::from(b).to_digit(radix.into()));
    let (count, value) = digits.fold((0, 0_u8), |(count, value), digit| {
        (count + 1, value.wrapping_mul(radix).wrapping_add(digit as u8))
    });
    *rest = &rest[count..];
    value
}
