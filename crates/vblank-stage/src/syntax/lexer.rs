//! Text to tokens.

use alloc::{format, vec::Vec};

use logos::Logos;

use crate::{
    problem::{Problem, Span},
    rules,
};

#[derive(Logos, Clone, Copy, Debug, PartialEq, Eq)]
#[logos(skip r"[ \t\u{feff}\u{a0}]+")]
#[logos(skip(r"#[^\r\n]*", allow_greedy = true))]
pub(super) enum Kind {
    #[regex(r"[A-Za-z_][A-Za-z0-9_]*")]
    Word,
    #[regex(r"[0-9][A-Za-z0-9_]*(\.[0-9]+)?")]
    Number,
    #[regex(r#""[^"\r\n]*""#)]
    Text,
    #[regex(r"[-+*/%&|^=!<>]=|<<|>>|&&|\|\||[-+*/%&|^=<>!(){}\[\],.:@]")]
    Symbol,
    #[regex(r"\r\n|[\r\n;]")]
    Break,
    End,
}

#[derive(Clone, Copy)]
pub(super) struct Token<'s> {
    pub kind: Kind,
    pub text: &'s str,
    pub span: Span,
}

/// The tokens of `source`, the last being [`Kind::End`].
pub(super) fn tokens(source: &str) -> Result<Vec<Token<'_>>, Problem> {
    let mut tokens: Vec<Token> = Vec::new();
    let (mut line, mut brackets) = (1, 0_u32);
    for (kind, range) in Kind::lexer(source).spanned() {
        let span = Span::new(range.clone(), line);
        let Ok(kind) = kind else {
            return Err(stray(source.get(range.start..).unwrap_or_default(), span));
        };
        let text = if kind == Kind::Break && &source[range.clone()] != ";" {
            "\n"
        } else {
            &source[range]
        };
        match text {
            "(" | "[" => brackets += 1,
            ")" | "]" => brackets = brackets.saturating_sub(1),
            "\n" => line += 1,
            _ => {}
        }
        let runs_on = brackets > 0
            || tokens.last().is_some_and(|last| matches!(last.text, "," | "and" | "or"));
        if !(text == "\n" && runs_on) {
            tokens.push(Token { kind, text, span });
        }
    }
    let span = tokens
        .iter()
        .rfind(|token| token.kind != Kind::Break)
        .map_or(Span::new(0..0, 1), |last| last.span);
    tokens.push(Token { kind: Kind::End, text: "", span });
    Ok(tokens)
}

/// All that stands between quotes, even in a script with mistakes.
#[cfg(feature = "adapter")]
pub(crate) fn quoted_texts(source: &str) -> impl Iterator<Item = &str> {
    let texts = Kind::lexer(source).spanned().filter(|(kind, _)| *kind == Ok(Kind::Text));
    texts.map(|(_, range)| &source[range.start + 1..range.end - 1])
}

fn stray(rest: &str, span: Span) -> Problem {
    let problem = |message| Problem::new(rules::SYNTAX, span, message);
    match rest.chars().next().unwrap_or_default() {
        '"' => problem("this text has no closing quote on its line".into()),
        quote @ ('\'' | '“' | '”' | '‘' | '’') => {
            problem(format!("text goes between straight double quotes, not `{quote}`"))
        }
        other => problem(format!("`{}` has no meaning here", other.escape_debug()))
            .with_help("a name is made of the letters a to z, digits and `_`"),
    }
}
