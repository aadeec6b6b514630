use vblank_core::{Point, Rgb555, Rgba, Size};
use vblank_files::Files;
use vblank_gba::{Art, Overrides};

use crate::support::{art, frozen, item, open_frozen, snippet};

/// The colour numbers of the four tiles of a 16x16 image, read back through the warm palette.
fn tiles(art: &Art, image: u16) -> [u8; 4] {
    let image = art.image(image);
    [(1, 0), (9, 0), (1, 8), (9, 8)].map(|(x, y)| image.color(Point::new(x, y)).r / 16)
}

const LEFT: [u8; 4] = [1, 2, 5, 6];
const RIGHT: [u8; 4] = [3, 4, 7, 8];

/// `pair.png` again, with a colour for each pixel.
fn saved_as_rgb(color: impl Fn(u8) -> [u8; 4]) -> Files {
    let index = |at: u8, x: u8| if (x + at).is_multiple_of(8) { 0 } else { x / 8 + at / 8 * 4 + 1 };
    let pixels: Vec<u8> =
        (0..16).flat_map(|y| (0..32).map(move |x| index(y, x))).flat_map(color).collect();
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, 32, 16);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    Files::default().with(frozen().join("graphics/pair.png"), bytes)
}

#[test]
fn every_route_leads_to_the_tiles_and_palette() {
    let checkout = open_frozen(Files::default());
    for (name, right) in
        [("gTemplates[1]", 4), ("gSpark", 4), ("gWalker", 1), ("sAnim_Swap", 4), ("sAnim_Walk", 1)]
    {
        let art = art(&checkout, name);
        assert_eq!([tiles(&art, 0), tiles(&art, right)], [LEFT, RIGHT], "{name}");
        assert_eq!(art.image(0).color(Point::ZERO), Rgba::TRANSPARENT);
        assert_eq!(art.notes, []);
    }
}

#[test]
fn joined_pictures_follow_one_another_and_grey_counts_down() {
    let art = art(&open_frozen(Files::default()), "gJoined");
    assert_eq!([0, 4, 8, 12].map(|image| tiles(&art, image)), [[12; 4], LEFT, RIGHT, [0; 4]]);
}

#[test]
fn an_unnamed_array_borrows_the_portrait_of_its_species() {
    let art = art(&open_frozen(Files::default()), "gSpeciesInfo[SPECIES_MOTH].frontAnimFrames[0]");
    assert_eq!(art.borrowed_from.as_deref(), Some("src/sprites.c:gSpeciesInfo[SPECIES_MOTH]"));
    assert_eq!((art.oam.size, tiles(&art, 0)), (Size::new(64, 64), [9; 4]));
}

#[test]
fn an_array_borrows_through_tables_that_are_indexed_alike() {
    let source = r#"#include "sprite.h"
        const union AnimCmd sEntrance[] = { ANIMCMD_FRAME(0, 1), ANIMCMD_END }, *const sMoth[] = { sEntrance };
        const union AnimCmd *const *const gMonFrontAnimsPtrTable[] = { [1] = sMoth };
        const u32 sPic[] = INCBIN_U32("graphics/moth.4bpp.lz");
        const struct CompressedSpriteSheet gMonFrontPicTable[] = { [1] = { sPic, 0x800, 1 } };
        const struct SpritePalette gMonPaletteTable[] = { [1] = { gWarm_Pal, 1 } };"#;
    let checkout = open_frozen(Files::default().with(frozen().join("src/species.c"), source));
    assert_eq!(tiles(&art(&checkout, "sEntrance"), 0), [9; 4]);
}

#[test]
fn a_palette_may_be_one_row_of_a_table() {
    let source = r#"#include "sprite.h"
        const u16 sRows[][16] = { INCBIN_U16("graphics/moth.gbapal"), INCBIN_U16("graphics/warm.gbapal") };
        const struct SpritePalette sPalette = { sRows[1], 5 };
        const struct SpriteTemplate gRow = { TAG_SPARK, 5, &gSmallOam };"#;
    let checkout = open_frozen(Files::default().with(frozen().join("src/rows.c"), source));
    assert_eq!(tiles(&art(&checkout, "gRow"), 0), LEFT);
}

#[test]
fn a_lone_array_plays_on_a_card_and_says_so() {
    let art = art(&snippet("const union AnimCmd sA[] = { ANIMCMD_END };"), "sA");
    assert_eq!(art.notes[0].message, "a test card is shown, since no template uses this array");
    assert_ne!(art.image(1), art.image(2));
}

#[test]
fn overrides_give_a_lone_array_a_picture() {
    let mut overrides = Overrides::default();
    overrides.image = Some(frozen().join("graphics/pair.png"));
    overrides.palette = Some(frozen().join("graphics/warm.pal"));
    let dressed = |second: u16, overrides: &Overrides| {
        let checkout = snippet(format!(
            "const union AnimCmd sA[] = {{ ANIMCMD_FRAME(0, 1), ANIMCMD_FRAME({second}, 1) }};"
        ));
        let item = item(&checkout, "sA");
        checkout.art_with(&item, &checkout.load(&item).unwrap(), overrides)
    };
    assert_eq!(tiles(&dressed(1, &overrides).unwrap(), 1), RIGHT, "an index");
    assert_eq!(tiles(&dressed(4, &overrides).unwrap(), 4), RIGHT, "a tile offset");
    overrides.palette = Some(frozen().join("graphics/absent.pal"));
    assert!(dressed(1, &overrides).is_err());
}

#[test]
fn a_picture_saved_as_rgb_is_matched_to_its_palette() {
    let warm = |index: u8| Rgba::from(Rgb555::new(index * 2, 0, 0)).to_array();
    let matched = art(&open_frozen(saved_as_rgb(warm)), "gSpark");
    assert_eq!(tiles(&matched, 4), RIGHT);
    assert_eq!(matched.notes[0].message, "this picture was saved as RGB, which the build refuses");

    let foreign = art(&open_frozen(saved_as_rgb(|_| [1, 200, 3, 255])), "gSpark");
    assert!(foreign.is_card());
    assert_eq!(
        foreign.notes[0].message,
        "cannot use this picture: it was saved as RGB, and #01C803 is not in its palette"
    );
}

#[test]
fn a_bad_palette_is_blamed_by_line() {
    let files = Files::default()
        .with(frozen().join("graphics/warm.pal"), "JASC-PAL\n0100\n2\n0 0 0\n300 0 0\n");
    let notes = art(&open_frozen(files), "gSpark").notes;
    assert_eq!(notes[0].location.as_ref().unwrap().line(), Some(5));
}
