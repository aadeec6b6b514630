//! Species and NPCs as entries.

use serde_json::json;
use vblank_system::{Length, Source};

use crate::support::{changes, codes, data, edited, pixels, setup_of};

/// The healthy species, laid out as Emerald and FireRed have theirs.
fn in_tables(from: &str, to: &str) -> Box<dyn Source> {
    let healthy = data("species/healthy.c");
    let info = &healthy[healthy.find("const struct SpeciesInfo gSpeciesInfo").unwrap()..];
    let tables = r#"#define SPECIES_SPRITE(name, picture) [SPECIES_##name] = { picture, 0x800, SPECIES_##name }
        const struct CompressedSpriteSheet gMonFrontPicTable[] = { SPECIES_SPRITE(BLOB, gFront) };
        const struct CompressedSpriteSheet gMonBackPicTable[] = { SPECIES_SPRITE(BLOB, gBack) };
        const struct SpritePalette gMonPaletteTable[] = { { gNormal } }, gMonShinyPaletteTable[] = { { gShiny } };
        const union AnimCmd *const *const gMonFrontAnimsPtrTable[] = { sFrontAnims };
        const struct MonCoords gMonBackPicCoords[] = { { .y_offset = 4 } };
        const u8 *const gMonIconTable[] = { (const u8 *)gFollower };
        const u8 gMonIconPaletteIndices[] = { 1 };
        const struct SpritePalette gMonIconPaletteTable[] = { { gNormal }, { gFollowerPal } };"#;
    edited("species", &[(info, tables), (from, to)])
}

fn images(source: &dyn Source, name: &str, setup: serde_json::Value, frames: &[usize]) -> Vec<u64> {
    let mut run = source.clip(Some(name), &setup_of(setup)).unwrap().start();
    let all: Vec<_> = (0..200)
        .map(|_| run.tick(None).map(|()| run.trace()["image"].as_u64().unwrap()).unwrap())
        .collect();
    frames.iter().map(|&frame| all[frame]).collect()
}

#[test]
fn a_species_has_the_same_pictures_in_both_layouts() {
    let (info, tables) = (edited("species", &[]), in_tables("", ""));
    let setups = [
        json!({}),
        json!({"shiny": true}),
        json!({"view": "back"}),
        json!({"view": "back", "shiny": true}),
    ];
    let all = setups.map(|setup| {
        let shown = pixels(&*info, "SPECIES_BLOB", &setup);
        assert!(shown == pixels(&*tables, "blob", &setup), "{setup}");
        shown
    });
    assert!((0..4).all(|index| !all[..index].contains(&all[index])));
    assert!(
        pixels(&*tables, "blob", json!({"view": "icon"}))
            == pixels(&*info, "blob", json!({"view": "follower"}))
    );
}

#[test]
fn the_front_plays_its_entrance_and_the_icon_keeps_the_party_menus_time() {
    let source = in_tables("", "");
    assert_eq!(images(&*source, "BLOB", json!({}), &[7, 8, 16]), [0, 1, 0]);
    assert_eq!(images(&*source, "BLOB", json!({"anim": 0}), &[8]), [0]);
    assert_eq!(images(&*source, "BLOB", json!({"view": "icon"}), &[6, 7, 14, 15]), [0, 1, 1, 0]);
}

#[test]
fn a_species_comes_before_any_partial_match() {
    let mega = (
        "= { [SPECIES_BLOB] = {",
        "= { [SPECIES_BLOB_MEGA] = { .frontPic = gBack }, [SPECIES_BLOB] = {",
    );
    let source = edited("species", &[("SPECIES_BLOB,", "SPECIES_BLOB, SPECIES_BLOB_MEGA,"), mega]);
    let name = |typed| source.clip(Some(typed), &setup_of("{}")).unwrap().name().to_owned();
    assert_eq!(
        [name("blob"), name("Blob_Mega"), name("species_blob")],
        ["SPECIES_BLOB", "SPECIES_BLOB_MEGA", "SPECIES_BLOB"]
    );
    assert_eq!(name("overworldData"), "gSpeciesInfo[SPECIES_BLOB].overworldData");
}

#[test]
fn the_older_layout_has_the_same_checks() {
    assert_eq!(codes(&*in_tables("", "")), [""; 0]);
    for (from, to, code) in [
        ("shiny.pal", "short.pal", "short-palette"),
        ("follower.pal", "short.pal", "short-palette"),
        ("front.png", "half-blank.png", "blank-image"),
        ("back.png", "bakc.png", "bad-picture"),
        ("y_offset = 4", "y_offset = 9", "offset-mismatch"),
        ("ANIMCMD_FRAME(1, 8)", "ANIMCMD_FRAME(2, 8)", "image-out-of-range"),
    ] {
        assert_eq!(codes(&*in_tables(from, to)), [code], "{to}");
    }
}

#[test]
fn every_view_and_palette_is_in_the_fingerprint() {
    let of_species = |old: &dyn Source, new: &dyn Source| {
        changes(old, new)
            .into_iter()
            .find_map(|it| Some(it.strip_prefix("SPECIES_BLOB: ")?.to_owned()))
    };
    for (from, to, part) in [
        ("back.png", "front.png", "back pictures"),
        ("shiny.pal", "follower.pal", "shiny palettes"),
        ("backPicYOffset = 4", "backPicYOffset = 5", "entrances"),
        ("-mwidth 4", "-mwidth 2", "follower pictures"),
    ] {
        assert_eq!(
            of_species(&*edited("species", &[]), &*edited("species", &[(from, to)])).as_deref(),
            Some(part)
        );
    }
    assert_eq!(
        of_species(&*in_tables("", ""), &*in_tables("{ 1 }", "{ 0 }")).as_deref(),
        Some("palettes")
    );
}

#[test]
fn a_view_that_is_not_there_is_refused() {
    let refusal = |name, setup| {
        edited("species", &[]).clip(Some(name), &setup_of(setup)).err().unwrap().to_string()
    };
    assert!(
        refusal("blob", json!({"view": "icon"})).contains("it has `front`, `back` and `follower`")
    );
    assert!(refusal("sTrot", json!({"shiny": true})).contains("are for a species"));
}

#[test]
fn an_entry_is_chosen_by_its_array_or_its_designator() {
    let source = edited(
        "object",
        &[("PAL_TAG_B }", "GO_SOUTH = 4 }"), ("sStand, sWalk }", "sStand, [GO_SOUTH] = sWalk }")],
    );
    for entry in [json!(4), json!("4"), json!("sWalk"), json!("GO_SOUTH")] {
        assert_eq!(images(&*source, "gWalker", json!({ "anim": entry }), &[0, 16]), [1, 2]);
    }
    let error = source.clip(Some("gWalker"), &setup_of(json!({"anim": "sWlak"}))).err().unwrap();
    assert!(error.to_string().contains("did you mean `sWalk`?"));
}

#[test]
fn an_npc_walks_each_way_in_turn_on_its_card() {
    let source = edited("object", &[("sStand, sWalk }", "sStand, sWalk, sStand, sWalk, sStand }")]);
    let keys = source.clip(Some("gWalker"), &setup_of("{}")).unwrap().preview_keys();
    assert_eq!(
        source.clip(Some("gWalker"), &keys).unwrap().length(),
        Length::Loops { intro: 0, period: 128 }
    );
    assert_eq!(
        images(&*source, "gWalker", json!({"anim": "walk"}), &[16, 48, 80, 112, 144]),
        [2, 0, 2, 0, 2]
    );
}

#[test]
fn a_picture_warns_of_the_entry_that_it_plays() {
    let source = edited("object", &[(", overworld_frame(sPic, 2, 4, 2)", "")]);
    let notes =
        |entry| source.clip(Some("gWalker"), &setup_of(json!({ "anim": entry }))).unwrap().notes();
    assert_eq!((notes(0).len(), notes(4)[0].code), (0, "image-out-of-range"));
}

#[test]
fn an_object_is_known_without_its_header() {
    let healthy = data("object/healthy.c");
    let source = edited("object", &[(&healthy[..healthy.find("enum").unwrap()], "")]);
    assert!(source.names().unwrap().value.contains(&"gWalker".to_owned()));
}
