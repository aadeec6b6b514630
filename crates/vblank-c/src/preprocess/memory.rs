//! What the preprocessor has learnt from the files of a unit.

use std::borrow::Cow;
use std::sync::Arc;

use vblank_core::Location;

use super::macros::{Clock, Macros};
use super::token::Token;
use crate::literal::unspliced;
use crate::span::{Problem, Span};
use crate::text::{File, Lexer};
use crate::word::Word;

/// The file number of text that `#` and `##` have made.
pub(crate) const MADE: u32 = u32::MAX;

#[derive(Clone, Default)]
pub(crate) struct Memory {
    /// Each file as often as it was entered, and when. [`Span::file`] is an index into this.
    pub(super) files: Vec<(Arc<File>, Clock)>,
    /// How many directives have been obeyed for the first time.
    pub(super) clock: Clock,
    pub(super) macros: Macros,
    /// The files with `#pragma once`.
    pub(super) read_once: Vec<Arc<File>>,
    /// From each of these times on, `#pragma pack` limits alignment to so many bytes.
    pub(super) packing: Vec<(Clock, Option<u32>)>,
    /// What `#pragma pack(push)` has saved.
    pub(super) pushed_packing: Vec<Option<u32>>,
    pub(super) made: String,
    /// The next value of `__COUNTER__`.
    pub(super) counter: u32,
    /// Whether `__LINE__` or its kin has been expanded.
    pub has_used_position: bool,
    pub(super) bytes_read: usize,
    /// How many tokens macros have made.
    pub macro_tokens: usize,
    /// Whether some header in quotes was not found.
    pub lacks_header: bool,
    /// The missing headers that may have decided an `#if`.
    pub missing_headers: Vec<Problem>,
}

impl Memory {
    #[inline]
    pub(crate) fn file(&self, number: u32) -> &Arc<File> {
        &self.files[number as usize].0
    }

    pub(crate) fn files(&self) -> impl Iterator<Item = &Arc<File>> {
        self.files.iter().map(|(file, _)| file)
    }

    /// Counts `file` among the unit's files without reading it.
    pub(crate) fn depend_on(&mut self, file: Arc<File>) {
        self.files.push((file, self.clock));
    }

    #[inline]
    pub(crate) fn text(&self, span: Span) -> &str {
        let text = if span.file == MADE { &self.made } else { self.file(span.file).text() };
        &text[span.range()]
    }

    #[inline]
    pub(crate) fn spelling(&self, token: &Token) -> Cow<'_, str> {
        unspliced(self.text(token.spelling))
    }

    pub(crate) fn locate(&self, span: Span) -> Location {
        self.file(span.file).source.locate(span.range())
    }

    /// The tokens that are written in `span`, whatever its directives say.
    pub(crate) fn tokens_in(&self, span: Span) -> impl Iterator<Item = Token> {
        let lexemes = Lexer::new(self.file(span.file).text(), span.range());
        lexemes.map(move |lexeme| Token::of(lexeme, span.file))
    }

    pub(crate) fn starts_line(&self, span: Span) -> bool {
        self.file(span.file).text()[..span.start as usize].ends_with('\n')
    }

    /// Whether `name` is a macro at the end of the unit.
    pub(crate) fn is_macro(&self, name: Word) -> bool {
        self.macros.get(name, self.clock).is_some()
    }

    /// The `#define` that holds for `name` at the end of the unit.
    pub(crate) fn macro_span(&self, name: Word) -> Option<Span> {
        let id = self.macros.get(name, self.clock)?;
        let line = &self.file(id.file).directives()[id.directive as usize].line;
        Some(Span { file: id.file, start: line.start as u32, end: line.end as u32 })
    }

    /// What follows `name` in the `#define` that holds for it at `clock`.
    pub(crate) fn macro_text(&self, name: Word, clock: Clock) -> Option<&str> {
        let id = self.macros.get(name, clock)?;
        let file = self.file(id.file);
        Some(&file.text()[file.directives()[id.directive as usize].operands()])
    }

    /// The names of the macros at the end of the unit, in the order of their definitions.
    pub(crate) fn macro_names(&self) -> impl Iterator<Item = &str> {
        self.macros.all().filter_map(|id| {
            let file = self.file(id.file);
            let directive = &file.directives()[id.directive as usize];
            let name = Lexer::new(file.text(), directive.line.start..directive.operands).last()?;
            Some(&file.text()[name.start as usize..name.end as usize])
        })
    }

    /// Makes room for `more` macros.
    pub(crate) fn reserve(&mut self, more: usize) {
        self.macros.reserve(more);
    }

    /// Makes a clone cheap.
    pub(crate) fn share(&mut self) {
        self.macros.share();
    }
}
