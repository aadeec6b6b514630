//! A source file, outlined once and shared by every translation unit that includes it.

use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, OnceLock};

use vblank_files::Text;

use super::directive::{Directive, DirectiveKind, Macro, Test};
use super::lexer::{PunctSet, comment_end, is_spliced, quote_end};
use crate::word::{Word, WordMap};

const HASH: PunctSet = PunctSet::of(b"#");

#[derive(Debug)]
pub(crate) struct File {
    pub source: Text,
    /// Stands for its folder, where its own includes are looked for first.
    pub folder: Word,
    outline: OnceLock<Outline>,
    /// The names that it may define, once the index has asked.
    pub top_level_names: OnceLock<Vec<Word>>,
    /// Whether it holds each word that has been searched for, so that a reload need not look again.
    pub mentions: Mutex<WordMap<bool>>,
}

#[derive(Debug, Default)]
struct Outline {
    directives: Vec<Directive>,
    errors: Vec<(Range<usize>, &'static str)>,
}

impl File {
    pub(crate) fn new(source: Text) -> Self {
        let folder = Word::of(&source.path().with_file_name("").to_string_lossy());
        let (outline, top_level_names, mentions) = Default::default();
        Self { source, folder, outline, top_level_names, mentions }
    }

    pub(crate) fn path(&self) -> &Path {
        self.source.path()
    }

    #[inline]
    pub(crate) fn text(&self) -> &str {
        self.source.as_str()
    }

    #[inline]
    fn outline(&self) -> &Outline {
        self.outline.get_or_init(|| Outline::of(self.text()))
    }

    #[inline]
    pub(crate) fn directives(&self) -> &[Directive] {
        &self.outline().directives
    }

    /// Comments and conditionals that are left open, and branches that belong to none.
    pub(crate) fn errors(&self) -> &[(Range<usize>, &'static str)] {
        &self.outline().errors
    }

    /// The macro that directive number `index` defines.
    pub(crate) fn definition(&self, index: usize) -> Option<&Macro> {
        let directive = &self.directives()[index];
        let DirectiveKind::Define(_, parsed) = &directive.kind else { return None };
        Some(parsed.get_or_init(|| Box::new(Macro::parse(self.text(), directive.operands()))))
    }

    /// The file name that an `#include` spells out between quotes or angle brackets.
    pub(crate) fn included_name(&self, directive: &Directive) -> Option<&str> {
        let DirectiveKind::Include = directive.kind else { return None };
        let name = self.text()[directive.operands()].trim_start().strip_prefix(['"', '<'])?;
        name.split(['"', '>']).next()
    }
}

impl Outline {
    fn of(text: &str) -> Self {
        let mut outline = Self::default();
        let bytes = text.as_bytes();
        let (mut at, mut leading_comment_end) = (0, 0);

        let mut markers = conflict_markers(bytes);
        loop {
            let start = HASH.find(&bytes[at..]).map_or(bytes.len(), |offset| at + offset);
            if let Some(marker) = markers.pop_if(|marker| *marker < start) {
                if marker >= at {
                    at = memchr::memchr(b'\n', &bytes[marker..])
                        .map_or(bytes.len(), |len| marker + len);
                    outline.directives.push(Directive::conflict_marker(marker..at));
                }
                continue;
            } else if start == bytes.len() {
                break;
            }
            let leads_its_line = || {
                let indent = bytes[..start].iter().rev().take_while(|b| b" \t\x0C".contains(b));
                let before = start - indent.count();
                before == leading_comment_end || bytes[before - 1] == b'\n'
            };
            at = match bytes[start] {
                b'#' if leads_its_line() => {
                    let end = line_end(bytes, start);
                    outline.directives.push(Directive::parse(text, start..end));
                    end
                }
                b'/' if let Some(end) = comment_end(bytes, start) => {
                    if bytes[start + 1] == b'*' && !bytes[start + 2..end].ends_with(b"*/") {
                        outline.errors.push((start..start + 2, "this comment is never closed"));
                    }
                    if leads_its_line() {
                        leading_comment_end = end;
                    }
                    end
                }
                b'"' | b'\'' => quote_end(bytes, start),
                _ => start + 1,
            };
        }
        outline.link_branches();
        outline
    }

    /// Points each branch of a conditional at its end, so that skipping it takes no time.
    fn link_branches(&mut self) {
        let mut open: Vec<usize> = Vec::new();
        for index in 0..self.directives.len() {
            let (closes, opens) = match self.directives[index].kind {
                DirectiveKind::If(_) => (false, true),
                DirectiveKind::Else(_) => (true, true),
                DirectiveKind::EndIf => (true, false),
                _ => continue,
            };
            if closes {
                let Some(branch) = open.pop() else {
                    let stray = &mut self.directives[index];
                    stray.kind = DirectiveKind::Ignored;
                    self.errors.push((stray.line.clone(), "this directive has no `#if`"));
                    continue;
                };
                self.directives[branch].branch_end = index;
                if opens
                    && matches!(self.directives[branch].kind, DirectiveKind::Else(Test::Always))
                {
                    let line = self.directives[index].line.clone();
                    self.errors.push((line, "this branch comes after the `#else` of its `#if`"));
                }
            }
            open.extend(opens.then_some(index));
        }
        let unclosed = open.into_iter().map(|index| self.directives[index].line.clone());
        self.errors.extend(unclosed.map(|line| (line, "this conditional has no `#endif`")));
    }
}

/// The start of each line that begins like a marker of a merge conflict, the last one first.
fn conflict_markers(bytes: &[u8]) -> Vec<usize> {
    let starts_line = |&at: &usize| at == 0 || bytes[at - 1] == b'\n';
    let found =
        ["<<<<<<<", "=======", ">>>>>>>"].map(|marker| memchr::memmem::find_iter(bytes, marker));
    let mut markers: Vec<usize> = found.into_iter().flatten().filter(starts_line).collect();
    markers.sort_unstable_by(|a, b| b.cmp(a));
    markers
}

/// The end of the logical line that holds `at`.
pub(crate) fn line_end(bytes: &[u8], mut at: usize) -> usize {
    while let Some(offset) = memchr::memchr3(b'\n', b'/', b'"', &bytes[at..]) {
        at += offset;
        at = match bytes[at] {
            b'\n' if !is_spliced(bytes, at) => return at,
            b'/' => comment_end(bytes, at).unwrap_or(at + 1),
            b'"' => quote_end(bytes, at),
            _ => at + 1,
        };
    }
    bytes.len()
}
