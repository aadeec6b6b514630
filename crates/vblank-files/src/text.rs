//! Text that can say where each of its bytes is.

use std::ops::Range;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use vblank_core::Location;

/// The text of a file. CRLF line ends stay as they were saved.
#[derive(Clone, Debug)]
pub struct Text {
    path: Arc<Path>,
    content: String,
    line_starts: OnceLock<Vec<usize>>,
}

impl Text {
    /// Text that is taken to come from `path`.
    pub fn new(path: impl AsRef<Path>, content: impl Into<String>) -> Self {
        Self { path: path.as_ref().into(), content: content.into(), line_starts: OnceLock::new() }
    }

    /// Reads UTF-8, or what a byte-order mark names. Bytes that mean nothing there become U+FFFD.
    ///
    /// A carriage return that stands alone ends a line, as it does for a C compiler.
    ///
    /// ```
    /// assert_eq!(vblank_files::Text::decode("a.c", b"a\rb\r\nc").as_str(), "a\nb\r\nc");
    /// ```
    pub fn decode(path: impl AsRef<Path>, bytes: &[u8]) -> Self {
        let decoded = encoding_rs::UTF_8.decode(bytes).0;
        let mut content = decoded.to_string();
        for at in memchr::memchr_iter(b'\r', decoded.as_bytes()) {
            if !decoded[at..].starts_with("\r\n") {
                content.replace_range(at..=at, "\n");
            }
        }
        Self::new(path, content)
    }

    /// The file that it came from.
    pub fn path(&self) -> &Arc<Path> {
        &self.path
    }

    /// All of it.
    pub fn as_str(&self) -> &str {
        &self.content
    }

    /// Line `number`, counted from 1, without its line end.
    pub fn line(&self, number: u32) -> Option<&str> {
        let start = *self.line_starts().get((number as usize).checked_sub(1)?)?;
        Some(self.content[start..].lines().next().unwrap_or_default())
    }

    /// Where these bytes of [`Text::as_str`] are. A span of several lines is cut to its first.
    pub fn locate(&self, span: Range<usize>) -> Location {
        /// Columns stop here, so that one huge line cannot make locating its parts quadratic.
        const MAX_COLUMN: usize = 4096;
        let number = self.line_starts().partition_point(|&start| start <= span.start);
        let start = self.line_starts()[number - 1];
        let end = self.line_starts().get(number).copied().unwrap_or(self.content.len());
        let line = self.content[start..end].trim_end_matches(['\r', '\n']);
        let column = |at: usize| {
            line[..line.floor_char_boundary(at.saturating_sub(start).min(MAX_COLUMN))]
                .chars()
                .count() as u32
        };
        Location::text(
            self.path.clone(),
            number as u32,
            column(span.start)..column(span.end.max(span.start)),
        )
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts.get_or_init(|| {
            let breaks = memchr::memchr_iter(b'\n', self.content.as_bytes());
            std::iter::once(0).chain(breaks.map(|at| at + 1)).collect()
        })
    }
}
