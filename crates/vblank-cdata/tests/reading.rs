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
