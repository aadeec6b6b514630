//! Art and scripts from files.

use std::fs;

use vblank_stage::{BoxKind, Files, Point, Program, Rect, Stage};

use crate::support::*;

fn knight(files: Files, animation: &str, ticks: usize) -> Stage {
    let script = format!(
        "art k = \"knight.aseprite\" {{ layers body, sword }}; object O {{ play {animation} }}; main {{ spawn O }}"
    );
    let mut stage = Stage::new(&beside_examples(files, &script).unwrap());
    run(&mut stage, ticks);
    stage
}

#[test]
fn slices_go_to_the_pictures_that_include_their_layer() {
    let kinds = |animation| {
        knight(Files::default(), animation, 6)
            .actor(FIRST)
            .unwrap()
            .boxes()
            .map(|(kind, _)| kind)
            .collect::<Vec<_>>()
    };
    assert_eq!(kinds("k.body.swing"), [BoxKind::Bounds, BoxKind::Hurt]);
    assert_eq!(kinds("k.sword.swing"), [BoxKind::Attack]);
    assert_eq!(kinds("k.swing"), [BoxKind::Bounds, BoxKind::Hurt, BoxKind::Attack]);
}

#[test]
fn a_slice_follows_its_keys_and_counts_from_the_origin_slice() {
    let boxes = record(&mut knight(Files::default(), "k.sword.swing", 4), 6, |stage| {
        stage.actor(FIRST).unwrap().boxes().next().map(|(_, rect)| rect)
    });
    let blade = Some(Rect::new(7, -26, 16, 24));
    assert_eq!(boxes, [None, blade, blade, blade, blade, None]);
}

#[test]
fn a_layer_that_is_kept_apart_has_only_its_own_pixels() {
    let helmet_is_drawn = |animation| {
        let stage = knight(Files::default(), animation, 1);
        let sprite = stage.sprites().next().unwrap();
        // The knight's origin is at 20, 36 of his canvas.
        let helmet = Point::new(18 - 20, 13 - 36) - sprite.position + sprite.region.corner();
        sprite.region.contains(helmet) && stage.program().images()[sprite.image].color(helmet).a > 0
    };
    assert_eq!(["k.idle", "k.body.idle", "k.sword.idle"].map(helmet_is_drawn), [true, true, false]);
}

#[test]
fn mistakes_in_art_name_their_cause() {
    for (script, cause) in [
        ("art a = \"slimee.png\"", "did you mean `slime.png`?"),
        (
            "art a = \"slime.png\" { grid 25, 20 }",
            "120 by 20 does not divide into frames of 25 by 20",
        ),
        ("art a = \"knight.aseprite\" { layers swrod }", "did you mean `sword`?"),
        ("art a = \"slime.png\" { grid 24, 20 }; sprite b = a[5]", "must be from 0 to 4, not 5"),
    ] {
        let message = beside_examples(Files::default(), script).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn a_script_plays_the_same_however_it_was_saved() {
    let hash = |bytes: &[u8]| {
        let path = example("CAFÉ.STAGE");
        let mut stage =
            Stage::new(&Program::load_from(&Files::default().with(&path, bytes), path).unwrap());
        run(&mut stage, 70);
        stage.hash()
    };
    let clean = fs::read_to_string(example("tutorial.stage")).unwrap();
    let utf16: Vec<u8> =
        format!("\u{feff}{clean}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = [b"# caf\xe9\n", clean.as_bytes()].concat();
    let texts = [
        clean.replace('\n', "\r"),
        clean.replace('\n', "\r\n"),
        format!("\u{feff}{clean}"),
        clean.replace("    ", "\t"),
        clean.trim_end().into(),
        clean.replace("\"slime", "\".\\slime"),
    ];
    for variant in texts.map(String::into_bytes).into_iter().chain([utf16, latin1]) {
        assert_eq!(hash(&variant), hash(clean.as_bytes()));
    }
}
