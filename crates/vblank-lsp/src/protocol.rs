//! The parts of the protocol's messages that the server reads.

use std::path::{Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use serde::{Deserialize, Serialize};

/// A line and a column in UTF-16 units, both from 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Position {
    pub line: u32,
    pub character: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Range {
    pub start: Position,
    pub end: Position,
}

/// The parameters of any message about a document. Each method sends some of them.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Params {
    pub text_document: TextDocument,
    pub position: Position,
    pub range: Range,
    pub content_changes: Vec<Change>,
    pub context: Context,
    pub new_name: String,
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(crate) struct TextDocument {
    pub uri: String,
    pub text: String,
}

#[derive(Deserialize)]
pub(crate) struct Change {
    /// `None` replaces the whole text.
    pub range: Option<Range>,
    pub text: String,
}

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Context {
    pub include_declaration: bool,
}

/// The file that a `file:` URI names.
pub(crate) fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file://")?).decode_utf8().ok()?;
    let path = match path.strip_prefix('/') {
        // `file:///c:/a` on Windows.
        Some(with_drive) if cfg!(windows) => with_drive.to_owned(),
        Some(_) => path.into_owned(),
        // `file://server/share`.
        None => format!("//{path}"),
    };
    Some(vblank_files::absolute(Path::new(&path)))
}

pub(crate) fn uri_of(path: &Path) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'/').remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let path =
        vblank_files::absolute(path).to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/");
    let path = utf8_percent_encode(&path, ESCAPED).to_string();
    match path.strip_prefix("//") {
        Some(with_host) => format!("file://{with_host}"),
        None => format!("file:///{}", path.trim_start_matches('/')),
    }
}

#[test]
fn a_path_survives_its_uri() {
    let path = vblank_files::absolute(Path::new("a b/é#%?.stage"));
    assert!(uri_of(&path).ends_with("/a%20b/%C3%A9%23%25%3F.stage"));
    assert_eq!(path_of(&uri_of(&path)), Some(path));
}
