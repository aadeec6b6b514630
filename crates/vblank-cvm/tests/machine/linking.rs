//! Names find their definitions, and only what is used or has changed is read.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use vblank_cvm::{Assets, Declaration, Machine, NoHost, Program};

use crate::support::{Letters, call, files_and_options, program, program_with};

#[test]
fn a_name_is_its_own_units_static_or_else_the_first_strong_export() {
    let mut program = program_with(
        &[
            ("a.c", "static int own(void) { return 1; } __attribute__((weak)) int weak(void) { return 0; }
                int first(void) { return 300; } extern int gPasted, gInFragment, (*gCallback)(void);
                int main(void) { return own() + weak() + first() + gPasted + gInFragment + gCallback(); }"),
            ("b.c", "int own(void) { return 500000; } int weak(void) { return 20; } int first(void) { return 0; }
                #define DEFINE(name) int name = 4000;\nDEFINE(gPasted)\n#include \"data.h\"\nint (*gCallback)(void) = own;"),
            ("data.h", "int gInFragment = 60000;"),
        ],
        |options| options.c.fragments.push("data.h".into()),
    );
    assert_eq!(call(&mut program, "main"), Ok(564_321));
}

#[test]
fn a_unit_is_not_read_until_something_of_it_is_used() {
    let (files, options) = files_and_options(&[
        ("a.c", "int far(void); int main(void) { int no = 0; return no ? far() : 3; }"),
        ("b.c", "#include \"heavy.h\"\nint far(void) { return 1; }"),
        ("heavy.h", ""),
    ]);
    let mut program = Program::new(files.clone(), options, Arc::new(Letters));
    assert_eq!(call(&mut program, "main"), Ok(3));
    assert!(!files.consulted().contains(Path::new("heavy.h")));
    assert_eq!(call(&mut program, "far"), Ok(1));
    assert!(files.consulted().contains(Path::new("heavy.h")));
}

#[test]
fn a_struct_that_macros_write_follows_the_names_of_each_unit() {
    let unit = |name: &str, before: &str| {
        format!(
            "{before}\n#include \"flags.h\"\nint {name}(void) {{ struct Flags f = {{ .b = -1 }}; return f.b; }}"
        )
    };
    let plain = "typedef unsigned T; enum { N = 1 };\n#define EXTRA 1";
    let units = [
        unit("first", plain),
        unit("same", plain),
        unit("macro", &plain.replace("EXTRA 1", "EXTRA 2")),
        unit("enumerator", &plain.replace("N = 1", "N = 3").replace("EXTRA 1", "EXTRA 2")),
        unit(
            "type",
            &plain
                .replace("N = 1", "N = 3")
                .replace("EXTRA 1", "EXTRA 2")
                .replace("unsigned", "int"),
        ),
    ];
    let header = "#define FIELD(name) T name:N + EXTRA;\nstruct Flags { FIELD(a) FIELD(b) };";
    let sources =
        ["a.c", "b.c", "c.c", "d.c", "e.c"].into_iter().zip(units.iter().map(String::as_str));
    let mut program = program(&sources.chain([("flags.h", header)]).collect::<Vec<_>>());
    let results = ["first", "same", "macro", "enumerator", "type"]
        .map(|name| call(&mut program, name).unwrap());
    assert_eq!(results, [3, 3, 7, 31, u32::MAX]);
}

#[test]
fn reopening_compiles_only_the_files_that_have_changed() {
    // `__COUNTER__` shows how often a body has been parsed.
    let sources = |value: &'static str| {
        [
            ("a.c", "int b(void); int main(void) { return b() + __COUNTER__; }"),
            ("b.c", "int b(void) { return\n#include \"value.h\"\n; }"),
            ("value.h", value),
        ]
    };
    let mut before = program(&sources("10"));
    assert_eq!(before.constant("a.c".as_ref(), "__COUNTER__"), Some(0));
    assert_eq!(call(&mut before, "main"), Ok(11));
    let (files, options) = files_and_options(&sources("20"));
    assert_eq!(call(&mut before.reopen(files, options, Arc::new(Letters)), "main"), Ok(21));
    assert_eq!(call(&mut before, "main"), Ok(11));
}

#[test]
fn reopening_sees_an_asset_of_a_new_size() {
    struct Zeros(AtomicUsize);
    impl Assets for Zeros {
        fn load(&self, _: &str, _: &[String]) -> Result<Arc<[u8]>, String> {
            Ok(vec![0; self.0.load(Ordering::Relaxed)].into())
        }
    }
    let (files, options) = files_and_options(&[(
        "a.c",
        "const short art[] = INCBIN(\"x\"); int main(void) { return sizeof art; }",
    )]);
    let assets = Arc::new(Zeros(8.into()));
    let mut program = Program::new(files.clone(), options.clone(), assets.clone());
    assert_eq!(call(&mut program, "main"), Ok(8));
    assets.0.store(12, Ordering::Relaxed);
    assert_eq!(call(&mut program.reopen(files, options, assets), "main"), Ok(12));
}

#[test]
fn an_asset_fills_an_array_a_row_or_a_literal() {
    let source = "const char whole[] = INCBIN(\"ab\" \"c\"), rows[][4] = { INCBIN(\"d\"), INCBIN(\"ef\") };
        const char *const pointers[] = { INCBIN(\"g\"), (const char[]) INCBIN(\"h\") };
        char variable[] = INCBIN(\"i\");
        int main(void) {
            char local[4] = INCBIN(\"j\");
            char all[] = { whole[2], rows[0][0], rows[1][1], *pointers[0], *pointers[1], variable[0]++, local[0], local[1] };
            return strcmp(all, \"cdfghij\");
        }";
    assert_eq!(call(&mut program(&[("a.c", source)]), "main"), Ok(0));
}

#[test]
fn an_old_machine_gets_the_variables_that_were_placed_after_it_was_cloned() {
    let mut program = program(&[(
        "a.c",
        "int a = 1, b = 20; int first(void) { return ++a; } int second(void) { return a + b++; }",
    )]);
    let [first, second] = ["first", "second"].map(|name| program.address_of(name).unwrap());
    let mut machine = Machine::default();
    assert_eq!(machine.call(&mut program, &mut NoHost, first, &[]), Ok(2));
    let mut earlier = machine.clone();
    assert_eq!(machine.call(&mut program, &mut NoHost, second, &[]), Ok(22));
    assert_eq!(machine.call(&mut program, &mut NoHost, second, &[]), Ok(23));
    assert_eq!(earlier.call(&mut program.clone(), &mut NoHost, second, &[]), Ok(22));
}

#[test]
fn a_write_just_past_an_array_or_into_reserved_room_meets_no_other_variable() {
    let source = "short args[8], after; int slots[4], last;
        int main(void) { args[0] = 0, after = last = 0; args[15] = slots[255] = 9; return args[15] + slots[255] + after + last; }";
    let mut program = program(&[("a.c", source)]);
    assert_eq!(program.reserve("slots", 1024), Some(0x0201_0020));
    assert_eq!(call(&mut program, "main"), Ok(18));
}

#[test]
fn the_host_can_ask_what_a_file_declares() {
    let source = "#define MOVE_POUND 1\n#define MOVE_NAME \"x\"\nenum { MOVE_EMBER = 52, MOVE_SURF, OTHER };
        typedef struct Sprite { short x; struct { unsigned shape:2; int delta:4; } oam; union { short data[2]; void *any; }; } Sprite;
        static Sprite sSprites[3] = { [2] = { .oam.delta = -3 } };
        static void Create(int a, char b) {}";
    let (mut program, file) = (program(&[("a.c", source)]), Path::new("a.c"));
    let moves = program.constants(file, "MOVE_");
    assert_eq!(
        moves,
        [("MOVE_POUND".to_owned(), 1), ("MOVE_EMBER".to_owned(), 52), ("MOVE_SURF".to_owned(), 53)]
    );
    assert_eq!(
        ["MOVE_POUND", "OTHER", "Sprite", "sSprites", "Create", "Nothing"]
            .map(|name| program.declaration(file, name)),
        [
            Declaration::Macro,
            Declaration::Enumerator,
            Declaration::Type,
            Declaration::Variable,
            Declaration::Function { parameters: 2 }
        ]
        .map(Some)
        .into_iter()
        .chain([None])
        .collect::<Vec<_>>()[..]
    );
    assert_eq!(
        (program.defining_file("Create"), program.address_of("Create")),
        (Some(file.to_owned()), None)
    );
    assert_eq!(
        [program.constant(file, "sizeof sSprites"), program.constant(file, "Nothing")],
        [Some(36), None]
    );

    let (sprite, sprites) = (
        program.layout(file, "struct Sprite").unwrap(),
        program.variable(file, "sSprites").unwrap(),
    );
    assert_eq!(sprite.field("data").unwrap().element(1).unwrap().offset, 10);
    let (last, delta) = (sprites.element(2).unwrap(), sprite.field("oam.delta").unwrap());
    let symbol = program.symbol_at(last.offset).unwrap();
    assert_eq!(
        (symbol.name.as_str(), symbol.size, symbol.location.unwrap().line()),
        ("sSprites", 36, Some(5))
    );

    let mut machine = Machine::default();
    let mut memory = machine.memory(&mut program);
    memory.set(0, last.field("oam.shape").unwrap(), 7).unwrap();
    assert_eq!(
        [memory.get(last.offset, delta), memory.get(0, last.field("oam.shape").unwrap())],
        [Ok(-3), Ok(3)]
    );
}
