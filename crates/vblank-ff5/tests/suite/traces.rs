//! Every frame that was recorded from the game's own code.

use std::collections::HashMap;

use serde_json::{Value, from_value};
use vblank_core::{Point, Rect};
use vblank_ff5::{Battle, Combatant, Player, Program};

use crate::support::{data, difference, int, items, json_lines, rom};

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

#[test]
fn every_recorded_frame_matches() {
    let mut programs = HashMap::new();
    let results: Vec<_> = json_lines(&data("traces/cases.jsonl.gz"))
        .map(|case| {
            let source = format!("traces/{}", case["source"].as_str().unwrap());
            failure(&case, programs.entry(source).or_insert_with_key(|name| rom(name).program().0))
        })
        .collect();
    let failures: Vec<_> = results.iter().flatten().cloned().collect();
    assert!(failures.is_empty(), "{} failed:\n{}", failures.len(), failures.join("\n"));
    assert_eq!(results.len(), 1037);
}
