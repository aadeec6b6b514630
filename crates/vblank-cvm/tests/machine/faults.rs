//! What goes wrong is named, with its place, and spoils nothing else.

use vblank_cvm::{Fault, FaultKind};

use crate::support::{call, program, program_with, run};

fn brief(fault: &Fault) -> (FaultKind, String) {
    (fault.kind, fault.to_string())
}

#[test]
fn a_run_that_goes_astray_stops_with_a_backtrace() {
    use FaultKind::*;
    for (statement, kind, message) in [
        (
            "for (;;) {}",
            EndlessLoop,
            "this seems to loop for ever: it has not ended after 1000000 steps",
        ),
        ("again: memset(buffer, 0, 4000); goto again;", EndlessLoop, "this seems to loop for ever"),
        ("((void (*)(void))0)();", WildJump, "this calls a null pointer"),
        ("((void (*)(void))((char *)inner + 2))();", WildJump, "where there is no function"),
        ("((void (*)(void))buffer)();", WildJump, "this calls `buffer`, which is data"),
        ("alloca(1 << 20);", StackOverflow, "the stack of 65536 bytes is full"),
        ("*(int *)0 = 1;", StrayWrite, "this writes to 0x00000000, which is outside memory"),
        ("buffer[100000] = 1;", StrayWrite, "which is outside memory"),
        ("memset(buffer, 0, -1);", StrayWrite, "which is outside memory"),
        ("*(int *)table = 1;", StrayWrite, "this writes to `table`, which is read-only"),
        ("asm(\"swi 5\");", Unsupported, "inline assembly cannot be run"),
        ("Missing();", Undefined, "`Missing` is not defined"),
        ("buffer[0] = MISSING;", Source, "`MISSING` is not defined"),
        ("inner(1);", Source, "this function takes 0 arguments, but is given 1"),
        ("buffer->x = 1;", Source, "this is no struct, so it has no member `x`"),
    ] {
        let source = format!(
            "char buffer[4000]; const int table[2] = {{ 1 }};\nvoid inner(void) {{\n{statement}\n}}\nint main(void) {{\ninner();\n}}"
        );
        let fault = run(&source).unwrap_err();
        assert!(fault.kind == kind && fault.message.contains(message), "{statement}: {fault:?}");
        let frames =
            fault.backtrace.iter().map(|frame| format!("{} {}", frame.function, frame.location));
        assert_eq!(frames.collect::<Vec<_>>(), ["inner a.c:3", "main a.c:6"], "{statement}");
        assert_eq!(fault.location.unwrap().line(), Some(3));
    }
}

#[test]
fn runaway_recursion_fills_the_stack_or_spends_the_budget() {
    let fault = run("int main(void) { return main() + 1; }").unwrap_err();
    assert_eq!((fault.kind, fault.backtrace.len()), (FaultKind::StackOverflow, 64));
    let doubling = "int twice(int n) { return n ? twice(n - 1) + twice(n - 1) : 1; } int main(void) { return twice(99); }";
    assert_eq!(run(doubling).unwrap_err().kind, FaultKind::EndlessLoop);
}

#[test]
fn a_syntax_error_names_its_line_and_spoils_only_its_function() {
    for (bad, message) in [
        ("int bad(void) {\nint x = 1\nreturn x;\n}", "a.c:2: expected `;` before `return`"),
        ("int bad(void) {\nreturn 1;\nif (1 { }\n}", "a.c:3: expected `)` before `{`"),
        ("int bad(int x\nint y) { return x; }", "a.c:1: expected `)` before `int`"),
        (
            "int f(int, 5);\nint bad(void) { return f(1, 2); }",
            "a.c:1: expected a parameter before `5`",
        ),
        ("int bad(void) {\nU8 x;\n}", "a.c:2: `U8` is not a type"),
        ("int bad(void) {\ngoto out;\n}", "a.c:2: this function has no label `out`"),
        (
            "int bad(void) {\nif (1) {\nreturn 1;\n}",
            "a.c:1: this function never ends: a `}` is missing",
        ),
        (
            "int bad(void) {\n  if (1) return 1;\n  }\n  return 2;\n}",
            "a.c:5: this `}` closes nothing",
        ),
        (
            "int bad(void) {\n<<<<<<< HEAD\nreturn 1;\n}",
            "a.c:2: this line marks a merge conflict that is not resolved",
        ),
        ("int bad(void) {\nreturn LATER;\n}\nenum { LATER };", "a.c:2: `LATER` is not defined"),
        (
            "int broken(int x {\nreturn x;\n}\nint bad(void) { return broken(1); }",
            "a.c:1: expected `)` before `{`",
        ),
        (
            "int list[2]\n{ 1, 2 };\nint bad(void) { return list[0]; }",
            "a.c:1: expected `=` before `{`",
        ),
        (
            "struct S { int a\nint b; };\nint bad(void) { return ((struct S *)0)->b; }",
            "a.c:1: expected `;` before `int`",
        ),
    ] {
        let mut program = program(&[("a.c", &format!("{bad}\nint main(void) {{ return 7; }}"))]);
        assert_eq!(
            brief(&call(&mut program, "bad").unwrap_err()),
            (FaultKind::Source, message.to_owned())
        );
        assert_eq!(call(&mut program, "main"), Ok(7), "{bad}");
        assert!(
            program.compile("a.c".as_ref()).iter().any(|fault| fault.to_string() == message),
            "{bad}"
        );
    }
}

#[test]
fn what_a_missing_header_would_declare_matters_only_where_it_is_read() {
    let source = "#include \"generated.h\"
        struct Species { int height; int region; const char *moves; int map; const char *art; };
        const char gArt[] = INCBIN(\"missing\");
        const struct Species gSpecies[] = { { 5, REGION_NORTH, sLearnset, MAP_CAVE, gArt } };
        int height(void) { return gSpecies[0].height ? gSpecies[0].height : UNKNOWN; }
        int pointers(void) { return gSpecies[0].moves && gSpecies[0].art && gSpecies[0].map == MAP_CAVE && MAP_CAVE != MAP_SEA; }
        int region(void) { return gSpecies[0].region; }
        int moves(void) { return gSpecies[0].moves[3]; }
        int art(void) { return gSpecies[0].art[0]; }";
    let mut program = program_with(&[("a.c", source)], |options| {
        options.c.generated_prefixes = vec!["MAP_".into()]
    });
    assert_eq!([call(&mut program, "height"), call(&mut program, "pointers")], [Ok(5), Ok(1)]);
    assert_eq!(
        ["region", "moves", "art"].map(|name| brief(&call(&mut program, name).unwrap_err())),
        [
            (FaultKind::Source, "a.c:4: `REGION_NORTH` is not defined".to_owned()),
            (FaultKind::Undefined, "a.c:4: `sLearnset` is not defined".to_owned()),
            (FaultKind::Asset, "a.c:3: there is no such picture".to_owned()),
        ]
    );
    assert_eq!(program.problems(), []);
}

#[test]
fn a_mistake_in_a_large_table_spoils_only_its_row() {
    let rows: String = (0..1000)
        .map(|row| format!("[{row}] = {{ {row}, {} }},\n", if row == 500 { "1 2" } else { "0" }))
        .collect();
    let source = format!(
        "const struct {{ short a; char b; }} gRows[] = {{\n{rows}}};
        int good(void) {{ return gRows[499].a + gRows[501].a + sizeof gRows; }}
        int bad(void) {{ return gRows[500].a; }}"
    );
    let mut program = program(&[("a.c", &source)]);
    assert_eq!(call(&mut program, "good"), Ok(5000));
    assert_eq!(
        call(&mut program, "bad").unwrap_err().to_string(),
        "a.c:502: expected `,` before `2`"
    );
}

#[test]
fn input_past_a_limit_is_refused() {
    let many = |piece: &str, count: usize| piece.repeat(count);
    for (source, message) in [
        (format!("int main(void) {{ return {}1; }}", many("(", 100_000)), "more than 100 deep"),
        (format!("int main(void) {{ {} }}", many("if (1) ", 10_000)), "more than 100 deep"),
        (
            format!("int x; int main(void) {{ return x{}; }}", many(" + x", 50_000)),
            "more than 500 operations",
        ),
        (
            format!("int main(void) {{ return f(0{}); }}", many(", 0", 300)),
            "more than 255 registers",
        ),
        (
            "char huge[1 << 30]; int main(void) { return huge[0]; }".to_owned(),
            "no room for the 1073741824 bytes",
        ),
        (
            "int main(void) { char huge[1 << 30]; return huge[0]; }".to_owned(),
            "stack of 65536 bytes is full",
        ),
        ("const int a[] = { a[0] }; int main(void) { return a[0]; }".to_owned(), "not a constant"),
    ] {
        let fault = run(&source).unwrap_err();
        assert!(fault.message.contains(message), "{message}: {fault}");
    }
}
