use proptest::prelude::*;
use vblank_files::Files;
use vblank_testkit::in_repository;

use crate::support::{changes, open, seeded};

const SPRITE: &str = "
    const struct OamData sOam = {.size = 1, .priority = 2, .objMode = 0};
    const union AnimCmd sStand[] = {ANIMCMD_FRAME(0, 4), ANIMCMD_END};
    const union AnimCmd sOpen[] = {ANIMCMD_FRAME(0, 6)};
    const union AnimCmd sWalk[] = {ANIMCMD_FRAME(4, 5), ANIMCMD_JUMP(0)};
    const union AnimCmd sBroken[] = {ANIMCMD_FRAME(UNKNOWN, 7), ANIMCMD_END};
    const union AnimCmd *const sAnims[] = {sStand, sWalk};
    const struct SpriteTemplate gHero = {.tileTag = 1, .oam = &sOam, .anims = sAnims, .callback = Walk};";

fn after(old: &str, new: &str) -> Vec<String> {
    let source = |text: &str| open("/a.c", Files::default().with("/a.c", text));
    changes(&*source(SPRITE), &*source(&SPRITE.replace(old, new)))
}

#[test]
fn an_edit_changes_the_entries_that_it_bears_on() {
    for (old, new) in
        [("priority = 2", "priority = 1"), ("objMode = 0", "objMode = 2"), ("= Walk", "= Run")]
    {
        assert_eq!(after(old, new), ["gHero: attributes"], "{new}");
    }
    assert_eq!(after("(0, 6)", "(0, 9)"), ["sOpen: commands"]);
    assert_eq!(
        after("(4, 5)", "(4, 9)"),
        ["sOpen: commands", "sWalk: commands", "gHero: commands"]
    );
}

#[test]
fn an_unreadable_entry_is_compared_by_its_text() {
    assert_eq!(after("UNKNOWN, 7", "UNKNOWN /* ; */,7"), [""; 0]);
    assert_eq!(after("UNKNOWN, 7", "UNKNOWN, 8"), ["sBroken: texts"]);
}

#[test]
fn a_repainted_image_counts_though_entry_0_does_not_show_it() {
    let folder = in_repository("examples/gba");
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(folder.join("slime.png")).unwrap()))
            .read_info()
            .unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    reader.next_frame(&mut pixels).unwrap();
    *pixels.last_mut().unwrap() ^= 1;
    let mut repainted = Vec::new();
    let encoder = png::Encoder::with_info(&mut repainted, reader.info().clone()).unwrap();
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();

    let old = open(folder.join("sprites.c"), Files::default());
    let new =
        open(folder.join("sprites.c"), Files::default().with(folder.join("slime.png"), repainted));
    assert!(changes(&*old, &*new).contains(&"gSlimeTemplate: pictures".to_owned()));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn a_new_operand_is_always_seen_and_its_spelling_never(choice: prop::sample::Index) {
        let path = in_repository("examples/gba/sprites.c");
        let text = std::fs::read_to_string(&path).unwrap();
        let ends: Vec<usize> = text.match_indices("CMD_FRAME(").map(|(at, _)| at + text[at..].find(')').unwrap()).collect();
        let end = *choice.get(&ends);
        let start = text[..end].rfind(' ').unwrap() + 1;
        let Ok(duration) = text[start..end].parse::<u8>() else { return Ok(()) };
        let with = |operand: String| open(&path, Files::default().with(&path, [&text[..start], &operand, &text[end..]].concat()));
        let old = open(&path, Files::default());
        let longer = with((duration + 2).to_string());
        prop_assert!(!changes(&*old, &*longer).is_empty());
        let respelt = with(format!("\n/* the same */ {duration:#x} "));
        prop_assert!(changes(&*old, &*respelt).is_empty());
    }
}
