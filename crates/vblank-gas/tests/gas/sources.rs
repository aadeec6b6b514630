//! Includes, comments, and where each byte came from.

use vblank_files::Files;

use crate::{assemble, assemble_files, findings};

const MACROS: &str = "\
.macro half value @ it's two bytes
  .2byte \\value
.endm
.macro delay frames:req
  .byte 4
  half \\frames
.endm";

#[test]
fn a_byte_knows_its_statement_and_its_macros() {
    let script = "\t.include \"macros.inc\"\r\n/* two\r\nlines */\r\nWait:: delay 9 // long\r\n";
    let object = assemble_files(&Files::default().with("a.s", script).with("macros.inc", MACROS));
    assert_eq!((&object.bytes[..], findings(&object)), (&[4, 9, 0][..], vec![]));
    let origin = |at| {
        Vec::from_iter(object.origin(at).iter().map(|it| format!("{} {}", it.location, it.name)))
    };
    assert_eq!(origin(0), ["a.s:4 delay", "macros.inc:5 .byte"]);
    assert_eq!(origin(2), ["a.s:4 delay", "macros.inc:6 half", "macros.inc:2 .2byte"]);
    assert!(origin(3).is_empty() && object.statement_at(3).is_none());
    let statement = object.statement_at(1).unwrap();
    assert_eq!((object.written(statement), statement.bytes.clone()), ("delay 9", 0..3));
    assert_eq!(object.locate(object.label("Wait").unwrap().line).to_string(), "a.s:4");
}

#[test]
fn an_error_in_a_macro_is_at_the_users_line_with_the_calls_as_notes() {
    let script = ".include \"macros.inc\"\ndelay SOON\nSOONER = 1";
    let object = assemble_files(&Files::default().with("a.s", script).with("macros.inc", MACROS));
    assert_eq!(findings(&object), ["a.s:2: `SOON` is not defined (did you mean `SOONER`?)"]);
    let notes =
        object.diagnostics[0].notes.iter().map(|it| format!("{}: {}", it.location, it.message));
    assert_eq!(
        Vec::from_iter(notes),
        ["macros.inc:6: in the macro `delay`", "macros.inc:2: in the macro `half`"]
    );
}

#[test]
fn an_include_that_cannot_be_followed_is_an_error_where_it_is_reached() {
    let object = assemble(".include \"a.s\"\n.include \"b.s\"\n.if 0\n.include \"c.s\"\n.endif");
    assert_eq!(
        findings(&object),
        ["a.s:1: `a.s` includes itself", "a.s:2: there is no file `b.s` to include"]
    );
}

#[test]
fn includes_that_double_at_each_level_are_cut_short() {
    let twice = |level: u32| format!(".include \"{level}\"\n").repeat(2);
    let files = (0..40)
        .fold(Files::default(), |files, level| files.with(level.to_string(), twice(level + 1)));
    let object = assemble_files(&files.with("40", "").with("a.s", twice(0)));
    assert!(findings(&object)[0].contains("the limit for includes is 4096 files"));
}
