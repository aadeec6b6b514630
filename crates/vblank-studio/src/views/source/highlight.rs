//! Colours for any system's text: its comments, strings, numbers, and the words that it has help for.

use std::collections::HashMap;
use std::ops::Range;

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, TextFormat};
use vblank_system::System;

use crate::views::theme;

pub(super) const LINE_HEIGHT: f32 = 17.0;

pub(super) fn format(color: Color32) -> TextFormat {
    TextFormat { line_height: Some(LINE_HEIGHT), ..TextFormat::simple(theme::CODE, color) }
}

#[derive(Default)]
pub(super) struct Highlighter {
    /// By a system's id, whether each word that has been met is one of its keywords.
    is_keyword: HashMap<&'static str, HashMap<String, bool>>,
}

impl Highlighter {
    /// Colours `part` of `text`, which begins at the start of a line.
    pub(super) fn job(
        &mut self,
        text: &str,
        part: Range<usize>,
        system: Option<&System>,
    ) -> LayoutJob {
        let (before, text) = (&text[..part.start], &text[part]);
        let Some(system) = system else {
            return LayoutJob::single_section(text.to_owned(), format(theme::TEXT));
        };
        let mut job = LayoutJob::default();
        let (mut start, mut end, mut color) = (0, 0, theme::TEXT);
        if before.contains("/*") && before.rfind("/*") > before.rfind("*/") {
            (end, color) = (text.find("*/").map_or(text.len(), |at| at + 2), theme::COMMENT);
        }
        while end < text.len() {
            let (length, next) = self.token(&text[end..], system);
            if let Some(next) = next.filter(|&next| next != color) {
                job.append(&text[start..end], 0.0, format(color));
                (start, color) = (end, next);
            }
            end += length;
        }
        job.append(&text[start..], 0.0, format(color));
        job
    }

    /// The length of the token at the start of `rest`, and its colour unless it is blank.
    fn token(&mut self, rest: &str, system: &System) -> (usize, Option<Color32>) {
        let until = |from: usize, end: &dyn Fn(char) -> bool| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at)
        };
        let first = rest.chars().next().unwrap_or(' ');
        let after_first = first.len_utf8();
        let word = until(after_first, &|c| !is_word(c));
        match first {
            _ if rest.starts_with(system.line_comment) => {
                (until(0, &|c| c == '\n'), Some(theme::COMMENT))
            }
            '/' if rest.starts_with("/*") => {
                (rest.find("*/").map_or(rest.len(), |at| at + 2), Some(theme::COMMENT))
            }
            '"' => {
                let inside = until(1, &|c| c == '"' || c == '\n');
                (inside + usize::from(rest[inside..].starts_with('"')), Some(theme::GREEN))
            }
            '0'..='9' | '$' => (word, Some(theme::ORANGE)),
            '#' => (word, Some(theme::VIOLET)),
            _ if is_word(first) => (word, Some(self.color_of(&rest[..word], system))),
            _ => (after_first, (!first.is_whitespace()).then_some(theme::TEXT)),
        }
    }

    fn color_of(&mut self, word: &str, system: &System) -> Color32 {
        let known = self.is_keyword.entry(system.id).or_default();
        let is_keyword = known.get(word).copied().unwrap_or_else(|| {
            *known.entry(word.to_owned()).or_insert((system.help)(word).is_some())
        });
        if is_keyword { theme::ACCENT } else { theme::TEXT }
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
