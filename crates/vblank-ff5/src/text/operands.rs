//! Operands in words, both ways.

use vblank_core::{Diagnostic, suggest};

use super::keywords::Kind;
use super::symbols::Symbols;
use super::token::Token;
use crate::format::{Opcode, Operand, Part, Shape};

const OFF: u8 = 0x80;

/// Takes one operand from the front of `tokens`, and gives its bytes, low first.
pub(super) fn read(
    operand: Operand,
    tokens: &mut &[Token],
    symbols: &Symbols,
) -> Option<Result<u16, Diagnostic>> {
    let (first, rest) = tokens.split_first()?;
    let all = std::mem::replace(tokens, rest);
    let plain_number = first.is_number() && first.key.is_none();
    Some(match operand {
        Operand::Row => symbols
            .number(Kind::Effect, first)
            .or_else(|error| first.number_in(0..=u16::MAX).or(Err(error))),
        _ if plain_number => first.number_in(0..=255),
        Operand::Count(_) | Operand::Code(_) if first.key.is_none() => first.number_in(0..=255),
        Operand::Count(what) | Operand::Code(what) => {
            Err(first.unexpected(&format!("a number ({what})")))
        }
        Operand::Palette if first.is("off") => Ok(OFF.into()),
        Operand::Palette => symbols.number(Kind::Palette, first),
        Operand::Shape => symbols.shape_byte(first).map(u16::from),
        Operand::Parts(parts) => {
            let count =
                all.iter().take_while(|token| token.key.is_some() || !token.is_number()).count();
            *tokens = &all[count..];
            read_parts(parts, &all[..count], symbols).map(u16::from)
        }
    })
}

fn read_parts(parts: &[Part], tokens: &[Token], symbols: &Symbols) -> Result<u8, Diagnostic> {
    let (mut byte, mut taken) = (0, 0);
    for token in tokens {
        let Some(part) = parts.iter().find(|part| match part {
            Part::Value { key, .. } => token.has_key(key),
            _ => token.is(part.word()),
        }) else {
            let words = parts.iter().map(|part| part.word());
            let help = suggest::did_you_mean(token.word, words.filter(|word| !token.is(word)));
            let choices = choices(parts).join("`, `");
            return Err(token.unexpected(&format!("one of `{choices}`")).maybe_help(help));
        };
        let (mask, bits) = match *part {
            Part::Only(_, bits) => (0xFF, bits),
            Part::Flag(_, bit) => (bit, bit),
            Part::Word { mask, bits, .. } => (mask, bits),
            Part::Value { key, mask, least } => {
                let (shift, least) = (mask.trailing_zeros(), u16::from(least));
                let value = match key {
                    "palette" => symbols.number(Kind::MaskPalette, token)?,
                    _ => token.number_in(least..=least + u16::from(mask >> shift))?,
                };
                (mask, ((value - least) << shift) as u8)
            }
        };
        if taken & mask != 0 {
            return Err(
                token.error(format!("`{}` contradicts or repeats a word before it", token.text()))
            );
        }
        (byte, taken) = (byte | bits, taken | mask);
    }
    // A mode of 0 is `off`, which nobody means by leaving the mode out.
    let modes = || parts.iter().filter(|part| matches!(part, Part::Word { mask: 7, .. }));
    match (modes().next(), tokens.first()) {
        (Some(_), Some(first)) if taken & 7 == 0 => {
            let modes: Vec<&str> = modes().map(|mode| mode.word()).collect();
            Err(first.error(format!("this needs one of `{}`", modes.join("`, `"))))
        }
        _ => Ok(byte),
    }
}

/// An operand as a text writes it.
pub(super) fn write(operand: Operand, value: u16, shapes: &[Shape]) -> String {
    let byte = value as u8;
    let words = match operand {
        Operand::Count(_) => Some(value.to_string()),
        Operand::Row => Some(format!("${value:03X}")),
        Operand::Code(_) => None,
        Operand::Palette => (byte == OFF).then(|| "off".to_owned()),
        // Some sizes are in the table twice, and the words stand for the first.
        // A size with no cells has no words.
        Operand::Shape => shapes
            .get(usize::from(byte))
            .filter(|shape| shape.cells() > 0 && !shapes[..usize::from(byte)].contains(shape))
            .map(Shape::to_string),
        Operand::Parts(parts) => write_parts(parts, byte),
    };
    words.unwrap_or_else(|| format!("${byte:02X}"))
}

/// `None` if no words give exactly this byte.
fn write_parts(parts: &[Part], byte: u8) -> Option<String> {
    let (mut words, mut explained) = (Vec::new(), 0);
    for part in parts {
        let (word, mask) = match *part {
            Part::Only(word, bits) if bits == byte => return Some(word.to_owned()),
            Part::Flag(word, bit) if byte & bit != 0 => (word.to_owned(), bit),
            Part::Word { word, mask, bits } if byte & mask == bits => (word.to_owned(), mask),
            Part::Word { mask: 7, .. } if byte & 7 == 0 => return None,
            Part::Value { key, mask, least } => (
                format!(
                    "{key}={}",
                    u16::from((byte & mask) >> mask.trailing_zeros()) + u16::from(least)
                ),
                mask,
            ),
            _ => continue,
        };
        words.push(word);
        explained |= mask;
    }
    (byte & !explained == 0 && !words.is_empty()).then(|| words.join(" "))
}

/// Whether `word` is one of those that a command's operands are written in.
pub(crate) fn is_operand_word(opcode: &Opcode, word: &str) -> bool {
    opcode.operands.iter().any(|operand| {
        matches!(operand, Operand::Parts(parts) if parts.iter().any(|part| part.word().eq_ignore_ascii_case(word)))
    })
}

/// How a command is written, with its operands.
pub fn syntax(opcode: &Opcode) -> String {
    let operands = opcode.operands.iter().map(|operand| match operand {
        Operand::Count(what) | Operand::Code(what) => what.to_uppercase(),
        Operand::Palette => "PALETTE|off".to_owned(),
        Operand::Shape => "WxH".to_owned(),
        Operand::Row => "EFFECT".to_owned(),
        Operand::Parts(parts) => format!("{{{}}}", choices(parts).join("|")),
    });
    [opcode.mnemonic.to_owned()].into_iter().chain(operands).collect::<Vec<_>>().join(" ")
}

fn choices(parts: &[Part]) -> Vec<String> {
    let choice = |part: &Part| match *part {
        Part::Value { key, mask, least } => {
            format!(
                "{key}={least}..{}",
                u16::from(least) + u16::from(mask >> mask.trailing_zeros())
            )
        }
        _ => part.word().to_owned(),
    };
    parts.iter().map(choice).collect()
}

impl Part {
    fn word(self) -> &'static str {
        match self {
            Self::Only(word, _) | Self::Flag(word, _) | Self::Word { word, .. } => word,
            Self::Value { key, .. } => key,
        }
    }
}
