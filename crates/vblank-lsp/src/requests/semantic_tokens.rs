//! The colours of a document.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use vblank_system::{SymbolKind, TokenKind};

use super::query::{Answer, Query};
use crate::protocol::{Position, Range};

pub(super) const TYPES: [&str; 10] = [
    "comment",
    "string",
    "number",
    "keyword",
    "type",
    "function",
    "label",
    "variable",
    "enumMember",
    "property",
];

pub(super) fn tokens(query: &Query) -> Answer {
    if query.syntax.language.is_foreign {
        return Ok(Value::Null);
    }
    // By where each starts. A name is coloured by what it stands for, even if it is also a keyword.
    let mut colored = BTreeMap::new();
    for token in query.tokens() {
        colored.extend(token_type(token.kind).map(|name| (token.bytes.start, (token.bytes, name))));
    }
    for symbol in query.symbols() {
        let here = symbol.occurrences().filter(|span| *span.file == *query.path);
        colored.extend(
            here.map(|span| (span.bytes.start, (span.bytes.clone(), symbol_type(symbol.kind)))),
        );
    }
    let (mut data, mut last, mut taken) = (Vec::new(), Position::default(), 0);
    for (bytes, name) in colored.into_values() {
        let Range { start, end } = query.document.range(&bytes);
        // The protocol allows no token to overlap another, or to span lines.
        if bytes.start >= taken && start.line == end.line {
            let column = start.character - if start.line == last.line { last.character } else { 0 };
            let number = TYPES.iter().position(|&it| it == name).unwrap_or_default() as u32;
            data.extend([
                start.line - last.line,
                column,
                end.character - start.character,
                number,
                0,
            ]);
            (last, taken) = (start, bytes.end);
        }
    }
    Ok(json!({ "data": data }))
}

fn token_type(kind: TokenKind) -> Option<&'static str> {
    match kind {
        TokenKind::Comment => Some("comment"),
        TokenKind::String => Some("string"),
        TokenKind::Number => Some("number"),
        TokenKind::Keyword => Some("keyword"),
        TokenKind::Name => None,
    }
}

fn symbol_type(kind: SymbolKind) -> &'static str {
    match kind {
        SymbolKind::Type => "type",
        SymbolKind::Routine => "function",
        SymbolKind::Label => "label",
        SymbolKind::Variable => "variable",
        SymbolKind::Constant => "enumMember",
        SymbolKind::Asset => "property",
    }
}
