//! A folder is a project: every system's files in it and below it.

use crate::sandbox::{BLINK, Sandbox};

#[test]
fn check_covers_every_system_and_every_subfolder() {
    let sandbox = Sandbox::with_accidents();
    for (folder, broken) in
        [("folder/game", "broken.stage"), ("folder/rooms", "broken.ff7"), ("folder", "broken.ff7")]
    {
        let run = sandbox.run(&format!("check {folder} --json"));
        assert!(
            run.status == 1 && run.column("file").iter().any(|it| it.ends_with(broken)),
            "{run:?}"
        );
    }
}

#[test]
fn list_gives_what_it_can_read_and_says_what_it_cannot() {
    let run = Sandbox::with_accidents().run("list folder/game --json");
    assert!(run.status == 2 && run.err.contains("broken.stage"), "{run:?}");
    assert_eq!(run.column("name"), ["mend", "glitter"]);
}

#[test]
fn every_name_that_list_prints_is_unique_and_opens() {
    let sandbox = Sandbox::with_accidents();
    let (room, script) = (sandbox.read("models/copy.ff7"), sandbox.read("unplayed/old.stage"));
    let (spell, art) = (sandbox.read("folder/game/mend.ff5"), sandbox.read("folder/game/mend.png"));
    let slime = sandbox.read("unplayed/slime.png");
    let sandbox =
        Sandbox::new().with("a/mend.ff7", room).with("a/mend.ff5", spell).with("a/mend.png", art);
    let sandbox =
        sandbox.with("a/b/c.stage", script).with("a/b/slime.png", slime).with("a/d.c", BLINK);
    let names = sandbox.succeeds("list a --json").column("name");
    for name in ["mend", "ff7:mend", "b/c.stage:main", "b/c.stage:Hero"] {
        assert_eq!(names.iter().filter(|it| *it == name).count(), 1, "{name} in {names:?}");
    }
    for name in names.iter().map(String::as_str).chain(["Hero", "b/c.stage", "blink"]) {
        sandbox.succeeds(&format!("trace a {name} --frames 1"));
    }
    assert!(sandbox.succeeds("show a ff7:mend").out.contains("Final Fantasy VII"));
    sandbox.succeeds("gallery a -o site --frames 1 --hold a");
    assert_eq!(sandbox.names("site/pictures").len(), names.len());
}

#[test]
fn diff_finds_a_change_in_any_file_and_tells_of_one_that_it_cannot_read() {
    let sandbox = Sandbox::with_accidents();
    let [old, new, art] =
        ["old.stage", "sprite.stage", "slime.png"].map(|it| sandbox.read(format!("unplayed/{it}")));
    let sandbox = sandbox.with("1/x/a.stage", old).with("2/x/a.stage", new);
    let sandbox =
        sandbox.with("1/x/slime.png", &art).with("2/x/slime.png", &art).with("2/b.c", BLINK);
    let names = sandbox.run("diff 1 2 --json").column("name");
    assert!(
        names.iter().any(|it| it == "x/a.stage:strike")
            && names.iter().any(|it| it.ends_with("Blink")),
        "{names:?}"
    );

    let run = sandbox.with("2/x/a.stage", "main {").run("diff 1 2 --json");
    assert!(
        run.status == 2
            && run.column("change") == ["added"]
            && !run.err.contains("Nothing differs"),
        "{run:?}"
    );
}

#[test]
fn a_part_of_a_checkout_is_read_with_the_checkout() {
    let sandbox = Sandbox::with_accidents();
    for source in ["checkout", "checkout/src", "checkout/src/coin.c"] {
        assert_eq!(sandbox.succeeds(&format!("check {source} --json")).out, "");
    }
    let sandbox =
        sandbox.with("checkout/tools/a.stage", "main {").with("checkout/target/CACHEDIR.TAG", "");
    let files = sandbox
        .with("checkout/target/b.stage", "main {")
        .run("check checkout --json")
        .column("file");
    assert!(files.len() == 1 && files[0].ends_with("a.stage"), "{files:?}");
}

#[cfg(unix)]
#[test]
fn a_link_is_followed_unless_it_leads_to_files_that_are_covered() {
    let sandbox = Sandbox::new().with("game/a/a.stage", "main {").with("shared/b.stage", "main {");
    for (target, link) in [("../shared", "game/shared"), ("..", "game/a/up"), ("a", "game/again")] {
        std::os::unix::fs::symlink(target, sandbox.path(link)).unwrap();
    }
    assert_eq!(
        sandbox.run("check game --json").column("file"),
        ["game/a/a.stage", "game/shared/b.stage"]
    );
}
