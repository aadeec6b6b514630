//! A text, cut into its sections.

use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location, suggest};
use vblank_files::Text;

use super::operands::syntax;
use super::token::{self, Token};
use crate::format::{Opcode, Special};
use crate::limits;
use crate::rules::SYNTAX;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Kind {
    Rom,
    Sheet,
    Effect,
    Palette,
    MaskPalette,
    Frame,
    Routine,
}

const KINDS: [Kind; 7] = [
    Kind::Rom,
    Kind::Sheet,
    Kind::Effect,
    Kind::Palette,
    Kind::MaskPalette,
    Kind::Frame,
    Kind::Routine,
];

/// The words of a text that are no commands, with their help. The first seven open a section.
pub(super) const KEYWORDS: &[(&str, &str)] = &[
    ("rom", "`rom \"FILE\"` names the ROM that this text edits."),
    ("sheet", "`sheet [NAME] \"FILE\"` names a PNG of up to 31 cells of 16 by 16 pixels."),
    (
        "effect",
        "`effect NAME` is a row: `routine=`, `special=`, `palette=`, `graphics=`, `sound=`, `targets=`, `fast`, `once`.",
    ),
    ("palette", "`palette NAME` and 8 or 16 colours, written `#RRGGBB`. The first is transparent."),
    ("mask_palette", "`mask_palette NUMBER` and 8 or 16 colours, for `mask`."),
    (
        "frame",
        "`frame NAME WxH` and its cells, row by row: a number, with `h` or `v` to flip it, or `.` for none.",
    ),
    (
        "routine",
        "`routine NAME` with `shape=`, `period=`, `plays=`, `anchor=` and `bank=`, and then its commands.",
    ),
    ("show", "`show FRAME...` shows each frame for one period. Only this lets time pass."),
    ("keep", "`keep HEX...` gives bytes that lie after the routine's end."),
    ("no_end", "`no_end` says that this routine has no end, and that no routine follows it."),
    (
        "runs_into",
        "`runs_into ROUTINE` says that this routine has no end, and goes on into that one.",
    ),
];

impl Kind {
    pub(super) fn keyword(self) -> &'static str {
        KEYWORDS[self as usize].0
    }
}

/// One line of help for a keyword, a command or a special.
pub fn help(word: &str) -> Option<String> {
    let keyword = KEYWORDS.iter().find(|(keyword, _)| keyword.eq_ignore_ascii_case(word));
    let code = word.replace('/', "");
    let opcode = Opcode::named(word).or_else(|| Opcode::find(u16::from_str_radix(&code, 16).ok()?));
    keyword
        .map(|(_, help)| (*help).to_owned())
        .or_else(|| {
            opcode.map(|opcode| format!("`{}` ({opcode}): {}", syntax(opcode), opcode.help))
        })
        .or_else(|| {
            Special::named(word)
                .map(|special| format!("Special ${:02X}: {}", special.code, special.help))
        })
}

#[derive(Debug)]
pub(super) struct Section<'a> {
    pub kind: Kind,
    pub keyword: Token<'a>,
    /// The rest of its first line.
    pub head: Vec<Token<'a>>,
    pub body: Vec<Vec<Token<'a>>>,
}

/// A text's sections, and the mistakes in lines that could not be put in one.
#[derive(Debug)]
pub(crate) struct Outline<'a> {
    pub(super) path: &'a Path,
    pub(super) sections: Vec<Section<'a>>,
    pub(super) mistakes: Vec<Diagnostic>,
}

impl<'a> Outline<'a> {
    pub(crate) fn of(text: &'a Text) -> Self {
        let mut outline = Self { path: text.path(), sections: Vec::new(), mistakes: Vec::new() };
        let too_large = |limit: String| {
            vec![
                SYNTAX
                    .report(format!("an effect text can have at most {limit}"))
                    .at(Location::whole(text.path().clone())),
            ]
        };
        if text.as_str().len() > limits::TEXT_BYTES {
            return Self {
                mistakes: too_large(format!("{} MiB", limits::TEXT_BYTES >> 20)),
                ..outline
            };
        }
        for line in token::lines(text) {
            if outline.sections.len() > limits::SECTIONS {
                let mistakes = too_large(format!("{} sections", limits::SECTIONS));
                return Self { sections: Vec::new(), mistakes, ..outline };
            }
            if let Err(mistake) = line.and_then(|line| outline.add(line)) {
                outline.mistakes.push(mistake);
            }
            if outline.mistakes.len() >= limits::MISTAKES {
                break;
            }
        }
        outline
    }

    fn add(&mut self, mut line: Vec<Token<'a>>) -> Result<(), Diagnostic> {
        let first = line[0];
        match (KINDS.into_iter().find(|kind| first.is(kind.keyword())), self.sections.last_mut()) {
            (Some(kind), _) => {
                let keyword = line.remove(0);
                self.sections.push(Section { kind, keyword, head: line, body: Vec::new() });
            }
            (None, Some(section)) => section.body.push(line),
            (None, None) => {
                let help = suggest::did_you_mean(first.word, KINDS.map(Kind::keyword));
                return Err(first
                    .unexpected("a section, such as `effect` or `routine`")
                    .maybe_help(help));
            }
        }
        Ok(())
    }

    /// The ROM that the text says it edits.
    pub(crate) fn rom(&self) -> Option<PathBuf> {
        let section = self.sections.iter().find(|section| section.kind == Kind::Rom)?;
        Some(self.beside(section.head.first()?))
    }

    /// A path that the text gives, which starts from the text's own folder.
    pub(super) fn beside(&self, path: &Token) -> PathBuf {
        self.path.with_file_name("").join(path.word)
    }
}
