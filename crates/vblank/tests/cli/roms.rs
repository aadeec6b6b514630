//! From a ROM to a text, and back to a ROM or a patch.

use std::io::Read;

use crate::sandbox::Sandbox;

const EDIT: &str = "rom \"ff5.sfc\"\nroutine $08 shape=1x1\nhold 9\nshow 1\n";

fn with_rom() -> Sandbox {
    let packed = include_bytes!("../../../vblank-ff5/tests/data/traces/effects-6.sfc.gz");
    let mut image = Vec::new();
    flate2::read::GzDecoder::new(&packed[..]).read_to_end(&mut image).unwrap();
    Sandbox::new().with("ff5.sfc", image).with("edit.ff5", EDIT)
}

#[test]
fn disasm_and_asm_give_back_the_image() {
    let sandbox = with_rom();
    sandbox.succeeds("disasm ff5.sfc -o texts");
    sandbox.succeeds("asm texts --base ff5.sfc -o back.sfc");
    assert!(sandbox.read("back.sfc") == sandbox.read("ff5.sfc"));
}

#[test]
fn an_edit_previews_as_the_rom_that_it_makes_will_play() {
    let sandbox = with_rom();
    sandbox.succeeds("asm edit.ff5 --base ff5.sfc -o hack.sfc");
    let [before, preview, after] = ["ff5.sfc 0x02", "edit.ff5 $02", "hack.sfc 0x2"]
        .map(|target| sandbox.succeeds(&format!("trace {target}")).out);
    assert!(preview == after && after != before);
    let changes = sandbox.run("diff ff5.sfc hack.sfc --json").lines();
    assert!(changes.iter().any(|change| change["name"] == "0x02"), "{changes:?}");
}

#[test]
fn the_ending_of_the_output_chooses_a_patch() {
    let sandbox = with_rom();
    for (name, signature) in [("a.IPS", "PATCH"), ("a.bps", "BPS1")] {
        sandbox.succeeds(&format!("asm edit.ff5 --base ff5.sfc -o {name}"));
        assert!(sandbox.read(name).starts_with(signature.as_bytes()));
    }
}

#[test]
fn the_base_is_replaced_only_when_asked() {
    let sandbox = with_rom();
    let original = sandbox.read("ff5.sfc");
    sandbox.refuses("asm edit.ff5 --base ff5.sfc -o ff5.sfc", "--overwrite");
    assert!(sandbox.read("ff5.sfc") == original);
    sandbox.succeeds("asm edit.ff5 --base ff5.sfc -o ff5.sfc --overwrite");
    assert!(sandbox.read("ff5.sfc") != original);
}

#[test]
fn a_patch_is_a_source_and_the_rom_flag_must_bear_on_something() {
    let sandbox = Sandbox::new().with_games().with("other.ips", b"PATCH\x18\x39\xEB\0\x01\x29EOF");
    assert_eq!(sandbox.run("diff ff5.sfc other.ips --rom ff5.sfc --json").column("name"), ["0x33"]);
    sandbox.refuses("list other.ips", "--rom");
    sandbox.refuses("check ff5.sfc --rom ff5.sfc", "`--rom` does not apply");
    sandbox.refuses("diff ff5.sfc ff5.sfc --ips-header", "`--ips-header` does not apply");
    sandbox
        .refuses("asm other.ips --base ff5.sfc --rom ff5.sfc -o a.sfc", "`--rom` does not apply");
    sandbox
        .with("cut.ips", "PATCH1234")
        .refuses("asm cut.ips --base ff5.sfc -o a.sfc", "cut short");
}

#[test]
fn a_text_differs_from_its_rom_in_the_rows_that_it_changes() {
    let sandbox = Sandbox::new().with_games().with("a.ff5", "rom \"ff5.sfc\"\neffect $33 sound=1");
    for line in ["diff ff5.sfc a.ff5 --json", "diff a.ff5 ff5.sfc --json"] {
        assert_eq!(sandbox.run(line).column("name"), ["0x33"]);
    }
    sandbox
        .refuses("asm a.ff5 --base ff5.sfc -o a.bps --ips-header", "`--ips-header` does not apply");
    sandbox.refuses("asm a.ff5 --base ff5.sfc -o hack.ups", ".ips");
}

#[test]
fn an_example_goes_into_a_patch_with_one_command() {
    let sandbox = Sandbox::with_examples().with_games();
    let run = sandbox
        .succeeds("asm ff5/ember.ff5 --base ff5.sfc --row 0x36 --move-to-bank auto -o a.bps");
    assert!(run.err.contains("row 0x36 now plays differently"), "{}", run.err);
    assert_eq!(sandbox.run("diff ff5.sfc a.bps --rom ff5.sfc --json").column("name"), ["0x36"]);
}
