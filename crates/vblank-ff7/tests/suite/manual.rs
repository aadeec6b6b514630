//! The manual's tables are the code's. A failure prints the rows to paste in.

use std::path::Path;

use vblank_ff7::opcode::Opcode;
use vblank_ff7::{check, text};

#[track_caller]
fn assert_has_table(page: &str, rows: impl Iterator<Item = Vec<String>>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference").join(page);
    let row = |cells: Vec<String>| {
        format!(
            "| {} |\n",
            cells.iter().map(|cell| cell.replace('|', "\\|")).collect::<Vec<_>>().join(" | ")
        )
    };
    let table: String = rows.map(row).collect();
    assert!(
        std::fs::read_to_string(path).unwrap().contains(&format!("---|\n{table}\n")),
        "{page} should have:\n{table}"
    );
}

#[test]
fn the_opcodes() {
    let row = |opcode: &Opcode| {
        let operands = opcode.operand_names().collect::<Vec<_>>().join(", ");
        vec![
            format!("{:02X}", opcode.code()),
            format!("`{}`", opcode.mnemonic()),
            operands,
            opcode.help().into(),
            opcode.fidelity().name().into(),
        ]
    };
    assert_has_table("ff7-opcodes.md", Opcode::all().iter().map(row));
    assert_eq!(Opcode::all().len(), 243);
}

#[test]
fn the_statements() {
    let row = |&(keyword, syntax, meaning): &(&str, &str, &str)| {
        vec![format!("`{}`", format!("{keyword} {syntax}").trim_end()), meaning.into()]
    };
    assert_has_table("ff7-text.md", text::KEYWORDS.iter().map(row));
}

#[test]
fn the_checks() {
    assert_has_table(
        "ff7-checks.md",
        check::RULES.iter().map(|rule| {
            vec![format!("`{}`", rule.code), rule.severity.name().into(), rule.summary.into()]
        }),
    );
}
