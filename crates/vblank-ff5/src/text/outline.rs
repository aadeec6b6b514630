//! A text, cut into its sections.

use std::path::{Path, PathBuf};

use vblank_core::{Diagnostic, Location, suggest};
use vblank_files::Text;

use super::keywords::{KINDS, Kind};
use super::token::{self, Token};
use super::values;
use crate::limits;
use crate::rom::Origin;
use crate::rules::SYNTAX;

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
    pub(crate) fn origin(&self) -> Option<Origin> {
        let section = self.sections.iter().find(|section| section.kind == Kind::Rom)?;
        // A mistake later in the line is told when the text is read as an edit of this file.
        let file_alone = || Some(Origin::file(&self.beside(section.head.first()?)));
        self.read_origin(section.keyword, &section.head).ok().or_else(file_alone)
    }

    /// Reads what follows `rom`.
    pub(super) fn read_origin(
        &self,
        keyword: Token,
        content: &[Token],
    ) -> Result<Origin, Diagnostic> {
        let (file, rest) = content.split_at(content.len().min(1));
        let mut origin = Origin::file(&self.beside(&values::file_name(keyword, file)?));
        for token in rest {
            match token {
                _ if token.has_key("patch") && token.quoted => {
                    origin.patches.push(self.beside(token))
                }
                _ if token.is("ips_header") => origin.ips_header = true,
                _ => {
                    return Err(token.unexpected("`patch=\"FILE\"`, `ips_header` or a new section"));
                }
            }
        }
        Ok(origin)
    }

    /// A path that the text gives, which starts from the text's own folder.
    pub(super) fn beside(&self, path: &Token) -> PathBuf {
        self.path.with_file_name("").join(path.word)
    }
}
