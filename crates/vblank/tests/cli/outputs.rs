//! What becomes of files, when writing works and when it does not.

use crate::sandbox::{BLINK, Sandbox};

#[test]
fn a_picture_of_no_known_format_or_past_a_limit_is_refused_and_leaves_nothing() {
    let sandbox = Sandbox::new().with("a.c", BLINK);
    sandbox.refuses("render a.c -o a.mp4", ".gif or .apng");
    sandbox.refuses("render a.c -o a.gif --frames 4000000000", "216000");
    assert_eq!(sandbox.names("."), ["a.c"]);
    Sandbox::with_examples().refuses("render ff5/spark.ff5 -o a.gif --scale 64", "8192");
}

#[test]
fn a_picture_never_replaces_the_art_that_it_is_made_from() {
    let sandbox = Sandbox::with_examples();
    let art = sandbox.read("gba/slime.png");
    sandbox.refuses("render gba/sprites.c gSlimeTemplate -o gba/slime.png", "one of the inputs");
    assert_eq!(sandbox.read("gba/slime.png"), art);
}

#[test]
fn writing_the_examples_again_keeps_edits() {
    let sandbox = Sandbox::new().with("mine/gba/sprites.c", "// Mine.");
    sandbox.refuses("demo --examples mine", "--overwrite");
    assert_eq!(sandbox.read("mine/gba/sprites.c"), b"// Mine.");
    assert_eq!(sandbox.names("mine"), ["gba"]);
}

/// A limit on the size of files stands in for a full disk.
#[cfg(unix)]
#[test]
fn a_write_that_fails_halfway_leaves_the_old_file_and_no_other() {
    let sandbox = Sandbox::new().with("a.c", BLINK).with("a.gif", "old");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" render a.c -o a.gif"#]);
    let run = crate::sandbox::Run::of(
        shell.arg(env!("CARGO_BIN_EXE_vblank")).current_dir(sandbox.path(".")),
    );
    assert!(run.status == 2 && run.err.contains("a.gif"), "{run:?}");
    assert_eq!(sandbox.read("a.gif"), b"old");
    assert_eq!(sandbox.names("."), ["a.c", "a.gif"]);
}
