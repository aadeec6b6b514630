//! The setups with which `check` and `diff` play an animation.

use serde_json::{Value, json};
use vblank_core::Diagnostic;
use vblank_system::{Setup, SetupKey};

use super::setup::MoveKeys;
use crate::battle::{Family, Game};
use crate::scenarios::{Condition, Scenario, Scenarios};

/// With the defaults, these fall in each range that the unmodified games tell apart.
const POWERS: [u16; 3] = [10, 100, 150];
const DAMAGES: [i32; 2] = [50, 200];
const FRIENDSHIPS: [u8; 3] = [0, 150, 255];

/// The player attacks, then the opponent, then the player in a double battle. The rest vary one
/// condition each. The keys of each are laid over `setup`.
pub(super) fn of(game: &Game, setup: &Setup) -> Result<Scenarios, Diagnostic> {
    let inputs_of = |keys: &Setup| {
        let setup = setup.with_keys(keys);
        setup.parse::<MoveKeys>()?.inputs(game, &setup)
    };
    let usual = inputs_of(&Setup::default())?;
    let names = |family, is_wanted: &dyn Fn(&str, u32) -> bool| -> Vec<Value> {
        let all = game.constants(family).into_iter();
        all.filter(|(name, value)| is_wanted(name, *value)).map(|(name, _)| name.into()).collect()
    };
    let player = names(Family::Species, &|_, number| number == usual.species[0]);
    let weathers = names(Family::Weather, &|_, bits| bits.is_power_of_two());
    let terrains = names(Family::Terrain, &|_, number| number != usual.terrain);
    let variations: [(SetupKey, Option<Condition>, Vec<Value>); 7] = [
        (MoveKeys::attacker, None, vec![json!(1)]),
        (MoveKeys::party, None, player.iter().take(1).map(|name| json!([name, name])).collect()),
        (MoveKeys::weather, Some(Condition::Weather), weathers),
        (MoveKeys::power, Some(Condition::Power), POWERS.map(Value::from).into()),
        (MoveKeys::damage, Some(Condition::Damage), DAMAGES.map(Value::from).into()),
        (MoveKeys::friendship, Some(Condition::Friendship), FRIENDSHIPS.map(Value::from).into()),
        (MoveKeys::terrain, Some(Condition::Terrain), terrains),
    ];
    let mut all = vec![Scenario { keys: Setup::default(), inputs: usual, varies: None }];
    for (key, varies, values) in variations {
        for value in values {
            let mut keys = Setup::default();
            keys.set(key.name, value);
            all.push(Scenario { inputs: inputs_of(&keys)?, keys, varies });
        }
    }
    Ok(Scenarios::new(game, all))
}
