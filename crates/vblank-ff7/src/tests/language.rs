//! What an editor is told of a field text.

use std::path::Path;

use vblank_files::Files;
use vblank_system::{Symbol, TokenKind};

use super::rooms::assemble;
use crate::SYSTEM;

const TEXT: &str = "entity door \"door\"
script init
  top: MESSAGE 0, hello ; greet
  RET
script main
  JMPB top
entity cat \"cat\"
script 3, 4 at door.top+3
script init
  REQ door, 3, 6
  top: RET
script main
  JMPB top
text hello \"Hi; you\"
text tail at hello+1
";

fn symbols(text: &str) -> Vec<Symbol> {
    (SYSTEM.language.symbols)(&Files::default().with("a.ff7", text), Path::new("a.ff7"))
}

#[test]
fn a_line_is_cut_into_its_tokens() {
    use TokenKind::*;
    let line = "top: JMPF door.top+$3 \"a;\" ; why";
    let tokens = (SYSTEM.language.tokens)(Path::new("a.ff7"), line);
    assert_eq!(
        Vec::from_iter(tokens.into_iter().map(|token| (token.kind, &line[token.bytes]))),
        [
            (Name, "top"),
            (Keyword, "JMPF"),
            (Name, "door"),
            (Name, "top"),
            (Number, "$3"),
            (String, "\"a;\""),
            (Comment, "; why")
        ]
    );
}

#[test]
fn names_and_their_uses_survive_a_half_typed_line() {
    let symbols = symbols(&TEXT.replace("  RET\nscript main", "  REQ do\n  RET\nscript main"));
    assert_eq!(
        Vec::from_iter(
            symbols.iter().map(|symbol| (symbol.name.as_str(), symbol.references.len()))
        ),
        [("door", 2), ("top", 2), ("cat", 0), ("top", 1), ("hello", 2), ("tail", 0)]
    );
}

#[test]
fn renaming_any_symbol_keeps_the_script() {
    for symbol in symbols(TEXT) {
        let mut spans = Vec::from_iter(symbol.occurrences().map(|span| span.bytes.clone()));
        spans.sort_by_key(|span| std::cmp::Reverse(span.start));
        let mut renamed = TEXT.to_owned();
        spans.into_iter().for_each(|span| renamed.replace_range(span, "other"));
        assert_eq!(assemble(&renamed).field.script.bytes(), assemble(TEXT).field.script.bytes());
    }
}
