//! Acting on directives.

use std::borrow::Cow;
use std::sync::Arc;

use super::stream::{MacroId, Preprocessor, Token};
use crate::limits;
use crate::span::Span;
use crate::text::{Directive, DirectiveKind, File, Lexer, Test};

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
        // By far the commonest, so it does without a share in the file.
        if let DirectiveKind::Define(name, _) = cursor.file.directives()[index].kind {
            self.memory.macros.insert(name, MacroId { file: number, directive: index as u32 });
            return;
        }
        let file = cursor.file.clone();
        let line = Line { file: &file, number, directive: &file.directives()[index] };
        match line.directive.kind {
            DirectiveKind::If(_) => self.skip_branches(line, index, true),
            DirectiveKind::Else(_) => self.skip_branches(line, index, false),
            DirectiveKind::Undefine(name) => drop(self.memory.macros.remove(&name)),
            DirectiveKind::Include => self.include(line),
            DirectiveKind::Once => self.memory.read_once.push(file.clone()),
            DirectiveKind::Error => {
                self.report(line.span(), format!("the build would stop at `{}`", line.text()));
            }
            DirectiveKind::Unknown => self.report(line.span(), "C has no such directive"),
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
            Test::Defined(name, wanted) => self.memory.macros.contains_key(&name) == wanted,
            Test::Expression => self.condition(&line.operands(), line.span()),
        }
    }

    fn include(&mut self, line: Line) {
        let spelt = line.file.included_name(line.directive).map(Cow::from);
        let Some(name) = spelt.or_else(|| self.computed_name(line).map(Cow::from)) else {
            return self.report(line.span(), "this `#include` needs a file name in quotes");
        };
        match self.library.include(line.file, &name) {
            // A checkout that was never built lacks its generated headers.
            None => {}
            Some(Err(error)) => self.report(line.span(), error.to_string()),
            Some(Ok(file)) => self.descend(file, line.span()),
        }
    }

    fn computed_name(&mut self, line: Line) -> Option<String> {
        let tokens = self.expand_line(&line.operands(), line.span());
        let name: String = tokens.iter().map(|token| self.spelling(token)).collect();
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
        let passed = if self.open.len() >= limits::INCLUDE_DEPTH {
            format!("includes go more than {} deep", limits::INCLUDE_DEPTH)
        } else if self.memory.files.len() >= limits::INCLUDES {
            format!("more than {} includes were followed", limits::INCLUDES)
        } else if self.memory.bytes_read > limits::UNIT_BYTES {
            format!("more than {} MiB were included", limits::UNIT_BYTES >> 20)
        } else {
            return self.enter(file, 0);
        };
        self.give_up(span, passed);
    }
}
