//! A script and its includes as one text, as the decompilations' `preproc` tool joins them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_core::{Diagnostic, Location};
use vblank_files::{Files, Text, normalize};

use crate::limits::{MAX_DEPTH, MAX_INCLUDES, MAX_TEXT_BYTES};
use crate::syntax::{label_length, quoted_length};

/// A script with each `.include` replaced by its file, and without comments.
#[derive(Clone, Debug)]
pub struct Source(Arc<Joined>);

#[derive(Debug)]
struct Joined {
    text: Text,
    runs: Vec<Run>,
    /// Why each `.include` that is still in the text could not be replaced, by line.
    failed_includes: BTreeMap<u32, String>,
}

/// Lines of the joined text that follow one another in one file.
#[derive(Debug)]
struct Run {
    first_line: u32,
    file: Arc<Path>,
    first_line_in_file: u32,
}

impl Source {
    /// Reads `path`, and the files that it includes from the first of `include_folders` that has
    /// them. An include that cannot be read is reported when the script is assembled.
    pub fn read(
        files: &Files,
        path: &Path,
        include_folders: &[PathBuf],
    ) -> Result<Self, Diagnostic> {
        let mut joiner = Joiner { files, include_folders, state: State::default() };
        joiner.append(&files.text(path)?);
        let State { text, runs, failed_includes, .. } = joiner.state;
        Ok(Self(Arc::new(Joined { text: Text::new(path, text), runs, failed_includes })))
    }

    /// The joined text, under the path of the script.
    pub fn text(&self) -> Text {
        self.0.text.clone()
    }

    /// Where a line of the joined text is in its own file.
    pub fn locate(&self, line: u32) -> Location {
        let runs = &self.0.runs;
        let run = &runs[runs.partition_point(|run| run.first_line <= line).max(1) - 1];
        let text = self.0.text.line(line).unwrap_or_default();
        let end = text.trim_end().chars().count() as u32;
        let start = end - text.trim().chars().count() as u32;
        let line = run.first_line_in_file + line.saturating_sub(run.first_line);
        Location::text(run.file.clone(), line, start..end)
    }

    /// A line of the joined text without its labels.
    pub(crate) fn statement(&self, line: u32) -> &str {
        let mut text = self.0.text.line(line).unwrap_or_default().trim();
        while let Some(length) = label_length(text) {
            text = text[length..].trim_start_matches(':').trim_start();
        }
        text
    }

    pub(crate) fn why_include_failed(&self, line: u32) -> Option<&str> {
        self.0.failed_includes.get(&line).map(String::as_str)
    }
}

struct Joiner<'a> {
    files: &'a Files,
    include_folders: &'a [PathBuf],
    state: State,
}

#[derive(Default)]
struct State {
    text: String,
    lines: u32,
    runs: Vec<Run>,
    failed_includes: BTreeMap<u32, String>,
    /// The files that are being appended, outermost first.
    open: Vec<PathBuf>,
    includes: usize,
}

impl Joiner<'_> {
    fn append(&mut self, file: &Text) {
        self.state.open.push(normalize(file.path()));
        self.start_run(file, 1);
        let mut in_comment = false;
        for (number, line) in (1..).zip(file.as_str().lines()) {
            let start = self.state.text.len();
            push_without_comments(&mut self.state.text, line, &mut in_comment);
            match included_name(&self.state.text[start..])
                .map(str::to_owned)
                .map(|it| self.open(&it))
            {
                Some(Ok(included)) => {
                    self.state.text.truncate(start);
                    self.append(&included);
                    self.start_run(file, number + 1);
                    continue;
                }
                Some(Err(why)) => {
                    drop(self.state.failed_includes.insert(self.state.lines + 1, why))
                }
                None => {}
            }
            self.state.text.push('\n');
            self.state.lines += 1;
        }
        self.state.open.pop();
    }

    fn start_run(&mut self, file: &Text, first_line_in_file: u32) {
        let (first_line, file) = (self.state.lines + 1, file.path().clone());
        self.state.runs.push(Run { first_line, file, first_line_in_file });
    }

    fn open(&mut self, name: &str) -> Result<Text, String> {
        let State { text, open, includes, .. } = &mut self.state;
        *includes += 1;
        if *includes > MAX_INCLUDES || open.len() > MAX_DEPTH || text.len() > MAX_TEXT_BYTES {
            return Err(format!(
                "the limit for includes is {MAX_INCLUDES} files, {MAX_DEPTH} deep, and {} MiB",
                MAX_TEXT_BYTES >> 20
            ));
        }
        let mut candidates = self.include_folders.iter().map(|folder| folder.join(name));
        let path = candidates
            .find(|path| self.files.is_file(path))
            .ok_or_else(|| format!("there is no file `{name}` to include"))?;
        if open.contains(&normalize(&path)) {
            return Err(format!("`{name}` includes itself"));
        }
        self.files.text(&path).map_err(|error| error.to_string())
    }
}

fn included_name(line: &str) -> Option<&str> {
    line.trim_start().strip_prefix(".include")?.trim().strip_prefix('"')?.strip_suffix('"')
}

/// Appends `line` without its `@`, `//` and `/* */` comments. What follows one keeps its column.
fn push_without_comments(text: &mut String, mut line: &str, in_comment: &mut bool) {
    loop {
        if *in_comment {
            let Some((comment, rest)) = line.split_once("*/") else { return };
            text.extend(std::iter::repeat_n(' ', comment.chars().count() + 2));
            (line, *in_comment) = (rest, false);
        }
        let is_special = |byte: u8| matches!(byte, b'@' | b'/' | b'"' | b'\'' | b'\\');
        let Some(at) = line.bytes().position(is_special) else { return text.push_str(line) };
        text.push_str(&line[..at]);
        line = &line[at..];
        let kept = match line.as_bytes() {
            [b'@', ..] | [b'/', b'/', ..] => return,
            [b'/', b'*', ..] => {
                text.push_str("  ");
                (line, *in_comment) = (&line[2..], true);
                continue;
            }
            [b'\\', b'@', ..] => 2,
            [b'"' | b'\'', ..] => quoted_length(line),
            _ => 1,
        };
        text.push_str(&line[..kept]);
        line = &line[kept..];
    }
}
