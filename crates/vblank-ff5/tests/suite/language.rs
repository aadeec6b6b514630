//! What an editor is told about a text.

use std::path::Path;

use vblank_ff5::{SYSTEM, Spellbook};
use vblank_files::Files;
use vblank_system::{Symbol, TokenKind};

use crate::support::*;

fn symbols(text: &str) -> Vec<Symbol> {
    (SYSTEM.language.symbols)(&Files::default().with("a.ff5", text), Path::new("a.ff5"))
}

#[test]
fn each_word_has_its_kind() {
    use TokenKind::*;
    let text = "routine flash $1D period=2 ; \"slow\r\nx: 92 shake enemies\nshow f+1 \"a;b";
    let tokens = (SYSTEM.language.tokens)(Path::new("a.ff5"), text);
    #[rustfmt::skip]
    let wanted = [
        (Keyword, "routine"), (Name, "flash"), (Number, "$1D"), (Keyword, "period"), (Number, "2"), (Comment, "; \"slow"),
        (Name, "x"), (Number, "92"), (Keyword, "shake"), (Keyword, "enemies"),
        (Keyword, "show"), (Name, "f"), (String, "\"a;b"),
    ];
    assert_eq!(
        Vec::from_iter(tokens.into_iter().map(|token| (token.kind, &text[token.bytes]))),
        wanted
    );
}

#[test]
fn renaming_any_symbol_of_an_example_keeps_its_program() {
    for name in EXAMPLES {
        let (path, text) = (example(name), std::fs::read_to_string(example(name)).unwrap());
        let program = |text: &str| {
            Spellbook::open(&Files::default().with(&path, text), &path).unwrap().program().clone()
        };
        let symbols = symbols(&text);
        assert!(symbols.len() >= 2);
        for symbol in symbols {
            let mut places: Vec<_> = symbol.occurrences().map(|span| span.bytes.clone()).collect();
            places.sort_by_key(|place| std::cmp::Reverse(place.start));
            let mut renamed = text.clone();
            places.into_iter().for_each(|place| renamed.replace_range(place, "renamed"));
            assert!(program(&renamed) == program(&text), "{name}: {}", symbol.name);
        }
    }
}

#[test]
fn mistakes_hide_no_other_name_and_labels_are_local() {
    let text = "frame f 2x2 1\nroutine a\nx: hlod \"\nx: show f+9\nburst x\nroutine b\nx: show f\neffect \"c d\" routine=b oops";
    let found =
        symbols(text).into_iter().map(|it| (it.name, it.references.len(), it.scope.is_some()));
    let wanted = [
        ("f", 2, false),
        ("a", 0, false),
        ("b", 1, false),
        ("c d", 0, false),
        ("x", 1, true),
        ("x", 0, true),
    ];
    assert_eq!(
        Vec::from_iter(found),
        wanted.map(|(name, uses, is_local)| (name.to_owned(), uses, is_local))
    );
}
