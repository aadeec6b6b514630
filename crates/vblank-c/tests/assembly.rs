//! The preprocessor over assembly. The rest of the crate is tested through vblank-cdata and vblank-cvm.

use vblank_c::{Assembly, Options, Sources};
use vblank_files::{Files, Text};

const HEADER: &str = "#define TARGET 1\n#define RGB(r, g) ((r) | (g) << 5)\n#define NEGATIVE -2
    struct Unrelated { int a; };
    enum __attribute__((packed)) Move { MOVE_NONE, MOVE_POUND = TARGET + 4, MOVE_SLAP };";

fn preprocess(text: &str) -> Assembly {
    let mut options = Options::default();
    (options.include_folders, options.defines) = (vec!["include".into()], vec!["MODERN".into()]);
    Sources::new(Files::default().with("include/moves.h", HEADER), options)
        .preprocess_assembly(Text::new("a.s", text))
}

#[test]
fn lines_and_the_spaces_between_arguments_are_kept() {
    let assembly = preprocess(
        "#include \"moves.h\"\nLabel::\n\tsprite  TARGET NEGATIVE, 3-NEGATIVE, x=RGB(1,\n2) /* gone */\n#if !MODERN\nold\n#endif\n# a comment\n\t.byte \\arg, 1f, NULL\n",
    );
    assert_eq!(
        assembly.text,
        "\nLabel::\nsprite 1 -2, 3--2, x=((1) | (2) << 5)\n\n\n\n\n\n.byte \\arg, 1f, NULL\n"
    );
    assert_eq!(assembly.problems, []);
}

#[test]
fn headers_give_their_enumerators_and_mistakes_their_lines() {
    let assembly = preprocess("#include \"moves.h\"\n.2byte RGB(1)\n");
    let enumerators: Vec<_> =
        assembly.enumerators.iter().map(|(name, value)| (name.as_str(), *value)).collect();
    assert_eq!(enumerators, [("MOVE_NONE", 0), ("MOVE_POUND", 5), ("MOVE_SLAP", 6)]);
    assert_eq!(assembly.files, [std::path::Path::new("include/moves.h").into()]);
    let [(location, message)] = &assembly.problems[..] else { panic!("{:?}", assembly.problems) };
    assert_eq!(format!("{location}: {message}"), "a.s:2: `RGB` takes 2 arguments, but is given 1");
}

#[test]
fn reopening_sees_a_change_to_the_text_or_to_a_header() {
    let files = |header: &str| Files::default().with("a.h", header);
    let text_of = |sources: &Sources, line: &str| {
        sources.preprocess_assembly(Text::new("a.s", format!("#include \"a.h\"\n{line}"))).text
    };
    let sources = Sources::new(files("#define A 1"), Options::default());
    assert_eq!(text_of(&sources, ".byte A"), "\n.byte 1");
    let sources = sources.reopen(files("#define A 2"), Options::default());
    assert_eq!(text_of(&sources, ".byte A"), "\n.byte 2");
    let sources = sources.reopen(files("#define A 2"), Options::default());
    assert_eq!(text_of(&sources, ".2byte A"), "\n.2byte 2");
}

#[test]
fn an_edit_gives_what_a_fresh_start_would() {
    const START: &str = "#include \"moves.h\"\nA::\n\tone TARGET\n\ttwo RGB(1,\nx)\n\n#if 0\nold\n#endif\n\
        \tthree RGB\n\tfour\n\tfive\n#undef TARGET\n\tsix TARGET\n\tseven\n\teight TARGET\n";
    let insertions =
        ["", "\n", " TARGET\nnew ", "(1, 2)", "RGB(", "/*", "\n#if 0\n", "\\", " __LINE__ "];
    let files = Files::default().with("include/moves.h", HEADER);
    let mut options = Options::default();
    (options.include_folders, options.defines) = (vec!["include".into()], vec!["MODERN".into()]);
    let sources = Sources::new(files, options);
    for at in START.find('A').unwrap()..START.len() {
        for inserted in insertions {
            let edited =
                [&START[..at], inserted, &START[at + usize::from(inserted.is_empty())..]].concat();
            for text in [START, &edited] {
                let (kept, fresh) =
                    (sources.preprocess_assembly(Text::new("a.s", text)), preprocess(text));
                assert_eq!((kept.text, kept.problems), (fresh.text, fresh.problems), "{text}");
            }
        }
    }
}
