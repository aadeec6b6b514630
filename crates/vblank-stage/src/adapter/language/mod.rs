//! Stage scripts in an editor.

mod resolve;
mod table;

use alloc::{borrow::ToOwned, vec::Vec};
use std::path::{Path, PathBuf};

use vblank_files::{Files, normalize};
use vblank_system::{Language, Symbol, Token, TokenKind};

use super::{help, source};
use crate::{
    compile::{self, Origin, path_in},
    syntax::{self, Kind},
};

pub(super) const LANGUAGE: Language = Language {
    is_foreign: false,
    tokens,
    keywords: || help::words().map(ToOwned::to_owned).collect(),
    sources_of,
    symbols,
};

fn tokens(_: &Path, text: &str) -> Vec<Token> {
    let (mut tokens, mut end) = (Vec::new(), 0);
    for (kind, bytes) in syntax::lexemes(text).chain([(Kind::End, text.len()..text.len())]) {
        // The lexer skips only spaces and comments.
        if let Some(at) = text.get(end..bytes.start).and_then(|gap| gap.find('#')) {
            tokens.push(Token { kind: TokenKind::Comment, bytes: end + at..bytes.start });
        }
        end = bytes.end;
        let kind = match (kind, text.get(bytes.clone())) {
            (Kind::Word, Some(word)) if help::help(word).is_some() => TokenKind::Keyword,
            (Kind::Word, Some(_)) => TokenKind::Name,
            (Kind::Number, _) => TokenKind::Number,
            (Kind::Text, _) => TokenKind::String,
            _ => continue,
        };
        tokens.push(Token { kind, bytes });
    }
    tokens
}

/// The scripts that include `file`, and are not themselves included. Without any, it stands alone.
fn sources_of(files: &Files, file: &Path, workspace: &[PathBuf]) -> Vec<PathBuf> {
    let mut roots = source::roots(files, workspace);
    roots.retain(|root| source::parts_of(files, root).contains(&normalize(file)));
    if roots.is_empty() { Vec::from([file.to_owned()]) } else { roots }
}

fn symbols(files: &Files, script: &Path) -> Vec<Symbol> {
    let Ok(text) = files.text(script) else { return Vec::new() };
    let folder = script.parent().unwrap_or(Path::new(""));
    let name = script.file_name().unwrap_or_default().to_string_lossy();
    compile::with_declarations(
        &name,
        text.as_str(),
        Origin::Folder(files, folder),
        |items, declared| {
            let texts = declared.sources.iter().map(|file| {
                let path = file
                    .name
                    .as_ref()
                    .map_or_else(|| script.to_owned(), |name| path_in(folder, name));
                (path.into(), file.text.as_str())
            });
            let imported = declared.art.names().chain(declared.animation_names());
            resolve::symbols(items, texts.collect(), imported.filter(|name| name.contains('.')))
        },
    )
}
