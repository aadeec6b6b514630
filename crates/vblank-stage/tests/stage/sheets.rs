//! Aseprite files, JSON sheets and grids, as artists really save them.

use std::fs;

use proptest::{
    prelude::*,
    sample::{Index, select},
    test_runner::RngSeed,
};
use serde_json::json;
use vblank_stage::{
    BoxKind, EventKind, Files, Point, Program, Rect, Rgba, Sprite, Stage, aseprite::Document,
};
use vblank_system::Length;

use crate::support::*;

fn art(name: &str) -> Program {
    load_edited(&format!("art/{name}.stage"), &[])
}

fn beside(files: Files, script: &str) -> Result<Program, vblank_stage::LoadError> {
    Program::load_from(&files.with(data("art/test.stage"), script), data("art/test.stage"))
}

/// A stage that shows some art, and its sprite.
fn shown(files: Files, declaration: &str, frames: &str) -> (Stage, Sprite) {
    let script = format!(
        "{declaration}; animation it {{ show {frames}; hold }}; object O {{ play it }}; main {{ spawn O }}"
    );
    let stage = played(&beside(files, &script).unwrap(), 1);
    let sprite = stage.sprites().next().unwrap();
    (stage, sprite)
}

fn color_at((stage, sprite): &(Stage, Sprite), x: i32, y: i32) -> Rgba {
    let at = Point::new(x, y) - sprite.position + sprite.region.corner();
    if sprite.region.contains(at) {
        stage.program().images()[sprite.image].color(at)
    } else {
        Rgba::TRANSPARENT
    }
}

#[test]
fn tags_last_as_long_as_in_the_editor() {
    let frames = |name| {
        source(&Files::default(), data(name)).entries().unwrap().value[0].length.unwrap().frames()
    };
    assert_eq!(
        ["art/24-fps.aseprite", "art/old-speed.ase", "art/one-frame-ping-pong.aseprite"]
            .map(frames),
        [60, 36, 18]
    );
}

#[test]
fn layers_and_groups_are_blended_as_in_the_editor() {
    let color = |name| {
        Document::read(&fs::read(data(name)).unwrap()).unwrap().picture(0).color(Point::ZERO)
    };
    assert_eq!(color("art/multiply.aseprite"), Rgba::rgb(100, 50, 25));
    assert_eq!(color("art/group-opacity.aseprite"), Rgba::rgb(127, 127, 255));
}

#[test]
fn a_large_and_nearly_empty_file_loads_onto_small_sheets() {
    let sizes: Vec<_> = art("big").images().iter().map(|image| image.size()).collect();
    assert!(
        sizes.len() >= 4 && sizes.iter().all(|size| size.width.max(size.height) <= 4096),
        "{sizes:?}"
    );
}

#[test]
fn an_origin_can_come_from_a_hotspot() {
    let stage = played(&art("pivot"), 1);
    let vblank_core::Figure::Outline(picture) = stage.scene().marks[0].figure else { panic!() };
    assert_eq!(
        (picture.corner(), stage.actor(FIRST).unwrap().hotspot("Slice_1")),
        (Point::new(32, 24), Some(Point::new(40, 40)))
    );
}

#[test]
fn names_keep_every_alphabet_and_may_clash() {
    assert_eq!(art("names/in").problems(), []);
    // Format 1 spelt it so.
    load_edited("art/names/in.stage", &[("走る", "__")]);
    let names = source(&Files::default(), data("art/names/clash.stage")).names().unwrap().value;
    assert!(
        names.contains(&"hero.sword_2".into()) && !names.contains(&"hero.sword".into()),
        "{names:?}"
    );
    assert_eq!(art("names/layers").problems()[0].code(), "ambiguous-name");
    assert_eq!(
        load_edited(
            "art/names/layers.stage",
            &[("layers arm", "layers right.arm"), ("hero.arm", "hero.right.arm")]
        )
        .problems(),
        []
    );
}

#[test]
fn subtags_repeat_in_their_place() {
    let order = |edits| {
        let mut frames =
            record(&mut Stage::new(&load_edited("art/nested-tags.stage", edits)), 99, picture);
        frames.dedup();
        frames.join(" ")
    };
    assert!(order(&[]).starts_with("0 1 2 1 2 1 2 3 4"));
    assert!(order(&[("subtags", "")]).starts_with("0 1 2 3 4"));
}

#[test]
fn a_grid_can_have_a_margin_and_gaps() {
    let (_, sprite) = shown(
        Files::default(),
        "art t = \"gaps/sheet.png\" { grid 8, 8; margin 1; spacing 1 }",
        "t[2]",
    );
    assert_eq!(sprite.region, Rect::new(19, 1, 8, 8));
}

#[test]
fn a_json_sheet_is_untrimmed_and_turned_upright() {
    assert_eq!(
        clip(&*source(&Files::default(), data("art/json/in.stage")), "frog.hop").length(),
        Length::Ends(18)
    );
    for frame in ["p[1]", "p.run_1"] {
        let turned =
            shown(Files::default(), "art p = \"json/packer.json\" { origin center }", frame);
        assert_eq!(Rect::at(turned.1.position, turned.1.region.size()), Rect::new(-4, -1, 6, 3));
        let (left, right) = (color_at(&turned, -4, 0), color_at(&turned, 1, 0));
        assert!(left.g > left.b && right.b > right.g, "{left:?} {right:?}");
    }
}

#[test]
fn the_slices_of_a_json_sheet_are_boxes_or_frames() {
    let key = |x| json!([{ "frame": 0, "bounds": { "x": x, "y": 8, "w": 2, "h": 4 } }]);
    let mut sheet: serde_json::Value =
        fs::read_to_string(data("art/json/export.json")).unwrap().parse().unwrap();
    sheet["meta"]["slices"] =
        json!([{ "name": "hurt head", "keys": key(3) }, { "name": "Slice 1", "keys": key(5) }]);
    let files = Files::default().with(data("art/json/s.json"), sheet.to_string());
    let (stage, _) =
        shown(files.clone(), "art f = \"json/s.json\" { attack slice Slice_1 as tongue }", "f[0]");
    let boxes: Vec<_> = stage.actor(FIRST).unwrap().named_boxes().collect();
    assert_eq!(
        boxes,
        [
            (BoxKind::Hurt, Rect::new(3, 8, 2, 4), Some("head")),
            (BoxKind::Attack, Rect::new(5, 8, 2, 4), Some("tongue"))
        ]
    );
    let (_, item) = shown(files, "art f = \"json/s.json\" { slices }", "f.Slice_1");
    assert_eq!(Rect::at(item.position, item.region.size()), Rect::new(0, 0, 2, 4));
}

#[test]
fn a_layer_can_be_left_out_or_be_a_box() {
    let knight = |properties: &str, frames| {
        shown(
            Files::default(),
            &format!(
                "art k = \"../../formats/v1/knight.aseprite\" {{ layers body, sword; {properties} }}"
            ),
            frames,
        )
    };
    let extent = |(_, sprite): (Stage, Sprite)| Rect::at(sprite.position, sprite.region.size());
    assert_ne!(extent(knight("", "k[11]")), extent(knight("", "k.body[11]")));
    assert_eq!(extent(knight("without sword", "k[11]")), extent(knight("", "k.body[11]")));
    let (stage, _) = knight("hurt layer sword as steel", "k[11]");
    let named = stage.actor(FIRST).unwrap().named_boxes().find(|(.., name)| name.is_some());
    assert_eq!(named, Some((BoxKind::Hurt, extent(knight("", "k.sword[11]")), Some("steel"))));
}

#[test]
fn a_cels_user_data_is_an_event() {
    let script =
        "art g = \"../fight/golem/golem.aseprite\"; object O { play g.walk }; main { spawn O }";
    let mut stage = Stage::new(&beside_examples(Files::default(), script).unwrap());
    let stomps = record(&mut stage, 40, |stage| {
        stage.events().any(|event| event.kind == EventKind::Emitted("stomp", 0))
    });
    assert_eq!((0..40).filter(|&frame| stomps[frame]).collect::<Vec<_>>(), [0, 18, 36]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(9), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_json_sheet_with_any_number_changed_loads_or_names_its_fault(place: Index, number in select(&["0", "-1", "7", "65535", "2147483647", "-2147483648", "null"][..])) {
        let text = fs::read_to_string(data("art/json/export.json")).unwrap();
        let at = place.get(&text.match_indices(|letter: char| letter.is_ascii_digit()).collect::<Vec<_>>()).0;
        let files = Files::default().with(data("art/json/s.json"), format!("{}{number}{}", &text[..at], &text[at + 1..]));
        match beside(files, "art f = \"json/s.json\" { subtags }; animation a { loop { show f for 1 } }; object O { play a }; main { spawn O }") {
            Ok(program) => prop_assert_eq!(played(&program, 2).sprites().count(), 1),
            Err(error) => prop_assert!(["bad-file", "limit"].contains(&error.problems()[0].code()), "{}", error),
        }
    }
}
