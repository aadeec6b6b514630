//! The manual's tables are the crate's own. `UPDATE_MANUAL=1` rewrites them.

use std::path::Path;

use vblank_ff5::{OPCODES, RULES, SPECIALS, syntax};

fn assert_holds(page: &str, heading: &str, rows: impl Iterator<Item = String>) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs/reference").join(page);
    let text = std::fs::read_to_string(&path).unwrap();
    let (before, rest) = text.split_once(heading).unwrap();
    let after = rest.find("\n\n").map_or("\n", |end| &rest[end..]);
    let rule = "|---".repeat(heading.matches('|').count() - 1) + "|";
    let wanted =
        format!("{before}{heading}\n{rule}\n{}{after}", rows.collect::<Vec<_>>().join("\n"));
    if std::env::var_os("UPDATE_MANUAL").is_some() {
        std::fs::write(path, wanted).unwrap();
    } else {
        assert!(text.replace("\r\n", "\n") == wanted, "{page} is out of date");
    }
}

#[test]
fn the_manual_lists_every_command_special_and_code() {
    let commands = OPCODES.iter().map(|opcode| {
        let replays =
            Some(opcode.replays).filter(|&bytes| bytes > 0).map(|bytes| bytes.to_string());
        format!(
            "| {opcode} | `{}` | {} | {} |",
            syntax(opcode).replace('|', "\\|"),
            replays.unwrap_or_default(),
            opcode.help
        )
    });
    assert_holds("ff5-commands.md", "| Code | Written | Replays | What it does |", commands);
    let specials = SPECIALS
        .iter()
        .map(|special| format!("| {:02X} | `{}` | {} |", special.code, special.name, special.help));
    assert_holds("ff5-commands.md", "| Code | Special | Motes |", specials);
    let rules = RULES
        .iter()
        .map(|rule| format!("| `{}` | {} | {} |", rule.code, rule.severity.name(), rule.summary));
    assert_holds("ff5-checks.md", "| Code | Severity | Finds |", rules);
}
