//! Backgrounds of both machines, made here tile by tile, and the views of them.

use std::path::Path;

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use serde_json::{Value, json};
use vblank_core::{Content, Image, Point, Rgba, Scene, Size};
use vblank_files::Files;
use vblank_system::{Clip, Edit, Setup};
use vblank_testkit::in_repository;

use super::data::fixture;
use super::sources::{at_frame, open, setup};
use crate::format::{FieldFile, lzs};

const RED: u16 = 31;
const GREY: u16 = 8 | 8 << 5 | 8 << 10;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

/// Colour 1 is red and colour 2 grey.
fn palette() -> Vec<u8> {
    words(&std::array::from_fn::<_, 256, _>(|index| {
        [0, RED, GREY].get(index).copied().unwrap_or(0)
    }))
}

/// Rows of `width` indices: 1 in the first tile, 2 in the second, and then 0.
fn page(width: usize, rows: usize) -> Vec<u8> {
    (0..width * rows).map(|at| [1, 2].get(at % width / 16).copied().unwrap_or(0)).collect()
}

fn sections(name: &str) -> Vec<Vec<u8>> {
    FieldFile::read(&fixture(name)).unwrap().sections().map(<[u8]>::to_vec).collect()
}

/// A red tile at -16,0, and over it a grey one of group 1, state 1, that blends by `mode`.
fn pc_field(mode: u16) -> Vec<u8> {
    let tile = |u: u16, group_and_mask: u16, blended: u16| {
        let start = [0xFFF0, 0, 0, 0, u, 0, u, 0, 16, 16, 0, 100, group_and_mask, blended, mode];
        [words(&start), vec![0; 22]].concat()
    };
    let mut sections = sections("seed_00");
    sections[3] = [words(&[0, 0, 0, 480, 256, 1]), palette()].concat();
    sections[8] = [
        &[0, 0, 2, 0, 1][..],
        b"PALETTE",
        &[1; 20],
        &[0; 4],
        b"BACK",
        &words(&[16, 16, 1, 0, 0, 0]),
        &tile(0, 0, 0),
        &[1],
        &words(&[16, 16, 1]),
        &[0; 20],
        &tile(16, 0x0201, 1),
        &[0, 0],
        b"TEXTURE",
        &words(&[1, 0, 1]),
        &page(256, 256),
        &[0; 82],
        b"END",
    ]
    .concat();
    let (mut header, mut body) = (words(&[0, 9, 0]), Vec::new());
    for section in sections {
        header.extend((42 + body.len() as u32).to_le_bytes());
        body.extend((section.len() as u32).to_le_bytes().into_iter().chain(section));
    }
    [header, body].concat()
}

/// The same tiles, as a `.DAT` and its `.MIM`, both unpacked.
fn psx_field(mode: u16) -> [Vec<u8>; 2] {
    let (page_word, palette_word) = (0x80 | mode << 5 | 5, 480 << 6);
    let lists = [0, 0, 1, 0x7FFE, 0, 0, 0x7FFF, 0, 0, 1, 0x7FFF, 0x7FFF, 0x7FFF];
    let tiles = [
        0xFFF0,
        0,
        0,
        palette_word,
        page_word,
        0xFFF0,
        0,
        16,
        palette_word,
        page_word,
        100,
        0x0281,
    ];
    let mut sections = sections("PSX_00.DAT");
    sections[2] =
        [words(&[42, 0, 50, 0, 52, 0, 66, 0]), words(&lists), words(&tiles), vec![0; 2]].concat();
    let (mut header, mut body) = (Vec::new(), Vec::new());
    for section in sections {
        header.extend((0x8011_5000 + body.len() as u32).to_le_bytes());
        body.extend(section);
    }
    let mim = [
        words(&[524, 0, 0, 480, 256, 1]),
        palette(),
        words(&[524, 0, 320, 0, 16, 16]),
        page(32, 16),
    ];
    [[header, body].concat(), mim.concat()]
}

fn clip(files: &Files, path: impl AsRef<Path>, keys: Value) -> Box<dyn Clip> {
    open(files, path).clip(None, &setup(keys)).unwrap()
}

/// Each sprite's picture and place, back to front. The first is the background.
fn sprites(scene: &Scene) -> Vec<(Image, Point)> {
    let lists = scene.layers.iter().filter_map(|layer| match &layer.content {
        Content::Sprites(sprites) => Some(sprites),
        _ => None,
    });
    lists.flatten().map(|sprite| (sprite.image.clone().into_owned(), sprite.position)).collect()
}

fn picture(clip: &dyn Clip, frame: u32) -> Image {
    sprites(&at_frame(clip, frame).scene()).remove(0).0
}

#[test]
fn both_machines_blend_a_tile_while_its_state_is_on() {
    let mixes = [(160, 33, 33), (255, 66, 66), (189, 0, 0), (255, 16, 16)];
    for (mode, (r, g, b)) in (0..).zip(mixes) {
        let [dat, mim] = psx_field(mode);
        let files = Files::default()
            .with("pc", pc_field(mode))
            .with("ROOM.DAT", dat)
            .with("room.mim", lzs::pack(&mim));
        for path in ["pc", "ROOM.DAT"] {
            let image = |states| {
                picture(&*clip(&files, path, json!({"view": "background", "states": states})), 0)
            };
            assert_eq!(image("02").size(), Size::new(16, 16));
            let colors = ["FD", "02"].map(|states| image(states).color(Point::new(5, 9)));
            assert_eq!(colors, [Rgba::rgb(255, 0, 0), Rgba::rgb(r, g, b)], "{path}, mode {mode}");
        }
    }
}

#[test]
fn a_missing_or_damaged_background_gives_a_note_and_the_map() {
    let [dat, mim] = psx_field(1);
    let alone = Files::default().with("room.dat", dat);
    for (files, cause) in
        [(alone.clone(), "room.MIM"), (alone.with("room.mim", lzs::pack(&mim[..700])), "MIM file")]
    {
        let room = clip(&files, "room.dat", json!({}));
        assert!(room.notes()[0].message.contains(cause), "{}", room.notes()[0]);
        assert_eq!(
            at_frame(&*room, 3).scene(),
            at_frame(&*clip(&files, "room.dat", json!({"view": "map"})), 3).scene()
        );
    }
}

#[test]
fn a_text_from_disasm_shows_its_fields_background_and_its_scripts_change_it() {
    let files = Files::default().with("game/field", pc_field(1));
    let text = open(&files, "game/field").disassemble(None, Path::new("texts"), &Setup::default());
    let text = String::from_utf8(text.unwrap().value.remove(0).content).unwrap();
    let color = |statements: &str| {
        let text = text.replacen(
            "script init\n",
            &format!("script init\n{}\n", statements.replace(" / ", "\n")),
            1,
        );
        let room = clip(&files.clone().with("texts/field.ff7", text), "texts/field.ff7", json!({}));
        picture(&*room, 0).color(Point::ZERO)
    };
    assert_eq!(color(""), Rgba::rgb(255, 0, 0));
    assert_eq!(color("BGON 1, 0 / BGROL 1"), Rgba::rgb(255, 66, 66));
    assert_eq!(color("STPAL 0, 0, 2 / ADPAL 0, 1, 31, 0, 0xF1, 2"), Rgba::rgb(255, 0, 0));
    assert_eq!(
        color("STPAL 0, 0, 2 / ADPAL 0, 1, 31, 0, 0xF1, 2 / LDPAL 1, 0, 2"),
        Rgba::rgb(132, 0, 255)
    );
    assert_eq!(
        color("STPAL 0, 0, 2 / MPPAL2 0, 1, 64, 64, 32, 2 / LDPAL 1, 0, 2"),
        Rgba::rgb(123, 0, 0)
    );
    assert_eq!(color("STPAL 0, 0, 2 / RTPAL 0, 1, 2, 2 / LDPAL 1, 0, 2"), Rgba::rgb(66, 66, 66));
}

fn inn(keys: Value) -> Box<dyn Clip> {
    clip(&Files::default(), in_repository("examples/ff7/inn.ff7"), keys)
}

#[test]
fn a_tile_in_front_hides_a_model_and_one_behind_does_not() {
    let seen = |from: &str| {
        let (image, _) = sprites(&at_frame(&*inn(json!({"from": from})), 0).scene())
            .into_iter()
            .skip(1)
            .max_by_key(|(_, at)| at.x)
            .unwrap();
        let size = image.size();
        let points = (0..size.area() as i32)
            .map(|at| Point::new(at % size.width as i32, at / size.width as i32));
        points.filter(|&at| image.color(at).a > 0).count()
    };
    let (before, behind) = (seen("140,-130"), seen("205,60"));
    assert!(before > 600 && behind < before / 4, "{before} and {behind}");
}

#[test]
fn the_camera_view_is_the_games_screen_and_follows_the_player() {
    let (left, right) = (
        inn(json!({"view": "camera", "from": "-250,100"})),
        inn(json!({"view": "camera", "from": "260,-150"})),
    );
    let handle = |clip: &dyn Clip| at_frame(clip, 0).handles()[0].at;
    assert_eq!(at_frame(&*left, 0).scene().size, Size::new(320, 224));
    // The picture is 400 pixels wide, so the view can move by 80.
    assert_eq!(handle(&*left).x - handle(&*right).x, 80);
}

#[test]
fn a_dragged_end_follows_the_pointer_and_stays_on_the_floor() {
    let playback = at_frame(&*inn(json!({})), 0);
    let [first, second] = [0, 1].map(|handle| playback.handles()[handle].at);
    let dragged = |to| match playback.drag(0, to) {
        Some(Edit::Text { replacement, .. }) => {
            let numbers = replacement[5..].split(',').map(|number| number.trim().parse().unwrap());
            numbers.take(3).collect::<Vec<i32>>()
        }
        other => panic!("{other:?}"),
    };
    let halfway = dragged(Point::new(first.x.midpoint(second.x), first.y.midpoint(second.y)));
    assert!(
        (halfway[0] + 171).abs() < 4 && (halfway[1] - 110).abs() < 4 && halfway[2] == 0,
        "{halfway:?}"
    );
    assert_eq!(dragged(Point::new(-400, 900)), [-300, -200, 0]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_damage_to_the_tiles_gives_a_picture_or_a_note(is_pc: bool, changes in prop::collection::vec((any::<Index>(), any::<u8>()), 1..4)) {
        let [dat, mim] = psx_field(1);
        let (mut field, marker, length) = if is_pc { (pc_field(1), &b"BACK"[..], 170) } else { (dat, &[42, 0, 0, 0, 50][..], 66) };
        let start = field.windows(marker.len()).position(|it| it == marker).unwrap();
        changes.into_iter().for_each(|(at, byte)| field[start + at.index(length)] = byte);
        let files = Files::default().with("room.dat", field).with("room.mim", lzs::pack(&mim));
        let room = clip(&files, "room.dat", json!({"view": "camera", "input": []}));
        let is_screen = at_frame(&*room, 0).scene().size == Size::new(320, 224);
        prop_assert_eq!(is_screen, room.notes().is_empty());
    }
}
