//! Passing over code that is of no interest, or that makes no sense, without expanding it.

use super::parser::{Parsed, Parser, Symbol};
use super::specifiers::begins_declaration;
use crate::preprocess::Token;
use crate::text::Kind;
use crate::value::Target;
use crate::word;

impl Parser<'_> {
    /// Takes the next token, unexpanded, and minds that nothing of interest is lost with it.
    #[inline]
    pub(super) fn skip_token(&mut self) -> Token {
        self.peek_raw();
        let token = self.take();
        if token.kind == Kind::Name
            && self.interest.telltales.contains(&token.word)
            && !self.excused
        {
            let name = self.source.spelling(&token);
            let message = format!("`{name}` is in a definition whose type could not be read");
            self.source.report(token.site, message);
            self.excused = true;
        }
        token
    }

    /// Whether `token` shows that a definition has ended, whatever brackets are still open.
    #[inline]
    pub(super) fn ends_definition(token: Token) -> bool {
        matches!(token.kind, Kind::End | Kind::Mark(b';'))
            || matches!(token.word, word::STATIC | word::EXTERN | word::TYPEDEF)
    }

    /// Skips the bracket that is next, and all up to its partner.
    pub(super) fn skip_group(&mut self) {
        let outside = self.brackets;
        self.take();
        self.skip_out_to(outside);
    }

    /// Skips until only `brackets` are open.
    pub(super) fn skip_out_to(&mut self, brackets: isize) {
        while self.brackets > brackets && !Self::ends_definition(self.peek_raw()) {
            self.skip_token();
        }
    }

    /// Skips to the next `,` or closing bracket at which only `brackets` are open.
    pub(super) fn skip_element(&mut self, brackets: isize) {
        loop {
            let next = self.peek_raw();
            let ends = matches!(next.kind, Kind::Mark(b',' | b'}' | b')'));
            if Self::ends_definition(next) || ends && self.brackets <= brackets {
                return;
            }
            self.skip_token();
        }
    }

    pub(super) fn skip_initializer(&mut self) -> Parsed<()> {
        if self.peek().is(b'{') {
            self.skip_group();
        } else {
            self.skip_element(self.brackets);
        }
        Ok(())
    }

    /// After a mistake: skips past the next `;`, or to a word that can only begin a declaration.
    pub(super) fn skip_to_next_declaration(&mut self) {
        let outside = self.brackets;
        loop {
            let next = self.peek_raw();
            let begins = begins_declaration(next.word) && self.brackets <= outside;
            // In a function, the braces must be left for it to count.
            let block = self.hidden.is_some() && !self.excused && (next.is(b'{') || next.is(b'}'));
            if next.is(b';') {
                self.take();
                return;
            } else if begins || block || Self::ends_definition(next) {
                return;
            }
            self.skip_token();
        }
    }

    /// Skips past the next `;`, `{` or `}`, and says which it was.
    pub(super) fn skip_statement(&mut self) -> Kind {
        loop {
            let token = self.skip_token();
            match token.kind {
                Kind::End | Kind::Mark(b';' | b'{' | b'}') => return token.kind,
                Kind::Name if self.interest.calls.contains(&token.word) => self.note_arguments(),
                _ => {}
            }
        }
    }

    fn note_arguments(&mut self) {
        let outside = self.brackets;
        if !self.eat(b'(') {
            return;
        }
        while self.brackets > outside && !Self::ends_definition(self.peek()) {
            let token = self.take();
            let target = match self.scope.symbols.get(&token.word) {
                Some(Symbol::Variable(_, Some(object))) => Target::Object(*object),
                Some(Symbol::Variable(_, None)) => {
                    Target::Name(self.source.spelling(&token).to_owned())
                }
                _ => continue,
            };
            self.scope.arguments.push(target);
        }
    }
}
