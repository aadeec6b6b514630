//! A text, and the editor's positions in it.

use line_index::{LineIndex, TextSize, WideEncoding, WideLineCol};
use vblank_core::{Location, Place};
use vblank_files::Text;

use crate::protocol::{Position, Range};

/// A text, and the editor's positions in it.
pub(crate) struct Document {
    /// The file, as the editor spells it.
    pub uri: String,
    text: Text,
    lines: LineIndex,
}

impl Document {
    pub(crate) fn new(uri: String, text: Text) -> Self {
        Self { uri, lines: LineIndex::new(text.as_str()), text }
    }

    pub(crate) fn text(&self) -> &str {
        self.text.as_str()
    }

    /// Line `number`, from 0, without its line end.
    pub(crate) fn line(&self, number: u32) -> &str {
        self.text.line(number.saturating_add(1)).unwrap_or_default()
    }

    /// The offset of `position`. One past the end of its line, or of the text, stands for that end.
    pub(crate) fn offset(&self, Position { line, character }: Position) -> usize {
        let Some(start) = self.lines.line(line).map(|bytes| usize::from(bytes.start())) else {
            return self.text().len();
        };
        let column = self.lines.to_utf8(WideEncoding::Utf16, WideLineCol { line, col: character });
        start + self.line(line).floor_char_boundary(column.map_or(usize::MAX, |it| it.col as usize))
    }

    pub(crate) fn position(&self, offset: usize) -> Position {
        let offset = TextSize::new(self.text().floor_char_boundary(offset) as u32);
        let wide = self.lines.to_wide(WideEncoding::Utf16, self.lines.line_col(offset));
        wide.map(|it| Position { line: it.line, character: it.col }).unwrap_or_default()
    }

    pub(crate) fn range(&self, bytes: &std::ops::Range<usize>) -> Range {
        Range { start: self.position(bytes.start), end: self.position(bytes.end) }
    }

    /// The range of a place in this text. A place on no line is the text's start.
    pub(crate) fn range_of(&self, location: &Location) -> Range {
        let Place::Text { line, columns } = &location.place else { return Range::default() };
        let line = line.saturating_sub(1);
        let position = |column: u32| {
            let before = self.line(line).chars().take(column as usize);
            Position { line, character: before.map(|it| it.len_utf16() as u32).sum() }
        };
        Range { start: position(columns.start), end: position(columns.end.max(columns.start)) }
    }

    pub(crate) fn end_of_line(&self, line: u32) -> Position {
        Position { line, character: WideEncoding::Utf16.measure(self.line(line)) as u32 }
    }
}
