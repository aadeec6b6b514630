//! What an editor needs to know of a system's texts.

use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use vblank_files::Files;

/// A system's texts, as the studio and the language server see them.
pub struct Language {
    /// Whether its texts are for other editors and tools, so that vblank only adds findings to them,
    /// when they are saved.
    pub is_foreign: bool,
    /// The tokens of `text`, in order. It may be half typed. Spaces and punctuation may be left out.
    pub tokens: fn(file: &Path, text: &str) -> Vec<Token>,
    /// Its commands and keywords.
    pub keywords: fn() -> Vec<String>,
    /// The sources that `file` is a part of: the scripts that include it, say, or just itself.
    /// `workspace` is every text of this language in the folder that the editor has open.
    pub sources_of: fn(&Files, file: &Path, workspace: &[PathBuf]) -> Vec<PathBuf>,
    /// All that the texts of one such source name. A line with a mistake must not hide the others.
    pub symbols: fn(&Files, source: &Path) -> Vec<Symbol>,
}

/// A piece of a text that has one colour.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Token {
    /// What it is.
    pub kind: TokenKind,
    /// Its bytes in the text.
    pub bytes: Range<usize>,
}

/// What a [`Token`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    /// A comment, with its marker.
    Comment,
    /// Text in quotes.
    String,
    /// A number, or raw bytes.
    Number,
    /// A command, an opcode or another word of the language.
    Keyword,
    /// Any other word. A [`Symbol`] can be given only a name that is one such token.
    Name,
}

/// Some bytes of a [`Text`](vblank_files::Text).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Span {
    /// The file, by the path under which it was read.
    pub file: Arc<Path>,
    /// The bytes.
    pub bytes: Range<usize>,
}

/// Something that a text names.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Symbol {
    /// As a use spells it.
    pub name: String,
    /// What it is.
    pub kind: SymbolKind,
    /// Its name where it is defined. `None` if no text defines it, as for a tag of imported art.
    pub definition: Option<Span>,
    /// Its name, and no more, at each use. Replacing these and the definition must rename it.
    pub references: Vec<Span>,
    /// The part of a text outside which it cannot be named, if it is local.
    pub scope: Option<Span>,
}

/// What a [`Symbol`] is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SymbolKind {
    /// A kind of actor, an entity or an effect.
    Type,
    /// A run of commands, such as an animation or a routine.
    Routine,
    /// A place to jump to.
    Label,
    /// A value that changes.
    Variable,
    /// A value that does not.
    Constant,
    /// A picture, a palette or a sound.
    Asset,
}

impl Span {
    /// Whether `offset` of `file` is in it or at its end, where a cursor stands after typing it.
    pub fn touches(&self, file: &Path, offset: usize) -> bool {
        (self.bytes.start..=self.bytes.end).contains(&offset) && *self.file == *file
    }
}

impl Symbol {
    /// Its definition and its references.
    pub fn occurrences(&self) -> impl Iterator<Item = &Span> {
        self.definition.iter().chain(&self.references)
    }
}
