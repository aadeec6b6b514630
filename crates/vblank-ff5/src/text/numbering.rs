//! The start of a section's first line: its name and its numbers, as against hex that follows them.

use vblank_core::Diagnostic;

use super::keywords::{Kind, ROW_KEYS};
use super::outline::Section;
use super::token::Token;
use crate::format::Row;

/// What a section is called.
pub(super) struct Title<'a> {
    pub name: Option<Token<'a>>,
    pub numbers: Vec<u16>,
    /// What is left of its first line.
    pub rest: &'a [Token<'a>],
}

pub(super) fn title<'a>(
    section: &'a Section<'a>,
    edits_rom: bool,
) -> Result<Title<'a>, Diagnostic> {
    let kind = section.kind;
    if edits_rom {
        refuse_bare_number_before_hex(section)?;
    }
    let mut title = Title { name: None, numbers: Vec::new(), rest: &section.head };
    let mut after_hex_number = false;
    while let [first, rest @ ..] = title.rest {
        let is_name = match kind {
            Kind::Rom => false,
            Kind::Sheet => !first.quoted,
            Kind::Effect => {
                first.quoted || !ROW_KEYS.iter().any(|&key| key != "name" && first.is(key))
            }
            _ => first.starts_like_a_name(),
        };
        let is_hex = if after_hex_number {
            starts_hex(kind, first, rest.first())
        } else {
            is_whole_content(section, title.rest)
        };
        if first.key.is_some() || is_hex {
            break;
        } else if first.is_number() && (title.numbers.is_empty() || kind == Kind::Routine) {
            if edits_rom {
                refuse_padded_number(first)?;
            }
            let is_spare = edits_rom
                && kind == Kind::Effect
                && first.number_in(Row::SPARE..=Row::SPARE).is_ok();
            title.numbers.push(if is_spare {
                Row::SPARE
            } else {
                first.number_in(0..=kind.highest())?
            });
            after_hex_number |= first.has_hex_prefix();
        } else if is_name && title.name.is_none() {
            title.name = Some(*first);
        } else {
            break;
        }
        title.rest = rest;
    }
    if edits_rom && title.numbers.len() > 3 && title.rest.is_empty() && section.body.is_empty() {
        let error =
            section.keyword.error("this names several routines, and changes nothing in them");
        return Err(error
            .with_help("if all but the first number are bytes, write them without `$` or `0x`"));
    }
    Ok(title)
}

/// Guides write row $33 as `033`.
fn refuse_padded_number(number: &Token) -> Result<(), Diagnostic> {
    let digits = number.word.trim_start_matches('0');
    if number.has_hex_prefix() || digits.len() < 2 || digits == number.word {
        return Ok(());
    }
    let error =
        number.error(format!("`{}` looks like hex, and a bare number is decimal", number.word));
    Err(error.with_help(format!("write `${digits}` for hex, or `{digits}` for decimal")))
}

/// Whether `word`, which follows a number such as `$1D`, is the first of the section's bytes.
fn starts_hex(kind: Kind, word: &Token, next: Option<&Token>) -> bool {
    // As in `routine $1D ab period=2`.
    let is_name = word.starts_like_a_name() && next.is_some_and(|next| next.raw_bytes().is_none());
    match kind {
        Kind::Effect if word.has_hex_prefix() => true,
        Kind::Effect | Kind::Routine | Kind::Palette | Kind::MaskPalette => {
            word.is_bare_hex() && !is_name
        }
        Kind::Rom | Kind::Sheet | Kind::Frame => false,
    }
}

/// Whether `words` and the lines below are exactly the bytes of a row or a palette, so that the
/// first of them cannot be the section's number or name.
fn is_whole_content(section: &Section, words: &[Token]) -> bool {
    let counts: &[usize] = match section.kind {
        Kind::Effect => &[5],
        Kind::Palette | Kind::MaskPalette => &[16, 32],
        _ => return false,
    };
    let words = || words.iter().chain(section.body.iter().flatten());
    counts.contains(&words().count())
        && words().all(|word| word.is_bare_hex() && word.word.len() == 2)
}

/// In `routine 29 04 10 20` the bytes are plainly hex, so the number may be too.
fn refuse_bare_number_before_hex(section: &Section) -> Result<(), Diagnostic> {
    let bytes = || section.head.iter().filter(|word| word.is_bare_hex());
    let is_ambiguous = matches!(section.kind, Kind::Effect | Kind::Routine)
        && !section.head.iter().any(|word| word.key.is_none() && word.has_hex_prefix())
        && bytes().count() >= 3
        && bytes().any(Token::is_surely_hex);
    if !is_ambiguous {
        return Ok(());
    }
    let keyword = section.kind.keyword();
    Err(section.head[0]
        .error(format!("this line has hex in it, so it is not clear which {keyword} it replaces"))
        .with_help(format!("write the number with `$`, as in `{keyword} $1D`, and then the bytes")))
}
