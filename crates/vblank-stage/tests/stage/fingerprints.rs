//! An edit changes the fingerprints of the entries that it bears on, and no others.

use std::{collections::BTreeMap, fs, path::Path};

use proptest::{prelude::*, sample::Index, test_runner::RngSeed};
use vblank_stage::Files;
use vblank_system::{Fingerprint, Source};

use crate::support::*;

const EXAMPLES: [&str; 5] = [
    "../fight/hero/hero.stage",
    "../fight/hud/hud.stage",
    "tutorial.stage",
    "meadow.stage",
    "../demo/demo.stage",
];

/// `None` if the script does not load.
fn fingerprints(source: &dyn Source) -> Option<BTreeMap<String, Fingerprint>> {
    let names = source.names().ok()?.value.into_iter();
    Some(names.map(|name| (name.clone(), source.fingerprint(&name).unwrap())).collect())
}

fn edited(path: &Path, text: &str) -> Option<BTreeMap<String, Fingerprint>> {
    let path = vblank_files::normalize(path);
    fingerprints(&*source(&Files::default().with(&path, text), path))
}

fn changed(old: &dyn Source, new: &dyn Source) -> Vec<String> {
    let (old, new) = (fingerprints(old).unwrap(), fingerprints(new).unwrap());
    old.into_iter().filter(|(name, old)| new[name] != *old).map(|(name, _)| name).collect()
}

/// The start and the value of each decimal number outside comments and quotes.
fn numbers(text: &str) -> Vec<(usize, &str)> {
    let mut found = Vec::new();
    for line in text.lines().filter(|line| !line.contains('"')) {
        let code = line.split('#').next().unwrap();
        let words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        let numbers = words.filter(|word| word.parse::<u16>().is_ok());
        found.extend(numbers.map(|word| (word.as_ptr().addr() - text.as_ptr().addr(), word)));
    }
    found
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 4, rng_seed: RngSeed::Fixed(11), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn another_number_always_shows_and_another_spelling_never(pick: Index) {
        for path in EXAMPLES.map(example) {
            let text = fs::read_to_string(&path).unwrap();
            let &(start, word) = pick.get(&numbers(&text));
            let with = |new: String| format!("{}{new}{}", &text[..start], &text[start + word.len()..]);
            let (old, value) = (edited(&path, &text), word.parse::<u16>().unwrap());
            prop_assert!(old.is_some());
            prop_assert!(edited(&path, &with((value + 1).to_string())) != old, "byte {}", start);
            let respelt = with(format!("  {value:#x} ")).replace('\n', " # a remark\n\n");
            prop_assert!(edited(&path, &respelt) == old, "byte {}", start);
        }
    }
}

const GAME: [&str; 9] = [
    "art slime = \"slime.png\" { grid 24, 20 }",
    "const JUMP = 4; const arc = [1, 2]",
    "sprite bite = slime[1] { attack 0, 0, 4, 4 }",
    "animation idle { show slime[0]; hold }",
    "animation snap { wait until pressed b; show bite; again() }",
    "function again() { play snap again }",
    "player Hero { play idle; on tick { if pressed a { y -= JUMP + arc[x]; play snap } } }",
    "object Rock { var weight = 3 }",
    "main { spawn Hero at 40, 40 }",
];

#[test]
fn what_is_never_played_counts_for_those_who_can_reach_it() {
    let old = GAME.join("\n");
    for (from, to, entries) in [
        ("y -=", "y +=", &["Hero", "main"][..]),
        ("JUMP = 4", "JUMP = 9", &["Hero", "main"]),
        ("[1, 2]", "[1, 3]", &["Hero", "main"]),
        ("pressed b", "pressed x", &["Hero", "main", "snap"]),
        ("slime[1]", "slime[2]", &["Hero", "main", "snap"]),
        ("0, 0, 4, 4", "0, 0, 5, 4", &["Hero", "main", "snap"]),
        ("snap again", "snap", &["Hero", "main", "snap"]),
        ("weight = 3", "weight = 4", &["Rock"]),
    ] {
        assert_eq!(changed(&*written(&old), &*written(&old.replace(from, to))), entries, "{to}");
    }
}

#[test]
fn the_order_of_declarations_does_not_count() {
    let mut lines = GAME;
    lines[3..].reverse();
    assert_eq!(changed(&*written(&GAME.join("\n")), &*written(&lines.join("\n"))), [""; 0]);
}

#[test]
fn repainted_art_counts_even_where_it_is_not_shown() {
    let open = |picture| {
        let script = "art a = \"a.png\" { cut 0, 0, 4, 4 }; status S { on spawn { wait until pressed a; show a } }";
        let picture = fs::read(example(picture)).unwrap();
        source(&Files::default().with("s.stage", script).with("a.png", picture), "s.stage")
    };
    assert_eq!(changed(&*open("digits.png"), &*open("meadow.png")), ["S"]);
}
