//! Effect texts as people write and save them.

use std::path::Path;

use vblank_ff5::{Battle, Player, Spellbook, limits};
use vblank_files::Files;

use crate::support::*;

fn stored_text() -> String {
    String::from_utf8(read(&stored("alone.ff5"))).unwrap()
}

#[test]
fn a_stored_text_plays_as_it_always_has() {
    let book = alone(stored_text()).unwrap();
    assert_eq!(book.check(), []);
    let effect = book.find("first").unwrap();
    let played = frames(book.program(), Player::new(effect.row, Battle::sample(effect.aim)));
    let motes: Vec<String> = played.map(|player| player.trace()["motes"].to_string()).collect();
    assert_eq!((motes.len(), crc32fast::hash(motes.concat().as_bytes())), (204, 1_527_110_943));
}

#[test]
fn a_stored_edit_gives_the_rom_that_it_always_has() {
    let files = Files::default().with(stored("ff5.sfc"), made_up().to_bytes());
    let book = Spellbook::open(&files, &stored("edit.ff5")).unwrap();
    let image = book.rom().unwrap().to_bytes();
    assert_eq!(
        image[0x18_39EB..][..10],
        [0x05, 0x10, 0x1D, 0x88, 0x1D, 0x05, 0x10, 0xA8, 0x00, 0x2B]
    );
    assert_eq!(
        image[routine_start(&image, 0x1D)..routine_start(&image, 0x20)],
        [0x03, 0x10, 0x21, 0x92, 0x00, 0x93]
    );
    assert_eq!(crc32fast::hash(&image), 1_706_271_639);
}

#[test]
fn a_text_means_the_same_however_it_was_saved() {
    let text = stored_text();
    let utf16: Vec<u8> =
        [0xFEFF].into_iter().chain(text.encode_utf16()).flat_map(u16::to_le_bytes).collect();
    let variants = [
        text.replace('\n', "\r\n").into_bytes(),
        text.replace('\n', "\r").into_bytes(),
        format!("\u{FEFF}{}", text.trim_end()).into_bytes(),
        text.replace("    ", "\t").replace('=', " = ").into_bytes(),
        text.to_uppercase().replace("SPARKS.PNG", "sparks.png").into_bytes(),
        text.to_lowercase().replace('$', "0x").into_bytes(),
        [b"; caf\xE9\n", text.as_bytes()].concat(),
        utf16,
    ];
    let clean = alone(&text).unwrap();
    for (number, variant) in variants.iter().enumerate() {
        assert!(alone(variant).unwrap().program() == clean.program(), "variant {number}");
    }
}

#[test]
fn a_sheet_means_the_same_however_it_was_saved() {
    let open = |text: &str, sheet: &str| {
        let files = Files::default().with("a.ff5", text).with("sparks.png", read(&data(sheet)));
        Spellbook::open(&files, Path::new("a.ff5"))
    };
    let clean = alone(stored_text()).unwrap();
    for sheet in ["sparks-rgba.png", "sparks-rgb.png", "sparks-reordered.png"] {
        assert!(open(&stored_text(), sheet).unwrap().program() == clean.program(), "{sheet}");
    }
    let error =
        &open(&stored_text().replace("#42CE63", "#42CE00"), "sparks-rgba.png").unwrap_err()[0];
    assert!(
        error.message.starts_with("sparks.png cannot be a sheet: the colour #42CE63 at ("),
        "{error}"
    );
}

#[test]
fn a_mistake_names_its_line_and_its_cause() {
    let mistake = |line: &str| {
        let text = format!("sheet \"sparks.png\"\neffect a\nframe f 1x1 0..3\nroutine a\n{line}");
        alone(text).unwrap_err()[0].to_string().strip_prefix("a.ff5:5: ").map(str::to_owned)
    };
    for (line, wanted) in [
        ("brust", "there is no command `brust` (did you mean `burst`?)"),
        ("shape=2x2", "there is no command `shape=2x2` (it belongs on the `routine` line)"),
        ("place 3", "`place` lacks an operand (write `place X Y`)"),
        ("right 1A", "expected a number from 0 to 255, found `1A` (write hex as `$1A`)"),
        ("shake strength=8", "expected a number from 0 to 7, found `strength=8`"),
        ("nudge up down", "`down` contradicts or repeats a word before it"),
        ("mask palette=2", "this needs one of `still`, `cycle`"),
        ("show f+4", "the frames of `f` go up to `f+3`"),
        ("show g", "there is no frame called `g`"),
        ("x: 01 02 burst x", "`x:` is 2 bytes back, and `burst` goes back only 1"),
        ("burst y", "there is no label `y:` above this line"),
        ("04 00 00 88", "the routine stops in the middle of a command"),
        ("reshape 3x2", "the game has no shape 3x2 (the smallest that holds it is 4x2)"),
        ("frame g 2x2 1 2 3", "a frame of 2x2 has 4 cells, and here are 3"),
        (
            "frame g 1x1 31",
            "expected a cell from 0 to 30, such as `4`, `4hv`, `0..3` or `.`, found `31`",
        ),
        ("palette #000000", "a palette has 8 or 16 colours, and this has 1"),
        ("effect b special=eigth", "there is no special called `eigth` (did you mean `eight`?)"),
        ("effect \"b", "this quote is never closed"),
        ("routine a", "there is another routine called `a`"),
    ] {
        assert_eq!(mistake(line).as_deref(), Some(wanted));
    }
}

#[test]
fn a_short_replayed_stretch_is_padded() {
    let book = alone("sheet \"sparks.png\"\neffect a\nroutine a\nx: show 0\nsparkle x").unwrap();
    let lines: Vec<String> = book.explain(0).into_iter().map(|line| line.text).collect();
    assert_eq!(lines, ["header", "show $00", "pad", "pad", "pad", "sparkle x", "end"]);
}

#[test]
fn a_text_past_a_limit_is_refused_by_name() {
    let refusal = |text: String| alone(text).unwrap_err();
    assert_eq!(
        refusal(" ".repeat(limits::TEXT_BYTES + 1))[0].message,
        "an effect text can have at most 4 MiB"
    );
    assert_eq!(
        refusal("frame 0 1x1 0\n".repeat(limits::SECTIONS + 2))[0].message,
        "an effect text can have at most 8192 sections"
    );
    assert_eq!(refusal("nonsense\n".repeat(1000)).len(), limits::MISTAKES);
}
