//! A cursor over the tokens, with the small pieces of grammar that every rule uses.

use alloc::{format, string::String, vec::Vec};

use super::{
    ast::{Name, Path},
    lexer::{Kind, Token, stray},
};
use crate::{
    limits,
    problem::{Problem, Span},
    rules,
};

pub(super) type Parsed<T> = Result<T, Problem>;

pub(super) const DECLARATIONS: &[&str] = &[
    "include",
    "scene",
    "art",
    "sprite",
    "palette",
    "const",
    "var",
    "animation",
    "function",
    "extern",
    "main",
    "player",
    "object",
    "status",
    "character",
    "affine",
    "effect",
];

pub(super) struct Parser<'s> {
    pub tokens: Vec<Token<'s>>,
    pub next: usize,
    depth: usize,
    pub errors: Vec<Problem>,
    pub skipped_words: Vec<&'s str>,
}

impl<'s> Parser<'s> {
    pub(super) fn new(tokens: Vec<Token<'s>>) -> Self {
        Self { tokens, next: 0, depth: 0, errors: Vec::new(), skipped_words: Vec::new() }
    }

    pub(super) fn ahead(&self, count: usize) -> Token<'s> {
        self.tokens[(self.next + count).min(self.tokens.len() - 1)]
    }

    pub(super) fn peek(&self) -> Token<'s> {
        self.ahead(0)
    }

    pub(super) fn advance(&mut self) -> Token<'s> {
        let token = self.peek();
        self.next += usize::from(token.kind != Kind::End);
        token
    }

    /// Where the last token taken stands.
    pub(super) fn last(&self) -> Span {
        self.tokens[self.next.saturating_sub(1)].span
    }

    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.last())
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.peek().text == text;
        self.next += usize::from(found);
        found
    }

    /// Takes `text` even if it stands on a later line.
    pub(super) fn eat_below(&mut self, text: &str) -> bool {
        let start = self.next;
        self.skip_breaks();
        let found = self.eat(text);
        if !found {
            self.next = start;
        }
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Parsed<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    pub(super) fn expected(&self, what: &str) -> Problem {
        let token = self.peek();
        let found = match token.kind {
            Kind::Stray => return stray(token),
            Kind::End => "the end of the file".into(),
            Kind::Break if token.text == "\n" => "the end of the line".into(),
            _ => format!("`{}`", token.text),
        };
        let problem =
            Problem::new(rules::SYNTAX, token.span, format!("expected {what}, found {found}"));
        match token.text {
            "&&" => problem.with_help("write `and`"),
            "||" => problem.with_help("write `or`"),
            "!" => problem.with_help("write `not`"),
            "/" if self.ahead(1).text == "/" => problem.with_help("a comment starts with `#`"),
            _ => problem,
        }
    }

    pub(super) fn name(&mut self, what: &str) -> Parsed<Name<'s>> {
        match self.peek() {
            Token { kind: Kind::Word, text, span } => {
                self.advance();
                Ok(Name { text, span })
            }
            _ => Err(self.expected(what)),
        }
    }

    /// Takes `word` if a name follows it. Otherwise `word` is itself a name of the script's.
    pub(super) fn eat_before_name(&mut self, word: &str) -> bool {
        self.ahead(1).kind == Kind::Word && self.eat(word)
    }

    /// One of a fixed set of words.
    pub(super) fn keyword(&mut self, what: &str, words: &[&str]) -> Parsed<Name<'s>> {
        if words.contains(&self.peek().text) {
            return self.name(what);
        }
        if self.peek().kind == Kind::Stray {
            return Err(self.expected(what));
        }
        let problem = self.expected(what).suggesting(self.peek().text, words.iter().copied());
        Err(problem.with_help(&format!("write one of: {}", words.join(", "))))
    }

    pub(super) fn quoted(&mut self, what: &str) -> Parsed<Name<'s>> {
        match self.peek() {
            Token { kind: Kind::Text, text, span } => {
                self.advance();
                Ok(Name { text: &text[1..text.len() - 1], span })
            }
            _ => Err(self.expected(&format!("{what} in double quotes"))),
        }
    }

    pub(super) fn path(&mut self, what: &str) -> Parsed<Path> {
        let first = self.name(what)?;
        let mut text = String::from(first.text);
        self.nested(|parser| {
            while parser.eat(".") {
                parser.deepen()?;
                text.push('.');
                text.push_str(parser.name("a name")?.text);
            }
            Ok(())
        })?;
        Ok(Path { text, span: self.since(first.span) })
    }

    /// Runs `rule` if `word` comes next.
    pub(super) fn after<T>(
        &mut self,
        word: &str,
        rule: impl FnOnce(&mut Self) -> Parsed<T>,
    ) -> Parsed<Option<T>> {
        self.eat(word).then(|| rule(self)).transpose()
    }

    /// One or more, with commas between.
    pub(super) fn list<T>(
        &mut self,
        mut rule: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        let mut list = Vec::from([rule(self)?]);
        while self.eat(",") && !matches!(self.peek().text, ")" | "]") {
            list.push(rule(self)?);
        }
        Ok(list)
    }

    /// A list, perhaps empty, in round brackets.
    pub(super) fn bracketed<T>(
        &mut self,
        rule: impl FnMut(&mut Self) -> Parsed<T>,
    ) -> Parsed<Vec<T>> {
        self.expect("(")?;
        let list = if self.peek().text == ")" { Vec::new() } else { self.list(rule)? };
        self.expect(")")?;
        Ok(list)
    }

    pub(super) fn at_line_end(&self) -> bool {
        matches!(self.peek().kind, Kind::Break | Kind::End) || self.peek().text == "}"
    }

    pub(super) fn skip_breaks(&mut self) {
        while self.peek().kind == Kind::Break {
            self.advance();
        }
    }

    /// Runs `rule` one level down, and forgets how much deeper it went.
    pub(super) fn nested<T>(&mut self, rule: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let depth = self.depth;
        self.deepen()?;
        let result = rule(self);
        self.depth = depth;
        result
    }

    /// Counts a level of the tree, which later passes walk by recursion.
    pub(super) fn deepen(&mut self) -> Parsed<()> {
        self.depth += 1;
        if self.depth > limits::NESTING {
            let message =
                format!("blocks and operators nest past the limit of {} levels", limits::NESTING);
            return Err(Problem::new(rules::LIMIT, self.peek().span, message));
        }
        Ok(())
    }
}
