//! The content of the sections that hold no commands: rows, palettes, frames and file names.

use vblank_core::{Diagnostic, Flip, Rgb555, Rgba, suggest};

use super::keywords::{Kind, ROW_KEYS};
use super::symbols::{self, Symbols};
use super::token::{Token, parse_number};
use crate::definitions::{Frame, RowFields};
use crate::format::{Cell, Row, SPECIALS, Special};
use crate::formation::Aim;
use crate::rules::UNDEFINED;

pub(super) fn file_name<'a>(
    keyword: Token,
    content: &[Token<'a>],
) -> Result<Token<'a>, Diagnostic> {
    match content {
        [file] if file.quoted => Ok(*file),
        [] => Err(keyword.error("this needs the name of a file, in quotes")),
        [file, extra, ..] if file.quoted => Err(extra.unexpected("a new section")),
        [other, ..] => Err(other.unexpected("the name of a file, in quotes")),
    }
}

pub(super) fn row(
    keyword: Token,
    content: &[Token],
    symbols: &Symbols,
) -> Result<RowFields, Diagnostic> {
    let mut fields = RowFields::default();
    let mut raw = Vec::new();
    for token in content {
        match token.key.map(str::to_lowercase).as_deref() {
            None if token.is("fast") => fields.fast = true,
            None if token.is("once") => fields.once = true,
            None if let Some(bytes) = token.raw_bytes() => raw.extend(bytes),
            Some("routine") => fields.routine = Some(symbols.number(Kind::Routine, token)?),
            Some("palette") => fields.palette = Some(symbols.number(Kind::Palette, token)? as u8),
            Some("graphics") if token.is_number() => {
                (fields.graphics, fields.sheet) = (Some(token.byte_up_to(255)?), None)
            }
            Some("graphics") => fields.sheet = Some(symbols.number(Kind::Sheet, token)?),
            Some("name") => fields.name = Some(token.word.to_owned()),
            Some("sound") if token.word.eq_ignore_ascii_case("none") => {
                fields.sound = Some(Row::NO_SOUND)
            }
            Some("sound") => fields.sound = Some(token.byte_up_to(255)?),
            Some("special") if token.is_number() => {
                let row = Row::from_bytes([0, 0, 0, token.byte_up_to(255)?, 0]);
                (fields.special, fields.once, fields.fast) =
                    (Some(row.special), fields.once || row.once, fields.fast || row.fast);
            }
            Some("special") => fields.special = Some(special(token)?),
            Some("targets") => {
                let aim = Aim::ALL.iter().find(|(word, _)| word.eq_ignore_ascii_case(token.word));
                fields.aim = Some(
                    aim.ok_or_else(|| token.unexpected("`enemy`, `enemies`, `member` or `party`"))?
                        .1,
                );
            }
            _ => {
                let help = suggest::did_you_mean(token.key.unwrap_or(token.word), ROW_KEYS);
                return Err(token
                    .unexpected("a part of an effect, such as `routine=`")
                    .maybe_help(help));
            }
        }
    }
    if raw.is_empty() {
        return Ok(fields);
    }
    let bytes = raw.as_slice().try_into();
    let bytes = bytes.map_err(|_| {
        keyword.error(format!("a row in hex has 5 bytes, and this has {}", raw.len()))
    })?;
    let whole = fields.over(Row::from_bytes(bytes));
    Ok(RowFields { aim: fields.aim, name: fields.name, sheet: fields.sheet, ..whole.into() })
}

fn special(token: &Token) -> Result<u8, Diagnostic> {
    Special::named(token.word).map(|special| special.code).ok_or_else(|| {
        token.report(UNDEFINED, format!("there is no special called `{}`", token.word)).maybe_help(
            suggest::did_you_mean(token.word, SPECIALS.iter().map(|special| special.name)),
        )
    })
}

pub(super) fn colors(keyword: Token, content: &[Token]) -> Result<Vec<Rgb555>, Diagnostic> {
    // A group of four digits may be a colour or two bytes, which are in the other order.
    let is_bytes = content.iter().all(|token| token.is_bare_hex() && token.word.len() != 4);
    let bytes: Vec<u8> =
        content.iter().filter(|_| is_bytes).flat_map(Token::raw_bytes).flatten().collect();
    if matches!(bytes.len(), 16 | 32) {
        return Ok(bytes
            .as_chunks()
            .0
            .iter()
            .map(|&pair| Rgb555(u16::from_le_bytes(pair)))
            .collect());
    }
    // Sixteen such colours could only be reds with a trace of green.
    let is_more_than_red = |token: &Token| parse_number(token.word) > Some(31);
    if content.len() >= 16
        && content.iter().all(Token::is_prefixed_byte)
        && content.iter().any(is_more_than_red)
    {
        let error =
            content[0].error("these look like bytes, and each `$` number is a whole colour");
        return Err(
            error.with_help("write bytes without `$` or `0x`, and colours with four digits")
        );
    }
    let base_matters =
        |token: &Token| token.is_bare_hex() && token.word.trim_start_matches('0').len() > 1;
    if let Some(hex) = content
        .iter()
        .find(|token| token.is_surely_hex())
        .filter(|_| content.iter().any(base_matters))
    {
        let message = match bytes.len() {
            0 => format!("`{}` looks like hex, and a bare number is decimal", hex.word),
            count => format!("a palette in hex has 16 or 32 bytes, and this has {count}"),
        };
        return Err(hex.error(message).with_help(
            "write each colour as `#RRGGBB` or `$7FFF`, or as two bytes, low first: `FF 7F`",
        ));
    }
    let color =
        |token: &Token| match token.word.strip_prefix('#').filter(|digits| digits.len() == 6) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(|rgb| Rgba::hex(rgb).into()),
            None => parse_number(token.word).map(Rgb555),
        };
    let colors = content
        .iter()
        .map(|token| color(token).ok_or_else(|| token.unexpected("a colour, such as `#FF8000`")));
    let colors: Vec<Rgb555> = colors.collect::<Result<_, _>>()?;
    match colors.len() {
        8 | 16 => Ok(colors),
        count => Err(keyword.error(format!("a palette has 8 or 16 colours, and this has {count}"))),
    }
}

/// Each frame with its first cell. More cells than one shape holds make more frames.
pub(super) fn frames<'a>(
    keyword: Token,
    content: &[Token<'a>],
) -> Result<Vec<(Frame, Token<'a>)>, Diagnostic> {
    let (shape, tokens) = content
        .split_first()
        .ok_or_else(|| keyword.error("a frame needs a shape, such as `2x2`"))?;
    let shape = symbols::size(shape)?;
    let mut places = Vec::new();
    for token in tokens {
        let cells = cells(token.word).filter(|_| token.key.is_none());
        let cells = cells.ok_or_else(|| {
            token.unexpected("a cell from 0 to 30, such as `4`, `4hv`, `0..3` or `.`")
        })?;
        places.extend(cells.into_iter().map(|cell| (cell, token)));
        if places.len() > shape.cells() * usize::from(Kind::Frame.highest() + 1) {
            return Err(token.error("there are more frames here than there are numbers for"));
        }
    }
    if places.is_empty() || places.len() % shape.cells() != 0 {
        let (each, count) = (shape.cells(), places.len());
        return Err(
            keyword.error(format!("a frame of {shape} has {each} cells, and here are {count}"))
        );
    }
    let frames = places.chunks(shape.cells());
    Ok(frames
        .map(|frame| (Frame { shape, places: frame.iter().map(|it| it.0).collect() }, *frame[0].1))
        .collect())
}

fn cells(word: &str) -> Option<Vec<Option<Cell>>> {
    if word == "." {
        return Some(vec![None]);
    }
    let numbers = word.trim_end_matches(['h', 'v', 'H', 'V']);
    let flip = Flip::new(word.contains(['h', 'H']), word.contains(['v', 'V']));
    let (first, last) = numbers.split_once("..").unwrap_or((numbers, numbers));
    let [first, last] =
        [first, last].map(|number| parse_number(number).filter(|&number| number <= 30));
    let (first, last) = (first? as u8, last? as u8);
    let number = |step| if first <= last { first + step } else { first - step };
    Some((0..=first.abs_diff(last)).map(|step| Some(Cell { number: number(step), flip })).collect())
}
