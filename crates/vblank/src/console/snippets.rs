//! Diagnostics with the lines that they point at.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use annotate_snippets::{AnnotationKind, Element, Group, Level, Origin, Renderer, Snippet};
use vblank_core::{Diagnostic, Location, Place, Rule, Severity};
use vblank_files::{Files, Text};

use super::text::printable;

/// Of a longer line only this many bytes are kept, far more than a terminal shows.
const MAX_LINE_BYTES: usize = 1 << 14;

#[derive(Default)]
pub(crate) struct Snippets {
    texts: HashMap<Arc<Path>, Option<Text>>,
}

impl Snippets {
    /// The diagnostic in colour, which `anstream` takes out where it is not wanted.
    pub(crate) fn render(&mut self, diagnostic: &Diagnostic) -> String {
        let level = match diagnostic.severity {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
            Severity::Note => Level::NOTE,
        };
        let mut title = level.primary_title(printable(&diagnostic.message));
        if diagnostic.code != Rule::FAILED.code {
            title = title.id(diagnostic.code);
        }
        let main = Group::with_title(title)
            .elements(diagnostic.location.iter().map(|location| self.excerpt(location)))
            .elements(diagnostic.help.iter().map(|help| Level::HELP.message(printable(help))));
        let notes = diagnostic.notes.iter().map(|note| {
            Level::NOTE
                .secondary_title(printable(&note.message))
                .element(self.excerpt(&note.location))
        });
        Renderer::styled().render(&std::iter::once(main).chain(notes).collect::<Vec<_>>())
    }

    fn excerpt(&mut self, location: &Location) -> Element<'static> {
        self.line_at(location)
            .unwrap_or_else(|| Origin::path(printable(&location.to_string())).into())
    }

    fn line_at(&mut self, location: &Location) -> Option<Element<'static>> {
        let Place::Text { line: number, columns } = &location.place else { return None };
        let read = || Files::default().text(&location.file).ok();
        let line =
            self.texts.entry(location.file.clone()).or_insert_with(read).as_ref()?.line(*number)?;
        let line = &line[..line.floor_char_boundary(MAX_LINE_BYTES)];
        let offset =
            |column: u32| line.char_indices().nth(column as usize).map_or(line.len(), |it| it.0);
        let snippet = Snippet::source(line.to_owned())
            .line_start(*number as usize)
            .path(printable(&location.file.to_string_lossy()))
            .annotation(
                AnnotationKind::Primary
                    .span(offset(columns.start)..offset(columns.end.max(columns.start))),
            );
        Some(snippet.into())
    }
}
