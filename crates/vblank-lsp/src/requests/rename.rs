//! Giving a symbol a new name, unless that would change what the texts mean.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::Path;

use serde_json::{Map, Value, json};
use vblank_core::{Diagnostic, Severity};
use vblank_project::Project;
use vblank_system::{Setup, Span, Symbol, TokenKind};

use super::query::{Answer, Query, Refusal};
use crate::workspace::Workspace;

pub(super) fn prepare(query: &Query) -> Answer {
    let (_, _, at_cursor) = renamable(query)?;
    Ok(json!(query.document.range(&at_cursor.bytes)))
}

pub(super) fn rename(query: &Query) -> Answer {
    let ((symbol, definition, _), name) = (renamable(query)?, query.params.new_name.as_str());
    match (query.syntax.language.tokens)(&query.path, name).as_slice() {
        [token]
            if token.bytes == (0..name.len())
                && matches!(token.kind, TokenKind::Name | TokenKind::Keyword) => {}
        _ => return Err(format!("`{name}` cannot be a name").into()),
    }
    let mut by_file: BTreeMap<&Path, Vec<Range<usize>>> = BTreeMap::new();
    symbol
        .occurrences()
        .for_each(|span| by_file.entry(&span.file).or_default().push(span.bytes.clone()));

    let (mut changes, mut renamed) = (Map::new(), query.workspace.clone());
    for (file, mut spans) in by_file {
        let document =
            renamed.document(file).ok_or_else(|| format!("cannot read {}", file.display()))?;
        spans.sort_by_key(|bytes| bytes.start);
        let edits =
            spans.iter().map(|bytes| json!({ "range": document.range(bytes), "newText": name }));
        changes.insert(document.uri.clone(), edits.collect());
        renamed.set(file, document.uri.clone(), &replaced(document.text(), &spans, name));
    }
    refuse_new_meaning(&query.workspace, &renamed, &definition.file, name)?;
    Ok(json!({ "changes": Value::Object(changes) }))
}

/// The symbol at the cursor, its definition, and the occurrence that the cursor is on.
fn renamable(query: &Query) -> Result<(Symbol, Span, Span), Refusal> {
    let (symbol, at_cursor) = query.symbol_at_cursor().ok_or("there is no name here".to_owned())?;
    let definition = symbol.definition.clone();
    let definition = definition.ok_or_else(|| format!("no text defines `{}`", symbol.name))?;
    Ok((symbol, definition, at_cursor))
}

fn replaced(text: &str, spans: &[Range<usize>], name: &str) -> String {
    let starts = std::iter::once(0).chain(spans.iter().map(|span| span.end));
    let ends = spans.iter().map(|span| span.start).chain([text.len()]);
    starts.zip(ends).map(|(start, end)| &text[start..end]).collect::<Vec<_>>().join(name)
}

/// A new name can be taken, be a keyword, or hide another name. Then errors appear, or uses move
/// from one symbol to another.
fn refuse_new_meaning(
    before: &Workspace,
    after: &Workspace,
    file: &Path,
    name: &str,
) -> Result<(), Refusal> {
    // A line with a mistake may hold a use that is not known.
    if let Some(error) = errors(before, file).first() {
        return Err(format!("mend this first: {error}").into());
    }
    if let Some(error) = errors(after, file).first() {
        return Err(format!("with the name `{name}`, {}", error.message).into());
    }
    // Lines stay as they are in a rename, and so tell the occurrences of each symbol.
    let uses = |workspace: &Workspace| {
        let mut documents = BTreeMap::new();
        let mut line = |span: &Span| {
            let document = documents
                .entry(span.file.clone())
                .or_insert_with(|| workspace.document(&span.file));
            (span.file.clone(), document.as_ref().map(|it| it.position(span.bytes.start).line))
        };
        let symbols = workspace.symbols(file);
        let mut uses: Vec<Vec<_>> =
            symbols.iter().map(|it| it.occurrences().map(&mut line).collect()).collect();
        uses.sort();
        uses
    };
    if uses(before) != uses(after) {
        return Err(format!("`{name}` already means something else where this name is used").into());
    }
    Ok(())
}

fn errors(workspace: &Workspace, file: &Path) -> Vec<Diagnostic> {
    let check = |source: &Path| {
        let opened = Project::open(source, workspace.files(), &Setup::default());
        opened.map_or_else(|error| error.diagnostics().to_vec(), |project| project.check())
    };
    let findings = workspace.sources_of(file).into_iter().flat_map(|source| check(&source));
    findings.filter(|finding| finding.severity == Severity::Error).collect()
}
