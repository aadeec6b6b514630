//! Sheets out of a ROM and into it, and whole spells put into its rows.

use std::path::Path;

use serde_json::{Value, json};
use vblank_core::{Content, Pixels, Point, Rgba};
use vblank_ff5::{Battle, Player, Program, Rom, Spellbook};
use vblank_files::{Files, Picture};

use crate::support::*;

const WATER: &str = "
    rom \"ff5.sfc\"
    sheet bubbles \"water.png\"
    effect $36 graphics=bubbles palette=sea
    palette sea $7F #000000 #082163 #1042AD #297BE7 #63B5FF #ADE7FF #E7FFFF #FFFFFF";

fn may_move() -> Value {
    json!({ "move_to_bank": "auto" })
}

pub(crate) fn rgba_png(width: u32, height: u32, color: impl Fn(u32, u32) -> Rgba) -> Vec<u8> {
    let pixels: Vec<u8> =
        (0..width * height).flat_map(|at| color(at % width, at / width).to_array()).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().unwrap().write_image_data(&pixels).unwrap();
    file
}

/// A full sheet of `colors` reds on a transparent ground, whose tiles all differ with the seed.
fn reds(colors: u32, seed: u32) -> Vec<u8> {
    rgba_png(128, 64, |x, y| {
        match (x * 131 + y * 7919 + seed * 104_729).wrapping_pow(3) / 97 % (colors + 1) {
            0 => Rgba::TRANSPARENT,
            red => Rgba::rgb(((8 * red) | (red >> 2)) as u8, 0, 0),
        }
    })
}

/// Whether `row` of the image draws its sheet in the colours of `png`.
fn draws(image: &[u8], row: usize, png: &[u8]) -> bool {
    let (program, picture) = (as_rom(image).program().0, Picture::decode(png).unwrap().image);
    let row = program.rows()[row];
    let Pixels::Indexed { indices, .. } = program.sheet(row.graphics).unwrap().pixels() else {
        unreachable!()
    };
    let palette = program.palette(row.palette, row);
    indices.iter().zip(0..).all(|(&number, at)| {
        match picture.color(Point::new(at % 128, at / 128)) {
            Rgba { a: 0, .. } => number == 0,
            color => {
                number != 0
                    && palette[usize::from(number)].channels()
                        == vblank_core::Rgb555::from(color).channels()
            }
        }
    })
}

#[test]
fn a_named_sheet_goes_into_the_rom_and_changes_no_other_row() {
    let water = read(&data("water.png"));
    let files = with_rom().with("a.ff5", WATER).with("water.png", &water);
    assert_eq!(asm(&files, "a.ff5", json!({})).unwrap_err().diagnostics()[0].code, "bank-full");
    let image = asm(&files, "a.ff5", may_move()).unwrap().value;
    assert!(draws(&image, 0x36, &water));
    assert_eq!(changed_rows(made_up(), &image), ["0x36"]);
    let (before, after) = (made_up().program().0, as_rom(&image).program().0);
    assert!((0..=0x86).all(|graphics| before.sheet(graphics) == after.sheet(graphics)));
}

#[test]
fn a_sheet_comes_out_as_a_png_that_changes_nothing_until_it_is_repainted() {
    // Row 0x36 has sixteen colours, and row 0x33 eight.
    for (row, number) in [("0x33", 0x33), ("0x36", 0x36)] {
        let files = disasm(&with_rom(), row, json!({}));
        let (text, png) = (format!("edits/{row}.ff5"), format!("edits/{row}.png"));
        let picture = Picture::decode(&files.read(Path::new(&png)).unwrap()).unwrap().image;
        assert!(asm(&files, &text, json!({})).unwrap().value == made_up().to_bytes());
        let mirrored =
            rgba_png(128, 64, |x, y| picture.color(Point::new(127 - x as i32, y as i32)));
        let image = asm(&files.with(&png, &mirrored), &text, may_move()).unwrap().value;
        assert!(draws(&image, number, &mirrored));
        assert_eq!(changed_rows(made_up(), &image), [row]);
    }
}

#[test]
fn a_picture_in_new_colours_gets_an_unused_palette() {
    let files = disasm(&with_rom(), "0x33", json!({})).with("edits/0x33.png", reds(7, 0));
    let image = asm(&files, "edits/0x33.ff5", may_move()).unwrap().value;
    assert!(draws(&image, 0x33, &reds(7, 0)));
    assert_eq!(changed_rows(made_up(), &image), ["0x33"]);
}

/// The made-up image, with every row in palette $10, so that many are unused.
fn with_spare_palettes() -> Files {
    let rom = changed(made_up(), |image| {
        (0..431)
            .for_each(|row| image[0x18_38ED + 5 * row] = image[0x18_38ED + 5 * row] & 0x80 | 0x10)
    });
    Files::default().with("ff5.sfc", rom.to_bytes())
}

#[test]
fn six_sheets_fit_one_after_another_and_a_seventh_is_refused() {
    let paint = |files: &Files, rows: std::ops::Range<u32>, seed: u32, keys| {
        let text: String = rows
            .clone()
            .map(|row| format!("sheet s{row} \"{row}.png\"\neffect {row} graphics=s{row}\n"))
            .collect();
        let files = rows.fold(files.clone().with("a.ff5", text), |files, row| {
            files.with(format!("{row}.png"), reds(15, seed + row))
        });
        asm(&files, "a.ff5", keys).map(|image| Files::default().with("ff5.sfc", image.value))
    };
    let two = paint(&with_spare_palettes(), 0..2, 0, may_move()).unwrap();
    let six = paint(&two, 2..6, 0, json!({})).unwrap();
    let repainted = paint(&six, 1..2, 50, json!({})).unwrap().read(Path::new("ff5.sfc")).unwrap();
    assert!([0, 51, 2, 3, 4, 5].iter().enumerate().all(|(row, &seed)| draws(
        &repainted,
        row,
        &reds(15, seed)
    )));
    let refusal = paint(&six, 6..7, 0, may_move()).unwrap_err().to_string();
    assert!(refusal.contains("room for 6 new sheets"), "{refusal}");
}

#[test]
fn a_picture_that_cannot_be_a_sheet_says_why_and_what_to_do() {
    let plain = "sheet s \"water.png\"\neffect $36 graphics=s";
    for (text, png, wanted) in [
        (
            plain,
            reds(20, 0),
            "it has 20 colours, and a sheet can have 15 besides the transparent one (reduce",
        ),
        (WATER, reds(20, 0), "it has 20 colours"),
        (WATER, reds(3, 0), "is not in the palette (put it in"),
        (
            plain,
            rgba_png(100, 64, |_, _| Rgba::WHITE),
            "it is 100x64, and a sheet is 1 to 32 cells of 16 by 16 pixels (crop",
        ),
        (plain, rgba_png(128, 80, |_, _| Rgba::WHITE), "it is 128x80"),
        (plain, rgba_png(16, 16, |_, _| Rgba::rgb(8, 0, 0)), "none of it is transparent (erase"),
        (
            "sheet s \"water.png\"\neffect $33 graphics=s",
            reds(15, 0),
            "two unused palettes side by side",
        ),
    ] {
        let error =
            asm(&with_rom().with("a.ff5", text).with("water.png", png), "a.ff5", may_move())
                .unwrap_err();
        assert!(error.to_string().contains(wanted), "{error}");
    }
}

/// Every fourth frame of a row, without the colours that eight-colour art cannot show.
fn scenes<'a>(
    program: &'a Program,
    row: u16,
    battle: &Battle,
) -> impl Iterator<Item = vblank_core::Scene<'a>> + use<'a> {
    frames(program, Player::new(row, battle.clone())).step_by(4).map(|player| {
        let mut scene = player.scene(program, "");
        for layer in &mut scene.layers {
            let Content::Sprites(sprites) = &mut layer.content else { continue };
            let motes = sprites
                .iter_mut()
                .filter(|sprite| sprite.image.size() == vblank_core::Size::new(128, 64));
            motes
                .flat_map(|mote| &mut mote.palette)
                .for_each(|colors| *colors = colors[..8].to_vec().into());
        }
        scene
    })
}

/// Returns the image with the example in row 0x36.
pub(crate) fn assert_plays_as_it_does_alone(base: &Rom, name: &str) -> Vec<u8> {
    let (files, path) = (Files::default().with("ff5.sfc", base.to_bytes()), example(name));
    let keys = json!({ "row": "0x36", "move_to_bank": "auto" });
    let image = open(&files, "ff5.sfc")
        .assemble(std::slice::from_ref(&path), Path::new("out.sfc"), &setup(keys))
        .unwrap();
    assert!(
        image.notes.iter().all(|note| note.severity == vblank_core::Severity::Note),
        "{name}: {:?}",
        image.notes
    );
    // A dissolve is shaded with the ROM's first mask palette, which no spell can replace.
    let mut text = std::fs::read_to_string(&path).unwrap();
    if text.contains("\n    dissolve") {
        text.push_str("mask_palette 0 ");
        text.extend(image.value[0x19_9655..][..32].iter().map(|byte| format!("{byte:02X} ")));
    }
    let files = files.with(&path, text);
    let (spell, in_rom) =
        (Spellbook::open(&files, &path).unwrap(), as_rom(&image.value).program().0);
    let (effect, alone) = (&spell.effects()[0], spell.program().with_number_tables_of(&in_rom));
    let battle = Battle::sample(effect.aim);
    assert!(scenes(&alone, effect.row, &battle).eq(scenes(&in_rom, 0x36, &battle)), "{name}");
    assert_eq!(changed_rows(base, &image.value), ["0x36"], "{name}");
    image.value
}

#[test]
fn the_examples_with_one_effect_play_in_a_rom_as_they_do_alone() {
    for name in ["comet", "frost", "gale", "spark"] {
        assert_plays_as_it_does_alone(made_up(), name);
    }
}

#[test]
fn the_examples_with_a_chain_do_too_also_in_place_of_each_other() {
    let mut rom = made_up().clone();
    for name in ["ember", "mend", "void"] {
        rom = as_rom(&assert_plays_as_it_does_alone(&rom, name));
    }
    crate::assembly::assert_changes_nothing(&rom);

    let files = Files::default().with("ff5.sfc", rom.to_bytes());
    let second = |rows: &str| {
        open(&files, "ff5.sfc").assemble(
            &[example("ember")],
            Path::new("out.sfc"),
            &setup(json!({ "row": rows, "move_to_bank": "auto" })),
        )
    };
    assert!(second("0x33").unwrap_err().to_string().contains("`--row 0x36,0x48`"));
    assert_eq!(changed_rows(&rom, &second("0x33, 0x48").unwrap().value), ["0x33", "0x48"]);
}

#[test]
fn the_tables_grow_only_over_what_has_moved_away() {
    let text = "effect 0 routine=$1FF special=each\nroutine $1FF\nshow f\nframe f $7FF 1x1 5";
    let grow = |base: &Rom, keys| {
        asm(&Files::default().with("ff5.sfc", base.to_bytes()).with("a.ff5", text), "a.ff5", keys)
    };
    assert_eq!(grow(made_up(), json!({})).unwrap_err().diagnostics()[0].code, "bank-full");
    let grown = as_rom(&grow(made_up(), may_move()).unwrap().value);
    assert_eq!(changed_rows(made_up(), &grown.to_bytes()), ["0x00"]);
    assert_eq!(Spellbook::from_rom(grown.clone()).check(), []);

    let moved = changed(made_up(), |image| {
        image.extend_from_within(0x19_0000..0x1A_0000);
        image[0x20_0000..][..0x7F4E].fill(0xFF);
        image[0x1_6618] = 0xE0;
    });
    assert_eq!(changed_rows(&grown, &grow(&moved, may_move()).unwrap().value), [""; 0]);
    let reused = changed(&moved, |image| {
        image[0x19_BE48..][..0x400].copy_from_slice(&b"a hack's own data, 32 bytes long".repeat(32))
    });
    assert!(
        grow(&reused, may_move())
            .unwrap_err()
            .to_string()
            .contains("has other data after their table")
    );
}
