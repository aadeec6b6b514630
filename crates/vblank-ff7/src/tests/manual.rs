//! The manual's tables are the code's.

use vblank_testkit::manual::assert_table;

use crate::opcode::Opcode;
use crate::{SYSTEM, text};

#[test]
fn the_opcodes() {
    let row = |opcode: &Opcode| {
        [
            format!("{:02X}", opcode.code()),
            format!("`{}`", opcode.mnemonic()),
            opcode.operand_names().collect::<Vec<_>>().join(", "),
            opcode.help().into(),
            opcode.fidelity().name().into(),
        ]
    };
    let headings = ["Code", "Mnemonic", "Operands", "Meaning", "Fidelity"];
    assert_table("ff7-opcodes.md", "opcodes", headings, Opcode::all().iter().map(row));
    assert_eq!(Opcode::all().len(), 243);
}

#[test]
fn the_statements() {
    let row = |&(keyword, syntax, meaning): &(&str, &str, &str)| {
        [format!("`{}`", format!("{keyword} {syntax}").trim_end()), meaning.into()]
    };
    let rows = text::KEYWORDS.iter().map(row);
    assert_table("ff7-text.md", "statements", ["Statement", "Meaning"], rows);
}

#[test]
fn the_checks() {
    let rows = (SYSTEM.rules)()
        .into_iter()
        .map(|rule| [format!("`{}`", rule.code), rule.severity.name().into(), rule.summary.into()]);
    assert_table("ff7-checks.md", "checks", ["Code", "Severity", "Finds"], rows);
}

#[test]
fn the_setup_keys() {
    let rows = SYSTEM.keys().map(|key| {
        let flag = key.flag.map(|_| format!("`--{}`", key.flag_name())).unwrap_or_default();
        [format!("`{}`", key.name), flag, key.help.into(), key.default.into()]
    });
    assert_table("ff7-setup.md", "keys", ["Key", "Flag", "Meaning", "Default"], rows);
}
