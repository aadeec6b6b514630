//! Findings in the protocol's form.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::{Value, json};
use vblank_core::{Diagnostic, Location, Severity};
use vblank_files::absolute;

use crate::document::Document;
use crate::protocol::{Range, uri_of};
use crate::workspace::Workspace;

/// The protocol's diagnostics, by the URI of the document that they are shown in.
pub(crate) type ByDocument = BTreeMap<String, Vec<Value>>;

/// A finding that is on no line of a text is shown at the start of `source`.
pub(crate) fn convert(findings: &[Diagnostic], source: &Path, workspace: &Workspace) -> ByDocument {
    let mut documents: HashMap<PathBuf, Option<Arc<Document>>> = HashMap::new();
    let mut place = |location: &Location| {
        location.line()?;
        let document = documents.entry(absolute(&location.file));
        let document = document.or_insert_with_key(|path| workspace.document(path)).as_ref()?;
        Some((document.uri.clone(), document.range_of(location)))
    };
    let mut converted = ByDocument::new();
    for finding in findings {
        let mut message = finding.message.clone();
        let (uri, range) = finding.location.as_ref().and_then(&mut place).unwrap_or_else(|| {
            let elsewhere = finding.location.as_ref().filter(|it| absolute(&it.file) != source);
            message.insert_str(0, &elsewhere.map(|it| format!("{it}: ")).unwrap_or_default());
            let document = workspace.document(source);
            (document.map_or_else(|| uri_of(source), |it| it.uri.clone()), Range::default())
        });
        message.extend(finding.help.iter().map(|help| format!("\n{help}")));
        let notes = finding.notes.iter().filter_map(|note| {
            let (uri, range) = place(&note.location)?;
            Some(json!({ "message": note.message, "location": { "uri": uri, "range": range } }))
        });
        let severity = match finding.severity {
            Severity::Error => 1,
            Severity::Warning => 2,
            Severity::Note => 3,
        };
        converted.entry(uri).or_default().push(json!({
            "range": range,
            "severity": severity,
            "code": finding.code,
            "source": "vblank",
            "message": message,
            "relatedInformation": notes.collect::<Value>(),
        }));
    }
    converted
}
