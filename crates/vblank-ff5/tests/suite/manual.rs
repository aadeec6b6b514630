//! The manual's tables are the crate's own.

use vblank_ff5::{OPCODES, SPECIALS, SYSTEM, syntax};
use vblank_testkit::manual::assert_table;

#[test]
fn the_commands_and_specials() {
    let commands = OPCODES.iter().map(|opcode| {
        let replays = if opcode.replays > 0 { opcode.replays.to_string() } else { String::new() };
        [opcode.to_string(), format!("`{}`", syntax(opcode)), replays, opcode.help.into()]
    });
    assert_table(
        "ff5-commands.md",
        "commands",
        ["Code", "Written", "Replays", "What it does"],
        commands,
    );
    let specials = SPECIALS
        .iter()
        .map(|it| [format!("{:02X}", it.code), format!("`{}`", it.name), it.help.into()]);
    assert_table("ff5-commands.md", "specials", ["Code", "Special", "Motes"], specials);
}

#[test]
fn the_checks() {
    let rules = (SYSTEM.rules)().into_iter();
    let rows =
        rules.map(|it| [format!("`{}`", it.code), it.severity.name().into(), it.summary.into()]);
    assert_table("ff5-checks.md", "checks", ["Code", "Severity", "Finds"], rows);
}

#[test]
fn the_setup_keys() {
    let rows = SYSTEM.keys().map(|key| {
        let flag = key.flag.map(|_| format!("`--{}`", key.flag_name())).unwrap_or_default();
        [format!("`{}`", key.name), flag, key.help.into(), key.default.into()]
    });
    assert_table("ff5-setup.md", "keys", ["Key", "Flag", "Meaning", "Default"], rows);
}
