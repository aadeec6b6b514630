//! The manual, held to the binary.

use crate::sandbox::Sandbox;

fn manual() -> String {
    let folder = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let files = vblank_files::Files::default();
    let pages = files
        .walk(&folder)
        .unwrap()
        .into_iter()
        .filter(|it| vblank_files::has_extension(it, &["md"]));
    pages.map(|page| files.text(&page).unwrap().as_str().to_owned()).collect()
}

#[test]
fn every_verb_has_an_example_and_every_flag_is_in_the_manual() {
    let (sandbox, manual) = (Sandbox::new(), manual());
    let help = sandbox.succeeds("-h").out;
    let listed =
        help.lines().skip_while(|line| *line != "Commands:").take_while(|line| !line.is_empty());
    let verbs: Vec<_> = listed
        .filter_map(|line| line.strip_prefix("  ")?.split(' ').next())
        .filter(|it| !["", "help"].contains(it))
        .collect();
    assert!(verbs.len() >= 13);
    for verb in verbs {
        let help = sandbox.succeeds(&format!("{verb} --help")).out;
        assert!(help.contains(&format!("  vblank {verb}")), "{verb} has no example");
        let words = help.split(|c: char| !c.is_ascii_alphanumeric() && c != '-');
        for flag in words.filter(|word| word.starts_with("--")) {
            // The references list a setting by its key, and say which keys are flags.
            let key = format!("`{}`", flag[2..].replace('-', "_"));
            assert!(
                manual.contains(flag) || manual.contains(&key),
                "the manual lacks {flag} of {verb}"
            );
        }
    }
}

#[test]
fn every_code_is_in_the_manual() {
    let manual = manual();
    for rule in Sandbox::new().succeeds("check --codes --json").lines() {
        assert!(manual.contains(&format!("`{}`", rule["code"].as_str().unwrap())), "{rule}");
    }
}
