//! What `diff` sees of an edit.

use std::fs;

use proptest::prelude::*;
use proptest::sample::Index;
use vblank_files::Files;
use vblank_system::Fingerprint;

use crate::properties::seeded;
use crate::support::*;

/// Of each effect of an example, with `text` in place of its own.
fn fingerprints(name: &str, text: &str) -> Vec<Fingerprint> {
    let path = example(name);
    let source = open(&Files::default().with(&path, text), path.to_str().unwrap());
    let mut names = source.names().unwrap().value;
    names.sort();
    names.iter().map(|name| source.fingerprint(name).unwrap()).collect()
}

/// Each changes a row, a header, a command or a frame.
const EDITS: [(&str, &str); 12] = [
    ("sound=$", "fast once sound=$"),
    ("period=2", "period=3"),
    ("anchor=center", "anchor=above"),
    ("strength=", "strength=4 ; "),
    (" palette=", " palette=12 ; "),
    ("\n    loop ", "\n    loop 1"),
    ("\n    hold ", "\n    hold 1"),
    ("\n    place_random ", "\n    ; "),
    ("\n    then ", "\n    ; then "),
    ("1x1  0..", "1x1  1 1.."),
    ("     0  1 ", "     0h 1 "),
    ("     0..2 ", "     2..0 "),
];

proptest! {
    #![proptest_config(seeded(6))]

    #[test]
    fn an_edit_that_means_something_always_shows(choice in any::<Index>()) {
        for name in EXAMPLES {
            let text = fs::read_to_string(example(name)).unwrap();
            let places: Vec<_> = EDITS.iter().flat_map(|&(old, new)| text.match_indices(old).map(move |(at, _)| (at, old, new))).collect();
            let &(at, old, new) = choice.get(&places);
            let edited = [&text[..at], new, &text[at + old.len()..]].concat();
            prop_assert_ne!(fingerprints(name, &edited), fingerprints(name, &text), "{} with `{}`", name, new);
        }
    }
}

#[test]
fn comments_spacing_spelling_and_order_never_show() {
    for name in EXAMPLES {
        let text = fs::read_to_string(example(name)).unwrap();
        let respelt = text.replace('\n', " ; note\r\n\n").replace("  ", "\t,").replace('$', "0x");
        let renumbered =
            format!("frame unused 1x1 3 4 5\n{}", respelt.replace("period=2", "period=$02"));
        assert_eq!(fingerprints(name, &renumbered), fingerprints(name, &text), "{name}");
    }
}

#[test]
fn an_edit_shows_in_the_effects_that_can_reach_it_played_or_not() {
    let text = |frames: &str, unplayed: u8| {
        format!(
            "sheet \"mend.png\"\neffect a\neffect b special=one_and_one\nframe f 1x1 {frames}\n\
             routine a\nshow f\nroutine b\nshow f\nroutine asleep\nhold {unplayed}\nshow f+1"
        )
    };
    let before = fingerprints("new", &text("0 1", 1));
    for (edited, part) in [(text("0 1", 2), "commands"), (text("0 1h", 1), "frames")] {
        let after = fingerprints("new", &edited);
        assert_eq!((&after[0], after[1].differing_parts(&before[1])), (&before[0], vec![part]));
    }
}

#[test]
fn a_colour_shows_in_the_rows_that_have_it_and_no_others() {
    let recolored = edited(made_up(), "palette $2D 0 1 2 3 4 5 6 7");
    let files = with_rom().with("hack.sfc", recolored.to_bytes());
    let [old, new] = ["ff5.sfc", "hack.sfc"].map(|path| open(&files, path));
    let differs = |name: &&str| old.fingerprint(name).unwrap() != new.fingerprint(name).unwrap();
    assert_eq!(
        Vec::from_iter(["0x32", "0x33", "0x34", "0x35"].into_iter().filter(differs)),
        ["0x33", "0x35"]
    );
    assert!(
        !new.has_same_inputs("0x33", &*old)
            && old.has_same_inputs("0x33", &*open(&files, "ff5.sfc"))
    );
}
