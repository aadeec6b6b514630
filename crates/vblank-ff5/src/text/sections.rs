//! From a text's sections to definitions.

use std::collections::HashMap;
use std::sync::Arc;

use vblank_core::{Diagnostic, Flip, Rgb555, Rgba, suggest};

use super::body;
use super::keywords::Kind;
use super::outline::{Outline, Section};
use super::symbols::{self, Symbol, Symbols};
use super::token::{Token, parse_number};
use crate::definitions::{Defined, Definitions, Frame, RowFields, define};
use crate::format::{Cell, Row, SHAPES, SPECIALS, Shape, Special};
use crate::formation::Aim;
use crate::limits;
use crate::rules::UNDEFINED;

const ROW_KEYS: [&str; 8] =
    ["routine", "special", "palette", "graphics", "sound", "targets", "fast", "once"];

/// What a text is read for.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    /// To stand alone. Sections without a number follow the one before.
    Alone,
    /// To edit a ROM that has these shapes. Every section says which number it replaces.
    Rom(&'a [Shape]),
}

/// A section with its numbers settled.
struct Declared<'a> {
    section: &'a Section<'a>,
    name: Option<Token<'a>>,
    numbers: Vec<u16>,
    /// What is left of its first line.
    head: &'a [Token<'a>],
    frames: Vec<Frame>,
}

impl<'a> Declared<'a> {
    fn defined<T>(&self, value: T) -> Defined<T> {
        let title = self.section.keyword.through(self.section.head.last());
        Defined {
            name: self.name.map(|name| name.word.to_owned()),
            location: title.location(),
            value,
        }
    }

    fn tokens(&self) -> impl Iterator<Item = &'a Token<'a>> + use<'a> {
        self.head.iter().chain(self.section.body.iter().flatten())
    }
}

/// Adds what a text defines to `all`, and returns its mistakes.
pub(crate) fn read_into(
    all: &mut Definitions,
    outline: &Outline,
    target: Target,
) -> Vec<Diagnostic> {
    let mut mistakes = outline.mistakes.clone();
    let mut symbols = Symbols::new(if let Target::Rom(shapes) = target { shapes } else { &SHAPES });
    // Row 0 cannot be chained to, so effects start at 1.
    let mut next = HashMap::from([(Kind::Effect, 1)]);
    let mut declared = Vec::new();
    for section in &outline.sections {
        match declare(section, target, next.entry(section.kind).or_insert(0), &mut symbols) {
            _ if mistakes.len() >= limits::MISTAKES => break,
            Ok(section) => declared.push(section),
            Err(mistake) => mistakes.push(mistake),
        }
    }
    // A section that could not be declared would make every use of its name a mistake too.
    let sound = mistakes.is_empty();
    for section in declared.iter().filter(|_| sound) {
        let result = add(all, outline, section, &symbols, &mut mistakes);
        mistakes.extend(result.err());
        if mistakes.len() >= limits::MISTAKES {
            break;
        }
    }
    mistakes
}

fn declare<'a>(
    section: &'a Section<'a>,
    target: Target,
    next: &mut u16,
    symbols: &mut Symbols<'a>,
) -> Result<Declared<'a>, Diagnostic> {
    let (kind, keyword) = (section.kind, section.keyword);
    let mut declared = Declared {
        section,
        name: None,
        numbers: Vec::new(),
        head: &section.head,
        frames: Vec::new(),
    };
    while let [first, rest @ ..] = declared.head {
        let is_name = match kind {
            Kind::Rom => false,
            Kind::Sheet => !first.quoted,
            Kind::Effect => first.quoted || !ROW_KEYS.iter().any(|key| first.is(key)),
            _ => first.word.starts_with(|letter: char| letter.is_alphabetic() || letter == '_'),
        };
        if first.key.is_some() {
            break;
        } else if first.is_number() && (declared.numbers.is_empty() || kind == Kind::Routine) {
            declared.numbers.push(first.number_in(0..=kind.highest())?);
        } else if is_name && declared.name.is_none() {
            declared.name = Some(*first);
        } else {
            break;
        }
        declared.head = rest;
    }
    match (kind, target) {
        (Kind::Rom, _) => return Ok(declared),
        (Kind::Sheet, Target::Rom(_)) => {
            return Err(keyword.error(
                "a ROM keeps its own graphics, so a text that edits one can have no sheet",
            ));
        }
        (_, Target::Rom(_)) if declared.numbers.is_empty() => {
            let message = format!(
                "in an edit of a ROM, each `{}` needs the number that it replaces",
                kind.keyword()
            );
            return Err(keyword
                .error(message)
                .with_help(format!("write `{} $1A`", kind.keyword())));
        }
        (Kind::Frame, _) => declared.frames = frames(&declared)?,
        _ => {}
    }
    let number = declared.numbers.first().copied().unwrap_or(*next);
    let count = declared.frames.len().max(1) as u16;
    *next = number + count;
    if *next - 1 > kind.highest() {
        let message = format!("the numbers for `{}` end at {}", kind.keyword(), kind.highest());
        return Err(keyword.error(message));
    }
    declared.numbers.push(number);
    declared.numbers.sort_unstable();
    declared.numbers.dedup();
    // The names of a ROM's rows are only labels, and the game uses some twice.
    let label_only =
        matches!(target, Target::Rom(_)) && declared.name.is_some_and(|name| name.quoted);
    if let Some(written) = declared.name.filter(|_| !label_only) {
        let shape = declared.frames.first().map_or_else(Shape::default, |frame| frame.shape);
        symbols.declare(kind, Symbol { number, count, shape, written })?;
    }
    Ok(declared)
}

fn add(
    all: &mut Definitions,
    outline: &Outline,
    declared: &Declared,
    symbols: &Symbols,
    mistakes: &mut Vec<Diagnostic>,
) -> Result<(), Diagnostic> {
    let (kind, number) = (declared.section.kind, declared.numbers.first().copied().unwrap_or(0));
    let noun = kind.keyword();
    match kind {
        Kind::Rom => file_name(declared).map(drop),
        Kind::Sheet => define(
            &mut all.sheets,
            noun,
            number,
            declared.defined(outline.beside(file_name(declared)?)),
        ),
        Kind::Effect => {
            define(&mut all.rows, noun, number, declared.defined(row(declared, symbols)?))
        }
        Kind::Palette => {
            define(&mut all.palettes, noun, number, declared.defined(colors(declared)?))
        }
        Kind::MaskPalette => {
            define(&mut all.mask_palettes, noun, number, declared.defined(colors(declared)?))
        }
        Kind::Frame => (number..).zip(&declared.frames).try_for_each(|(number, frame)| {
            define(&mut all.frames, noun, number, declared.defined(frame.clone()))
        }),
        Kind::Routine => {
            let mut routine = body::assemble(declared.section, declared.head, symbols, mistakes);
            routine.numbers.clone_from(&declared.numbers);
            let routine = declared.defined(Arc::new(routine));
            declared
                .numbers
                .iter()
                .try_for_each(|&number| define(&mut all.routines, noun, number, routine.clone()))
        }
    }
}

fn file_name<'a>(declared: &Declared<'a>) -> Result<&'a Token<'a>, Diagnostic> {
    match declared.tokens().take(2).collect::<Vec<_>>()[..] {
        [file] if file.quoted => Ok(file),
        [] => Err(declared.section.keyword.error("this needs the name of a file, in quotes")),
        [file, extra] if file.quoted => Err(extra.unexpected("a new section")),
        [other, ..] => Err(other.unexpected("the name of a file, in quotes")),
    }
}

fn row(declared: &Declared, symbols: &Symbols) -> Result<RowFields, Diagnostic> {
    let mut fields = RowFields::default();
    let mut raw = Vec::new();
    for token in declared.tokens() {
        match token.key.map(str::to_lowercase).as_deref() {
            None if token.is("fast") => fields.fast = true,
            None if token.is("once") => fields.once = true,
            None if let Some(bytes) = token.raw_bytes() => raw.extend(bytes),
            Some("routine") => fields.routine = Some(symbols.number(Kind::Routine, token)?),
            Some("palette") => fields.palette = Some(symbols.number(Kind::Palette, token)? as u8),
            Some("graphics") if token.is_number() => fields.graphics = Some(token.byte_up_to(255)?),
            Some("graphics") => {
                fields.graphics = Some(Row::graphics_of_sheet(symbols.number(Kind::Sheet, token)?))
            }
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
    match <[u8; 5]>::try_from(raw.as_slice()) {
        Ok(bytes) => {
            Ok(RowFields { aim: fields.aim, ..fields.over(Row::from_bytes(bytes)).into() })
        }
        Err(_) if raw.is_empty() => Ok(fields),
        Err(_) => Err(declared
            .section
            .keyword
            .error(format!("a row in hex has 5 bytes, and this has {}", raw.len()))),
    }
}

fn special(token: &Token) -> Result<u8, Diagnostic> {
    Special::named(token.word).map(|special| special.code).ok_or_else(|| {
        token.report(UNDEFINED, format!("there is no special called `{}`", token.word)).maybe_help(
            suggest::did_you_mean(token.word, SPECIALS.iter().map(|special| special.name)),
        )
    })
}

fn colors(declared: &Declared) -> Result<Vec<Rgb555>, Diagnostic> {
    let color =
        |token: &Token| match token.word.strip_prefix('#').filter(|digits| digits.len() == 6) {
            Some(digits) => u32::from_str_radix(digits, 16).ok().map(|rgb| Rgba::hex(rgb).into()),
            None => parse_number(token.word).map(Rgb555),
        };
    let colors = declared
        .tokens()
        .map(|token| color(token).ok_or_else(|| token.unexpected("a colour, such as `#FF8000`")));
    let colors: Vec<Rgb555> = colors.collect::<Result<_, _>>()?;
    match colors.len() {
        8 | 16 => Ok(colors),
        count => Err(declared
            .section
            .keyword
            .error(format!("a palette has 8 or 16 colours, and this has {count}"))),
    }
}

/// More cells than one shape holds make more frames.
fn frames(declared: &Declared) -> Result<Vec<Frame>, Diagnostic> {
    let (keyword, mut tokens) = (declared.section.keyword, declared.tokens());
    let shape = symbols::size(
        tokens.next().ok_or_else(|| keyword.error("a frame needs a shape, such as `2x2`"))?,
    )?;
    let mut places = Vec::new();
    for token in tokens {
        let cells = cells(token.word).filter(|_| token.key.is_none());
        places.extend(cells.ok_or_else(|| {
            token.unexpected("a cell from 0 to 30, such as `4`, `4hv`, `0..3` or `.`")
        })?);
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
    Ok(places
        .chunks(shape.cells())
        .map(|places| Frame { shape, places: places.to_vec() })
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
