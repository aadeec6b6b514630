//! One file for each kind of question that an editor asks.

mod completion;
mod hints;
mod hover;
mod navigation;
mod outline;
mod query;
mod rename;
mod semantic_tokens;

use serde_json::{Value, json};

pub(crate) use self::query::{Answer, Query};

pub(crate) fn capabilities() -> Value {
    const INCREMENTAL: u8 = 2;
    json!({
        "textDocumentSync": { "openClose": true, "change": INCREMENTAL, "save": true },
        "completionProvider": { "triggerCharacters": ["."] },
        "hoverProvider": true,
        "definitionProvider": true,
        "referencesProvider": true,
        "renameProvider": { "prepareProvider": true },
        "documentSymbolProvider": true,
        "inlayHintProvider": true,
        "semanticTokensProvider": {
            "legend": { "tokenTypes": semantic_tokens::TYPES, "tokenModifiers": [] },
            "full": true,
        },
    })
}

pub(crate) fn handler(method: &str) -> Option<fn(&Query) -> Answer> {
    Some(match method.strip_prefix("textDocument/")? {
        "completion" => completion::complete,
        "hover" => hover::hover,
        "definition" => navigation::definition,
        "references" => navigation::references,
        "prepareRename" => rename::prepare,
        "rename" => rename::rename,
        "documentSymbol" => outline::outline,
        "semanticTokens/full" => semantic_tokens::tokens,
        "inlayHint" => hints::hints,
        _ => return None,
    })
}
