//! Every frame that was recorded from the game's own code.

use std::sync::LazyLock;

use serde_json::{Value, from_value};
use vblank_core::{Point, Rect};
use vblank_ff5::{Battle, Combatant, Player, Program};

use crate::support::{data, difference, int, items, read, rom};

fn battle(setup: &Value) -> Battle {
    let mut battle = Battle::default();
    for (slot, row) in items(&setup["party"]).iter().enumerate() {
        battle.party[slot] = (row != "empty").then(|| Combatant::member(slot as u8, row == "back"));
    }
    for enemy in items(&setup["enemies"]) {
        let bounds: Rect = from_value(enemy.clone()).unwrap();
        battle.enemies[int(&enemy["slot"]) as usize] = Some(Combatant::enemy(bounds));
    }
    for slot in items(&setup["targets"]["slots"]) {
        battle.targets[int(slot) as usize] = true;
    }
    battle.caster = from_value(setup["caster"].clone()).unwrap();
    battle.target_side = from_value(setup["targets"]["side"].clone()).unwrap();
    battle.random_index = int(&setup["rng_index"]) as u8;
    battle.frame_counter = int(&setup["frame_counter"]) as u8;
    battle.summon = from_value::<Option<Point>>(setup["summon"].clone()).unwrap();
    battle.strikes =
        items(&setup["strikes"]).iter().map(|hit| from_value(hit.clone()).unwrap()).collect();
    battle.back_attack = setup["back_attack"] == true;
    battle.spirit = setup["spirit"] == true;
    battle
}

fn failure(case: &Value, program: &Program) -> Option<String> {
    let row = u16::from_str_radix(&case["name"].as_str().unwrap()[2..], 16).unwrap();
    let start = if case["setup"]["phase"] == "cast" { Player::lead_in } else { Player::new };
    let mut player = start(row, battle(&case["setup"]));
    items(&case["frames"]).iter().enumerate().find_map(|(frame, want)| {
        let why = match player.tick(program) {
            Ok(()) => difference(want, &player.trace())?,
            Err(fault) => format!(": {fault}"),
        };
        Some(format!("{} (row {row:X}) frame {frame}{why}", case["id"]))
    })
}

/// One test for each image, so that they run side by side.
fn replay(image: &str, expected_cases: usize) {
    static CASES: LazyLock<String> =
        LazyLock::new(|| String::from_utf8(read(&data("traces/cases.jsonl.gz"))).unwrap());
    let program = rom(&format!("traces/{image}")).program().0;
    let cases = CASES.lines().filter(|line| line[..100].contains(image));
    let results: Vec<_> = cases.map(|line| failure(&line.parse().unwrap(), &program)).collect();
    let failures: Vec<_> = results.iter().flatten().cloned().collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(results.len(), expected_cases);
}

#[test]
fn every_frame_recorded_from_image_1_matches() {
    replay("effects-1.sfc.gz", 220);
}

#[test]
fn every_frame_recorded_from_image_2_matches() {
    replay("effects-2.sfc.gz", 197);
}

#[test]
fn every_frame_recorded_from_image_3_matches() {
    replay("effects-3.sfc.gz", 213);
}

#[test]
fn every_frame_recorded_from_image_4_matches() {
    replay("effects-4.sfc.gz", 97);
}

#[test]
fn every_frame_recorded_from_image_5_matches() {
    replay("effects-5.sfc.gz", 158);
}

#[test]
fn every_frame_recorded_from_image_6_matches() {
    replay("effects-6.sfc.gz", 142);
}

#[test]
fn every_frame_recorded_from_image_7_matches() {
    replay("effects-7.sfc.gz", 10);
}
