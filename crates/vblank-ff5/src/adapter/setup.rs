//! From setup keys to a battle and a row.

use crate::{Aim, Battle, Combatant, Effect, Row, SPECIALS, Side, Slot, Spellbook, parse_number};
use serde::Deserialize;
use serde_json::Value;
use vblank_core::{Diagnostic, Point, Rect};

use vblank_system::Scope::{Assembly, Playback, Source};
use vblank_system::ValueKind::{Integer, Path, Switch, Text};
use vblank_system::{Setup, SetupKey, key_help};

pub(super) const SETTINGS: &[SetupKey] = &[
    SetupKey::new(Source, "rom", "The ROM that an effect text edits, in place of the one it names")
        .flag(Path),
    SetupKey::new(Playback, "caster", "Who casts: party:0 to party:3, or enemy:0 to enemy:7")
        .flag(Text("WHO")),
    SetupKey::new(
        Playback,
        "targets",
        "Who is hit: enemy, enemies, member, party, none, or slots such as enemy:0,2",
    )
    .flag(Text("WHO")),
    SetupKey::new(Playback, "rng_index", "Where the random numbers start, 0 to 255")
        .flag(Integer("N")),
    SetupKey::new(Playback, "back_attack", "Play it in a back attack").flag(Switch),
    SetupKey::new(Playback, "summon", "Put a summon on screen in place of the party").flag(Switch),
    SetupKey::new(
        Playback,
        "phase",
        "Play the row as an `effect`, or as the `cast` that leads into one",
    )
    .flag(Text("PHASE")),
    SetupKey::new(Playback, "mix_graphics", "Try the effect with other graphics")
        .flag(Text("WHICH")),
    SetupKey::new(Playback, "mix_palette", "Try the effect with another palette")
        .flag(Text("WHICH")),
    SetupKey::new(Playback, "mix_routine", "Try the effect with another routine")
        .flag(Text("WHICH")),
    SetupKey::new(Playback, "mix_special", "Try the effect with another special")
        .flag(Text("WHICH")),
    SetupKey::new(
        Assembly,
        "move_to_bank",
        "If the routines or frames no longer fit, move them to this free bank: auto, or E0 to FF",
    )
    .flag(Text("BANK")),
    SetupKey::new(Assembly, "ips_header", "Make the IPS patch for a ROM that has a copier header")
        .flag(Switch),
];

/// The largest that the game's own formations can describe.
const FARTHEST: u32 = 256;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Keys {
    caster: Option<Value>,
    targets: Option<Value>,
    party: Option<Vec<Rank>>,
    enemies: Option<Vec<Enemy>>,
    #[serde(default)]
    rng_index: u8,
    #[serde(default)]
    frame_counter: u8,
    summon: Option<Value>,
    strikes: Option<Vec<Slot>>,
    #[serde(default)]
    back_attack: bool,
    #[serde(default)]
    spirit: bool,
    phase: Option<Phase>,
    mix_graphics: Option<Value>,
    mix_palette: Option<Value>,
    mix_routine: Option<Value>,
    mix_special: Option<Value>,
    mix_fast: Option<bool>,
    mix_once: Option<bool>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Rank {
    Front,
    Back,
    Empty,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Phase {
    Effect,
    Cast,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Enemy {
    slot: u8,
    x: u8,
    y: u8,
    width: u32,
    height: u32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Targets {
    side: Side,
    slots: Vec<u8>,
}

/// What a setup asks for.
pub(super) struct Staging {
    pub battle: Battle,
    pub lead_in: bool,
    /// The effect's row, with anything mixed into it.
    pub row: Row,
}

pub(super) fn read(
    setup: &Setup,
    book: &Spellbook,
    effect: &Effect,
) -> Result<Staging, Diagnostic> {
    let keys: Keys = setup.parse()?;
    let reader = Reader { setup };
    // A stored setup must play the same in every ROM, so nothing is guessed from the row's number.
    let guess = !setup.is_stored();
    let mut battle = Battle::sample(effect.aim);
    reader.formation(&keys, &mut battle)?;
    battle.aim_at(effect.aim);
    if let Some(targets) = &keys.targets {
        reader.targets(targets, &mut battle)?;
    }
    battle.caster = match &keys.caster {
        Some(caster) => reader.caster(caster)?,
        None => (1..4)
            .map(Slot::party)
            .find(|&slot| battle.combatant(slot).is_some())
            .unwrap_or_default(),
    };
    battle.summon = match &keys.summon {
        None => (guess && effect.summon).then_some(Battle::SUMMON_PLACE),
        Some(Value::Bool(present)) => present.then_some(Battle::SUMMON_PLACE),
        Some(place) => Some(reader.part::<Point>("summon", place)?),
    };
    battle.strikes = match &keys.strikes {
        Some(strikes) => {
            strikes.iter().map(|&slot| reader.slot("strikes", slot)).collect::<Result<_, _>>()?
        }
        None if guess => targets_of(&battle).cycle().take(4).collect(),
        None => Vec::new(),
    };
    (battle.random_index, battle.frame_counter) = (keys.rng_index, keys.frame_counter);
    (battle.back_attack, battle.spirit) = (keys.back_attack, keys.spirit);
    let lead_in = keys.phase.map_or(guess && effect.lead_in, |phase| phase == Phase::Cast);
    Ok(Staging { battle, lead_in, row: reader.mix(&keys, book, effect)? })
}

pub(super) fn targets_of(battle: &Battle) -> impl Iterator<Item = Slot> + Clone + use<> {
    let (side, reached) = (battle.target_side, battle.targets);
    (0..8)
        .filter(move |&number| reached[usize::from(number)])
        .map(move |number| Slot { side, number })
}

struct Reader<'a> {
    setup: &'a Setup,
}

impl Reader<'_> {
    fn part<T: serde::de::DeserializeOwned>(
        &self,
        key: &str,
        value: &Value,
    ) -> Result<T, Diagnostic> {
        T::deserialize(value)
            .map_err(|error| self.setup.error(format!("bad value for `{key}`: {error}")))
    }

    fn slot(&self, key: &str, slot: Slot) -> Result<Slot, Diagnostic> {
        let (side, last) = (slot.side.name(), slot.side.slots() - 1);
        let wrong = || {
            self.setup.error(format!("`{key}` names {slot}, and {side} slots go from 0 to {last}"))
        };
        (slot.number <= last).then_some(slot).ok_or_else(wrong)
    }

    fn formation(&self, keys: &Keys, battle: &mut Battle) -> Result<(), Diagnostic> {
        if let Some(ranks) = &keys.party {
            self.slot("party", Slot::party(ranks.len().clamp(1, 255) as u8 - 1))?;
            battle.party = std::array::from_fn(|slot| {
                let rank = *ranks.get(slot).filter(|&&rank| rank != Rank::Empty)?;
                Some(Combatant::member(slot as u8, rank == Rank::Back))
            });
        }
        if keys.enemies.is_some() {
            battle.enemies = Default::default();
        }
        for &Enemy { slot, x, y, width, height } in keys.enemies.iter().flatten() {
            let slot = self.slot("enemies", Slot::enemy(slot))?;
            if [width, height].iter().any(|side| !(1..=FARTHEST).contains(side)) {
                return Err(self.setup.error(format!(
                    "{slot} is {width}x{height}, and each side must be 1 to {FARTHEST}"
                )));
            }
            let enemy = Combatant::enemy(Rect::new(x.into(), y.into(), width, height));
            if battle.enemies[usize::from(slot.number)].replace(enemy).is_some() {
                return Err(self.setup.error(format!("`enemies` has slot {} twice", slot.number)));
            }
        }
        Ok(())
    }

    /// Reads `enemy:0,2`.
    fn slots(&self, key: &str, words: &str) -> Result<Targets, Diagnostic> {
        let wrong = || self.setup.error(format!("`{key}` cannot be `{words}`"));
        let (side, numbers) = words.split_once([':', ' ']).unwrap_or((words, "0"));
        let side = [Side::Party, Side::Enemy]
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(side));
        let slots: Option<Vec<u8>> =
            numbers.split(',').map(|number| number.trim().parse().ok()).collect();
        let help = SETTINGS
            .iter()
            .find(|setting| setting.name == key)
            .and_then(|setting| setting.help.split_once(": "));
        side.zip(slots)
            .map(|(side, slots)| Targets { side, slots })
            .ok_or_else(|| wrong().maybe_help(help.map(|(_, forms)| format!("write {forms}"))))
    }

    fn caster(&self, value: &Value) -> Result<Slot, Diagnostic> {
        let slot = match value.as_str().map(|words| self.slots("caster", words)).transpose()? {
            Some(Targets { side, slots }) if slots.len() == 1 => Slot { side, number: slots[0] },
            Some(_) => return Err(self.setup.error("there can be only one `caster`")),
            None => self.part("caster", value)?,
        };
        self.slot("caster", slot)
    }

    fn targets(&self, value: &Value, battle: &mut Battle) -> Result<(), Diagnostic> {
        let Targets { side, slots } = match value.as_str().map(str::to_lowercase).as_deref() {
            Some("none") => Targets { side: Side::Enemy, slots: Vec::new() },
            Some(words) => match Aim::ALL.iter().find(|(word, _)| *word == words) {
                Some(&(_, aim)) => {
                    battle.aim_at(aim);
                    return Ok(());
                }
                None => self.slots("targets", words)?,
            },
            None => self.part("targets", value)?,
        };
        (battle.target_side, battle.targets) = (side, [false; 8]);
        for number in slots {
            battle.targets[usize::from(self.slot("targets", Slot { side, number })?.number)] = true;
        }
        Ok(())
    }

    fn mix(&self, keys: &Keys, book: &Spellbook, effect: &Effect) -> Result<Row, Diagnostic> {
        let mut row = book.program().rows()[usize::from(effect.row)];
        let specials = SPECIALS.iter().map(|special| (special.code, Some(special.name)));
        row.graphics =
            self.choice("graphics", &keys.mix_graphics, book.sheets())?.unwrap_or(row.graphics);
        row.palette =
            self.choice("palette", &keys.mix_palette, book.palettes())?.unwrap_or(row.palette);
        row.routine =
            self.choice("routine", &keys.mix_routine, book.routines())?.unwrap_or(row.routine);
        row.special = self.choice("special", &keys.mix_special, specials)?.unwrap_or(row.special);
        (row.fast, row.once) =
            (keys.mix_fast.unwrap_or(row.fast), keys.mix_once.unwrap_or(row.once));
        Ok(row)
    }

    /// One of `known`, by its number or its name.
    fn choice<'a, T: Copy + Into<u16>>(
        &self,
        key: &str,
        value: &Option<Value>,
        known: impl Iterator<Item = (T, Option<&'a str>)>,
    ) -> Result<Option<T>, Diagnostic> {
        let Some(value) = value else { return Ok(None) };
        let words = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
        let known: Vec<_> = known.collect();
        let is_meant = |(number, name): &&(T, Option<&str>)| {
            parse_number(&words) == Some((*number).into())
                || name.is_some_and(|name| name.eq_ignore_ascii_case(&words))
        };
        known.iter().find(is_meant).map(|&(number, _)| Some(number)).ok_or_else(|| {
            let names: Vec<&str> = known.iter().filter_map(|&(_, name)| name).collect();
            let last = known.last().map_or(0, |&(number, _)| number.into());
            let help = if names.is_empty() {
                format!("give a number up to ${last:02X}")
            } else {
                key_help(&words, names)
            };
            self.setup.error(format!("there is no {key} `{words}`")).with_help(help)
        })
    }
}
