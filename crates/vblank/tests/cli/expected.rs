//! What the binary prints and draws, held to the files in `tests/expected`.
//!
//! After a change that is meant, run the tests with `INSTA_UPDATE=always` and review those files.

use vblank_core::{Point, Rgba, Size};
use vblank_files::{Files, Picture, file_name_for};
use vblank_project::{Project, Setup};
use vblank_render::Canvas;
use vblank_testkit::{in_repository, is_updating};

use crate::sandbox::{BLINK, Sandbox};

fn assert_text(name: &str, text: &str) {
    insta::with_settings!(
        { snapshot_path => "../expected", prepend_module_to_snapshot => false, omit_expression => true },
        { insta::assert_snapshot!(name, text) }
    );
}

/// Compares pixels, since another version of the PNG library may pack them differently.
fn assert_picture(path: &str, png: &[u8]) {
    let path = in_repository(path);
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
        assert_picture(
            &format!("crates/vblank/tests/expected/render_{name}.png"),
            &sandbox.read("a.png"),
        );
    }
}

/// This covers the whole path: assembler, C, DMA, windows, blending and affine sprites.
#[test]
fn the_manuals_picture_of_the_example_moves_is_what_they_draw() {
    let moments = [
        ("cinder_volley", 0, 41, "kindlekit", "mossback", "meadow"),
        ("riptide", 0, 62, "puddlet", "kindlekit", "shore"),
        ("sky_bolt", 0, 53, "mossback", "puddlet", "meadow"),
        ("leaf_whirl", 0, 44, "mossback", "kindlekit", "shore"),
        ("starfall", 1, 66, "kindlekit", "puddlet", "meadow"),
        ("bask", 0, 48, "puddlet", "mossback", "meadow"),
    ];
    let project =
        Project::open(&in_repository("examples/battle"), Files::default(), &Setup::default())
            .unwrap();
    let mut sheet = Canvas::new(Size::new(3 * 242 - 2, 2 * 162 - 2), Rgba::BLACK);
    for (cell, (name, turn, frame, own, enemy, terrain)) in (0..).zip(moments) {
        let mut setup = Setup::default();
        setup.set("turn", turn);
        setup.set("party", vec![own]);
        setup.set("enemy_party", vec![enemy]);
        setup.set("terrain", terrain);
        let mut playback = project.clip(Some(name), &setup).unwrap().start();
        (0..=frame).for_each(|_| playback.tick(None).unwrap());
        sheet.paste(
            &vblank_render::draw(&playback.scene()),
            Point::new(cell % 3 * 242, cell / 3 * 162),
        );
    }
    let mut png = Vec::new();
    vblank_render::write_png(&sheet, 1, &mut png).unwrap();
    assert_picture("docs/images/battle-moves.png", &png);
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
