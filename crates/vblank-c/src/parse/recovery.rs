//! Skipping tokens, unexpanded, to a place where parsing can go on.

use super::parser::Parser;
use super::specifiers::begins_declaration;
use crate::preprocess::{Group, Token};
use crate::text::Kind;
use crate::word;

/// Whether `token` shows that a definition has ended, whatever brackets are still open.
#[inline]
pub(super) fn ends_definition(token: Token) -> bool {
    matches!(token.kind, Kind::End | Kind::Punct(b';'))
        || matches!(token.word, word::STATIC | word::EXTERN | word::TYPEDEF)
}

impl Parser<'_> {
    /// Skips the bracket that is next, and all up to its partner.
    pub(super) fn skip_group(&mut self) {
        let outside = self.brackets;
        self.take();
        self.skip_out_to(outside);
    }

    /// Skips until only `brackets` are open.
    pub(super) fn skip_out_to(&mut self, brackets: isize) {
        while self.brackets > brackets && !ends_definition(self.peek_raw()) {
            self.take();
        }
    }

    /// Skips the rest of a struct's or an enum's body, until only `braces` are open.
    pub(super) fn skip_body_to(&mut self, braces: usize) {
        while self.braces > braces
            && (self.peek_raw().is(b';') || !ends_definition(self.peek_raw()))
        {
            self.take();
        }
    }

    /// Skips to the next `,` or closing bracket at which only `brackets` are open.
    pub(super) fn skip_element(&mut self, brackets: isize) {
        loop {
            let next = self.peek_raw();
            let ends = matches!(next.kind, Kind::Punct(b',' | b'}' | b')'))
                || begins_declaration(next.word);
            if ends_definition(next) || ends && self.brackets <= brackets {
                return;
            }
            self.take();
        }
    }

    /// Skips past the next `;` or function body, or to a word that can only begin a declaration.
    pub(super) fn skip_to_next_declaration(&mut self) {
        let outside = self.brackets;
        loop {
            let next = self.peek_raw();
            if next.is(b';') {
                self.take();
                return;
            } else if ends_definition(next)
                || begins_declaration(next.word) && self.brackets <= outside
            {
                return;
            } else if self.take().is(b')') && self.brackets <= outside && self.peek_raw().is(b'{') {
                self.unpeek();
                self.last = self.source.skip_braces(Group::IndentedBody).end;
                return;
            }
        }
    }

    /// Skips past the end of a statement in the block that has `braces` open, or to that block's end.
    pub(super) fn skip_statement(&mut self, braces: usize) {
        loop {
            let next = self.peek_raw();
            if next.kind == Kind::End || next.is(b'}') && self.braces <= braces {
                return;
            }
            self.take();
            if matches!(next.kind, Kind::Punct(b';' | b'}')) && self.braces <= braces {
                return;
            }
        }
    }
}
