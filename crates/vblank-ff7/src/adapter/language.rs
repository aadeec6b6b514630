//! Field texts, as an editor sees them.

use std::ops::Range;
use std::path::Path;

use vblank_core::number;
use vblank_files::Files;
use vblank_files::tokens::{self, Dialect};
use vblank_system::{Language, Span, Symbol, SymbolKind, Token, TokenKind};

use crate::opcode::Opcode;
use crate::text::{self, Definition, KEYWORDS, NameKind};

pub(super) const LANGUAGE: Language = Language {
    is_foreign: false,
    tokens: |_, text| tokens(text),
    keywords,
    sources_of: |_, file, _| vec![file.to_owned()],
    symbols,
};

fn keywords() -> Vec<String> {
    let statements = KEYWORDS.iter().map(|&(keyword, ..)| keyword);
    statements.chain(Opcode::all().iter().map(Opcode::mnemonic)).map(str::to_owned).collect()
}

fn tokens(text: &str) -> Vec<Token> {
    let mut found = Vec::new();
    for line in tokens::lines(text, Dialect::Escapes) {
        let (mut end, mut starts_statement) = (line.start, true);
        for token in line {
            end = token.span().end;
            let is_label = token.text.ends_with(':');
            if token.kind != tokens::TokenKind::Word {
                found.push(Token { kind: TokenKind::String, bytes: token.span() });
            } else if starts_statement && !is_label && text::help(token.text).is_some()
                || token.text == "else"
            {
                found.push(Token { kind: TokenKind::Keyword, bytes: token.span() });
            } else {
                found.extend(parts(token));
            }
            starts_statement &= is_label;
        }
        let rest = text[end..].split(['\n', '\r']).next().unwrap_or_default();
        let comment = rest.find(';').map(|start| end + start..end + rest.len());
        found.extend(comment.map(|bytes| Token { kind: TokenKind::Comment, bytes }));
    }
    found
}

/// The names and numbers in a word such as `door.done+3` or `var[5][0]`.
fn parts(word: tokens::Token) -> impl Iterator<Item = Token> {
    let parts =
        word.text.split(|letter: char| !(letter.is_alphanumeric() || "_$-".contains(letter)));
    parts.filter(|part| !part.is_empty()).map(move |part| {
        let start = word.start + (part.as_ptr().addr() - word.text.as_ptr().addr());
        let is_number = number::parse::<i64>(part).is_some()
            || part.starts_with(|it: char| it.is_ascii_digit());
        Token {
            kind: if is_number { TokenKind::Number } else { TokenKind::Name },
            bytes: start..start + part.len(),
        }
    })
}

fn symbols(files: &Files, source: &Path) -> Vec<Symbol> {
    let Ok(text) = files.text(source) else { return Vec::new() };
    let span = |bytes: Range<usize>| Span { file: text.path().clone(), bytes };
    let symbol = |Definition { kind, span: name, uses }| {
        let (kind, scope) = match kind {
            NameKind::Entity => (SymbolKind::Type, None),
            NameKind::Label(entity) => (SymbolKind::Label, Some(span(entity))),
            NameKind::Text => (SymbolKind::Constant, None),
        };
        let references = uses.into_iter().map(span).collect();
        Symbol {
            name: text.as_str()[name.clone()].to_owned(),
            kind,
            definition: Some(span(name)),
            references,
            scope,
        }
    };
    let mut definitions = text::definitions(text.as_str());
    definitions.sort_by_key(|definition| definition.span.start);
    definitions.into_iter().map(symbol).collect()
}
