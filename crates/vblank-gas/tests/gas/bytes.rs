//! What good scripts assemble to.

use crate::{assemble, findings};

#[test]
fn each_case_gives_the_bytes_that_gnu_as_gives() {
    let cases = include_str!("../data/cases.s").replace('\r', "");
    for case in cases.split("\n\n").skip(1) {
        let (script, expected) = case.trim_end().rsplit_once("@ = ").unwrap();
        let object = assemble(script);
        let bytes: Vec<String> = object.bytes.iter().map(|byte| format!("{byte:02x}")).collect();
        assert_eq!((bytes.join(" ").as_str(), findings(&object)), (expected, vec![]), "{script}");
    }
}

#[test]
fn addresses_become_relocations_to_labels_and_to_other_files() {
    let object =
        assemble("Table:: .4byte Move, gTemplate + 4, .Linner\nMove: .byte 0\n.Linner: .byte 1");
    let labels: Vec<_> =
        object.labels.iter().map(|it| (&*it.name, it.offset, it.is_global)).collect();
    assert_eq!(labels, [("Table", 0, true), ("Move", 12, false)]);
    let targets =
        [0, 4, 8].map(|at| object.relocation_at(at).map(|it| (&*it.symbol, it.addend)).unwrap());
    assert_eq!(targets, [("Move", 0), ("gTemplate", 4), ("Move", 1)]);
    assert_eq!(object.bytes[..12], [0; 12]);
}

#[test]
fn an_undefined_name_in_a_narrow_field_is_looked_up() {
    assert_eq!(assemble(".2byte ELSEWHERE\n.byte ELSEWHERE >> 8").bytes, [44, 1, 1]);
}
