//! `diff` sees every edit that means something, and no other.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use vblank_files::Files;
use vblank_system::Fingerprint;
use vblank_testkit::in_repository;

use super::rooms::entity;
use super::sources::open;

const EXAMPLES: [&str; 3] = ["cast", "hall", "inn"];

/// Of `text`, as if it lay among the examples. `None` if it does not assemble.
fn fingerprint(name: &str, text: &str) -> Option<Fingerprint> {
    let path = in_repository(format!("examples/ff7/{name}.ff7"));
    open(&Files::default().with(&path, text), path).fingerprint(name).ok()
}

/// An example without its comments.
fn example(name: &str) -> String {
    let text = std::fs::read_to_string(in_repository(format!("examples/ff7/{name}.ff7"))).unwrap();
    text.lines().flat_map(|line| [line.split(';').next().unwrap(), "\n"]).collect()
}

/// Where each plain decimal operand lies. A distance counts only in fours, and `script 3` is a name.
fn numbers(text: &str) -> Vec<(usize, &str)> {
    let words = text.split([' ', ',', '\n']).filter(|word| word.parse::<u16>().is_ok());
    let places = words.map(|word| (word.as_ptr() as usize - text.as_ptr() as usize, word));
    let is_quoted = |at: usize| text[..at].matches('"').count() % 2 == 1;
    places.filter(|&(at, _)| !is_quoted(at) && !text[..at].ends_with("distance ")).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn another_number_is_a_change_and_another_spelling_is_none(name in prop::sample::select(&EXAMPLES[..]), which: Index) {
        let text = example(name);
        let (at, word) = *which.get(&numbers(&text));
        let with = |new: String| fingerprint("copy", &[&text[..at], &new, &text[at + word.len()..]].concat());
        let (old, number) = (fingerprint(name, &text), word.parse::<u16>().unwrap());
        prop_assert!(old.is_some());
        prop_assert_ne!(&with((number + 1).to_string()), &old, "{} at {}", word, at);
        prop_assert_eq!(with(format!("  ${number:X}")), old);
    }
}

#[test]
fn models_texts_and_pictures_count() {
    let text = example("inn");
    let parts = |from, to| {
        let [old, new] =
            [text.clone(), text.replace(from, to)].map(|it| fingerprint("inn", &it).unwrap());
        old.differing_parts(&new)
    };
    assert_eq!(parts("model \"host\"", "model \"dog\""), ["models"]);
    assert_eq!(parts("upstairs", "taken"), ["commands", "texts"]);
    assert_eq!(parts("inn/door.png", "inn/flame.png"), ["pictures"]);
    assert_eq!(parts("RET\n", "RET ; done\n\n"), [""; 0]);
}

#[test]
fn the_order_of_scripts_and_texts_does_not() {
    let [first, second] =
        ["script 3 / MESSAGE 0, \"A\" / RET", "script 5 / MESSAGE 0, \"B\" / RET"];
    let of =
        |scripts: [&str; 2]| fingerprint("room", &entity("a", "", &scripts.join(" / "))).unwrap();
    assert_eq!(of([first, second]), of([second, first]));
}

#[test]
fn equal_inputs_spare_the_fingerprint_and_a_changed_picture_does_not() {
    let (path, picture) =
        (in_repository("examples/ff7/inn.ff7"), in_repository("examples/ff7/inn/door.png"));
    let old = open(&Files::default(), &path);
    assert!(open(&Files::default(), &path).has_same_inputs("inn", &*old));
    assert!(!open(&Files::default().with(picture, b"other"), &path).has_same_inputs("inn", &*old));
}
