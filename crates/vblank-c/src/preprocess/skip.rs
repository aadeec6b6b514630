//! Passing over a body or an initialiser without making its tokens.

use super::macros::Clock;
use super::stream::Preprocessor;
use crate::span::Span;
use crate::text::{Kind, PunctSet, find_punct};

const BRACES: PunctSet = PunctSet::of(b"{}");
const BRACES_AND_SEMICOLON: PunctSet = PunctSet::of(b"{};");

const PARENTHESES: PunctSet = PunctSet::of(b"(){;");

/// What a pair of braces holds, which decides how a missing `}` is noticed.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Group {
    /// An initialiser. It cannot hold a `;`.
    List,
    /// A function's body. It cannot outlast its file.
    Body,
    /// A body that is also taken to end at a `}` that begins a line.
    IndentedBody,
}

/// What was seen of a group.
pub(crate) struct Skipped {
    /// The last punctuator that was taken.
    pub end: Span,
    pub is_balanced: bool,
    /// Whether `= {` is in it.
    pub has_list: bool,
}

impl Preprocessor<'_> {
    /// Skips to the partner of the `{` that is next. Directives are obeyed, but no macro expands.
    pub(crate) fn skip_braces(&mut self, group: Group) -> Skipped {
        let puncts = if group == Group::List { &BRACES_AND_SEMICOLON } else { &BRACES };
        let mut skipped = Skipped { end: self.last, is_balanced: false, has_list: false };
        let (files, mut depth) = (self.open.len(), 0_usize);
        while let Some((punct, span)) = self.next_punct(puncts, files) {
            skipped.end = span;
            match punct {
                b'{' => {
                    depth += 1;
                    skipped.has_list |=
                        group != Group::List && depth > 1 && self.may_open_list(span);
                }
                b'}' if depth <= 1 => return Skipped { is_balanced: true, ..skipped },
                b'}' if group == Group::IndentedBody && self.memory.starts_line(span) => break,
                b'}' => depth -= 1,
                b';' if group == Group::List => break,
                _ => {}
            }
        }
        skipped
    }

    /// Skips past the partner of the `(` just read, and gives the text from that to the partner.
    ///
    /// Nothing is skipped unless that is plain text of one file, without directives or braces.
    #[inline]
    pub(crate) fn skip_parentheses(&mut self) -> Option<(Span, Clock)> {
        let cursor = self.open.last_mut().filter(|_| self.pending.is_empty())?;
        let bytes = &cursor.file.text().as_bytes()[..cursor.until];
        let (mut at, mut depth) = (cursor.at, 1);
        while depth > 0 {
            at = find_punct(bytes, at, &PARENTHESES)? + 1;
            depth += match bytes[at - 1] {
                b'(' => 1,
                b')' => -1,
                _ => return None,
            };
        }
        let span = Span { file: cursor.number, start: cursor.at as u32, end: at as u32 };
        (cursor.at, self.last) = (at, Span { start: span.end - 1, ..span });
        Some((span, self.clock))
    }

    /// Reads what [`Preprocessor::skip_parentheses`] has skipped next.
    pub(crate) fn enter_skipped(&mut self, span: Span, clock: Clock) {
        self.clock = clock;
        self.enter_tokens(self.memory.tokens_in(span).collect());
    }

    /// Whether the `{` at `span` follows a `=`, or comes from a macro and so might.
    fn may_open_list(&self, span: Span) -> bool {
        span.end - span.start > 1
            || self
                .memory
                .text(Span { start: 0, end: span.start, ..span })
                .trim_ascii_end()
                .ends_with('=')
    }

    /// The next of `puncts`, unless the innermost of the first `files` open files ends before it.
    #[inline]
    fn next_punct(&mut self, puncts: &PunctSet, files: usize) -> Option<(u8, Span)> {
        while !self.pending.is_empty() {
            let token = self.raw();
            if let Kind::Punct(punct) = token.kind {
                return Some((punct, token.site));
            }
        }
        loop {
            let is_outermost = self.open.len() <= files;
            let cursor = self.open.last_mut()?;
            let bytes = &cursor.file.text().as_bytes()[..cursor.until];
            if let Some(at) = find_punct(bytes, cursor.at, puncts) {
                cursor.at = at + 1;
                self.last = Span { file: cursor.number, start: at as u32, end: at as u32 + 1 };
                return Some((bytes[at], self.last));
            }
            cursor.at = cursor.until;
            if is_outermost && cursor.directive >= cursor.file.directives().len() {
                return None;
            }
            self.obey_next_directive();
        }
    }
}
