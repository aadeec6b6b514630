//! A git revision as the older version. On a machine without git, these check the message instead.

use std::process::Command;

use crate::sandbox::{BLINK, GROW, Run, Sandbox};

/// Commits every file. `None`, once the message for it is checked, if there is no git.
fn committed(sandbox: Sandbox) -> Option<Sandbox> {
    for line in [
        "init -q",
        "add -A",
        "-c user.name=a -c user.email=a@example.com -c commit.gpgsign=false commit -qm a",
    ] {
        match Command::new("git").args(line.split(' ')).current_dir(sandbox.path(".")).status() {
            Ok(status) => assert!(status.success(), "git {line}"),
            Err(_) => {
                sandbox.refuses("diff HEAD .", "cannot run git");
                return None;
            }
        }
    }
    Some(sandbox)
}

#[test]
fn diff_sees_files_that_were_edited_added_and_deleted() {
    let sandbox = Sandbox::new().with("game/a.c", BLINK).with("game/old/b.c", GROW);
    let Some(sandbox) = committed(sandbox) else { return };
    sandbox.succeeds("diff HEAD game");
    std::fs::remove_dir_all(sandbox.path("game/old")).unwrap();
    let sandbox = sandbox.with("game/a.c", BLINK.replace("(1, 6)", "(1, 7)"));
    let sandbox = sandbox.with("game/c.c", GROW.replace("Grow", "Swell"));
    let inside = Run::of(sandbox.command("diff HEAD . --json").current_dir(sandbox.path("game")));
    for run in [sandbox.run("diff HEAD game --json"), inside] {
        assert_eq!(run.column("change"), ["changed", "added", "removed"], "{run:?}");
    }
    assert_eq!(sandbox.run("diff HEAD game/a.c --json").column("change"), ["changed"]);
    assert_eq!(sandbox.run("diff HEAD game/c.c --json").column("change"), ["added"]);
    sandbox.refuses("diff no-such-branch game", "no such revision");
    sandbox.refuses("diff -- --output=x game", "no such revision");
}

#[test]
fn a_header_outside_the_source_is_read_as_it_was() {
    let Some(sandbox) = committed(Sandbox::with_accidents()) else { return };
    let sandbox = sandbox.with("checkout/include/global.h", "#define COIN_TICKS 33\n");
    assert_eq!(sandbox.run("diff HEAD checkout/src/coin.c").status, 1);
}

#[test]
fn an_ignored_rom_serves_both_versions() {
    let edit =
        |frames: u8| format!("rom \"ff5.sfc\"\nroutine $08 shape=1x1\nhold {frames}\nshow 1\n");
    let sandbox =
        Sandbox::new().with_games().with(".gitignore", "*.sfc\n*.lgp").with("a.ff5", edit(1));
    let Some(sandbox) = committed(sandbox) else { return };
    let run = sandbox.with("a.ff5", edit(9)).run("diff HEAD a.ff5 --json");
    assert!(run.status == 1 && run.column("change").iter().all(|it| it == "changed"), "{run:?}");
}

#[test]
fn check_reports_what_the_revision_lacks_with_paths_from_the_root() {
    let wild = BLINK.replace("JUMP(0)", "JUMP(9)");
    let Some(sandbox) = committed(Sandbox::new().with("game/a.c", &wild)) else { return };
    sandbox.succeeds("check game --since HEAD");
    let sandbox = sandbox.with("game/a.c", wild.replace("Blink", "Wink") + &wild);
    let run = Run::of(
        sandbox.command("check a.c --since HEAD --format github").current_dir(sandbox.path("game")),
    );
    assert!(run.status == 1 && run.out.lines().count() == 1, "{run:?}");
    assert!(run.out.starts_with("::error file=game/a.c,line=4,"), "{}", run.out);
}
