//! The setup keys of a battle animation, and their controls.

use serde::Deserialize;
use serde_json::{Value, json};
use vblank_agb::Layers;
use vblank_core::{Diagnostic, suggest};
use vblank_system::{Choice, Control, Setup, SetupKey, ValueKind, Widget, key_help, setup_keys};

use crate::battle::{Family, Game, Inputs};

/// The Pokémon of each side, where the checkout has them.
const DEFAULT_SPECIES: [&str; 2] = ["TREECKO", "ZIGZAGOON"];
const DEFAULT_POWER: u16 = 60;
const DEFAULT_DAMAGE: i32 = 30;
const DEFAULT_FRIENDSHIP: u8 = 70;
const BATTLERS: [&str; 4] = ["Player", "Opponent", "Player's partner", "Opponent's partner"];
const LAYERS: [(&str, &str, Layers); 6] = [
    ("sprites", "Sprites", Layers::OBJECTS),
    ("bg0", "BG0 (text box)", Layers::BG0),
    ("bg1", "BG1", Layers::BG1),
    ("bg2", "BG2", Layers::BG2),
    ("bg3", "BG3 (terrain)", Layers::BG3),
    ("backdrop", "Backdrop", Layers::BACKDROP),
];

setup_keys! {
    /// The keys that bear on playing a battle animation.
    pub(in crate::adapter) struct MoveKeys: Playback {
        /// The player's Pokémon. Two on either side make a double battle.
        party: Names { default("TREECKO"), flag(ValueKind::List("NAME")), label("Player's Pokémon"), sticky(true) }
        /// The opponent's Pokémon.
        enemy_party: Names { default("ZIGZAGOON"), flag(ValueKind::List("NAME")), label("Opponent's Pokémon"), sticky(true) }
        /// The battler that uses the move: 0 and 2 are the player's, 1 and 3 the opponent's.
        attacker: u8 { default("0"), flag(ValueKind::Integer("N")), label("Attacker"), sticky(true) }
        /// The battler that the move is aimed at.
        target: Option<u8> { default("the one opposite, or the attacker if the move targets its user"), flag(ValueKind::Integer("N")), label("Target") }
        /// The one turn or hit to play, counted from 0.
        turn: Option<u8> { default("each turn of the move, in a row"), flag(ValueKind::Integer("N")), label("Turn") }
        /// The ground on which the battle is fought, such as CAVE.
        terrain: Option<String> { default("GRASS"), flag(ValueKind::Text("NAME")), label("Terrain"), sticky(true) }
        /// The weather that a move is told of, such as RAIN.
        weather: Option<String> { default("NONE"), flag(ValueKind::Text("NAME")), label("Weather"), sticky(true) }
        /// The power that a move is told that it has.
        power: Option<u16> { default("60"), flag(ValueKind::Integer("N")), label("Power") }
        /// The damage that a move is told that it does.
        damage: Option<i32> { default("30"), flag(ValueKind::Integer("N")), label("Damage") }
        /// The attacker's friendship.
        friendship: Option<u8> { default("70"), flag(ValueKind::Integer("N")), label("Friendship") }
        /// The argument of a general animation, or the outcome of a ball throw.
        argument: u16 { default("0"), flag(ValueKind::Integer("N")), label("Argument") }
        /// Seeds the random numbers.
        seed: u32 { default("0"), flag(ValueKind::Integer("N")), label("Seed") }
        /// A layer to leave out of the picture: sprites, bg0 to bg3, or backdrop.
        hide: Names { flag(ValueKind::List("LAYER")), label("Hide"), sticky(true) }
    }
}

/// A list of names, in which commas separate too.
#[derive(Default, Deserialize)]
#[serde(from = "Vec<String>")]
pub(in crate::adapter) struct Names(Vec<String>);

impl From<Vec<String>> for Names {
    fn from(written: Vec<String>) -> Self {
        Self(
            written
                .iter()
                .flat_map(|names| names.split(','))
                .map(|name| name.trim().to_owned())
                .collect(),
        )
    }
}

impl MoveKeys {
    /// The numbers that these keys stand for in `game`.
    pub(super) fn inputs(&self, game: &Game, setup: &Setup) -> Result<Inputs, Diagnostic> {
        let named = |key: SetupKey, family: Family, typed: &str| {
            let bare = family.bare_name(typed);
            let is_no_weather = family == Family::Weather && bare == "NONE";
            game.constant(family, &bare).or(is_no_weather.then_some(0)).ok_or_else(|| {
                let known: Vec<String> =
                    game.constants(family).into_iter().map(|(name, _)| name).collect();
                let help = match family {
                    Family::Species => suggest::did_you_mean(&bare, &known),
                    _ => Some(key_help(&bare, known.iter().map(String::as_str))),
                };
                setup
                    .error(format!(
                        "`{}` cannot be `{typed}`: this checkout has no such constant",
                        key.name
                    ))
                    .maybe_help(help)
            })
        };
        let parties = [(Self::party, &self.party.0), (Self::enemy_party, &self.enemy_party.0)];
        let battlers = if parties.iter().any(|(_, party)| party.len() > 1) { 4 } else { 2 };
        let mut species = [0; 4];
        for (battler, species) in species.iter_mut().enumerate().take(battlers) {
            let (side, (key, party)) = (battler % 2, parties[battler % 2]);
            *species = match party.get(battler / 2).or(party.first()) {
                _ if party.len() > 2 => {
                    return Err(setup.error(format!("`{}` takes one Pokémon or two", key.name)));
                }
                Some(name) => match named(key, Family::Species, name)? {
                    species if game.species_with_stats().contains(&species) => species,
                    _ => {
                        let why =
                            format!("`{}` cannot be `{name}`: it has no base stats", key.name);
                        return Err(setup.error(why));
                    }
                },
                None => {
                    game.constant(Family::Species, DEFAULT_SPECIES[side]).unwrap_or(side as u32 + 1)
                }
            };
        }
        for (key, battler) in [(Self::attacker, Some(self.attacker)), (Self::target, self.target)] {
            if let Some(battler) = battler.filter(|&battler| usize::from(battler) >= battlers) {
                let error = setup.error(format!(
                    "`{}` is {battler}, and this battle has battlers 0 to {}",
                    key.name,
                    battlers - 1
                ));
                return Err(error.maybe_help(
                    (battler < 4).then(|| "two Pokémon in `party` make a double battle".to_owned()),
                ));
            }
        }
        let or_0 = |key, family, typed: &Option<String>| {
            typed.as_ref().map_or(Ok(0), |typed| named(key, family, typed))
        };
        let numbers = vec![
            ("weather", or_0(Self::weather, Family::Weather, &self.weather)?.into()),
            ("power", self.power.unwrap_or(DEFAULT_POWER).into()),
            ("damage", self.damage.unwrap_or(DEFAULT_DAMAGE).into()),
            ("friendship", self.friendship.unwrap_or(DEFAULT_FRIENDSHIP).into()),
            ("argument", self.argument.into()),
            ("seed", self.seed.into()),
        ];
        let terrain = or_0(Self::terrain, Family::Terrain, &self.terrain)?;
        Ok(Inputs {
            species,
            terrain,
            attacker: self.attacker,
            target: self.target,
            turn: self.turn,
            numbers,
        })
    }

    /// The layers that are drawn.
    pub(super) fn shown(&self, setup: &Setup) -> Result<Layers, Diagnostic> {
        self.hide.0.iter().try_fold(Layers::all(), |shown, name| {
            let layer = LAYERS.iter().find(|(own, ..)| own.eq_ignore_ascii_case(name));
            layer.map(|&(.., layer)| shown - layer).ok_or_else(|| {
                setup
                    .error(format!("`hide` cannot be `{name}`"))
                    .with_help(key_help(name, LAYERS.map(|(own, ..)| own)))
            })
        })
    }

    /// `turns` is how many the script tells apart.
    pub(super) fn controls(&self, game: &Game, inputs: &Inputs, turns: u8) -> Vec<Control> {
        let choice = |label: &str, value: Value| Choice { label: label.to_owned(), value };
        let one_of = |key: SetupKey,
                      constants: &[(String, u32)],
                      current: u32,
                      value_of: &dyn Fn(&str) -> Value| {
            let value = constants
                .iter()
                .find(|(_, value)| *value == current)
                .map(|(name, _)| value_of(name));
            let choices = constants.iter().map(|(name, _)| choice(name, value_of(name)));
            (!constants.is_empty()).then(|| key.control(value, Widget::OneOf(choices.collect())))
        };
        let mut species = game.constants(Family::Species);
        let with_stats = game.species_with_stats();
        species.retain(|(_, value)| *value != 0 && with_stats.contains(value));
        let party = |key, names: &Names, side: usize| {
            let with_partner =
                |name: &str| [name].into_iter().chain(names.0.get(1).map(String::as_str)).collect();
            one_of(key, &species, inputs.species[side], &with_partner)
        };
        let is_double = inputs.species[2] != 0;
        let battlers = || {
            (0..)
                .zip(&BATTLERS[..if is_double { 4 } else { 2 }])
                .map(|(number, label)| choice(label, json!(number)))
        };
        let by_the_game = || [choice("As in the game", Value::Null)].into_iter();
        let turns = (0..turns.max(self.turn.map_or(0, |turn| turn.saturating_add(1))))
            .map(|turn| choice(&turn.to_string(), json!(turn)));
        let mut weathers = game.constants(Family::Weather);
        weathers.retain(|(name, value)| *value != 0 && !name.ends_with("ANY"));
        weathers.insert(0, ("NONE".to_owned(), 0));
        let weather = inputs
            .numbers
            .iter()
            .find(|(member, _)| *member == "weather")
            .map_or(0, |&(_, value)| value as u32);
        let layers = LAYERS.map(|(name, label, _)| choice(label, json!(name)));
        let controls = [
            party(Self::party, &self.party, 0),
            party(Self::enemy_party, &self.enemy_party, 1),
            Some(Self::attacker.control(self.attacker, Widget::OneOf(battlers().collect()))),
            is_double.then(|| {
                Self::target
                    .control(self.target, Widget::OneOf(by_the_game().chain(battlers()).collect()))
            }),
            Some(
                Self::turn.control(self.turn, Widget::OneOf(by_the_game().chain(turns).collect())),
            ),
            one_of(Self::terrain, &game.constants(Family::Terrain), inputs.terrain, &|name| {
                json!(name)
            }),
            one_of(Self::weather, &weathers, weather, &|name| json!(name))
                .filter(|_| weathers.len() > 1),
            Some(Self::power.control(self.power.unwrap_or(DEFAULT_POWER), Widget::Number(0..=255))),
            Some(Self::seed.control(self.seed, Widget::Number(0..=0xFFFF))),
            Some(Self::hide.control(self.hide.0.clone(), Widget::AnyOf(layers.into()))),
        ];
        controls.into_iter().flatten().collect()
    }
}
