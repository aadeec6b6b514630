//! Colours for a system's text, by its tokens.

use std::ops::Range;
use std::path::Path;

use egui::text::LayoutJob;
use egui::{Color32, TextFormat};
use vblank_system::{System, TokenKind};

use crate::views::theme;

pub(super) const LINE_HEIGHT: f32 = 17.0;

pub(super) fn format(color: Color32) -> TextFormat {
    TextFormat { line_height: Some(LINE_HEIGHT), ..TextFormat::simple(theme::CODE, color) }
}

/// Colours `part` of the text of `file`. What comes before is read too, as it may open a comment.
pub(super) fn job(
    file: &Path,
    text: &str,
    part: Range<usize>,
    system: Option<&System>,
) -> LayoutJob {
    let language = system.map(|system| &system.language);
    let tokens = language.map(|language| (language.tokens)(file, &text[..part.end]));
    let (mut job, mut done) = (LayoutJob::default(), part.start);
    for token in tokens.into_iter().flatten() {
        if let Some(color) = color(token.kind).filter(|_| token.bytes.end > done) {
            let start = token.bytes.start.max(done);
            job.append(&text[done..start], 0.0, format(theme::TEXT));
            job.append(&text[start..token.bytes.end], 0.0, format(color));
            done = token.bytes.end;
        }
    }
    job.append(&text[done..part.end], 0.0, format(theme::TEXT));
    job
}

fn color(kind: TokenKind) -> Option<Color32> {
    match kind {
        TokenKind::Comment => Some(theme::COMMENT),
        TokenKind::String => Some(theme::GREEN),
        TokenKind::Number => Some(theme::ORANGE),
        TokenKind::Keyword => Some(theme::ACCENT),
        TokenKind::Name => None,
    }
}

/// The word of `line` in which the character at `column` lies.
pub(super) fn word_at(line: &str, column: usize) -> Option<&str> {
    let (at, _) = line.char_indices().nth(column).filter(|&(_, c)| is_word(c))?;
    let start = line[..at].trim_end_matches(is_word).len();
    line[start..].split(|c| !is_word(c)).next()
}

fn is_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '!'
}
