//! Every mistake is reported, and none that only follows from another.

use std::fs;

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use vblank_stage::Files;

use crate::support::*;

#[test]
fn a_second_mistake_is_found_too() {
    let found = |name| findings(&*source(&Files::default(), data(name)));
    assert_eq!(found("scripts/two-syntax-errors.stage"), [("syntax", 1), ("syntax", 2)]);
    assert_eq!(found("scripts/two-errors.stage"), [("duplicate-name", 2), ("unknown-name", 3)]);
}

#[test]
fn reading_goes_on_at_the_next_line() {
    for (script, lines) in [
        ("main {\n wait 1 1\n wait $\n wait nothing\n}", &[2, 3, 4][..]),
        ("main {\n if tick = 1 {\n wait 1 1\n }\n else { wait 2 }\n wait ]\n}", &[2, 3, 6]),
        ("main {\n let a = (1 + 2\n wait a\n wait 3 3\n}", &[2, 4]),
        ("animation a {\n hold\nanimation b { wait 1 1 }\nobject O { play a }", &[1, 3]),
        ("objcet O {\n var n = 1\n}\nmain { spawn O with n = 2 }\n}\nconst c = \"", &[1, 5, 6]),
        ("art a = \"s.png\" { grid 8 }\nanimation b { show a[3]; hold }", &[1]),
        (
            "const c = 1 / 0\nobject O {\n var a = zero\n var b = c\n on tick { a = b + d }\n}",
            &[1, 3],
        ),
    ] {
        assert_eq!(
            problems(script).iter().map(|problem| problem.1).collect::<Vec<_>>(),
            lines,
            "{script}"
        );
    }
    assert_eq!(problems(&"wait\n".repeat(500)).len(), 50);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn one_stray_token_never_gives_a_flood_of_errors(place: Index, stray in select(&["(", "]", "$", "1 1", "= =", "“"][..])) {
        let text = fs::read_to_string(example("tutorial.stage")).unwrap();
        let at = place.get(&text.match_indices(' ').collect::<Vec<_>>()).0;
        let error = beside_examples(Files::default(), &format!("{} {stray}{}", &text[..at], &text[at..])).unwrap_err();
        prop_assert!(error.problems().len() <= 2, "{}", error);
    }
}
