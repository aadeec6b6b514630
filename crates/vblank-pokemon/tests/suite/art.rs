//! The mistakes that are made in adding an NPC, a species or an effect.

use crate::support::{codes, data, edited, open, pixels};

const OPTIONS: &str = r#", "-mwidth 2 -mheight 4""#;

#[test]
fn healthy_sprites_have_no_finding() {
    for folder in ["object", "species", "effects"] {
        assert_eq!(codes(&*edited(folder, &[])), [""; 0], "{folder}");
    }
}

#[test]
fn each_mistake_has_its_code_and_no_other() {
    let mistakes = [
        ("object", OPTIONS, "", "tile-order"),
        ("object", "-mwidth 2 -mheight 4", "-mwidth 2 -mheight 2", "tile-order"),
        ("object", "-mwidth 2 -mheight 4", "-mwidth 2 -mheight 4 -mwidth 3", "tile-order"),
        ("object", "-mwidth 2 -mheight 4", "-plain", "tile-order"),
        ("species", r#", "-mwidth 4 -mheight 4""#, "", "tile-order"),
        ("object", "= PAL_TAG_A,", "= PAL_TAG_B,", "missing-palette"),
        ("object", "= PAL_TAG_A,", "= 0x1124,", "missing-palette"),
        ("object", "{ { sPalA,", "{ { 0, OBJ_EVENT_PAL_TAG_NONE }, { sPalA,", "missing-palette"),
        ("object", ", overworld_frame(sPic, 2, 4, 2)", "", "image-out-of-range"),
        ("species", "ANIMCMD_FRAME(1, 6)", "ANIMCMD_FRAME(2, 6)", "image-out-of-range"),
        ("species", "shiny.pal", "short.pal", "short-palette"),
        ("species", "normal.pal", "short.pal", "short-palette"),
        ("species", "follower.pal", "short.pal", "short-palette"),
        ("effects", "red.gbapal", "../species/short.gbapal", "short-palette"),
        ("species", "front.png", "half-blank.png", "blank-image"),
        ("species", "back.png", "bakc.png", "bad-picture"),
        ("species", "shiny.pal", "shinny.pal", "bad-picture"),
        ("effects", "{ gRed, ANIM_TAG_PEBBLE }, ", "", "tag-out-of-place"),
        ("effects", "512, ANIM_TAG_PEBBLE", "512, ANIM_TAG_PUFF", "tag-out-of-place"),
        ("species", ".backPicYOffset = 4", ".backPicYOffset = 0", "offset-mismatch"),
        ("species", ".frontPicYOffset = 4", ".frontPicYOffset = 6", "offset-mismatch"),
    ];
    let none = ("PAL_TAG_B }", "PAL_TAG_B, OBJ_EVENT_PAL_TAG_NONE = 0x11FF }");
    for (folder, from, to, code) in mistakes {
        let edits = [(from, to)].into_iter().chain((folder == "object").then_some(none));
        assert_eq!(codes(&*edited(folder, &Vec::from_iter(edits))), [code], "{from} to {to}");
    }
}

#[test]
fn what_only_looks_like_a_mistake_has_no_finding() {
    let dynamic = [
        ("PAL_TAG_B }", "OBJ_EVENT_PAL_TAG_DYNAMIC }"),
        ("= PAL_TAG_A,", "= OBJ_EVENT_PAL_TAG_DYNAMIC,"),
    ];
    let runs = [
        ("sStand, sWalk }", "sStand, sStand, sStand, sStand, sStand, sWalk }"),
        (", overworld_frame(sPic, 2, 4, 2)", ""),
    ];
    let in_columns = [
        ("u8 inanimate;", "const struct SubspriteTable *subspriteTables;"),
        (OPTIONS, r#", "-mwidth 1 -mheight 4""#),
        (
            "const struct ObjectEventGraphicsInfo gWalker = {",
            "const struct Subsprite sHalves[] = { { -8, -16, 2, 1, 0 }, { 0, -16, 2, 1, 4 } };
         const struct SubspriteTable sPieces[] = { { 2, sHalves } };
         const struct ObjectEventGraphicsInfo gWalker = { .subspriteTables = sPieces,",
        ),
    ];
    for edits in [&dynamic[..], &runs, &in_columns] {
        assert_eq!(codes(&*edited("object", edits)), [""; 0], "{edits:?}");
    }
    assert_eq!(codes(&*edited("object", &in_columns[..2])), ["tile-order"]);
}

#[test]
fn a_makefile_rule_counts_only_for_its_own_picture() {
    let with_rule = |target: &str| {
        let source = data("object/healthy.c").replace(
            &format!(r#"INCGFX_U32("walker.png", ".4bpp"{OPTIONS})"#),
            r#"INCBIN_U32("walker.4bpp")"#,
        );
        let rule = format!("{target}.4bpp: %.4bpp: %.png\n\t$(GFX) $< $@ -mwidth 2 -mheight 4\n");
        codes(&*with_files(
            "object",
            &[("healthy.c", source.as_bytes()), ("Makefile", rule.as_bytes())],
        ))
    };
    assert_eq!((with_rule("walker"), with_rule("other")), (vec![], vec!["tile-order"]));
}

#[test]
fn a_battle_effect_shows_the_row_that_the_game_loads() {
    let swapped = (
        "{ gRed, ANIM_TAG_TWIG }, { gGreen, ANIM_TAG_PUFF }",
        "{ gGreen, ANIM_TAG_PUFF }, { gRed, ANIM_TAG_TWIG }",
    );
    let green = ("{ gRed, ANIM_TAG_TWIG }", "{ gGreen, ANIM_TAG_TWIG }");
    let [healthy, swapped, green] = [&[][..], &[swapped], &[green]]
        .map(|edits| pixels(&*edited("effects", edits), "gPuff", "{}"));
    assert!(swapped == green && swapped != healthy);
}

fn with_files(folder: &str, laid_over: &[(&str, &[u8])]) -> Box<dyn vblank_system::Source> {
    let folder = crate::support::data_path(folder);
    let files = laid_over.iter().fold(vblank_files::Files::default(), |files, (name, content)| {
        files.with(folder.join(name), content)
    });
    open(folder.join("healthy.c"), files)
}

/// A 16x16 template, whose picture has these options and whose palette is `palette`.
fn square(options: &str, palette: &str, pal_file: &str) -> Box<dyn vblank_system::Source> {
    let source = format!(
        r#"const u32 sTiles[] = INCGFX_U32("square.png", ".4bpp", "{options}");
        const u16 sColors[] = INCGFX_U16({palette});
        const struct SpriteSheet sSheet = {{ sTiles, 128, 1 }};
        const struct SpritePalette sPalette = {{ sColors, 1 }};
        const union AnimCmd sStill[] = {{ ANIMCMD_FRAME(0, 1), ANIMCMD_END }}, *const sAnims[] = {{ sStill }};
        const struct SpriteTemplate gSquare = {{ 1, 1, &gOamData_AffineOff_ObjNormal_16x16, sAnims }};"#
    );
    with_files("effects", &[("healthy.c", source.as_bytes()), ("own.pal", pal_file.as_bytes())])
}

const OWN_COLORS: &str = r#""square.png", ".gbapal""#;

#[test]
fn the_options_of_a_picture_are_followed_or_refused() {
    let shown = |options| pixels(&*square(options, OWN_COLORS, ""), "gSquare", "{}");
    let cases: [(&str, &[&str], bool); 10] = [
        ("-num_tiles 2 -Wnum_tiles", &[], true),
        ("-num_tiles 2 -num_tiles 4", &[], true),
        ("-num_tiles 2", &["image-out-of-range"], false),
        ("-plain", &[], false),
        ("-num_tiles 2 -Werror=num_tiles", &["bad-picture"], true),
        ("-num_tiles 9", &["bad-picture"], true),
        ("-mwdith 2", &["bad-picture"], true),
        ("-mwidth 0", &["bad-picture"], true),
        ("-mwidth 3", &["bad-picture"], true),
        ("-num_colors 2", &["bad-picture"], true),
    ];
    for (options, expected, is_whole) in cases {
        assert_eq!(codes(&*square(options, OWN_COLORS, "")), expected, "{options}");
        assert_eq!(shown(options) == shown(""), is_whole, "{options}");
    }
    assert_ne!(shown("-plain -data_width 4"), shown("-plain"));
}

#[test]
fn only_a_pal_file_is_cut_and_only_an_indexed_picture_has_colours() {
    let full = format!("JASC-PAL\n0100\n16\n{}", "8 16 24\n".repeat(16));
    assert_eq!(codes(&*square("", r#""square.png", ".gbapal", "-num_colors 2""#, "")), [""; 0]);
    assert_eq!(
        codes(&*square("", r#""own.pal", ".gbapal", "-num_colors 2""#, &full)),
        ["short-palette"]
    );
    assert_eq!(codes(&*square("", r#""grey.png", ".gbapal""#, "")), ["bad-picture"]);
}

#[test]
fn a_pal_file_is_refused_at_its_line_and_shown_all_the_same() {
    let good = format!("JASC-PAL\n0100\n16\n{}", "8 16 24\n".repeat(16));
    let open = |text: &str| square("", r#""own.pal", ".gbapal""#, text);
    let cases = [
        (good.replace('\n', "\r\n"), None),
        (format!("\u{FEFF}{good}"), Some(1)),
        (good.replace("0100", "100"), Some(2)),
        (good.replacen("16", "17", 1), Some(3)),
        (good.replacen("16", "0", 1), Some(3)),
        (good.replacen("24", "24 255", 1), Some(4)),
        (good.replacen("24", "24 ", 1), Some(4)),
        (good.replacen("8 ", "8  ", 1), Some(4)),
        (good.replacen("16", "15", 1), Some(19)),
        (good.trim_end().to_owned(), Some(19)),
        (format!("{good}\n"), Some(20)),
    ];
    for (text, line) in cases {
        let found: Vec<_> = open(&text)
            .check()
            .iter()
            .map(|it| (it.code, it.location.as_ref().unwrap().line().unwrap()))
            .collect();
        assert_eq!(found, Vec::from_iter(line.map(|line| ("bad-picture", line))), "{text:?}");
        assert!(
            pixels(&*open(&text), "gSquare", "{}") == pixels(&*open(&good), "gSquare", "{}"),
            "{text:?}"
        );
    }
}

proptest::proptest! {
    #![proptest_config(crate::support::seeded(64))]

    #[test]
    fn any_options_and_any_palette_give_a_picture(
        options in "((-mwidth|-mheight|-num_tiles|-plain|-data_width|-Wnum_tiles|-?[0-9]{1,11}) ){0,6}",
        palette in "(JASC-PAL\n0100\n)?([0-9 é-]{0,12}\r?\n?){0,6}",
    ) {
        let source = square(&options, r#""own.pal", ".gbapal""#, &palette);
        source.check();
        assert!(!pixels(&*source, "gSquare", "{}").is_empty());
    }
}
