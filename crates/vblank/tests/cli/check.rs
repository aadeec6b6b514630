//! What `check` prints, and what makes it fail.

use crate::sandbox::{BLINK, Sandbox};

fn with_wild_jump(comment: &str) -> Sandbox {
    Sandbox::new().with("a.c", BLINK.replace("JUMP(0),", &format!("JUMP(9),{comment}")))
}

#[test]
fn an_error_is_shown_with_its_line_and_fails() {
    let run = with_wild_jump("").run("check a.c");
    assert_eq!(run.status, 1);
    for part in ["error[jump-out-of-range]", "a.c:4:5", "4 |     ANIMCMD_JUMP(9),", "help:"] {
        assert!(run.out.contains(part), "{}", run.out);
    }
}

#[test]
fn json_has_the_code_the_severity_and_the_place() {
    let finding = with_wild_jump("").run("check a.c --json").lines().remove(0);
    assert_eq!(
        ["code", "severity", "file", "line", "entry"].map(|key| finding[key].to_string()),
        [r#""jump-out-of-range""#, r#""error""#, r#""a.c""#, "4", r#""sAnim_Blink""#]
    );
}

#[test]
fn a_warning_fails_only_when_denied() {
    let sandbox = Sandbox::new().with("a.c", BLINK.replace("(1, 6)", "(1, 70)"));
    assert!(sandbox.succeeds("check a.c").out.contains("warning[value-truncated]"));
    assert_eq!(sandbox.run("check a.c --deny-warnings").status, 1);
}

#[test]
fn a_code_is_silenced_by_a_flag_or_a_comment() {
    with_wild_jump("").succeeds("check a.c --allow jump-out-of-range");
    with_wild_jump(" // vblank: allow(jump-out-of-range)").succeeds("check a.c");
    with_wild_jump("").refuses("check a.c --allow jump-out-of-rnage", "`jump-out-of-range`");
}

#[test]
fn a_source_with_nothing_to_check_says_so() {
    let sandbox = Sandbox::new().with("a.c", "int x;").with("b.c", BLINK);
    assert!(sandbox.succeeds("check a.c").err.contains("nothing to play"));
    assert!(!sandbox.succeeds("check b.c").err.contains("nothing to play"));
}

#[test]
fn a_text_past_its_limit_is_refused_by_that_limit() {
    for (name, mebibytes) in [("a.ff5", 4), ("a.stage", 8), ("a.ff7", 16)] {
        let sandbox = Sandbox::new().with(name, " ".repeat((mebibytes << 20) + 1));
        let finding = sandbox.run(&format!("check {name} --json")).lines().remove(0);
        let message = finding["message"].as_str().unwrap();
        let sizes = [format!("{mebibytes} MiB"), format!("{} bytes", mebibytes << 20)];
        assert!(sizes.iter().any(|size| message.contains(size)), "{message}");
    }
}

const SHARED_MISTAKE: &str = "const union AnimCmd sPast[] = { ANIMCMD_FRAME(1, 4), ANIMCMD_END }, *const sAnims[] = { sPast };
    const struct SpriteFrameImage sImages[] = { { 0, 32 } };
    const struct SpriteTemplate gAll[] = { [0 ... 2] = { TAG_NONE, 1, &gDummyOamData, sAnims, sImages } };";

#[test]
fn one_cause_gives_one_finding_and_does_not_hide_a_new_sprite() {
    let sandbox = Sandbox::new()
        .with("a.c", SHARED_MISTAKE)
        .with("b.c", SHARED_MISTAKE.replace("... 2", "... 3"));
    let findings = sandbox.run("check a.c --json").lines();
    assert_eq!((findings.len(), findings[0]["notes"].as_array().unwrap().len()), (1, 3));
    assert_eq!(sandbox.run("check b.c --since a.c --json").column("entry"), ["gAll[3]"]);
}

#[test]
fn many_findings_end_with_a_count_for_each_code() {
    let long = format!("const union AnimCmd sA[] = {{ {} }};", "ANIMCMD_FRAME(0, 70),".repeat(11));
    let run = Sandbox::new().with("a.c", long).run("check a.c");
    assert!(
        run.err.contains("   11  warning  value-truncated\n    1  error    no-terminator\n"),
        "{}",
        run.err
    );
}
