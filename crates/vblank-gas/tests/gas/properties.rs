//! What holds for every script.

use proptest::prelude::*;

use crate::assemble;

const WORDS: &[&str] = &[
    "\n",
    "\n",
    "\n",
    ";",
    ",",
    " ",
    ".macro m a, b=2 ",
    ".endm",
    "m ",
    "\\a",
    "\\@",
    "\\()",
    ".byte ",
    ".4byte ",
    ".if ",
    ".elseif ",
    ".else",
    ".endif",
    ".ifb ",
    ".rept ",
    ".irp a ",
    ".endr",
    ".exitm",
    ".set ",
    ".align ",
    ".space ",
    "x",
    "y",
    "x:",
    "1:",
    "1b",
    "1f",
    "2",
    "=",
    "+",
    "-",
    "/",
    "<<",
    "(",
    ")",
    ".",
    "\"",
    "'",
    "é",
    "@",
    "/*",
    "*/",
];

fn expression() -> impl Strategy<Value = String> {
    let operators =
        ["*", "/", "%", "<<", ">>", "|", "&", "^", "!", "+", "-", "==", "<", ">=", "&&", "||"];
    prop::sample::select(&["x", "y", "0", "3", "255"][..]).prop_map(str::to_owned).prop_recursive(
        4,
        16,
        2,
        move |inner| {
            prop_oneof![
                (inner.clone(), prop::sample::select(operators.to_vec()), inner.clone())
                    .prop_map(|(left, operator, right)| format!("{left} {operator} {right}")),
                (prop::sample::select(&["", "-", "~", "!"][..]), inner)
                    .prop_map(|(sign, it)| format!("{sign}({it})")),
            ]
        },
    )
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn every_byte_of_any_text_has_one_statement_and_an_origin(words in prop::collection::vec(prop::sample::select(WORDS), 0..40)) {
        let object = assemble(&words.concat());
        let mut end = 0;
        for statement in &object.statements {
            prop_assert!(statement.bytes.start == end && !statement.bytes.is_empty());
            prop_assert_eq!(&object.origin(end)[0].location, &object.locate(statement.line));
            end = statement.bytes.end;
        }
        prop_assert_eq!(end as usize, object.bytes.len());
        let errors = object.diagnostics.iter().filter(|finding| finding.code == "asm-error").count();
        prop_assert_eq!(errors, object.statements.iter().filter_map(|it| it.error).count());
    }

    #[test]
    fn a_value_is_the_same_before_its_names_are_defined_and_through_a_macro(expression in expression(), x in -9..9, y in 0..70) {
        let names = format!("x = {x}\ny = {y}");
        let direct = assemble(&format!("{names}\n.8byte {expression}")).bytes;
        prop_assert_eq!(&assemble(&format!(".8byte {expression}\n{names}")).bytes, &direct);
        let through_macro = format!("{names}\n.macro m v\n.8byte \\v\n.endm\nm v={expression}");
        prop_assert_eq!(assemble(&through_macro).bytes, direct);
    }
}
