//! Lines and blocks, and going on at the next line after a mistake.

use alloc::vec::Vec;

use super::{
    lexer::Kind,
    parser::{DECLARATIONS, Parsed, Parser},
};
use crate::{problem::Problem, rules};

/// The search for mistakes stops after this many.
const MAX_ERRORS: usize = 50;
/// The first words of lines whose block holds commands.
const BEFORE_COMMANDS: &[&str] = &[
    "animation",
    "function",
    "extern",
    "main",
    "on",
    "if",
    "else",
    "loop",
    "while",
    "repeat",
    "for",
];

impl Parser<'_> {
    /// Lines in braces.
    pub(super) fn braced<T>(&mut self, rule: impl FnMut(&mut Self) -> Parsed<T>) -> Parsed<Vec<T>> {
        if !self.eat_below("{") {
            return Err(self.expected("`{`"));
        }
        let brace = self.last();
        let lines = self.nested(|parser| Ok(parser.lines(true, rule)))?;
        if !self.eat("}") {
            self.report(Problem::new(rules::SYNTAX, brace, "this `{` is never closed".into()));
        }
        Ok(lines)
    }

    /// The lines without mistakes, up to the end of the block or of the file.
    pub(super) fn lines<T>(
        &mut self,
        in_block: bool,
        mut rule: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Vec<T> {
        let mut lines = Vec::new();
        loop {
            let before = self.next;
            self.skip_breaks();
            if in_block && self.at_declaration() {
                // The line end is left for the declaration that lacks its closing brace.
                self.next = before;
                return lines;
            }
            if self.peek().kind == Kind::End || in_block && self.peek().text == "}" {
                return lines;
            }
            let start = self.next;
            let line = rule(self).and_then(|line| {
                if self.at_line_end() {
                    Ok(line)
                } else {
                    Err(self.expected("the end of the line"))
                }
            });
            match line {
                Ok(line) => lines.push(line),
                Err(problem) => {
                    self.report(problem);
                    self.skip_line(start);
                    self.give_up_words(start);
                }
            }
        }
    }

    /// Notes that the tokens from `start` on will not be in the tree.
    pub(super) fn give_up_words(&mut self, start: usize) {
        let words = self.tokens[start..self.next].iter().filter(|token| token.kind == Kind::Word);
        self.skipped_words.extend(words.map(|word| word.text));
    }

    fn has_given_up(&self) -> bool {
        self.errors.len() >= MAX_ERRORS
            || self.errors.last().is_some_and(|last| last.rule == rules::LIMIT)
    }

    fn report(&mut self, problem: Problem) {
        if !self.has_given_up() {
            self.errors.push(problem);
        }
        if self.has_given_up() {
            self.next = self.tokens.len() - 1;
        }
    }

    /// Whether a line starts here that can only stand outside all braces.
    fn at_declaration(&self) -> bool {
        let (first, second) = (self.peek().text, self.ahead(1));
        let is_named = matches!(second.kind, Kind::Word | Kind::Text) || second.text == "{";
        is_named && first != "var" && DECLARATIONS.contains(&first)
    }

    /// Skips the rest of the line that began at `start`, with its blocks. Blocks of commands are
    /// still searched for mistakes.
    fn skip_line(&mut self, start: usize) {
        let holds_commands = BEFORE_COMMANDS.contains(&self.tokens[start].text);
        if self.next == start && self.peek().text != "{" {
            self.advance();
        }
        let mut depth = 0;
        while self.peek().kind != Kind::End {
            if self.eat_below("{") {
                if holds_commands {
                    self.next -= 1;
                    self.block().err().into_iter().for_each(|problem| self.report(problem));
                    self.eat_below("else");
                } else {
                    depth += 1;
                }
            } else if depth == 0 && self.at_line_end() {
                return;
            } else if self.peek().kind == Kind::Break {
                self.skip_breaks();
                if self.at_declaration() {
                    return;
                }
            } else if self.advance().text == "}" {
                depth -= 1;
            }
        }
    }
}
