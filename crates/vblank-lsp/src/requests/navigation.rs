//! From a name to its definition, and to its uses.

use serde_json::{Value, json};
use vblank_project::Project;
use vblank_system::{Setup, Span, TokenKind};

use super::query::{Answer, Query};

pub(super) fn definition(query: &Query) -> Answer {
    let found = if query.syntax.language.is_foreign {
        foreign_definition(query)
    } else {
        query
            .symbol_at_cursor()
            .and_then(|(symbol, _)| locations(query, symbol.definition.iter()).pop())
    };
    Ok(found.into())
}

pub(super) fn references(query: &Query) -> Answer {
    Ok(query.symbol_at_cursor().map_or(Value::Null, |(symbol, _)| {
        let definition =
            symbol.definition.iter().filter(|_| query.params.context.include_declaration);
        locations(query, definition.chain(&symbol.references)).into()
    }))
}

fn foreign_definition(query: &Query) -> Option<Value> {
    let token = query
        .token_at_cursor()
        .filter(|it| matches!(it.kind, TokenKind::Name | TokenKind::Keyword))?;
    let project = Project::open(&query.path, query.workspace.files(), &Setup::default()).ok()?;
    let location = project.definition(query.document.text().get(token.bytes)?)?;
    let document = query.workspace.document(&location.file)?;
    Some(json!({ "uri": document.uri, "range": document.range_of(&location) }))
}

fn locations<'a>(query: &Query, spans: impl Iterator<Item = &'a Span>) -> Vec<Value> {
    let (spans, mut locations): (Vec<_>, _) = (spans.collect(), Vec::new());
    for in_one_file in spans.chunk_by(|a, b| a.file == b.file) {
        let Some(document) = query.workspace.document(&in_one_file[0].file) else { continue };
        let location =
            |span: &&Span| json!({ "uri": document.uri, "range": document.range(&span.bytes) });
        locations.extend(in_one_file.iter().map(location));
    }
    locations
}
