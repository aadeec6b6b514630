//! Bytes pasted from a guide, and routines that are given no body.

use vblank_ff5::Overflow;

use crate::support::*;

#[track_caller]
fn assert_same(texts: &[&str]) {
    let first = edited(made_up(), texts[0]);
    assert!(first != *made_up());
    texts[1..].iter().for_each(|text| assert!(edited(made_up(), text) == first, "{text}"));
}

#[test]
fn a_routine_in_hex_means_the_same_on_its_first_line() {
    assert_same(&[
        "routine $1D shape=1x1 period=2 anchor=center\nburst_start\nshow 0\nburst",
        "routine $1D\n04 10 20\n92 00 93 FF",
        "routine $1D 04 10 20\n92 00 93 FF",
        "routine 0x1d 04 10\n20 92 00 93",
        "routine pop $1D 041020, 920093ff",
        "routine $1D pop 04 10 20 burst_start\nshow 0\nburst",
        "routine $1D shape=1x1 period=2 anchor=center 92 00 93",
    ]);
    assert_same(&["routine $1D\n0A 10 20 00", "routine $1D 0a 10 20 00"]);
    assert_same(&[
        "routine $1D\nC4 10 20 00",
        "routine $1D C4 10 20 00",
        "routine $1D c4\n10 20 00",
    ]);
}

#[test]
fn a_row_in_hex_means_the_same_on_its_first_line() {
    assert_same(&[
        "effect $33 graphics=$A5 palette=$10 routine=$A8 special=each sound=$2B",
        "effect $33\nA5 10 A8 00 2B",
        "effect $33 A5 10 A8 00 2B",
        "effect $33 a5 10\na8 00 2b",
        "effect $33 \"Flare\" A5 10 A8 00 2B",
        "effect flare 0x33 A510A8002B",
        "effect $33 0xA5, 0x10, 0xA8, 0x00, 0x2B",
    ]);
}

#[test]
fn a_palette_in_hex_is_little_endian_colours() {
    let (bytes, colors) = ("FF 7F 10 42 08 21 84 10 ", "$7FFF $4210 $2108 $1084 ");
    for (section, times) in
        [("palette $10", 2), ("palette $10", 4), ("mask_palette $02", 4), ("palette 16", 2)]
    {
        let texts = [(' ', colors), ('\n', bytes), (' ', bytes)]
            .map(|(gap, words)| format!("{section}{gap}{}", words.repeat(times)));
        assert_same(&texts.each_ref().map(String::as_str));
    }
    assert_same(&[
        "palette $10 0 $4210 $2108 $1084 0 $4210 $2108 $1084",
        "palette $10\n00 00 10 42 08 21 84 10 00 00 10 42 08 21 84 10",
    ]);
    let standing_alone =
        |palette: &str| alone(format!("palette sea $00 {palette}")).unwrap().program().clone();
    assert!(
        alone(format!("palette sea {}", "10 42 08 21 ".repeat(4))).unwrap().program()
            == &standing_alone(&"$4210 $2108 ".repeat(4))
    );
    assert!(standing_alone(&"10 42 08 21 ".repeat(4)) == standing_alone(&"$4210 $2108 ".repeat(4)));
}

#[test]
fn names_and_decimal_numbers_mean_what_they_did() {
    assert_same(&[
        "routine $1D $1E $6F shape=1x1\nshow 1",
        "routine 29 30 111 shape=1x1\nshow 1",
        "routine $1D $1E Fade 111 shape=1x1\nshow 1",
    ]);
    assert_same(&["routine $1D shape=1x1\nshow 1", "routine $1D ab shape=1x1\nshow 1"]);
    assert_same(&[
        "palette $10 $0A $0B $0C $0D $0E $0F $10 $11",
        "palette $10 10 11 12 13 14 15 16 17",
    ]);
}

#[test]
fn hex_that_could_be_taken_two_ways_is_refused() {
    for (text, wanted) in [
        ("routine 29 04 10 20\n92 00 93", "it is not clear which routine"),
        ("routine A3 10 10 20\n92 00 93", "it is not clear which routine"),
        ("effect 33 05 10 A8 00 2B", "it is not clear which effect"),
        ("routine $06 81\nshow 1", "its header of 3 bytes, and this has 1"),
        ("effect $33 05 10 A8 00", "a row in hex has 5 bytes, and this has 4"),
        ("palette $10 00 00 10 42 08 21 84 10", "16 or 32 bytes, and this has 8"),
        ("palette $10 0000 4210 2108 1084 0000 4210 2108 1084", "`0000` looks like hex"),
        (&format!("palette $10 {}", "0x10, 0x42, ".repeat(8)), "these look like bytes"),
        ("routine $1D $04 $10 $20 $92 $00 $93 $FF", "changes nothing in them"),
        ("routine $1D\nD9/7F4E: 04 10 20 00", "`D9/7F4E:` looks like an address"),
        ("routine $1D\n04 10 20\n00197F50 92 00 93", "`00197F50` looks like an address"),
        ("effect 033 palette=$10", "`033` looks like hex"),
    ] {
        let error = &assemble(made_up(), text, Overflow::Refuse).unwrap_err()[0];
        assert!(error.message.contains(wanted), "{text}: {error}");
    }
}

#[test]
fn a_routine_with_no_body_keeps_the_body_and_the_keys_that_it_leaves_out() {
    let image = made_up().to_bytes();
    let changes = |text: &str| {
        let after = edited(made_up(), text).to_bytes();
        ROUTINE_BODIES
            .filter(|&at| image[at] != after[at])
            .map(|at| (at, after[at]))
            .collect::<Vec<_>>()
    };
    let [first, second] = [0x1D, 0x1E].map(|routine| routine_start(&image, routine));
    let slower = |start: usize| (start + 1, image[start + 1] & 15 | 0x90);
    assert_eq!(changes("routine $1D period=10"), [slower(first)]);
    assert_eq!(changes("routine $1D $1E period=10").len(), 2);
    assert!(changes("routine $1D $1E period=10").contains(&slower(second)));
    assert_eq!(changes("routine $1D bank=31"), [(first + 2, image[first + 2] | 31)]);
    assert_eq!(
        changes("routine $1D 35 FF FF"),
        [(first, 0x35), (first + 1, 0xFF), (first + 2, 0xFF)]
    );
    assert_eq!(changes("routine $1D"), []);
    assert_eq!(listings(&edited(made_up(), "routine $1D period=4\nend"))[0x1D].len(), 2);
}
