//! What a document defines, as a tree.

use serde_json::{Value, json};
use vblank_system::SymbolKind;

use super::query::{Answer, Query};
use crate::protocol::Position;

/// A local or indented definition goes under the last one before it that is neither.
pub(super) fn outline(query: &Query) -> Answer {
    let (symbols, document) = (query.symbols(), &query.document);
    let defined = symbols.iter().filter_map(|symbol| Some((symbol, symbol.definition.as_ref()?)));
    let mut defined: Vec<_> = defined.filter(|(_, name)| *name.file == *query.path).collect();
    defined.sort_by_key(|(_, name)| name.bytes.start);

    let mut tree: Vec<Value> = Vec::new();
    for (symbol, name) in defined {
        let name = document.range(&name.bytes);
        let (start, end) =
            (Position { character: 0, ..name.start }, document.end_of_line(name.end.line));
        let node = json!({
            "name": symbol.name,
            "kind": symbol_kind(symbol.kind),
            "range": { "start": start, "end": end },
            "selectionRange": name,
            "children": [],
        });
        let is_nested =
            symbol.scope.is_some() || document.line(start.line).starts_with([' ', '\t']);
        match tree.last_mut().filter(|_| is_nested) {
            Some(parent) => {
                parent["range"]["end"] = json!(end);
                parent["children"]
                    .as_array_mut()
                    .into_iter()
                    .for_each(|all| all.push(node.clone()));
            }
            None => tree.push(node),
        }
    }
    Ok(tree.into())
}

/// The protocol's `SymbolKind`.
fn symbol_kind(kind: SymbolKind) -> u8 {
    match kind {
        SymbolKind::Asset => 1,
        SymbolKind::Type => 5,
        SymbolKind::Routine => 12,
        SymbolKind::Variable => 13,
        SymbolKind::Constant => 14,
        SymbolKind::Label => 20,
    }
}
