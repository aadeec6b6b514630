//! The setup keys that the studio offers.

use crate::{Aim, Battle, Row, SPECIALS, Slot, Spellbook};
use serde_json::{Value, json};

use super::setup::targets_of;
use vblank_system::{Choice, Control, Widget};

pub(super) fn all(book: &Spellbook, battle: &Battle, row: Row, lead_in: bool) -> Vec<Control> {
    let control = |key, label, value: Value, widget| Control { key, label, value, widget };
    let present = || Slot::all().filter(|&slot| battle.combatant(slot).is_some());
    let specials = SPECIALS.iter().map(|special| (special.code, Some(special.name)));
    let phases = [("Effect", "effect"), ("Caster's lead-in", "cast")]
        .map(|(label, value)| choice(label, value));
    vec![
        control(
            "caster",
            "Caster",
            json!(battle.caster),
            Widget::OneOf(present().map(|slot| choice(slot, json!(slot))).collect()),
        ),
        control(
            "targets",
            "Targets",
            targets(battle),
            Widget::OneOf(target_choices(battle, present())),
        ),
        control("mix_graphics", "Graphics", row.graphics.into(), numbered(book.sheets())),
        control("mix_palette", "Palette", row.palette.into(), numbered(book.palettes())),
        control("mix_routine", "Routine", row.routine.into(), numbered(book.routines())),
        control("mix_special", "Special", row.special.into(), numbered(specials)),
        control("mix_fast", "Fast", row.fast.into(), Widget::Switch),
        control("mix_once", "Once", row.once.into(), Widget::Switch),
        control("rng_index", "Random index", battle.random_index.into(), Widget::Number(0..=255)),
        control("summon", "Summon", battle.summon.is_some().into(), Widget::Switch),
        control("back_attack", "Back attack", battle.back_attack.into(), Widget::Switch),
        control(
            "phase",
            "Play as",
            if lead_in { "cast" } else { "effect" }.into(),
            Widget::OneOf(phases.into()),
        ),
    ]
}

fn choice(label: impl ToString, value: impl Into<Value>) -> Choice {
    Choice { label: label.to_string(), value: value.into() }
}

fn targets(battle: &Battle) -> Value {
    json!({ "side": battle.target_side, "slots": targets_of(battle).map(|slot| slot.number).collect::<Value>() })
}

fn target_choices(battle: &Battle, present: impl Iterator<Item = Slot>) -> Vec<Choice> {
    let whole =
        [("all enemies", Aim::Enemies), ("the whole party", Aim::Party)].map(|(label, aim)| {
            let mut battle = battle.clone();
            battle.aim_at(aim);
            choice(label, targets(&battle))
        });
    let single =
        present.map(|slot| choice(slot, json!({ "side": slot.side, "slots": [slot.number] })));
    let mut choices: Vec<Choice> = whole.into_iter().chain(single).collect();
    choices.push(choice("nobody", json!({ "side": "enemy", "slots": [] })));
    if choices.iter().all(|choice| choice.value != targets(battle)) {
        choices.push(choice("as the setup says", targets(battle)));
    }
    choices
}

fn numbered<'a, T: Into<u16>>(known: impl Iterator<Item = (T, Option<&'a str>)>) -> Widget {
    let describe = |(number, name): (T, Option<&str>)| {
        let number = number.into();
        choice(format!("${number:02X} {}", name.unwrap_or_default()).trim_end(), number)
    };
    Widget::OneOf(known.map(describe).collect())
}

/// The name of `number` among `known`, or else the number.
pub(super) fn label<'a>(
    number: u8,
    mut known: impl Iterator<Item = (u8, Option<&'a str>)>,
) -> String {
    let name = known.find(|&(known, _)| known == number).and_then(|(_, name)| name);
    name.map_or_else(|| format!("${number:02X}"), str::to_owned)
}
