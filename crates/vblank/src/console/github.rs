//! Findings as GitHub's workflow commands, which put them on the lines of a pull request.

use std::path::Path;

use vblank_core::{Diagnostic, Location, Place, Severity};

/// One finding as one line. GitHub wants paths from the root of the repository, if `root` is known.
pub(crate) fn command(finding: &Diagnostic, root: Option<&Path>) -> String {
    let from_root = |location: &Location| {
        let real = root.and(location.file.canonicalize().ok());
        let file = vblank_files::relative(
            real.as_deref().unwrap_or(&location.file),
            root.unwrap_or(".".as_ref()),
        );
        Location { file: Path::new(&file).into(), place: location.place.clone() }
    };
    let level = match finding.severity {
        Severity::Error => "error",
        Severity::Warning => "warning",
        Severity::Note => "notice",
    };
    let (mut properties, mut message) = (Vec::new(), finding.message.clone());
    if let Some(location) = finding.location.as_ref().map(from_root) {
        properties.push(format!("file={}", escape_property(&location.file.to_string_lossy())));
        match &location.place {
            Place::Text { line, columns } => {
                properties.push(format!(
                    "line={line},col={},endColumn={}",
                    columns.start + 1,
                    columns.end.max(columns.start + 1)
                ));
            }
            Place::Address { .. } => message = format!("{location}: {message}"),
            _ => {}
        }
    }
    properties.push(format!("title={}", escape_property(finding.code)));
    message.extend(finding.help.iter().map(|help| format!("\nhelp: {help}")));
    message.extend(
        finding.notes.iter().map(|it| format!("\n{}: {}", from_root(&it.location), it.message)),
    );
    format!("::{level} {}::{}", properties.join(","), escape(&message))
}

/// A user's text must not end the command, or start another.
fn escape(text: &str) -> String {
    super::text::printable(&text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A"))
}

fn escape_property(text: &str) -> String {
    escape(text).replace(':', "%3A").replace(',', "%2C")
}
