//! The bytes as they are made, each tied to its statement, and the findings about them.

use vblank_core::{Diagnostic, Severity};

use crate::limits::{MAX_FINDINGS, MAX_OUTPUT_BYTES};
use crate::object::{Object, Site, Statement, first_word};
use crate::rules::{ERROR, WARNING};
use crate::source::Source;
use crate::value::Value;

/// A field whose value is an address, or is not known until the end.
pub(super) struct Fixup {
    pub offset: u32,
    pub width: u8,
    pub value: Value,
}

pub(super) struct Output {
    pub object: Object,
    pub fixups: Vec<Fixup>,
    /// The line that is being assembled.
    pub site: Site,
    /// The statement that is being assembled, or linked.
    pub statement: Statement,
    /// A statement gets one warning and one error at most.
    has_warning: bool,
}

impl Output {
    pub(super) fn new(source: Source) -> Self {
        let (bytes, labels, relocations, statements, diagnostics) = Default::default();
        let (labels_by_name, origins) = Default::default();
        Self {
            object: Object {
                bytes,
                labels,
                relocations,
                statements,
                diagnostics,
                labels_by_name,
                source,
                origins,
            },
            fixups: Vec::new(),
            site: Site::default(),
            statement: Statement { bytes: 0..0, line: 0, error: None },
            has_warning: false,
        }
    }

    pub(super) fn len(&self) -> usize {
        self.object.bytes.len()
    }

    /// Closes the statement that was being assembled, and starts the one on `line`.
    pub(super) fn start_statement(&mut self, line: u32) {
        let start = self.statement.bytes.start;
        if self.statement.error.is_some() && self.len() == start as usize {
            self.object
                .origins
                .directives
                .push((start, Site { line: self.statement.line, call: None }));
            self.object.bytes.push(0);
        }
        let end = self.len() as u32;
        if end > start {
            self.object.statements.push(Statement { bytes: start..end, ..self.statement });
        }
        (self.statement, self.has_warning) =
            (Statement { bytes: end..end, line, error: None }, false);
    }

    /// Notes that the bytes from here on come from the current line.
    pub(super) fn start_directive(&mut self) {
        self.object.origins.directives.push((self.len() as u32, self.site));
    }

    pub(super) fn push_value(&mut self, value: Value, width: u8) {
        let number = if let Value::Number(number) = value {
            if !fits(number, width) {
                let kept = number & ((1 << (8 * width)) - 1);
                self.warn(format!(
                    "{number} does not fit in {} bits, and becomes {kept}",
                    8 * width
                ));
            }
            number
        } else {
            self.fixups.push(Fixup { offset: self.len() as u32, width, value });
            0
        };
        if self.has_room(width.into()) {
            self.object.bytes.extend_from_slice(&number.to_le_bytes()[..width.into()]);
        }
    }

    pub(super) fn fill(&mut self, count: usize, byte: u8) {
        if self.has_room(count) {
            self.start_directive();
            self.object.bytes.resize(self.len() + count, byte);
        }
    }

    pub(super) fn error(&mut self, message: impl Into<String>) {
        self.report(ERROR.report(message));
    }

    pub(super) fn warn(&mut self, message: impl Into<String>) {
        self.report(WARNING.report(message));
    }

    /// Adds a finding about the current line.
    pub(super) fn report(&mut self, finding: Diagnostic) {
        let Object { diagnostics, source, origins, .. } = &mut self.object;
        if self.statement.error.is_some() {
            return;
        } else if finding.severity == Severity::Error {
            self.statement.error = Some(diagnostics.len().min(MAX_FINDINGS));
        } else if std::mem::replace(&mut self.has_warning, true)
            || diagnostics.len() >= MAX_FINDINGS
        {
            return;
        }
        if diagnostics.len() >= MAX_FINDINGS {
            // So many have one cause, such as a broken macro. The rest share a finding that points at it.
            if diagnostics.len() == MAX_FINDINGS {
                let first = diagnostics
                    .iter()
                    .find(|it| it.severity == Severity::Error)
                    .unwrap_or(&finding);
                let message = format!(
                    "the script has over {MAX_FINDINGS} mistakes, the first of which is: {}",
                    first.message
                );
                diagnostics.push(
                    ERROR
                        .report(message)
                        .at(first.location.clone().unwrap_or(source.locate(self.statement.line))),
                );
            }
            return;
        }
        let mut lines = origins.lines(self.site);
        // A macro that calls itself would give the same note a hundred times.
        lines.dedup();
        let mut finding = finding.at(source.locate(lines[0]));
        for &[call, line] in lines.array_windows().take(8) {
            let note = format!("in the macro `{}`", first_word(source, call));
            finding = finding.with_note(note, source.locate(line));
        }
        diagnostics.push(finding);
    }

    fn has_room(&mut self, count: usize) -> bool {
        let has_room = self.len().saturating_add(count) <= MAX_OUTPUT_BYTES;
        if !has_room {
            self.error(format!("the limit for a script is {} MiB", MAX_OUTPUT_BYTES >> 20));
        }
        has_room
    }
}

/// GNU as takes a number whose magnitude fits, so -255 is a byte.
pub(super) fn fits(number: i64, width: u8) -> bool {
    number.unsigned_abs().unbounded_shr(8 * u32::from(width)) == 0
}
