//! What the binary prints and draws, held to the files in `tests/expected`.
//!
//! After a change that is meant, run the tests with `INSTA_UPDATE=always` and review those files.

use vblank_files::{Files, Picture, file_name_for};
use vblank_testkit::{in_repository, is_updating};

use crate::sandbox::{BLINK, Sandbox};

fn assert_text(name: &str, text: &str) {
    insta::with_settings!(
        { snapshot_path => "../expected", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, text) }
    );
}

/// Compares pixels, since another version of the PNG library may pack them differently.
fn assert_picture(name: &str, png: &[u8]) {
    let path = in_repository(format!("crates/vblank/tests/expected/{name}.png"));
    let drawn = Picture::decode(png).unwrap();
    if Files::default().png(&path).ok() != Some(drawn) {
        assert!(is_updating(), "the picture differs from {}", path.display());
        std::fs::write(path, png).unwrap();
    }
}

#[test]
fn show_and_one_picture_of_each_example() {
    let sandbox = Sandbox::with_examples();
    for (path, entry) in crate::examples::targets(&sandbox) {
        let name = file_name_for(&path);
        assert_text(
            &format!("show_{name}"),
            &sandbox.succeeds(&format!("show {path} {entry}")).out,
        );
        sandbox.succeeds(&format!("render {path} {entry} --frames 12 --scale 1 --boxes -o a.png"));
        assert_picture(&format!("render_{name}"), &sandbox.read("a.png"));
    }
}

#[test]
fn a_finding_of_each_system_as_a_terminal_shows_it() {
    let wild_jump = BLINK.replace("JUMP(0)", "JUMP(9)");
    let mistakes = [
        ("a.c", wild_jump.as_str()),
        ("a.ff5", "effect a routine=a\nroutine a shape=1x1\n    hlod 3\n"),
        ("a.ff7", "field a\nentity door\ninit:\n    LINON 1\n    RTE\n"),
        ("a.stage", "animation a {\n    wait speeed\n}\n"),
    ];
    for (path, text) in mistakes {
        let run = Sandbox::new().with(path, text).run(&format!("check {path}"));
        assert_eq!(run.status, 1, "{run:?}");
        assert_text(&format!("check_{}", file_name_for(path)), &run.out);
    }
}
