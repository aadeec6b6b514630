//! Colours for any system's text: its comments, strings, numbers, and the words that it has help for.

use std::collections::HashMap;

use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, TextFormat};
use vblank_project::Project;

use crate::views::theme;

pub(super) const LINE_HEIGHT: f32 = 17.0;

#[derive(Default)]
pub(super) struct Highlighter {
    job: LayoutJob,
    is_keyword: HashMap<String, bool>,
}

impl Highlighter {
    pub(super) fn job(&mut self, text: &str, project: &Project) -> LayoutJob {
        if self.job.text != text || text.is_empty() {
            self.job = LayoutJob::default();
            let format = |color| TextFormat {
                line_height: Some(LINE_HEIGHT),
                ..TextFormat::simple(theme::CODE, color)
            };
            let (mut start, mut end, mut color) = (0, 0, theme::INK);
            while end < text.len() {
                let (length, next) = self.token(&text[end..], project);
                if let Some(next) = next.filter(|&next| next != color) {
                    self.job.append(&text[start..end], 0.0, format(color));
                    (start, color) = (end, next);
                }
                end += length;
            }
            self.job.append(&text[start..], 0.0, format(color));
        }
        self.job.clone()
    }

    /// The length of the token at the start of `rest`, and its colour unless it is blank.
    fn token(&mut self, rest: &str, project: &Project) -> (usize, Option<Color32>) {
        let until = |from: usize, end: &dyn Fn(char) -> bool| {
            rest[from..].find(end).map_or(rest.len(), |at| from + at)
        };
        let first = rest.chars().next().unwrap_or(' ');
        let after_first = first.len_utf8();
        let word = until(after_first, &|c| !is_word(c));
        match first {
            _ if rest.starts_with(project.line_comment()) => {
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
            _ if is_word(first) => (word, Some(self.color_of(&rest[..word], project))),
            _ => (after_first, (!first.is_whitespace()).then_some(theme::INK)),
        }
    }

    fn color_of(&mut self, word: &str, project: &Project) -> Color32 {
        let is_keyword = self.is_keyword.get(word).copied().unwrap_or_else(|| {
            *self.is_keyword.entry(word.to_owned()).or_insert(project.help(word).is_some())
        });
        if is_keyword { theme::ACCENT } else { theme::INK }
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
