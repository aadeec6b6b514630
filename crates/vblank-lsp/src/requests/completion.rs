//! The keywords and the names that can be typed at the cursor.

use std::collections::HashSet;

use serde_json::{Value, json};
use vblank_system::{SymbolKind, TokenKind};

use super::query::{Answer, Query};

pub(super) fn complete(query: &Query) -> Answer {
    let cursor = query.cursor();
    let is_in_prose = query.token_at_cursor().is_some_and(|token| {
        token.bytes.start < cursor && matches!(token.kind, TokenKind::Comment | TokenKind::String)
    });
    if is_in_prose || query.syntax.language.is_foreign {
        return Ok(Value::Null);
    }
    let before = &query.document.text()[..cursor];
    let item = |label: &str, kind: u8, detail: Option<String>| {
        // A name such as `knight.walk` replaces what is typed of it, dots and all.
        let is_typed =
            |it: char| it.is_alphanumeric() || it == '_' || it == '.' && label.contains('.');
        let range = query.document.range(&(before.trim_end_matches(is_typed).len()..cursor));
        json!({ "label": label, "kind": kind, "detail": detail, "textEdit": { "range": range, "newText": label } })
    };
    let (mut items, mut offered) = (Vec::new(), HashSet::new());
    for symbol in query.symbols() {
        let is_visible =
            symbol.scope.as_ref().is_none_or(|scope| scope.touches(&query.path, cursor));
        let is_being_typed =
            symbol.definition.as_ref().is_some_and(|it| it.touches(&query.path, cursor));
        if is_visible && !is_being_typed && offered.insert(symbol.name.clone()) {
            items.push(item(&symbol.name, item_kind(symbol.kind), None));
        }
    }
    const KEYWORD: u8 = 14;
    let keywords =
        (query.syntax.language.keywords)().into_iter().filter(|it| offered.insert(it.clone()));
    items.extend(keywords.map(|word| item(&word, KEYWORD, (query.syntax.system.help)(&word))));
    Ok(items.into())
}

/// The protocol's `CompletionItemKind`.
fn item_kind(kind: SymbolKind) -> u8 {
    match kind {
        SymbolKind::Routine => 3,
        SymbolKind::Variable => 6,
        SymbolKind::Type => 7,
        SymbolKind::Asset => 17,
        SymbolKind::Label => 18,
        SymbolKind::Constant => 21,
    }
}
