//! What holds for every verb: names, setups, streams and exit statuses.

use std::process::Stdio;

use serde_json::json;

use crate::sandbox::{BLINK, GROW, Run, Sandbox};

fn both() -> Sandbox {
    Sandbox::new().with("a.c", [BLINK, GROW].concat())
}

#[test]
fn list_gives_names_kinds_places_and_lengths() {
    let mut entry = both().succeeds("list a.c GROW --json").lines().remove(0);
    entry
        .as_object_mut()
        .unwrap()
        .retain(|key, _| !["column", "detail", "frames"].contains(&&**key));
    assert_eq!(
        entry,
        json!({ "name": "sAffine_Grow", "kind": "affine", "file": "a.c", "line": 6, "end": "ends" })
    );
}

#[test]
fn show_gives_the_frame_on_which_each_command_starts() {
    let shown = both().succeeds("show a.c blink").out;
    let starts = shown
        .lines()
        .filter(|line| line.contains("ANIMCMD_"))
        .map(|it| it.split_whitespace().next().unwrap());
    assert_eq!(starts.collect::<Vec<_>>(), ["0", "4", "10"]);
}

#[test]
fn a_name_that_is_unknown_or_missing_gets_candidates() {
    both().refuses("trace a.c sAnim_Blnik", "did you mean `sAnim_Blink`?");
    both().refuses("trace a.c", "`sAnim_Blink`, `sAffine_Grow`");
}

#[test]
fn a_source_that_is_missing_or_of_no_known_kind_is_named() {
    both().refuses("list b.c", "b.c");
    both().with("notes.pdf", "%PDF").refuses("list notes.pdf", "no kind of source");
}

#[test]
fn a_misspelt_setup_key_gets_the_right_one() {
    let sandbox = both().with("setup.json", r#"{ "evnts": [] }"#);
    sandbox.refuses("trace a.c blink --setup setup.json", "did you mean `events`?");
}

#[test]
fn a_setup_that_is_not_json_is_refused_with_its_line() {
    both()
        .with("setup.json", "{\n  anim: 1\n}")
        .refuses("trace a.c blink --setup setup.json", "setup.json:2");
}

#[test]
fn a_closed_pipe_is_no_error() {
    let sandbox = both();
    let mut command = sandbox.command("trace a.c blink --frames 4000000000");
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn results_that_cannot_be_written_are_an_error() {
    let full = std::fs::File::create("/dev/full").unwrap();
    let run = Run::of(both().command("list a.c").stdout(full));
    assert!(run.status == 2 && run.err.contains("standard output"), "{run:?}");
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_the_studio_points_to_render_and_gallery() {
    let sandbox = both();
    let run = Run::of(sandbox.command("studio a.c").env_clear());
    assert!(
        run.status == 2 && run.err.contains("render") && run.err.contains("gallery"),
        "{run:?}"
    );
}

#[test]
fn completions_know_the_flags_of_the_systems() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(both().succeeds(&format!("completions {shell}")).out.contains("affine-anim"));
    }
}

#[test]
fn a_fault_on_a_stage_gives_status_2_after_all_the_frames() {
    let sandbox = Sandbox::new().with("a.stage", "main { let z = 0; let q = 1 / z }");
    let run = sandbox.run("trace a.stage --frames 5");
    assert!(run.status == 2 && run.lines().len() == 5 && run.err.contains("a.stage:1"), "{run:?}");
    let run = sandbox.run("render a.stage --frames 5 -o a.gif");
    assert!(run.status == 2 && run.err.matches("a.stage:1").count() == 1, "{run:?}");
    assert_eq!(sandbox.names("."), ["a.gif", "a.stage"]);
}

#[test]
fn a_damaged_archive_gives_what_it_can_and_says_so() {
    let sandbox = Sandbox::new().with_games();
    let cut = sandbox.read("flevel.lgp")[..60_000].to_vec();
    let sandbox = sandbox.with("cut.lgp", cut).with("blank.lgp", vec![0; 90_000]);
    sandbox.refuses("disasm cut.lgp -o out", "damaged-field");
    assert_eq!(sandbox.names("out").len(), 45);
    sandbox.refuses("check blank.lgp", "damaged-field");
}

#[test]
fn a_control_character_in_a_name_reaches_no_terminal() {
    let sandbox = Sandbox::with_examples();
    let text = sandbox.text("ff5/mend.ff5").replacen("effect mend", "effect \"a\x1B[2Jb\"", 1);
    let sandbox = sandbox.with("ff5/mend.ff5", text);
    for line in
        ["render ff5/mend.ff5 --frames 1 -o a.gif", "list ff5/mend.ff5", "show ff5/mend.ff5"]
    {
        // `anstream` would strip the code on its way into a pipe.
        let run = Run::of(sandbox.command(line).env_remove("NO_COLOR").env("CLICOLOR_FORCE", "1"));
        assert!([run.out, run.err].concat().contains("a\u{241B}[2Jb"), "{line}");
    }
}

#[test]
fn a_flag_that_two_systems_share_works_for_each() {
    let sandbox = Sandbox::with_examples().with("party.json", r#"{ "party": [1, 0] }"#);
    let trace = |more: &str| sandbox.succeeds(&format!("trace ff7/cast.ff7 --frames 9{more}")).out;
    assert_eq!(trace(" --party 1,0"), trace(" --setup party.json"));
    sandbox.refuses("trace ff7/cast.ff7 --party 0,1,2,3", "one to three");
    sandbox.succeeds("trace battle riptide --party puddlet --frames 1");
}
