//! Results as JSON Lines. Programs rely on these keys, so they may be added to and never changed.

use std::io::{self, Write};

use serde_json::{Value, json};
use vblank_core::{Diagnostic, Location, Place};
use vblank_system::{Entry, Length};

pub(crate) fn write_lines(
    out: &mut impl Write,
    values: impl IntoIterator<Item = Value>,
) -> io::Result<()> {
    values.into_iter().try_for_each(|value| write_line(out, &value))?;
    out.flush()
}

pub(crate) fn write_line(out: &mut impl Write, value: &Value) -> io::Result<()> {
    serde_json::to_writer(&mut *out, value)?;
    out.write_all(b"\n")
}

pub(crate) fn entry(entry: &Entry) -> Value {
    let mut object = placed(json!({ "name": entry.name, "kind": entry.kind }), &entry.location);
    object["frames"] = entry.length.map(Length::frames).into();
    object["end"] = entry.length.map(Length::ending).into();
    object["detail"] = entry.detail.as_str().into();
    object
}

pub(crate) fn diagnostic(diagnostic: &Diagnostic) -> Value {
    let Diagnostic { code, severity, message, location, help, notes, entry, .. } = diagnostic;
    let object = json!({ "code": code, "severity": severity.name(), "message": message });
    let mut object = location.iter().fold(object, placed);
    object["entry"] = json!(entry);
    object["help"] = json!(help);
    object["notes"] = notes
        .iter()
        .map(|note| placed(json!({ "message": note.message }), &note.location))
        .collect();
    object
}

fn placed(mut object: Value, location: &Location) -> Value {
    object["file"] = location.file.to_string_lossy().into();
    match &location.place {
        Place::Text { line, columns } => {
            object["line"] = (*line).into();
            object["column"] = (columns.start + 1).into();
        }
        Place::Address { member, address } => {
            object["member"] = member.as_deref().into();
            object["address"] = (*address).into();
        }
        _ => {}
    }
    object
}
