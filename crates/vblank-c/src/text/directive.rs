//! The lines that start with `#`.

use std::ops::Range;
use std::sync::OnceLock;

use super::lexer::{Kind, Lexeme, Lexer};
use crate::word::{self, Word};

#[derive(Debug)]
pub(crate) struct Directive {
    pub kind: DirectiveKind,
    /// The whole line, from its `#`.
    pub line: Range<usize>,
    /// Where the operands start: after the keyword, or after the name of a macro being defined.
    pub operands: usize,
    /// For a branch of a conditional, the index of the directive that ends the branch.
    pub branch_end: usize,
}

#[derive(Debug)]
pub(crate) enum DirectiveKind {
    If(Test),
    Else(Test),
    EndIf,
    /// Most macros are never used, so a definition is parsed when it is first needed.
    Define(Word, OnceLock<Box<Macro>>),
    Undefine(Word),
    Include,
    Pragma,
    Error,
    /// A line of an unresolved merge, such as `=======`. It has no `#`, but is no code either.
    ConflictMarker,
    Ignored,
    Unknown,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Test {
    Expression,
    Defined(Word, bool),
    Always,
}

impl Directive {
    pub(super) fn parse(text: &str, line: Range<usize>) -> Self {
        use DirectiveKind::*;
        let mut lexer = Lexer::new(text, line.start + 1..line.end);
        let keyword = lexer.next().filter(|token| token.kind != Kind::Number);
        let keyword = keyword.map_or("", |token| &text[token.start as usize..token.end as usize]);
        let mut name = || lexer.next().map(|token| token.word).unwrap_or_default();
        let kind = match keyword {
            "if" => If(Test::Expression),
            "ifdef" | "ifndef" => If(Test::Defined(name(), keyword == "ifdef")),
            "elif" => Else(Test::Expression),
            "elifdef" | "elifndef" => Else(Test::Defined(name(), keyword == "elifdef")),
            "else" => Else(Test::Always),
            "endif" => EndIf,
            "define" => Define(name(), OnceLock::new()),
            "undef" => Undefine(name()),
            "include" => Include,
            "pragma" => Pragma,
            "error" => Error,
            "" | "warning" | "line" | "ident" => Ignored,
            _ => Unknown,
        };
        Self { kind, operands: lexer.at, line, branch_end: usize::MAX }
    }

    pub(super) fn conflict_marker(line: Range<usize>) -> Self {
        Self {
            kind: DirectiveKind::ConflictMarker,
            operands: line.end,
            line,
            branch_end: usize::MAX,
        }
    }

    pub(crate) fn operands(&self) -> Range<usize> {
        self.operands..self.line.end
    }
}

/// What a macro stands for.
#[derive(Debug, Default)]
pub(crate) struct Macro {
    /// `None` for a macro without parentheses.
    pub parameters: Option<Vec<Word>>,
    /// Whether the last parameter takes all remaining arguments.
    pub variadic: bool,
    pub body: Vec<Lexeme>,
}

impl Macro {
    pub(super) fn parse(text: &str, after_name: Range<usize>) -> Self {
        let takes_arguments = text[after_name.clone()].starts_with('(');
        let mut lexer = Lexer::new(text, after_name);
        let (mut parameters, mut variadic, mut previous) = (Vec::new(), false, Kind::End);
        while takes_arguments && let Some(token) = lexer.next() {
            match token.kind {
                Kind::Punct(b')') => break,
                Kind::Name => parameters.push(token.word),
                Kind::Ellipsis if previous != Kind::Name => parameters.push(word::VA_ARGS),
                _ => {}
            }
            variadic |= token.kind == Kind::Ellipsis;
            previous = token.kind;
        }
        Self { parameters: takes_arguments.then_some(parameters), variadic, body: lexer.collect() }
    }

    pub(crate) fn parameter(&self, token: &Lexeme) -> Option<usize> {
        let parameters = self.parameters.as_ref().filter(|_| token.kind == Kind::Name)?;
        parameters.iter().position(|&parameter| parameter == token.word)
    }
}
