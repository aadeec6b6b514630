//! Help for the word under the pointer.

use serde_json::{Value, json};
use vblank_system::TokenKind;

use super::query::{Answer, Query};

/// A name shows the line that defines it, and a keyword its help.
pub(super) fn hover(query: &Query) -> Answer {
    let of_name = || {
        let (symbol, span) = query.symbol_at_cursor()?;
        let definition = symbol.definition?;
        let document = query.workspace.document(&definition.file)?;
        let line = document.line(document.position(definition.bytes.start).line);
        Some((line.trim().to_owned(), span.bytes))
    };
    let of_keyword = || {
        let token = query.token_at_cursor()?;
        let is_prose = matches!(token.kind, TokenKind::Comment | TokenKind::String);
        let help = (query.syntax.system.help)(query.document.text().get(token.bytes.clone())?);
        Some((help.filter(|_| !is_prose)?, token.bytes))
    };
    Ok(of_name().or_else(of_keyword).map_or(Value::Null, |(text, bytes)| {
        json!({ "contents": { "kind": "plaintext", "value": text }, "range": query.document.range(&bytes) })
    }))
}
