//! C and battle scripts in an editor. Other tools know C, so this gives little more than colours.

use std::path::Path;

use logos::Logos;
use vblank_files::has_extension;
use vblank_gba::MACROS;
use vblank_system::{Language, Token, TokenKind};

pub(super) const LANGUAGE: Language = Language {
    is_foreign: true,
    tokens,
    keywords: || MACROS.iter().map(|known| known.name.to_owned()).collect(),
    sources_of: |_, file, _| vec![file.to_owned()],
    symbols: |_, _| Vec::new(),
};

/// Unlike the compiler's lexer, this one keeps comments, and takes a text that is half typed.
#[derive(Logos)]
enum Lexeme {
    #[regex(r"//[^\n]*", allow_greedy = true)]
    #[token("/*", |lexer| lexer.bump(lexer.remainder().find("*/").map_or(lexer.remainder().len(), |at| at + 2)))]
    Comment,
    #[regex(r"@[^\n]*", allow_greedy = true)]
    AssemblyComment,
    #[regex(r#""([^"\\\n]|\\.)*"?"#)]
    #[regex(r"'([^'\\\n]|\\.)'")]
    String,
    #[regex(r"[0-9][0-9A-Za-z_.]*")]
    Number,
    #[regex(r"#[ \t]*[a-z]+")]
    Directive,
    #[regex(r"[A-Za-z_][0-9A-Za-z_]*")]
    Word,
    /// In a macro, `\@` is a counter and no comment.
    #[token("\\@")]
    Counter,
}

fn tokens(file: &Path, text: &str) -> Vec<Token> {
    let is_assembly = has_extension(file, &["s", "inc"]);
    // A script's command is the first word of its line, unless that is a label.
    let is_command = |start: usize, end: usize| {
        let before = text[..start].trim_end_matches([' ', '\t', '.']);
        is_assembly
            && (before.is_empty() || before.ends_with('\n'))
            && !text[end..].starts_with(':')
    };
    let token = |(lexeme, bytes): (Result<Lexeme, ()>, std::ops::Range<usize>)| {
        let kind = match lexeme.ok()? {
            Lexeme::Comment | Lexeme::AssemblyComment => TokenKind::Comment,
            Lexeme::String => TokenKind::String,
            Lexeme::Number => TokenKind::Number,
            Lexeme::Directive | Lexeme::Counter => TokenKind::Keyword,
            Lexeme::Word if is_command(bytes.start, bytes.end) => TokenKind::Keyword,
            Lexeme::Word if MACROS.iter().any(|it| it.name == &text[bytes.clone()]) => {
                TokenKind::Keyword
            }
            Lexeme::Word => TokenKind::Name,
        };
        Some(Token { kind, bytes })
    };
    Lexeme::lexer(text).spanned().filter_map(token).collect()
}

#[test]
fn a_script_has_labels_commands_and_comments() {
    let text = "Move_A:\n\tdelay 0x10, gA @ é\n/* open";
    let found = tokens(Path::new("a.s"), text).into_iter().map(|it| (&text[it.bytes], it.kind));
    use TokenKind::*;
    assert_eq!(
        found.collect::<Vec<_>>(),
        [
            ("Move_A", Name),
            ("delay", Keyword),
            ("0x10", Number),
            ("gA", Name),
            ("@ é", Comment),
            ("/* open", Comment)
        ]
    );
}
