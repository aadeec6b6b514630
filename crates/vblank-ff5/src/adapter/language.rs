//! Effect texts, as an editor sees them.

use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

use vblank_files::Files;
use vblank_files::tokens::{self, Dialect, Line};
use vblank_system::{Language, Span, Symbol, SymbolKind, Token, TokenKind};

use crate::format::{OPCODES, Opcode, SPECIALS};
use crate::text::{self, KEYWORDS, Kind, Name, Owner};

pub(super) const LANGUAGE: Language = Language {
    is_foreign: false,
    tokens: |_, text| {
        tokens::lines(text, Dialect::KeyValue).flat_map(|line| line_tokens(text, line)).collect()
    },
    keywords,
    // Names are known only within their file.
    sources_of: |_, file, _| vec![file.to_owned()],
    symbols,
};

fn keywords() -> Vec<String> {
    let words = KEYWORDS.iter().map(|&(word, _)| word);
    let words =
        words.chain(OPCODES.iter().map(|it| it.mnemonic)).chain(SPECIALS.iter().map(|it| it.name));
    let unique: BTreeSet<&str> = words.collect();
    unique.into_iter().map(str::to_owned).collect()
}

fn line_tokens(text: &str, line: Line) -> Vec<Token> {
    let (start, words) = (line.start, Vec::from_iter(line));
    let (mut found, mut command, mut is_first) = (Vec::new(), None, true);
    for (place, word) in words.iter().enumerate() {
        let is_key =
            words.get(place + 1).is_some_and(|next| next.kind == tokens::TokenKind::Equals);
        let is_special = place >= 2 && words[place - 2].text.eq_ignore_ascii_case("special");
        let is = |other: &str| word.text.eq_ignore_ascii_case(other);
        let is_keyword = is_key
            || (is_special && SPECIALS.iter().any(|special| is(special.name)))
            || (is_first
                && (Opcode::named(word.text).is_some() || KEYWORDS.iter().any(|it| is(it.0))))
            || command.is_some_and(|command| text::is_operand_word(command, word.text))
            || ["fast", "once", "off", "none", "ips_header"].into_iter().any(is);
        let (kind, length) = match word.kind {
            tokens::TokenKind::Equals => continue,
            tokens::TokenKind::Quoted | tokens::TokenKind::UnclosedQuote => {
                (TokenKind::String, word.text.len())
            }
            _ if is_keyword => (TokenKind::Keyword, word.text.len()),
            _ if text::is_value(word.text) => (TokenKind::Number, word.text.len()),
            // As in `again:`, `spark+2` and `spark*`.
            _ => (TokenKind::Name, word.text.find([':', '+', '*']).unwrap_or(word.text.len())),
        };
        found
            .extend((length > 0).then_some(Token { kind, bytes: word.start..word.start + length }));
        if is_first && kind == TokenKind::Keyword {
            command = Opcode::named(word.text);
        }
        // Labels and hex may come before a command on its line.
        is_first &= kind == TokenKind::Number || word.text.ends_with(':');
    }
    let after = words.last().map_or(start, |last| last.span().end);
    let rest = text[after..].split(['\n', '\r']).next().unwrap_or_default();
    found.extend(
        rest.find(';')
            .map(|at| Token { kind: TokenKind::Comment, bytes: after + at..after + rest.len() }),
    );
    found
}

fn symbols(files: &Files, source: &Path) -> Vec<Symbol> {
    let Ok(text) = files.text(source) else { return Vec::new() };
    let span = |bytes: Range<usize>| Span { file: text.path().clone(), bytes };
    let symbol = |Name { owner, definition, uses }| {
        let (kind, scope) = match owner {
            Owner::Section(Kind::Effect) => (SymbolKind::Type, None),
            Owner::Section(Kind::Routine) => (SymbolKind::Routine, None),
            Owner::Section(_) => (SymbolKind::Asset, None),
            Owner::Label(routine) => (SymbolKind::Label, Some(span(routine))),
        };
        Symbol {
            name: text.as_str()[definition.clone()].to_owned(),
            kind,
            definition: Some(span(definition)),
            references: uses.into_iter().map(span).collect(),
            scope,
        }
    };
    text::names_in(&text).into_iter().map(symbol).collect()
}
