//! The setup keys, and from them a battle and a row.

use std::path::PathBuf;

use serde::Deserialize;
use serde_json::Value;
use vblank_core::{Diagnostic, Point, Rect};
use vblank_system::ValueKind::{Integer, Path, Switch, Text};
use vblank_system::{Setup, key_help, setup_keys};

use crate::battle::{Battle, Combatant, Side, Slot};
use crate::format::{Row, SPECIALS};
use crate::formation::Aim;
use crate::spellbook::{Effect, Spellbook};
use crate::text::parse_number;

setup_keys! {
    pub(super) struct PlayKeys: Playback {
        /// Who casts: `party:0` to `party:3`, or `enemy:0` to `enemy:7`.
        caster: Option<Value> { default("`party:1`"), flag(Text("WHO")), label("Caster") }
        /// Who is hit: `enemy`, `enemies`, `member`, `party`, `none`, or slots such as `enemy:0,2`.
        targets: Option<Value> {
            default("the effect's `targets=`, else the first enemy"), flag(Text("WHO")), label("Targets")
        }
        /// The party's rows: up to four of `front`, `back` and `empty`.
        party: Option<Vec<PartyRow>> { default("front, back, front, back") }
        /// The enemies, each with its `slot`, `x`, `y`, `width` and `height` in pixels.
        enemies: Option<Vec<Enemy>> { default("the four stand-ins") }
        /// Where the random numbers start, 0 to 255.
        rng_index: u8 { default("0"), flag(Integer("N")), label("Random index") }
        /// The battle's count of frames, 0 to 255.
        frame_counter: u8 { default("0") }
        /// Puts a summon on screen in place of the party. A file can give its top left `x` and `y`.
        summon: Option<Value> {
            default("in a ROM's rows 5F and 62 to 70, one where the game puts it"), flag(Switch), label("Summon")
        }
        /// Meteo's hits, each with its `side` and `slot`.
        strikes: Option<Vec<Slot>> { default("four, going round the targets") }
        /// Plays it in a back attack, which mirrors the picture but not the trace.
        back_attack: bool { default("`false`"), flag(Switch), label("Back attack") }
        /// Gives the attack the flag that special 2F tests.
        spirit: bool { default("`false`") }
        /// Plays the row as an `effect`, or as the `cast` that leads into one.
        phase: Option<Phase> {
            default("`cast` in a ROM's rows 100 to 106, else `effect`"), flag(Text("PHASE")), label("Play as")
        }
        /// Tries the effect with other graphics, by number or name.
        mix_graphics: Option<Value> { default("its own"), flag(Text("WHICH")), label("Graphics") }
        /// Tries the effect with another palette.
        mix_palette: Option<Value> { default("its own"), flag(Text("WHICH")), label("Palette") }
        /// Tries the effect with another routine.
        mix_routine: Option<Value> { default("its own"), flag(Text("WHICH")), label("Routine") }
        /// Tries the effect with another special.
        mix_special: Option<Value> { default("its own"), flag(Text("WHICH")), label("Special") }
        /// Tries the effect with or without `fast`.
        mix_fast: Option<bool> { default("its own"), label("Fast") }
        /// Tries the effect with or without `once`.
        mix_once: Option<bool> { default("its own"), label("Once") }
    }
}

setup_keys! {
    pub(super) struct SourceKeys: Source {
        /// The ROM that a patch is for, or that a text edits.
        rom: Option<PathBuf> { default("a text's `rom` line"), flag(Path), label("ROM") }
        /// Says that the offsets of IPS patches, read or written, count a copier header.
        ips_header: bool { default("`false`"), flag(Switch) }
    }
}

setup_keys! {
    pub(super) struct DisassemblyKeys: Disassembly {
        /// Gives the effect unused palette, routine and frame numbers, so that editing it changes no other row.
        own: bool { default("`false`"), flag(Switch) }
    }
}

setup_keys! {
    pub(super) struct AssemblyKeys: Assembly {
        /// Puts a spell that stands alone in place of this row, by name or number. A chain can take several: `0x36,0x48`.
        row: Option<String> { default("every text is an edit"), flag(Text("ROW")) }
        /// Puts new art, and what no longer fits, into free banks: `auto`, or from this one on, E0 to FF.
        move_to_bank: Option<Value> { default("what does not fit is refused"), flag(Text("BANK")) }
    }
}

/// The largest enemy that the game's own formations can describe.
const MAX_ENEMY_SIDE: u32 = 256;

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum PartyRow {
    Front,
    Back,
    Empty,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Phase {
    Effect,
    Cast,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Enemy {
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
pub(super) struct PlaySetup {
    pub battle: Battle,
    pub lead_in: bool,
    /// The effect's row, with anything mixed into it.
    pub parts: Row,
}

pub(super) fn read(
    setup: &Setup,
    book: &Spellbook,
    effect: &Effect,
) -> Result<PlaySetup, Diagnostic> {
    let keys: PlayKeys = setup.parse()?;
    let reader = Reader { setup };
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
        None => effect.summon,
        Some(Value::Bool(present)) => {
            present.then_some(effect.summon.unwrap_or(Battle::SUMMON_PLACE))
        }
        Some(place) => Some(reader.part::<Point>("summon", place)?),
    };
    battle.strikes = match &keys.strikes {
        Some(strikes) => {
            strikes.iter().map(|&slot| reader.slot("strikes", slot)).collect::<Result<_, _>>()?
        }
        None => targets_of(&battle).cycle().take(4).collect(),
    };
    (battle.random_index, battle.frame_counter) = (keys.rng_index, keys.frame_counter);
    (battle.back_attack, battle.spirit) = (keys.back_attack, keys.spirit);
    let lead_in = keys.phase.map_or(effect.lead_in, |phase| phase == Phase::Cast);
    Ok(PlaySetup { battle, lead_in, parts: reader.mix(&keys, book, effect)? })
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

    fn formation(&self, keys: &PlayKeys, battle: &mut Battle) -> Result<(), Diagnostic> {
        if let Some(ranks) = &keys.party {
            self.slot("party", Slot::party(ranks.len().clamp(1, 255) as u8 - 1))?;
            battle.party = std::array::from_fn(|slot| {
                let rank = *ranks.get(slot).filter(|&&rank| rank != PartyRow::Empty)?;
                Some(Combatant::member(slot as u8, rank == PartyRow::Back))
            });
        }
        if keys.enemies.is_some() {
            battle.enemies = Default::default();
        }
        for &Enemy { slot, x, y, width, height } in keys.enemies.iter().flatten() {
            let slot = self.slot("enemies", Slot::enemy(slot))?;
            if [width, height].iter().any(|side| !(1..=MAX_ENEMY_SIDE).contains(side)) {
                return Err(self.setup.error(format!(
                    "{slot} is {width}x{height}, and each side must be 1 to {MAX_ENEMY_SIDE}"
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
    fn slots(&self, key: &str, words: &str, forms: &str) -> Result<Targets, Diagnostic> {
        let wrong = || self.setup.error(format!("`{key}` cannot be `{words}`"));
        let (side, numbers) = words.split_once([':', ' ']).unwrap_or((words, "0"));
        let side = [Side::Party, Side::Enemy]
            .into_iter()
            .find(|known| known.name().eq_ignore_ascii_case(side));
        let slots: Option<Vec<u8>> =
            numbers.split(',').map(|number| number.trim().parse().ok()).collect();
        side.zip(slots)
            .map(|(side, slots)| Targets { side, slots })
            .ok_or_else(|| wrong().with_help(format!("write {forms}")))
    }

    fn caster(&self, value: &Value) -> Result<Slot, Diagnostic> {
        const FORMS: &str = "party:0 to party:3, or enemy:0 to enemy:7";
        let slot =
            match value.as_str().map(|words| self.slots("caster", words, FORMS)).transpose()? {
                Some(Targets { side, slots }) if slots.len() == 1 => {
                    Slot { side, number: slots[0] }
                }
                Some(_) => return Err(self.setup.error("there can be only one `caster`")),
                None => self.part("caster", value)?,
            };
        self.slot("caster", slot)
    }

    fn targets(&self, value: &Value, battle: &mut Battle) -> Result<(), Diagnostic> {
        const FORMS: &str = "enemy, enemies, member, party, none, or slots such as enemy:0,2";
        let Targets { side, slots } = match value.as_str().map(str::to_lowercase).as_deref() {
            Some("none") => Targets { side: Side::Enemy, slots: Vec::new() },
            Some(words) => match Aim::ALL.iter().find(|(word, _)| *word == words) {
                Some(&(_, aim)) => {
                    battle.aim_at(aim);
                    return Ok(());
                }
                None => self.slots("targets", words, FORMS)?,
            },
            None => self.part("targets", value)?,
        };
        (battle.target_side, battle.targets) = (side, [false; 8]);
        for number in slots {
            battle.targets[usize::from(self.slot("targets", Slot { side, number })?.number)] = true;
        }
        Ok(())
    }

    fn mix(&self, keys: &PlayKeys, book: &Spellbook, effect: &Effect) -> Result<Row, Diagnostic> {
        let mut row = effect.parts;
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
