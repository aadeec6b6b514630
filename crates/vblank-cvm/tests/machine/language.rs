//! C means what it means to GCC.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::support::{call, program, run};

/// Each of these returns 0 when GCC 12.2 builds it with `-fwrapv -funsigned-char`.
#[test]
fn the_programs_pass_their_own_checks() {
    for (name, source) in [
        ("aggregates.c", include_str!("../programs/aggregates.c")),
        ("arithmetic.c", include_str!("../programs/arithmetic.c")),
        ("control.c", include_str!("../programs/control.c")),
        ("gnu.c", include_str!("../programs/gnu.c")),
    ] {
        let mut program =
            program(&[(name, source), ("check.h", include_str!("../programs/check.h"))]);
        assert_eq!(call(&mut program, "main"), Ok(0), "{name}");
        assert_eq!(program.compile(name.as_ref()), []);
    }
}

#[test]
fn what_c_leaves_undefined_goes_as_on_the_console() {
    for (expression, value) in [
        ("7 / zero + 7 % zero + 7u / zero + 7u % zero + 7ll / zero + 7 / 0", 0),
        ("(zero - 2147483647 - 1) / (zero - 1)", 0x8000_0000),
        ("1 << zero + 32", 0),
        ("-8 >> zero + 40", u32::MAX),
        ("(int)(zero + 1e20)", 0x7FFF_FFFF),
        ("*(int *)zero + ((const char *)\"a\")[9]", 0),
    ] {
        assert_eq!(
            run(&format!("int main(void) {{ int zero = 0; return {expression}; }}")),
            Ok(value),
            "{expression}"
        );
    }
}

#[test]
fn a_function_that_lacks_its_return_gives_the_result_of_its_last_call() {
    assert_eq!(
        run(
            "int seven(void) { return 7; } int old(void) { seven(); } int main(void) { return old(); }"
        ),
        Ok(7)
    );
}

#[test]
fn a_function_may_have_more_variables_and_terms_than_there_are_registers() {
    let variables: String = (0..400).map(|index| format!("int v{index} = {index};")).collect();
    let terms: Vec<String> = (0..400).map(|index| format!("v{index} * v1")).collect();
    assert_eq!(
        run(&format!("int main(void) {{ {variables} return {}; }}", terms.join(" + "))),
        Ok(399 * 200)
    );
}

const TYPES: [&str; 9] = [
    "_Bool",
    "char",
    "signed char",
    "short",
    "unsigned short",
    "int",
    "unsigned",
    "long long",
    "unsigned long long",
];
const OPERATORS: [&str; 13] =
    ["+", "-", "*", "&", "|", "^", "<", "<=", ">", "==", "!=", "&&", "||"];

/// An expression in the variables `A`, `B` and `C` that is defined for all of their values.
fn expression() -> impl Strategy<Value = String> {
    let leaf = prop::sample::select(&["A", "B", "C", "3", "255", "-129", "70000u"][..])
        .prop_map(str::to_owned);
    leaf.prop_recursive(4, 24, 2, |inner| {
        let pick = |table: &'static [&'static str]| prop::sample::select(table);
        prop_oneof![
            3 => (inner.clone(), pick(&OPERATORS), inner.clone()).prop_map(|(a, op, b)| format!("({a} {op} {b})")),
            1 => (inner.clone(), pick(&["<<", ">>", "/", "%"]), inner.clone())
                .prop_map(|(a, op, b)| format!("({a} {op} (({b} & 15) + 1))")),
            1 => (pick(&["-", "~", "!"]), inner.clone()).prop_map(|(op, a)| format!("({op} {a})")),
            1 => (pick(&TYPES), inner.clone()).prop_map(|(ty, a)| format!("(({ty}) {a})")),
            1 => (inner.clone(), inner.clone(), inner).prop_map(|(a, b, c)| format!("({a} ? {b} : {c})")),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    /// Folding and the instructions share no arithmetic on 32 bits, so each checks the other.
    #[test]
    fn an_expression_runs_as_it_folds(
        expression in expression(),
        types in prop::array::uniform3(prop::sample::select(&TYPES[..])),
        values in any::<[i64; 3]>(),
    ) {
        let ([a, b, c], [x, y, z]) = (types, values.map(|value| value as u64));
        let source = format!(
            "const {a} A = {x}u; const {b} B = {y}u; const {c} C = {z}u;
            const long long folded = {expression};
            int main(void) {{ {a} A = {x}u; static {b} B = {y}u; return {expression} == (typeof({expression}))folded; }}"
        );
        prop_assert_eq!(run(&source), Ok(1));
    }

    #[test]
    fn any_mess_spoils_only_its_own_function(mess in prop::collection::vec(
        prop::sample::select(vec![
            "(", ")", "[", "]", ",", ";", "=", ".", "->", "*", "&", "?", ":", "++", "+=", "{ }", "x", "s", "p", "1", "0.5",
            "\"a\"", "int", "struct S", "sizeof", "if", "else", "for", "while", "case", "switch", "goto", "return", "main",
        ]),
        0..14,
    )) {
        let source = format!(
            "struct S {{ int x:3; char *p; }};\nint bad(void) {{ int x; struct S s, *p = &s; {}\n}}\nint main(void) {{ return 7; }}",
            mess.join(" ")
        );
        let mut program = program(&[("a.c", &source)]);
        if let Err(fault) = call(&mut program, "bad") {
            prop_assert!(fault.location.is_some());
        }
        prop_assert_eq!(call(&mut program, "main"), Ok(7));
    }
}
