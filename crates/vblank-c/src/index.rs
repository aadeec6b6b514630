//! Which files may define each name that is not `static`, from one quick pass over their text.
//!
//! No macro is expanded and no conditional obeyed, so a file that it lists must still be read.

use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::parallel;
use crate::text::{File, Kind, Lexer, PunctSet, find_punct, line_end};
use crate::word::{self, Word, WordMap};

const BRACES: PunctSet = PunctSet::of(b"{}#");
const ALIAS: Word = Word::of("alias");
const INCLUDE: Word = Word::of("include");

#[derive(Default)]
pub(crate) struct Index {
    /// For each name, its last entry in `entries`.
    last: WordMap<u32>,
    /// A file that has a name, and the entry of the file before it that has the same.
    entries: Vec<(u32, Option<u32>)>,
    /// For each file, those that include it. One file of data can define thousands of names.
    includers: Vec<OnceLock<Vec<usize>>>,
}

impl Index {
    pub(crate) fn of(files: &[Arc<File>]) -> Self {
        let names = parallel::map(files, |file| {
            file.top_level_names.get_or_init(|| top_level_names(file.text()))
        });
        let mut index = Self { includers: vec![OnceLock::new(); files.len()], ..Self::default() };
        index.last.reserve(names.iter().map(|names| names.len()).sum());
        for (file, names) in (0..).zip(names) {
            for &name in names {
                let previous = index.last.insert(name, index.entries.len() as u32);
                index.entries.push((file, previous));
            }
        }
        index
    }

    /// The files that may define `name`.
    pub(crate) fn definers(&self, name: Word) -> impl Iterator<Item = usize> {
        let entry = |index: u32| self.entries[index as usize];
        let last = self.last.get(&name).copied().map(entry);
        std::iter::successors(last, move |(_, previous)| previous.map(entry))
            .map(|(file, _)| file as usize)
    }

    /// The files that include `file`, which is at `path`. `includes` judges those that name it.
    pub(crate) fn includers(
        &self,
        file: usize,
        path: &Path,
        includes: impl Fn(usize) -> bool,
    ) -> &[usize] {
        self.includers[file].get_or_init(|| {
            let name = include_key(&path.file_name().unwrap_or_default().to_string_lossy());
            self.definers(name).filter(|&from| includes(from)).collect()
        })
    }
}

/// The word under which the includers of a file are listed.
fn include_key(included: &str) -> Word {
    Word::of(included.trim_matches('"').rsplit(['/', '\\']).next().unwrap_or_default()).as_tag()
}

/// One declaration at file scope, as far as it has been seen.
#[derive(Default)]
struct Declaration {
    /// Each name that stands where a declarator would have it.
    names: Vec<Word>,
    parentheses: usize,
    /// It is `static` or a typedef.
    is_private: bool,
    /// It is `extern`, or it ends in a list of parameters.
    only_declares: bool,
    /// It has an initialiser or an alias.
    defines: bool,
}

fn top_level_names(text: &str) -> Vec<Word> {
    let (mut names, mut declaration) = (Vec::new(), Declaration::default());
    let (mut lexer, mut previous) = (Lexer::new(text, 0..text.len()), [Kind::End; 2]);
    while let Some(token) = lexer.next() {
        match (token.kind, token.word) {
            (Kind::Punct(b'#'), _) => {
                lexer.at = directive(text, lexer.at, &mut names);
                continue;
            }
            (Kind::Punct(b'{'), _) => {
                lexer.at = block_end(text, lexer.at, &mut names);
                if previous[1] == Kind::Punct(b')') && !declaration.defines {
                    let function = std::mem::take(&mut declaration);
                    names.extend(function.names.iter().filter(|_| !function.is_private));
                }
            }
            (Kind::Punct(b';'), _) => {
                let own = std::mem::take(&mut declaration);
                names.extend(
                    own.names
                        .iter()
                        .filter(|_| !own.is_private && (own.defines || !own.only_declares)),
                );
            }
            (Kind::Punct(b'('), _) => declaration.parentheses += 1,
            (Kind::Punct(b')'), _) => {
                declaration.parentheses = declaration.parentheses.saturating_sub(1)
            }
            (Kind::Punct(b'='), _) | (_, ALIAS) => declaration.defines = true,
            (_, word::STATIC | word::TYPEDEF) if declaration.parentheses == 0 => {
                declaration.is_private = true
            }
            (_, word::EXTERN) => declaration.only_declares = true,
            (Kind::Name, name)
                if declaration.parentheses == 0
                    || previous == [Kind::Punct(b'('), Kind::Punct(b'*')] =>
            {
                declaration.names.push(name);
            }
            (_, word::CONST) => continue,
            _ => {}
        }
        // `f(…);` is a prototype, but `(*f)(…);` is a variable.
        let is_call_like = token.kind == Kind::Punct(b'(') && previous[1] == Kind::Name;
        if is_call_like && declaration.parentheses == 1 && is_prototype(text, lexer.at) {
            declaration.only_declares = true;
        }
        previous = [previous[1], token.kind];
    }
    names.sort_unstable();
    names.dedup();
    names
}

/// Whether the parentheses that open before `at` hold parameters, and a `;` follows them.
fn is_prototype(text: &str, at: usize) -> bool {
    let mut tokens = Lexer::new(text, at..text.len()).map(|token| token.kind);
    tokens.next() == Some(Kind::Name)
        && tokens.find(|kind| matches!(kind, Kind::Punct(b'(' | b')'))) == Some(Kind::Punct(b')'))
        && tokens.next() == Some(Kind::Punct(b';'))
}

/// Notes any file that the directive after a `#` includes, and gives the end of its line.
fn directive(text: &str, at: usize, names: &mut Vec<Word>) -> usize {
    let end = line_end(text.as_bytes(), at);
    let mut tokens = Lexer::new(text, at..end);
    if tokens.next().is_some_and(|keyword| keyword.word == INCLUDE) {
        names.extend(
            tokens.next().map(|name| include_key(&text[name.start as usize..name.end as usize])),
        );
    }
    end
}

/// The offset after the `}` of a `{` that ends at `at`.
///
/// Both sides of an `#if` may open the same block, so a `}` that begins a line closes every one.
fn block_end(text: &str, mut at: usize, names: &mut Vec<Word>) -> usize {
    let (bytes, mut depth) = (text.as_bytes(), 1);
    while let Some(found) = find_punct(bytes, at, &BRACES) {
        at = found + 1;
        match bytes[found] {
            b'#' => at = directive(text, at, names),
            b'{' => depth += 1,
            _ if depth == 1 || bytes[found - 1] == b'\n' => return at,
            _ => depth -= 1,
        }
    }
    text.len()
}
