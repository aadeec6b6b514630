//! The manual says what the code does.

use std::fs;

use vblank_stage::{
    AnalogInput, Axis, Buttons, CollisionKind, EventKind, Files, Loader, Point, Program, SYSTEM,
    Stage,
};
use vblank_testkit::manual::assert_table;

use crate::support::*;

fn page(name: &str) -> String {
    fs::read_to_string(in_crate("../../docs").join(name)).unwrap()
}

fn blocks<'a>(page: &'a str, language: &str) -> Vec<&'a str> {
    page.split("```")
        .skip(1)
        .step_by(2)
        .filter_map(|block| block.strip_prefix(language)?.strip_prefix('\n'))
        .collect()
}

#[test]
fn the_tutorial_makes_a_two_layer_character_whose_sword_hits() {
    let page = page("stage.md");
    let script = blocks(&page, "stage")[0];
    assert_eq!(script, fs::read_to_string(example("tutorial.stage")).unwrap());
    assert!(script.lines().count() < 40);

    let mut stage = Stage::new(&beside_examples(Files::default(), script).unwrap());
    assert_eq!(stage.program().problems(), []);
    assert!(record(&mut stage, 64, |stage| stage.collisions().is_empty()).iter().all(|&calm| calm));
    run(&mut stage, 1);
    let [hit] = stage.collisions() else { panic!("one collision on frame 64") };
    let knight = stage.actor(hit.actor).unwrap();
    assert_eq!(
        (hit.kind, knight.type_name(), knight.layers().count()),
        (CollisionKind::Hit, "Knight", 2)
    );
    assert!(stage.events().any(|event| event.kind == EventKind::Sound("splat")));
}

#[test]
fn the_manuals_game_loop_runs() -> Result<(), Box<dyn std::error::Error>> {
    let (mut drawn, mut sounds) = (0, Vec::new());
    let (path, mut draw, mut play_sound) = (
        example("tutorial.stage"),
        |_, _, _| drawn += 1,
        |name: &str| sounds.push(name.to_owned()),
    );
    // The manual's code starts here.
    let program = Program::load(path)?;
    let mut stage = Stage::new(&program);
    for _ in 0..120 {
        stage.tick(Buttons::NONE);
        for sprite in stage.sprites() {
            draw(sprite.image, sprite.region, sprite.position);
        }
        for event in stage.events() {
            if let EventKind::Sound(name) = event.kind {
                play_sound(name);
            }
        }
    }
    // It ends here.
    assert!(drawn > 240 && sounds == ["splat"]);
    Ok(())
}

#[test]
fn the_manuals_host_calls_run() -> Result<(), Box<dyn std::error::Error>> {
    let fetch = |name: &str| fs::read(example("..").join(name));
    let mut loader = Loader::new("fight/fight.stage");
    while let Some(names) = loader.wanted() {
        for name in names {
            loader.supply(&name, fetch(&name)?);
        }
    }
    let program = loader.finish()?;

    let (mut stage, buttons, hero) = (Stage::new(&program), Buttons::NONE, FIRST);
    stage.tick(AnalogInput::from(buttons).with_axis(0, Axis::LeftX, 128));
    let health = program.variable_handle("health")?;
    let left = stage.get(hero, health)?;
    assert_eq!(left, stage.get(hero, "full_health")?);

    struct Level;
    impl Level {
        fn height_at(&self, x: i32) -> i32 {
            x / 2
        }
    }
    let (level, page) = (Level, page("hosts.md"));
    let mut stage = Stage::new(&compile(blocks(&page, "stage")[0]));
    stage.provide("ground", move |[x], _| level.height_at(x))?;
    let ball = stage.spawn("Ball", Point::new(10, 0))?;
    run(&mut stage, 9);
    assert_eq!(stage.get(ball, "y"), Ok(5));
    Ok(())
}

#[test]
fn the_manuals_rust_is_that_of_these_tests() {
    let words = |code: &str| code.split_whitespace().collect::<String>();
    for block in blocks(&page("hosts.md"), "rust") {
        assert!(words(include_str!("manual.rs")).contains(&words(block)), "{block}");
    }
}

#[test]
fn the_examples_have_no_problem_and_play_without_a_fault() {
    for name in ["tutorial.stage", "meadow.stage"] {
        let program = Program::load(example(name)).unwrap();
        assert_eq!(program.problems(), []);
        run(&mut Stage::new(&program), 600);
    }
}

#[test]
fn the_references_examples_load_without_a_problem() {
    for page in ["reference/stage-language.md", "reference/stage-art.md"].map(page) {
        for block in blocks(&page, "stage") {
            assert_eq!(beside_examples(Files::default(), block).unwrap().problems(), [], "{block}");
        }
    }
}

#[test]
fn the_manuals_lines_of_the_fight_are_the_examples() {
    let files = ["fight", "hero/hero", "golem/golem", "hud/hud"];
    let fight = files
        .map(|name| fs::read_to_string(example(&format!("../fight/{name}.stage"))).unwrap())
        .concat();
    for block in &blocks(&page("stage.md"), "stage")[1..] {
        assert!(fight.contains(block), "{block}");
    }
}

#[test]
fn the_table_of_commands_is_the_languages() {
    let page = page("reference/stage-language.md");
    let rows = page
        .lines()
        .skip_while(|line| !line.starts_with("| Command |"))
        .skip(2)
        .take_while(|line| !line.is_empty());
    let rows = rows
        .map(|row| row.trim_matches(['|', ' ']).split(" | ").collect::<Vec<_>>())
        .map(|cells| (cells[0].trim_matches('`'), cells[2]));
    for (word, meaning) in rows {
        assert_eq!((SYSTEM.help)(word).as_deref(), Some(meaning), "{word}");
    }
}

#[test]
fn the_tables_of_check_codes_and_setup_keys_are_the_codes() {
    let rules = (SYSTEM.rules)()
        .into_iter()
        .map(|rule| [format!("`{}`", rule.code), rule.severity.name().into(), rule.summary.into()]);
    assert_table("stage-tools.md", "checks", ["Code", "Severity", "Finds"], rules);
    let keys = SYSTEM.keys().map(|key| {
        let flag = key.flag.map_or(String::new(), |_| format!("`--{}`", key.flag_name()));
        [format!("`{}`", key.name), flag, key.help.into(), key.default.into()]
    });
    assert_table("stage-tools.md", "setup", ["Key", "Flag", "Means", "Default"], keys);
}

#[test]
fn every_behaviour_of_the_model_has_its_test() {
    let files = fs::read_dir(in_crate("tests/stage/checklist")).unwrap();
    let tests: String =
        files.map(|file| fs::read_to_string(file.unwrap().path()).unwrap()).collect();
    let page = page("reference/stage-model.md");
    for number in 1..=53 {
        assert!(
            page.contains(&format!("\n| {number} |"))
                && tests.contains(&format!("fn b{number:02}_")),
            "{number}"
        );
    }
}
