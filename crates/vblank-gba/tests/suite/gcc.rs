//! A value is GCC's, or it is reported. The answers are those of `arm-none-eabi-gcc` 12.2 with
//! `-mabi=apcs-gnu -O2 -std=gnu17`, read from its object files and messages.

use std::path::Path;

use vblank_files::Files;
use vblank_gba::{AffineCmd, Checkout, Command, Op};

use crate::support::{findings, item, snippet};

fn source(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/c").join(name))
        .unwrap()
}

/// The duration of each FRAME of each array.
fn durations(checkout: &Checkout) -> Vec<u8> {
    let own = |item| {
        let loaded = checkout.load(item).unwrap();
        let frames =
            loaded.template.anims[0].iter().take_while(|command| command.op() == Op::Frame);
        frames.map(|command| command.duration()).collect::<Vec<_>>()
    };
    checkout.items().iter().flat_map(own).collect()
}

#[test]
fn valid_c_plays_with_the_values_of_gcc_and_no_finding() {
    for (file, expected) in [
        ("wide-duration.c", &[100][..]),
        ("extra-field.c", &[10]),
        ("predefined.c", &[1, 1, 1]),
        ("layout.c", &[1, 5, 12, 8, 6, 6]),
        ("small-rules.c", &[1, 1, 1, 1]),
        ("refused.c", &[5, 5, 5, 5]),
    ] {
        let checkout = snippet(source(file));
        assert_eq!(
            (durations(&checkout), findings(&checkout)),
            (expected.to_vec(), vec![]),
            "{file}"
        );
    }
}

#[test]
fn what_gcc_refuses_or_may_misread_is_reported() {
    let conflict = "unreadable error: this line marks a merge conflict that is not resolved";
    for (file, expected) in [
        ("template-typo.c", vec!["1 unreadable error: `struct SpriteTemplat` is never defined; did you mean `SpriteTemplate`?".to_owned()]),
        ("conflict-define.c", [1, 3, 5].map(|line| format!("{line} {conflict}")).into()),
        ("stray-brace.c", vec!["2 unreadable error: this `}` closes nothing".to_owned()]),
        ("else-else.c", vec!["5 unreadable error: this branch comes after the `#else` of its `#if`".to_owned()]),
        ("missing-header.c", vec!["1 missing-header warning: `cofnig.h` was not found, and line 2 takes `FAST_INTRO` to be 0".to_owned()]),
    ] {
        assert_eq!(findings(&snippet(source(file))), expected, "{file}");
    }
}

#[test]
fn what_only_looks_like_those_is_not_reported() {
    for source in [
        "/*\n=======\n*/\n#if 0\n<<<<<<< HEAD\n#endif",
        "#include \"generated.h\"\n#ifdef A\n#elif defined(B) && B > 1\n#endif",
        "#include <stdio.h>\n#if A\n#endif",
        "#if A\n#endif\n#include \"generated.h\"",
        "#include \"generated.h\"\nconst struct MapLayout gLayout = { 1, 2 };",
    ] {
        assert_eq!(findings(&snippet(source)), [""; 0], "{source}");
    }
}

#[test]
fn a_type_that_is_never_defined_is_reported_unless_a_header_may_define_it() {
    assert_eq!(findings(&snippet("const struct Other gOther = { 1 };")).len(), 1);
    assert_eq!(
        findings(&snippet(format!("#include \"generated.h\"\n{}", source("template-typo.c"))))
            .len(),
        1
    );
}

#[test]
fn fields_have_the_widths_and_places_of_the_projects_structs() {
    let narrow = source("wide-duration.c").replace("duration:8", "duration:4");
    assert_eq!(
        findings(&snippet(narrow)),
        ["7 value-truncated warning: `duration` cannot hold 100, so the game will use 4"]
    );

    let checkout = snippet(
        "union AffineAnimCmd { s16 type; struct { s16 xScale, yScale; u32 id; u8 duration:4, rotation; } frame; };
        #define AFFINEANIMCMD_FRAME(x, y, turn, frames) {.frame = {x, y, 77, frames, turn}}
        const union AffineAnimCmd sGrow[] = { AFFINEANIMCMD_FRAME(8, -8, -4, 18), AFFINEANIMCMD_END };",
    );
    assert_eq!(
        checkout.affine_commands("sGrow").unwrap(),
        [AffineCmd::frame(8, -8, -4, 2), AffineCmd::END]
    );
    assert_eq!(
        findings(&checkout),
        ["3 value-truncated warning: `duration` cannot hold 18, so the game will use 2"]
    );
}

#[test]
fn the_makefiles_flags_decide_what_is_predefined() {
    for (flags, expected) in [("-std=gnu89", [1, 9, 1]), ("-undef", [1, 1, 9])] {
        let files = Files::default()
            .with("/game/Makefile", format!("CPPFLAGS := {flags}"))
            .with("/game/include/global.h", "")
            .with("/game/src/a.c", source("predefined.c"));
        assert_eq!(
            durations(&Checkout::open(files, Path::new("/game"), &[]).unwrap()),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn a_header_that_the_makefile_generates_is_not_missing() {
    let files = Files::default()
        .with("/game/Makefile", "include/maps.h: maps.json\n\tmapjson $< $@\n")
        .with("/game/include/global.h", "")
        .with("/game/src/a.c", "#include \"mpas.h\"\n#include \"maps.h\"\n#if MAP_COUNT\n#endif");
    assert_eq!(
        findings(&Checkout::open(files, Path::new("/game"), &[]).unwrap()),
        ["1 missing-header warning: `mpas.h` was not found, and line 3 takes `MAP_COUNT` to be 0"]
    );
}

#[test]
fn a_file_of_bare_commands_is_one_array() {
    let checkout = snippet(source("bare-commands.c"));
    assert_eq!(
        checkout.affine_commands("commands").unwrap()[3..],
        [AffineCmd::frame(-16, -16, -4, 16), AffineCmd::END]
    );
    assert_eq!(item(&checkout, "commands").location.line(), Some(1));
    assert_eq!(durations(&snippet("// Blink\nANIMCMD_FRAME(0, 4),\nANIMCMD_END // done")), [4]);
}
