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
    sandbox.refuses("render gba/sprites.c gSlimeTemplate -o gba/slime.png --overwrite", "inputs");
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
    shell.args(["-c", r#"trap "" XFSZ; ulimit -f 1; exec "$0" render a.c -o a.gif --overwrite"#]);
    let run = crate::sandbox::Run::of(
        shell.arg(env!("CARGO_BIN_EXE_vblank")).current_dir(sandbox.path(".")),
    );
    assert!(run.status == 2 && run.err.contains("a.gif"), "{run:?}");
    assert_eq!(sandbox.read("a.gif"), b"old");
    assert_eq!(sandbox.names("."), ["a.c", "a.gif"]);
}

#[test]
fn no_verb_replaces_a_picture_that_vblank_did_not_write() {
    let mut drawn_by_hand = Vec::new();
    let frame = gif::Frame::from_indexed_pixels(1, 1, [1], None);
    gif::Encoder::new(&mut drawn_by_hand, 1, 1, &[0, 0, 0, 9, 9, 9])
        .unwrap()
        .write_frame(&frame)
        .unwrap();
    let sandbox =
        Sandbox::with_accidents().with("art.gif", drawn_by_hand).with("art.apng", "notes");
    for art in ["ex/gba/star.png", "art.gif", "art.apng"] {
        for verb in
            ["render ex/gba/sprites.c gSlimeTemplate", "diff setup/old.c setup/new.c sSpin", "demo"]
        {
            sandbox.spares(art, &format!("{verb} -o {art}"), "--overwrite");
        }
        sandbox.succeeds(&format!("render setup/old.c sSpin -o {art} --overwrite"));
    }
}

#[test]
fn an_earlier_picture_and_an_empty_file_need_no_flag() {
    let mut sandbox = Sandbox::with_accidents();
    for name in ["a.png", "a.gif", "a.apng"] {
        sandbox = sandbox.with(name, "");
        for source in [
            "setup/old.c sSpin --backdrop none",
            "ex/ff5/mend.ff5",
            "ex/ff7/hall.ff7",
            "unplayed/old.stage",
            "setup/old.c sWalk",
        ] {
            sandbox.succeeds(&format!("render {source} --frames 2 --scale 1 -o {name}"));
        }
    }
}

#[test]
fn the_pictures_and_the_gallery_of_the_first_release_need_no_flag() {
    let sandbox = Sandbox::with_accidents();
    for name in ["a.png", "a.gif", "a.apng"] {
        sandbox.succeeds(&format!("render setup/new.c sWalk -o first-release/{name}"));
    }
    sandbox.succeeds("gallery setup/new.c -o first-release/site");
}

#[test]
fn a_game_is_never_written_under_the_name_of_a_patch_a_text_or_a_picture() {
    let sandbox = Sandbox::with_accidents().with_games();
    sandbox.succeeds("disasm ff5.sfc 0x33 -o edits");
    sandbox.succeeds("disasm flevel.lgp alia_01 -o texts");
    let (rom, archive) =
        ("asm edits --base ff5.sfc --overwrite -o", "asm texts --base flevel.lgp --overwrite -o");
    for name in [
        "a.ups",
        "a.PPF",
        "a.aps",
        "a.xdelta",
        "a.vcdiff",
        "a.patch",
        "a.png",
        "ex/ff5/mend.ff5",
        "edits/0x33.ff5",
        "a.ff7",
        "a.c",
    ] {
        sandbox.spares(name, &format!("{rom} {name}"), "this name");
        sandbox.spares(name, &format!("{archive} {name}"), "this name");
    }
    sandbox.spares("a.IPS", &format!("{archive} a.IPS"), "a patch");
    sandbox.spares("a.dat", &format!("{rom} a.dat"), ".sfc");
}

#[test]
fn asm_replaces_its_earlier_output_and_nothing_else() {
    let edit = |frames: u8| format!("routine $08 shape=1x1\nhold {frames}\nshow 1\n");
    let sandbox = Sandbox::new().with_games().with("1.ff5", edit(1)).with("2.ff5", edit(2));
    for name in ["a.sfc", "a.ips", "a.bps"] {
        sandbox.succeeds(&format!("asm 1.ff5 --base ff5.sfc -o {name}"));
        sandbox.succeeds(&format!("asm 2.ff5 --base ff5.sfc -o {name}"));
    }
    let sandbox = sandbox.with("other.sfc", "another game");
    sandbox.spares("other.sfc", "asm 1.ff5 --base ff5.sfc -o other.sfc", "--overwrite");
}

#[test]
fn a_read_only_file_is_replaced_by_no_verb() {
    let sandbox = Sandbox::new().with_games().with("a.c", BLINK);
    for (path, line) in [
        ("edits/0x33.ff5", "disasm ff5.sfc 0x33 -o edits"),
        ("out.sfc", "asm edits --base ff5.sfc -o out.sfc"),
        ("a.gif", "render a.c -o a.gif"),
        ("site/index.html", "gallery a.c -o site"),
    ] {
        sandbox.succeeds(line);
        let mut permissions = sandbox.path(path).metadata().unwrap().permissions();
        permissions.set_readonly(true);
        std::fs::set_permissions(sandbox.path(path), permissions).unwrap();
        sandbox.spares(path, &format!("{line} --overwrite"), "read-only");
    }
}

/// The signal is sent as soon as the temporary file is seen, which a large archive gives time for.
#[cfg(unix)]
#[test]
fn an_interrupt_leaves_no_stray_file() {
    let sandbox = Sandbox::new().with_games();
    let large = [sandbox.read("flevel.lgp"), vec![0; 64 << 20]].concat();
    let sandbox = sandbox.with("flevel.lgp", large).with("out/a.lgp", "");
    sandbox.succeeds("disasm flevel.lgp alia_01 -o texts");
    let mut child = sandbox.command("asm texts --base flevel.lgp -o out/a.lgp").spawn().unwrap();
    while sandbox.names("out").len() == 1 && child.try_wait().unwrap().is_none() {}
    let kill = format!("kill -INT {}", child.id());
    if child.try_wait().unwrap().is_none() {
        std::process::Command::new("sh").args(["-c", &kill]).status().unwrap();
    }
    child.wait().unwrap();
    assert_eq!(sandbox.names("out"), ["a.lgp"]);
    assert!(sandbox.read("out/a.lgp").len() > 64 << 20);
}
