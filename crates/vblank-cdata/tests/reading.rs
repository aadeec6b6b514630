//! C as compilers read it, and input that must not hang.

use proptest::prelude::*;
use vblank_cdata::{Data, Options, Program, Target, Value, Word};
use vblank_files::Files;

const TYPES: &str =
    "struct S { int a, b; }; struct T { struct S s[2]; unsigned char c:3; const struct S *p; };";

fn options(sources: &[&str]) -> Options {
    let mut options = Options::default();
    options.sources = sources.iter().map(Into::into).collect();
    options.prelude = TYPES.to_owned();
    options.interest.records = vec![Word::of("S")];
    options
}

fn program(files: &[(&str, &str)]) -> Program {
    let sources: Vec<&str> =
        files.iter().map(|(path, _)| *path).filter(|path| path.ends_with(".c")).collect();
    Program::new(
        files.iter().fold(Files::default(), |files, (path, text)| files.with(path, text)),
        options(&sources),
    )
}

fn plain(value: &Value) -> String {
    let join = |parts: Vec<String>| format!("{{{}}}", parts.join(" "));
    match &value.data {
        Data::Integer { stored, .. } => stored.to_string(),
        Data::Address(address) => format!("&{}", address.offset),
        Data::List { .. } => {
            join(value.items().map(|(index, item)| format!("{index}:{}", plain(item))).collect())
        }
        Data::Record { members, .. } => {
            join(members.iter().map(|(_, member)| plain(member)).collect())
        }
        Data::Unknown(problem) => problem.message.clone(),
        other => format!("{other:?}"),
    }
}

/// The value of the last object in `source`.
fn last(source: &str) -> String {
    let program = program(&[("a.c", source)]);
    assert_eq!(program.unit(0).problems(), [], "{source}");
    plain(program.unit(0).objects().last().unwrap().value.as_ref().unwrap())
}

fn evaluate(before: &str, expression: &str) -> String {
    last(&format!("{before}\nstruct S s = {{ {expression} }};")).trim_matches(['{', '}']).to_owned()
}

fn problems(files: &[(&str, &str)]) -> String {
    let program = program(files);
    let unit = program.unit(0);
    let of_objects = unit.objects().iter().filter_map(|object| object.problem.as_ref());
    unit.problems()
        .iter()
        .chain(of_objects)
        .map(|problem| problem.message.clone())
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn expressions_follow_the_types_of_a_32_bit_target() {
    for (expression, value) in [
        ("-7 / 2 * 10 + -7 % 2", "-31"),
        ("-1 < 1u", "0"),
        ("(signed char)200 + (char)200", "144"),
        ("(short)(0.3 * 256) + 'a' + 010 + 0b11", "184"),
        ("1 ? 2 : 1 / 0", "2"),
        ("0 && 1 / 0", "0"),
        ("0xFFFFFFFF >> 28", "15"),
        ("sizeof(struct T) + sizeof(long long)", "32"),
    ] {
        assert_eq!(evaluate("", expression), value, "{expression}");
    }
    assert_eq!(
        evaluate("enum { A = 4, B }; static const short n[] = {1, 2, 3};", "B * sizeof n"),
        "30"
    );
}

/// The values are those that `arm-none-eabi-gcc` 12.2 gives with `-mabi=apcs-gnu -O2 -std=gnu17`.
#[test]
fn constants_and_layouts_are_those_of_gcc() {
    for (before, expression, value) in [
        ("", "(short)(256 * 200.0)", 32767),
        ("", "(unsigned char)-1.5 + 3", 3),
        ("", "'ab' + '\\x41' + '\\377'", 25250),
        (
            "",
            "sizeof(1 ? (char)1 : (short)2) + sizeof 'a' + sizeof(1.0f + 1) + sizeof 2147483648",
            20,
        ),
        ("", "(0 ? 1u : -1) > 0", 1),
        ("", "-1 >> 1 == -1 && 1u << 31 >> 31 == 1", 1),
        (
            "",
            "__builtin_popcount(0xF0F) + __builtin_clz(1) + __builtin_bswap16(0x100) + __builtin_strlen(\"abc\")",
            43,
        ),
        ("", "(0 ?: 7) + \"abc\"[1]", 105),
        (
            "struct A { char c; long long x; char d; };",
            "sizeof(struct A) * 10 + _Alignof(double)",
            164,
        ),
        ("struct A { char c; };", "sizeof(struct A[3])", 12),
        (
            "struct A { char a:7, b:2; short c:9; int :0; char d; };",
            "__builtin_offsetof(struct A, d)",
            4,
        ),
        ("struct A { char a; int b:25; char c; } __attribute__((packed));", "sizeof(struct A)", 6),
        ("struct A { char a; struct { char b; } inner; short rest[]; };", "sizeof(struct A)", 8),
        (
            "#pragma pack(2)\nstruct A { char a; int b; char c; };\n#pragma pack()",
            "sizeof(struct A)",
            8,
        ),
        ("struct A { char a; } __attribute__((aligned(16)));", "sizeof(struct A)", 16),
        (
            "enum __attribute__((packed)) E { A = -1, B = 200 };",
            "sizeof(enum E) * 100000 + (enum E)65537",
            200001,
        ),
        ("enum E { A = 1 };", "((enum E)-1 > 0) * 10 + (A - 2 < 0)", 11),
        ("static int a[5];", "&a[4] - &a[1]", 3),
        ("static const char t[] = \"ab\\0\" \"c\\x41\";", "sizeof t", 6),
        (
            "#define SUM(a, b) a + b\n#define TEXT(x) #x\n#define EXPANDED(x) TEXT(x)",
            "sizeof EXPANDED(SUM( 1,2 ))",
            6,
        ),
        ("#if -1 < 0u || (2 || 1 / 0) != 1\n#define V 1\n#else\n#define V 2\n#endif", "V", 2),
    ] {
        assert_eq!(evaluate(before, expression), value.to_string(), "{before} {expression}");
    }
}

#[test]
fn macros_expand_as_gcc_expands_them() {
    for (defines, expression, value) in [
        ("#define W 1 + 2", "W * 3", "7"),
        ("#define AB 5\n#define CAT(a, b) a ## b", "CAT(A, B) + CAT(1, 0) + CAT(, 1)", "16"),
        ("enum { N = 2 };\n#define N (N + 1)", "N", "3"),
        (
            "#define FIRST(a, ...) a\n#define OR(d, ...) FIRST(__VA_OPT__(__VA_ARGS__,) d)",
            "OR(1) * 10 + OR(1, 2)",
            "12",
        ),
        ("#define F(x) x + 1\n#define G F", "G(G(1))", "3"),
        (
            "#if defined X || 2 > 3\n#define V 1\n#elif !UNSET\n#define V 2\n#else\n#error no\n#endif",
            "V",
            "2",
        ),
    ] {
        assert_eq!(evaluate(defines, expression), value, "{defines}");
    }
}

#[test]
fn initialisers_follow_designators_and_missing_braces() {
    assert_eq!(last("struct S s[] = { 1, 2, 3, [3].b = 4, 5 };"), "{0:{1 2} 1:{3} 3:{4} 4:{5}}");
    assert_eq!(last("struct S s[] = { [0 ... 1] = {7}, [1].a = 8 };"), "{0:{7} 1:{8}}");
    assert_eq!(last("struct S s[4] = {0}; struct T t = { .c = 9, &s[2] + 1 };"), "{1 &24}");
}

#[test]
fn a_name_resolves_in_its_own_unit_first_and_then_among_exports() {
    let program = program(&[
        ("a.c", "static struct S x = {1};"),
        ("b.c", "#define DEFINE(n) struct S n##x = {3};\nDEFINE(pasted_) struct S x = {2};"),
        ("c.c", ""),
    ]);
    let home =
        |unit, name: &str| program.resolve(unit, &Target::Name(name.to_owned())).map(|id| id.unit);
    assert_eq!(
        [home(0, "x"), home(2, "x"), home(2, "pasted_x"), home(2, "y")],
        [Some(0), Some(1), Some(1), None]
    );
}

#[test]
fn one_name_is_found_without_reading_what_other_units_include() {
    let files = Files::default()
        .with("a.c", "struct S x = {1};")
        .with("b.c", "#include \"heavy.h\"")
        .with("heavy.h", "");
    assert_eq!(Program::new(files.clone(), options(&["a.c", "b.c"])).units_defining("x"), [0]);
    assert!(!files.consulted().contains(std::path::Path::new("heavy.h")));
}

#[test]
fn runaway_input_stops_with_the_limit_that_it_passed() {
    let doubling: String =
        (0..40).map(|level| format!("#define M{} M{level} M{level}\n", level + 1)).collect();
    let chain: String =
        (0..300).map(|level| format!("#define M{} M{level}\n", level + 1)).collect();
    for (source, message) in [
        ("#include \"a.c\"".to_owned(), "includes itself"),
        (format!("{doubling}#if M40\n#endif"), "more than 1048576 tokens"),
        (format!("{chain}struct S s = {{ M300 }};"), "more than 200 macros deep"),
        (format!("struct S s = {{ {}1 }};", "(".repeat(100_000)), "more than 100 deep"),
        ("struct S s[] = { [0 ... 2000000000] = {1} };".to_owned(), "more than 65536 elements"),
        ("/* struct S s = {1};".to_owned(), "never closed"),
    ] {
        let problems = problems(&[("a.c", &source)]);
        assert!(problems.contains(message), "{message}: {problems}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_definition_after_any_mess_is_still_read(mess in prop::collection::vec(
        prop::sample::select(vec!["{", "}", "(", ")", "[", "]", ",", "=", ".", "a", "1", "&", "-", "struct T", "sizeof", "?", ":", "'x'"]),
        0..12,
    )) {
        let source = format!("struct S bad = {{ {} }};\nstatic struct S good = {{ 4, 2 }};", mess.join(" "));
        let program = program(&[("a.c", &source)]);
        let unit = program.unit(0);
        let good = unit.named("good").first().and_then(|&index| unit.objects()[index].value.as_ref());
        prop_assert_eq!(good.map(plain), Some("{4 2}".to_owned()));
    }
}
