//! A request about one document.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use lsp_server::ErrorCode;
use serde_json::Value;
use vblank_system::{Span, Symbol, Token};

use crate::document::Document;
use crate::protocol::{Params, path_of};
use crate::workspace::{Syntax, Workspace};

pub(crate) type Answer = Result<Value, Refusal>;

pub(crate) struct Refusal {
    pub code: ErrorCode,
    pub message: String,
}

impl From<String> for Refusal {
    fn from(message: String) -> Self {
        Self { code: ErrorCode::RequestFailed, message }
    }
}

/// A request about one document, with the workspace as it stood then.
pub(crate) struct Query {
    pub(super) workspace: Workspace,
    pub(super) params: Params,
    pub(super) path: PathBuf,
    pub(super) document: Arc<Document>,
    pub(super) syntax: Syntax,
    is_outdated: Arc<AtomicBool>,
}

impl Query {
    /// `None` for a document that is no text of ours.
    pub(crate) fn new(
        workspace: Workspace,
        params: Params,
        is_outdated: Arc<AtomicBool>,
    ) -> Option<Self> {
        let path = path_of(&params.text_document.uri)?;
        let (syntax, document) = (Syntax::of(&path)?, workspace.document(&path)?);
        Some(Self { workspace, params, path, document, syntax, is_outdated })
    }

    pub(super) fn cursor(&self) -> usize {
        self.document.offset(self.params.position)
    }

    pub(super) fn tokens(&self) -> Vec<Token> {
        (self.syntax.language.tokens)(&self.path, self.document.text())
    }

    /// The token that the cursor is in or, failing that, just after.
    pub(super) fn token_at_cursor(&self) -> Option<Token> {
        let (cursor, mut tokens) = (self.cursor(), self.tokens());
        tokens.retain(|token| (token.bytes.start..=token.bytes.end).contains(&cursor));
        tokens.pop()
    }

    pub(super) fn symbols(&self) -> Vec<Symbol> {
        self.workspace.symbols(&self.path)
    }

    /// The symbol at the cursor with all of its uses, and the occurrence that the cursor is on.
    pub(super) fn symbol_at_cursor(&self) -> Option<(Symbol, Span)> {
        let cursor = self.cursor();
        let touched = self.symbols().into_iter().filter_map(|symbol| {
            let span = symbol.occurrences().find(|span| span.touches(&self.path, cursor))?.clone();
            Some((symbol, span))
        });
        let (symbol, span) = touched.max_by_key(|(_, span)| span.bytes.start)?;
        // A file that several scripts include has uses that this document's own sources do not see.
        let elsewhere =
            symbol.definition.as_ref().filter(|definition| *definition.file != *self.path);
        let everywhere = elsewhere.and_then(|definition| {
            self.workspace
                .symbols(&definition.file)
                .into_iter()
                .find(|it| it.definition == symbol.definition)
        });
        Some((everywhere.unwrap_or(symbol), span))
    }

    /// An error once the text has been edited, for an answer that takes a while.
    pub(super) fn unless_outdated(&self) -> Result<(), Refusal> {
        if self.is_outdated.load(Ordering::Relaxed) {
            return Err(Refusal {
                code: ErrorCode::ContentModified,
                message: "the text has changed".into(),
            });
        }
        Ok(())
    }
}
