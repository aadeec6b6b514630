use vblank_gba::{MACROS, RULES};

use crate::in_repository;

fn assert_has_rows(page: &str, rows: impl Iterator<Item = String>) {
    let text = std::fs::read_to_string(in_repository(page)).unwrap().replace("\r\n", "\n");
    let rows: String = rows.collect();
    assert!(text.contains(&format!("|\n{rows}\n")), "{page} should have these rows:\n{rows}");
}

#[test]
fn the_page_of_commands_is_the_table() {
    let rows =
        MACROS.iter().map(|row| format!("| `{}{}` | {} |\n", row.name, row.operands, row.help));
    assert_has_rows("docs/reference/gba-commands.md", rows);
}

#[test]
fn the_page_of_checks_is_the_table() {
    let rows = RULES
        .iter()
        .map(|rule| format!("| `{}` | {} | {} |\n", rule.code, rule.severity.name(), rule.summary));
    assert_has_rows("docs/reference/gba-checks.md", rows);
}
