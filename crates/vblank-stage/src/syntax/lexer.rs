//! Text to tokens.

use alloc::{format, vec::Vec};

use logos::{Lexer, Logos};

use crate::{
    problem::{Problem, Span},
    rules,
};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip(r"[ \t\u{feff}\u{a0}]+", priority = 9))]
#[logos(skip(r"#[^\r\n]*", allow_greedy = true))]
pub(crate) enum Kind {
    #[regex(r"[A-Za-z_\u{80}-\u{10FFFF}]", rest_of_word)]
    Word,
    #[regex(r"[0-9][A-Za-z0-9_]*(\.[0-9]+)?")]
    Number,
    #[regex(r#""[^"\r\n]*""#)]
    Text,
    #[regex(r"[-+*/%&|^=!<>]=|<<|>>|&&|\|\||[-+*/%&|^=<>!(){}\[\],.:@]")]
    Symbol,
    #[regex(r"\r\n|[\r\n;]")]
    Break,
    /// What is no token, which the parser reports where it meets it.
    Stray,
    End,
}

/// Whether a name can start with this character.
pub(crate) fn starts_name(character: char) -> bool {
    character == '_' || unicode_ident::is_xid_start(character)
}

/// Whether a name can hold this character: a letter, a digit or an accent of any alphabet, or `_`.
pub(crate) fn continues_name(character: char) -> bool {
    unicode_ident::is_xid_continue(character)
}

fn rest_of_word(lexer: &mut Lexer<Kind>) -> bool {
    let rest = lexer.remainder();
    lexer.bump(rest.find(|character| !continues_name(character)).unwrap_or(rest.len()));
    lexer.slice().starts_with(starts_name)
}

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub span: Span,
}

/// The tokens of `source`, the last being [`Kind::End`].
pub(super) fn tokens(source: &str, file: u16) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut line = 1;
    // Line ends between brackets are dropped only once those close, so that a bracket which never
    // does spoils one line and not all that follow.
    let (mut open, mut pending, mut dropped) = (Vec::new(), Vec::new(), Vec::new());
    for (kind, range) in Kind::lexer(source).spanned() {
        let (kind, span) = (kind.unwrap_or(Kind::Stray), Span::new(file, range.clone(), line));
        let text = source.get(range).unwrap_or("\u{fffd}");
        let text = if kind == Kind::Break && text != ";" { "\n" } else { text };
        match text {
            "(" | "[" => open.push(pending.len()),
            ")" | "]" => dropped.extend(pending.drain(open.pop().unwrap_or(pending.len())..)),
            "{" | "}" => open.clear(),
            "\n" => {
                line += 1;
                if tokens.last().is_some_and(|last| matches!(last.text, "," | "and" | "or")) {
                    continue;
                }
                pending.extend((!open.is_empty()).then_some(span));
            }
            _ => {}
        }
        tokens.push(Token { kind, text, span });
    }
    dropped.sort_unstable();
    tokens.retain(|token| token.kind != Kind::Break || dropped.binary_search(&token.span).is_err());
    let last = tokens.iter().rfind(|token| token.kind != Kind::Break);
    let span = last.map_or(Span::new(file, 0..0, 1), |last| last.span);
    tokens.push(Token { kind: Kind::End, text: "", span });
    tokens
}

/// The kind and the bytes of each token, even in a script with mistakes.
#[cfg(feature = "adapter")]
pub(crate) fn lexemes(source: &str) -> impl Iterator<Item = (Kind, core::ops::Range<usize>)> {
    Kind::lexer(source).spanned().map(|(kind, bytes)| (kind.unwrap_or(Kind::Stray), bytes))
}

/// All that stands between quotes, even in a script with mistakes.
#[cfg(feature = "adapter")]
pub(crate) fn quoted_texts(source: &str) -> impl Iterator<Item = &str> {
    let texts = lexemes(source).filter(|(kind, _)| *kind == Kind::Text);
    texts.map(|(_, range)| &source[range.start + 1..range.end - 1])
}

pub(super) fn stray(token: Token) -> Problem {
    let problem = |message| Problem::new(rules::SYNTAX, token.span, message);
    match token.text.chars().next().unwrap_or_default() {
        '"' => problem("this text has no closing quote on its line".into()),
        quote @ ('\'' | '“' | '”' | '‘' | '’') => {
            problem(format!("text goes between straight double quotes, not `{quote}`"))
        }
        other => problem(format!("`{}` has no meaning here", other.escape_debug()))
            .with_help("a name is made of letters, digits and `_`"),
    }
}
