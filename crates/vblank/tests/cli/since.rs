//! `check --since`, and findings for a pull request.

use crate::sandbox::{BLINK, Sandbox};

fn wild(name: &str) -> String {
    BLINK.replace("JUMP(0)", "JUMP(9)").replace("Blink", name)
}

#[test]
fn only_new_findings_are_printed_and_decide_the_status() {
    let sandbox =
        Sandbox::new().with("old.c", wild("A")).with("moved.c", format!("\n\n{}", wild("A")));
    assert_eq!(sandbox.succeeds("check moved.c --since old.c --json").out, "");
    let run = sandbox.with("new.c", wild("B") + &wild("A")).run("check new.c --since old.c --json");
    assert_eq!((run.status, run.column("entry")), (1, vec!["sAnim_B".to_owned()]));
}

#[test]
fn it_holds_for_every_system_wherever_the_project_lies() {
    let mistakes = [
        ("a.ff5", "effect a routine=a\nroutine a shape=1x1\n    hlod 3\n"),
        ("a.ff7", "field a\nentity door\ninit:\n    RTE\n"),
        ("a.stage", "art a = \"gone.png\"\nanimation b { show a[0] }\n"),
        ("a.c", "const u32 sA[] = INCBIN_U32(\"gone.4bpp\");\nconst union AnimCmd sB[] = {SIX};\n"),
    ];
    for (name, text) in mistakes {
        let sandbox = Sandbox::new()
            .with(format!("old/{name}"), text)
            .with(format!("some/new/{name}"), format!("\n{text}"));
        assert_eq!(sandbox.run("check some/new").status, 1, "{name}");
        sandbox.succeeds("check some/new --since old");
        sandbox.succeeds(&format!("check some/new/{name} --since old/{name}"));
    }
}

#[test]
fn a_mistake_that_is_made_again_is_reported_on_its_new_line() {
    let old = "animation a { wait speed }\n";
    let sandbox = Sandbox::new()
        .with("old.stage", old)
        .with("new.stage", format!("animation b {{ wait speed }}\n{old}"));
    let found = sandbox.run("check new.stage --since old.stage --json").lines();
    assert!(found.len() == 1 && found[0]["line"] == 1, "{found:?}");
}

#[test]
fn an_old_version_that_is_missing_or_unrelated_is_refused() {
    let sandbox = Sandbox::new().with("a.c", wild("A")).with("a.stage", "main {}");
    sandbox.refuses("check a.c --since nowhere", "no such file or folder");
    sandbox.refuses("check a.c --since a.stage", "cannot be compared");
}

#[test]
fn a_finding_for_github_is_one_line_whatever_its_file_is_called() {
    let run = Sandbox::new().with("a,%.c", wild("A")).run("check a,%.c --format github");
    assert!(run.status == 1 && run.out.lines().count() == 1, "{run:?}");
    assert!(run.out.starts_with("::error file=a%2C%25.c,line=4,col=5,"), "{}", run.out);
    assert!(
        run.out.contains("title=jump-out-of-range::") && run.out.contains("%0Ahelp: "),
        "{}",
        run.out
    );
}
