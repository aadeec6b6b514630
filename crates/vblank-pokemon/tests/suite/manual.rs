use vblank_gba::MACROS;
use vblank_pokemon::SYSTEM;
use vblank_system::SetupKey;
use vblank_testkit::manual::assert_table;

#[test]
fn the_page_of_commands_is_the_table() {
    let rows =
        MACROS.iter().map(|row| [format!("`{}{}`", row.name, row.operands), row.help.into()]);
    assert_table("gba-commands.md", "commands", ["Command", "What it does"], rows);
}

#[test]
fn the_page_of_checks_is_the_table() {
    let rows = (SYSTEM.rules)().into_iter();
    let rows = rows
        .map(|rule| [format!("`{}`", rule.code), rule.severity.name().into(), rule.summary.into()]);
    assert_table("gba-checks.md", "checks", ["Code", "Severity", "Finds"], rows);
}

#[test]
fn the_page_of_setups_has_every_key() {
    let row = |key: &SetupKey| [format!("`{}`", key.name), key.default.into(), key.help.into()];
    let tables = ["source", "move", "sprite", "species"];
    assert_eq!(tables.len(), SYSTEM.setup_keys.len());
    for (table, keys) in tables.into_iter().zip(SYSTEM.setup_keys) {
        assert_table("gba-setup.md", table, ["Key", "Default", "Meaning"], keys.iter().map(row));
    }
}
