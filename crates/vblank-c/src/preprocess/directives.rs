//! Acting on directives.

use std::borrow::Cow;
use std::sync::Arc;

use super::macros::MacroId;
use super::stream::{Cursor, Preprocessor};
use super::token::Token;
use crate::limits::{MAX_INCLUDE_DEPTH, MAX_INCLUDES, MAX_UNIT_BYTES};
use crate::span::Span;
use crate::text::{Directive, DirectiveKind, File, Lexer, Test};
use crate::word::Word;

pub(crate) const NO_SUCH_DIRECTIVE: &str = "C has no such directive";

/// A directive, with the file that holds it.
#[derive(Clone, Copy)]
struct Line<'f> {
    file: &'f File,
    number: u32,
    directive: &'f Directive,
}

impl Line<'_> {
    fn span(self) -> Span {
        let line = &self.directive.line;
        Span { file: self.number, start: line.start as u32, end: line.end as u32 }
    }

    fn text(&self) -> &str {
        self.file.text()[self.directive.line.clone()].trim_end()
    }

    fn operands(self) -> Vec<Token> {
        let lexemes = Lexer::new(self.file.text(), self.directive.operands());
        lexemes.map(|lexeme| Token::of(lexeme, self.number)).collect()
    }
}

impl Preprocessor<'_> {
    /// Acts on the directive at which the innermost file stands, or closes that file at its end.
    pub(super) fn obey_next_directive(&mut self) {
        let Some(cursor) = self.open.last_mut() else { return };
        let (number, index) = (cursor.number, cursor.directive);
        if index >= cursor.file.directives().len() {
            self.open.pop();
            return;
        }
        cursor.pass(index);
        self.clock += 1;
        let is_new = self.clock > self.memory.clock;
        self.memory.clock = self.memory.clock.max(self.clock);
        // `#define` is by far the commonest, so it does without a share in the file.
        if let DirectiveKind::Define(name, _) = cursor.file.directives()[index].kind {
            if is_new {
                let id = MacroId { file: number, directive: index as u32 };
                self.memory.macros.set(name, Some(id), self.clock);
            }
            return;
        }
        let file = cursor.file.clone();
        let line = Line { file: &file, number, directive: &file.directives()[index] };
        match line.directive.kind {
            DirectiveKind::If(_) => self.skip_branches(line, index, true),
            DirectiveKind::Else(_) => self.skip_branches(line, index, false),
            DirectiveKind::Include if !is_new => self.include_again(),
            _ if !is_new => {}
            DirectiveKind::Include => self.include(line),
            DirectiveKind::Undefine(name) => self.memory.macros.set(name, None, self.clock),
            DirectiveKind::Pragma => self.pragma(line, &file),
            DirectiveKind::Error => {
                self.report(line.span(), format!("the build would stop at `{}`", line.text()));
            }
            DirectiveKind::ConflictMarker => {
                self.report(line.span(), "this line marks a merge conflict that is not resolved");
            }
            DirectiveKind::Unknown => self.report(line.span(), NO_SUCH_DIRECTIVE),
            DirectiveKind::Define(..) | DirectiveKind::EndIf | DirectiveKind::Ignored => {}
        }
    }

    /// Goes to the first branch whose test holds if `choosing`, and failing that to the `#endif`.
    fn skip_branches(&mut self, line: Line, mut index: usize, choosing: bool) {
        while let Some(directive) = line.file.directives().get(index)
            && let DirectiveKind::If(test) | DirectiveKind::Else(test) = directive.kind
            && !(choosing && self.holds(test, Line { directive, ..line }))
        {
            index = directive.branch_end;
        }
        if let Some(cursor) = self.open.last_mut() {
            cursor.pass(index);
        }
    }

    fn holds(&mut self, test: Test, line: Line) -> bool {
        match test {
            Test::Always => true,
            Test::Defined(name, wanted) => self.is_defined(name) == wanted,
            Test::Expression => self.condition(&line.operands(), line.span()),
        }
    }

    fn pragma(&mut self, line: Line, file: &Arc<File>) {
        let tokens = line.operands();
        let memory = &mut *self.memory;
        let words = tokens.iter().filter(|token| !b"(,)".iter().any(|&punct| token.is(punct)));
        let words: Vec<String> =
            words.map(|token| memory.spelling(token).replace('"', "")).collect();
        match words.iter().map(String::as_str).collect::<Vec<_>>()[..] {
            ["once"] => memory.read_once.push(file.clone()),
            ["push_macro", name] => memory.macros.push(Word::of(name), self.clock),
            ["pop_macro", name] => memory.macros.pop(Word::of(name), self.clock),
            ["pack", ref arguments @ ..] => {
                let present = memory.packing.last().and_then(|&(_, bytes)| bytes);
                let given = arguments.last().and_then(|bytes| bytes.parse::<u32>().ok());
                let packing = match arguments.first() {
                    Some(&"pop") => memory.pushed_packing.pop().flatten(),
                    Some(&"push") => {
                        memory.pushed_packing.push(present);
                        given.or(present)
                    }
                    _ => given,
                };
                memory.packing.push((self.clock, packing.filter(|bytes| bytes.is_power_of_two())));
            }
            _ => {}
        }
    }

    fn include(&mut self, line: Line) {
        let spelt = line.file.included_name(line.directive).map(Cow::from);
        let Some(name) = spelt.or_else(|| self.computed_name(line).map(Cow::from)) else {
            return self.report(line.span(), "this `#include` needs a file name in quotes");
        };
        match self.library.and_then(|library| library.include(line.file, &name)) {
            // A missing header is no error: an unbuilt checkout lacks its generated ones.
            None if line.text().contains('"') => {
                self.memory.lacks_header = true;
                if let Some(cursor) = self.open.last_mut() {
                    cursor.failed_includes.push(line.span());
                }
            }
            None => {}
            Some(Err(error)) => self.report(line.span(), error.to_string()),
            Some(Ok(file)) => self.descend(file, line.span()),
        }
    }

    /// Enters the file that this `#include` entered the first time, if any.
    fn include_again(&mut self) {
        let number = self.memory.files.partition_point(|&(_, clock)| clock < self.clock);
        if let Some((file, _)) = self.memory.files.get(number).filter(|file| file.1 == self.clock) {
            self.open.push(Cursor::new(file.clone(), number as u32));
        }
    }

    fn computed_name(&mut self, line: Line) -> Option<String> {
        let tokens = self.expand_line(&line.operands(), line.span());
        let name: String = tokens.iter().map(|token| self.memory.spelling(token)).collect();
        Some(name.strip_prefix(['"', '<'])?.strip_suffix(['"', '>'])?.to_owned())
    }

    fn descend(&mut self, file: Arc<File>, span: Span) {
        if self.memory.read_once.iter().any(|read| Arc::ptr_eq(read, &file)) {
            return;
        }
        // A guarded file may be entered a second time; only a third shows that nothing stops it.
        if self.open.iter().filter(|cursor| Arc::ptr_eq(&cursor.file, &file)).count() >= 2 {
            let path = file.path().display();
            return self
                .report(span, format!("{path} includes itself, in a cycle without a guard"));
        }
        self.memory.bytes_read += file.text().len();
        let passed = if self.open.len() >= MAX_INCLUDE_DEPTH {
            format!("includes go more than {MAX_INCLUDE_DEPTH} deep")
        } else if self.memory.files.len() >= MAX_INCLUDES {
            format!("more than {MAX_INCLUDES} includes were followed")
        } else if self.memory.bytes_read > MAX_UNIT_BYTES {
            format!("more than {} MiB were included", MAX_UNIT_BYTES >> 20)
        } else {
            self.enter(file, 0);
            return;
        };
        self.give_up(span, passed);
    }
}
