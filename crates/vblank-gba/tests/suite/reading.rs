use vblank_files::Files;
use vblank_gba::{AnimCmd, Checkout};

use crate::support::{findings, frozen, item, open_frozen, snippet};

fn commands(checkout: &Checkout, name: &str) -> Vec<AnimCmd> {
    checkout.load(&item(checkout, name)).unwrap().template.anims.swap_remove(0)
}

fn names(checkout: &Checkout) -> Vec<String> {
    checkout.items().iter().map(|item| format!("{} {}", item.kind.name(), item.name)).collect()
}

#[test]
fn a_checkout_lists_everything_by_unit() {
    assert_eq!(
        names(&open_frozen(Files::default())),
        [
            "affine src/graphics.c:gSquash",
            "anim src/sprites.c:sAnim_Swap",
            "template src/sprites.c:gTemplates[SPECIES_MOTH]",
            "template src/sprites.c:gJoined",
            "template src/sprites.c:gSpark",
            "anim src/sprites.c:sAnim_Walk",
            "object src/sprites.c:gWalker",
            "species SPECIES_MOTH",
            "anim src/sprites.c:gSpeciesInfo[SPECIES_MOTH].frontAnimFrames[0]",
        ]
    );
}

#[test]
fn a_file_inside_a_checkout_lists_its_own_and_reaches_the_rest() {
    let open = |file: &str| Checkout::open(Files::default(), &frozen().join(file), &[]).unwrap();
    assert_eq!(names(&open("src/data/anims.h")), ["anim src/sprites.c:sAnim_Swap"]);
    assert_eq!(names(&open("src/graphics.c")), ["affine gSquash"]);
    assert!(!crate::support::art(&open("src/sprites.c"), "gSpark").is_card());
}

#[test]
fn a_define_overrides_a_macro_or_a_variable_of_the_makefile() {
    let duration = |defines: &[&str]| {
        let defines: Vec<String> = defines.iter().map(ToString::to_string).collect();
        commands(&Checkout::open(Files::default(), &frozen(), &defines).unwrap(), "sAnim_Swap")[0]
            .duration()
    };
    assert_eq!([duration(&[]), duration(&["NIGHT"]), duration(&["EDITION=NIGHT"])], [2, 9, 9]);
}

#[test]
fn an_array_is_for_tasks_if_any_file_hands_it_over() {
    let checkout = open_frozen(Files::default());
    assert!(checkout.is_for_tasks(&item(&checkout, "gSquash")));
    assert!(!checkout.is_for_tasks(&item(&checkout, "sAnim_Swap")));
}

#[test]
fn reopening_sees_a_changed_header() {
    let before = open_frozen(Files::default());
    assert_eq!(commands(&before, "gSpark")[0], AnimCmd::frame(0, 2));
    let path = frozen().join("src/data/anims.h");
    let edited = std::fs::read_to_string(&path).unwrap().replace("(0, 2)", "(0, 7)");
    let after = before.reopen(Files::default().with(path, edited)).unwrap();
    assert_eq!(commands(&after, "gSpark")[0], AnimCmd::frame(0, 7));
}

#[test]
fn statics_of_one_name_in_two_functions_are_both_listed() {
    let function = |name| {
        format!("void {name}(void) {{ static const union AnimCmd sA[] = {{ ANIMCMD_END }}; }}")
    };
    assert_eq!(names(&snippet(function("One") + &function("Two"))), ["anim sA", "anim sA#2"]);
}

#[test]
fn a_mistake_spoils_only_its_own_definition() {
    let slips = [
        ("{ ANIMCMD_FRAME(0, 1) ANIMCMD_END };", "expected `,` before `ANIMCMD_END`"),
        ("{ ANIMCMD_FRAME(0, 1, ANIMCMD_END };", "`ANIMCMD_FRAME` lacks its closing `)`"),
        ("{ ANIMCMD_FRAME(0, SPEED), ANIMCMD_END };", "`SPEED` is not defined"),
        ("{ ANIMCMD_FRAME(0, 1 / 0), ANIMCMD_END };", "this divides by zero"),
        ("{ ANIMCMD_LOOP(1, 2), ANIMCMD_END };", "`ANIMCMD_LOOP` takes 1 argument, but is given 2"),
        ("{ ANIMCMD_FRAME(0, 1), ANIMCMD_END }", "expected `;` before `static`"),
        ("{ ANIMCMD_FRAME(0, 1), ANIMCMD_END ;", "expected `}` before `;`"),
        ("{ [5000] = ANIMCMD_END };", "this array has more than 4096 commands, which is the limit"),
    ];
    for (slip, message) in slips {
        let checkout = snippet(format!(
            "const union AnimCmd sBad[] = {slip}\nstatic const union AnimCmd sGood[] = {{ ANIMCMD_END }};"
        ));
        assert_eq!(findings(&checkout), [format!("1 unreadable error: {message}")]);
        assert_eq!(checkout.load(&item(&checkout, "sBad")).unwrap_err().message, message);
        assert_eq!(commands(&checkout, "sGood"), [AnimCmd::END]);
    }
}

#[test]
fn no_animation_is_dropped_in_silence() {
    for source in [
        "const union AnimCommand sA[] = { ANIMCMD_END };",
        "const AnimCmd sA[] = { ANIMCMD_END };",
        "const union AnimCmd sA[] { ANIMCMD_END };",
        "const union AnimCmd sA[] = { ANIMCMD_FRAM(0, 1), ANIMCMD_END };",
        "const union AnimCmd sA[] = { AFFINEANIMCMD_FRAME(0, 0, 0, 0), AFFINEANIMCMD_END };",
        "const struct { union AnimCmd own[1]; } sA = {{ ANIMCMD_END }};",
        "const int sA = 0; ANIMCMD_FRAME(0, 1), ANIMCMD_END,",
    ] {
        assert!(
            findings(&snippet(source)).iter().any(|finding| finding.starts_with("1 unreadable")),
            "{source}"
        );
    }
}

#[test]
fn files_as_people_save_them_read_alike() {
    let clean = "#define WAIT \\\n 8 // @\nconst union AnimCmd sA[] = { /* @ */\n ANIMCMD_FRAME(0xa, WAIT), // @\n ANIMCMD_END };\n";
    let expected = [AnimCmd::frame(10, 8), AnimCmd::END];
    let comments: [&[u8]; 4] = [b"plain", "é".as_bytes(), b"caf\xE9", b"\x83\x5C"];
    for comment in comments {
        for text in [
            clean.to_owned(),
            clean.replace('\n', "\r\n"),
            format!("\u{FEFF}{}", clean.trim_end().replace(' ', "\t")),
        ] {
            let bytes =
                text.as_bytes().split(|&byte| byte == b'@').collect::<Vec<_>>().join(comment);
            assert_eq!(commands(&snippet(bytes), "sA"), expected, "{comment:?} in {text:?}");
        }
    }
}
