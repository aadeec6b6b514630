//! Each mistake names its line, and spoils nothing but its own statement.

use crate::{assemble, findings};

const MACROS: &str = "\
.macro delay frames:req, unit=1 ; .byte 4, \\frames * \\unit ; .endm ; \
.macro forever ; forever ; forever ; .endm ; \
.macro grow text ; grow \\text\\text\\text\\text ; .endm";

#[test]
fn a_mistake_spoils_only_its_own_statement() {
    for (line, message) in [
        ("dealy 1", "there is no macro `dealy` (did you mean `delay`?)"),
        ("delay", "`delay` needs a value for `frames` (its parameters are frames, unit)"),
        ("delay 1, 2, 3", "`delay` takes 2 arguments"),
        ("delay frame=1", "`delay` has no parameter `frame`"),
        ("delay unit=1, 2", "`delay` has an argument without a name after one with a name"),
        ("delay (1", "a `)` is missing"),
        ("delay 09", "`09` is not a number"),
        ("delay 1 (2)", "expected an operator or a comma before `(2) * 1`"),
        ("delay TYPO", "`TYPO` is not defined"),
        ("delay After", "this needs a number, and an address is none"),
        ("delay ELSEWHERE", "300 does not fit in 8 bits"),
        (".4byte .Lnowhere", "`.Lnowhere` is not defined"),
        ("a = b + 1 ; b = a + 1 ; .byte a", "this value depends on itself"),
        ("Before:", "`Before` is already defined"),
        (".equiv x, 1 ; .equiv x, 2", "`x` is already defined"),
        (".if TYPO ; .byte 1 ; .endif", "`TYPO` is not defined"),
        (".if 0", "this `.if` has no `.endif`"),
        (".endif", "this `.endif` belongs to no whole `.if`"),
        (".rept 2", "this `.rept` has no `.endr`"),
        (".macro open ; .byte \\oops", "this `.macro` has no `.endm`"),
        (".macro delay ; .endm", "the macro `delay` is already defined"),
        (".macro m a:needed ; .endm", "expected `req` or `vararg` after `a:`"),
        (".error \"no; never\"", "no; never"),
        (".incbin \"a.bin\"", "vblank does not know the directive `.incbin`"),
        ("<<<<<<< HEAD", "expected a command or a label at `<<<<<<< HEAD`"),
        (".align 99", "cannot align to 99"),
        (".space 1 << 40", "the limit for a script is 32 MiB"),
        ("forever", "macros and repeats are nested more than 100 deep"),
        (".rept 1 << 40 ; .endr", "this expands to more than 500000 lines"),
    ] {
        let object = assemble(&format!("{MACROS}\nBefore:: delay 7\n{line}\nAfter:: delay 8"));
        let findings = findings(&object);
        let is_right = findings.len() == 1 && findings[0].starts_with(&format!("a.s:3: {message}"));
        assert!(is_right, "{line}: {findings:?}");
        let after = object.label("After").unwrap().offset as usize;
        let expected = [vec![4, 7], vec![0xFF; after - 2], vec![4, 8]].concat();
        assert_eq!(object.bytes, expected, "{line}");
        let spoilt = [0, 2, after as u32].map(|offset| object.error_at(offset).is_some());
        assert_eq!(spoilt, [false, true, false], "{line}");
    }
}

#[test]
fn a_bad_row_keeps_its_place_in_a_table() {
    let object = assemble("Table: .4byte One\n.4byte Two Three\n.4byte Four");
    assert_eq!(object.relocation_at(8).unwrap().symbol, "Four");
}

#[test]
fn what_gnu_as_warns_of_still_assembles() {
    let object =
        assemble(&format!("{MACROS}\ndelay 257\n.byte 3 / 0\n.byte 1,,2\ndelay 1, frames=2"));
    assert_eq!(object.bytes, [4, 1, 3, 1, 0, 2, 4, 2]);
    assert_eq!(
        findings(&object),
        [
            "a.s:2: 257 does not fit in 8 bits, and becomes 1",
            "a.s:3: this divides by zero",
            "a.s:4: a value is missing, and is taken as 0",
            "a.s:5: `frames` is given twice, and the later value counts",
        ]
    );
    assert!(object.diagnostics.iter().all(|finding| finding.code == "asm-warning"));
}

#[test]
fn an_argument_that_grows_without_end_is_stopped() {
    let object = assemble(&format!("{MACROS}\ngrow {}", "x".repeat(64)));
    assert_eq!(findings(&object), ["a.s:2: this expands to more than 500000 lines"]);
}

#[test]
fn a_section_that_is_taken_up_again_is_refused() {
    let object = assemble(".text\n.data\n.text\n.byte 1\n.section b, \"a\"\n.byte 2\n.text");
    assert_eq!(findings(&object), ["a.s:7: vblank cannot go back to the section `.text`"]);
}

#[test]
fn a_flood_of_errors_ends_in_one_that_names_the_first() {
    let object = assemble(&format!(".include \"gone.inc\"\n{}", "delay 1\n".repeat(1500)));
    assert_eq!(object.diagnostics.len(), 1001);
    let last = object.error_at(1500).unwrap().to_string();
    assert!(
        last.starts_with("a.s:1: the script has over 1000") && last.contains("gone.inc"),
        "{last}"
    );
}
