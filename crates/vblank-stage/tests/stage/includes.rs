//! A script in several files.

use std::fs;

use vblank_stage::{Buttons, Files, Program, Stage};

use crate::support::*;

fn game(bat: &str) -> Files {
    let main = "include \"foes/bat.stage\"\ninclude \"./shared.stage\"\nmain { spawn Bat }";
    let picture = fs::read(data("scripts/box.png")).unwrap();
    Files::default()
        .with("g/main.stage", main)
        .with("g/shared.stage", "const SPEED = 3; include \"main.stage\"")
        .with("g/foes/bat.stage", bat)
        .with("g/foes/bat.png", picture)
}

const BAT: &str = "include \"../shared.stage\"\nart bat = \"bat.png\"\nobject Bat { x = SPEED\n on tick { y = 1 / y } }";

#[test]
fn each_file_stands_once_and_names_others_from_its_own_folder() {
    let mut stage = Stage::new(&Program::load_from(&game(BAT), "g/main.stage").unwrap());
    stage.tick(Buttons::NONE);
    assert_eq!(stage.get(FIRST, "x"), Ok(3));
    assert_eq!(
        stage.faults()[0].to_string(),
        "Bat 1, in foes/bat.stage, line 4: this divides by zero"
    );
}

#[test]
fn a_finding_names_the_file_that_holds_the_mistake() {
    for (bat, place) in
        [(BAT.into(), 4), (BAT.replace("SPEED", "SPED"), 3), (BAT.replace("shared", "gone"), 1)]
    {
        let found = source(&game(&bat), "g/main.stage").check();
        let places: Vec<String> = found
            .iter()
            .map(|found| found.location.as_ref().unwrap().to_string().replace('\\', "/"))
            .collect();
        assert_eq!(places, [format!("g/foes/bat.stage:{place}")]);
    }
}

#[test]
fn a_host_without_files_gives_the_texts() {
    let texts = [("a/b.stage", "include \"../c.stage\""), ("c.stage", "var n = 4")];
    let program =
        Program::compile_with_includes("include \"a/b.stage\"; include \"c.stage\"", &texts, &[])
            .unwrap();
    assert_eq!(Stage::new(&program).global("n"), Ok(4));
}
