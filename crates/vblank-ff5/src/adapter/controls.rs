//! The setup keys that the studio offers.

use serde_json::{Value, json};
use vblank_system::{Choice, Control, Widget};

use super::setup::{PlayKeys, targets_of};
use crate::battle::{Battle, Slot};
use crate::format::SPECIALS;
use crate::formation::Aim;
use crate::spellbook::{Effect, Spellbook};

pub(super) fn all(book: &Spellbook, battle: &Battle, effect: &Effect) -> Vec<Control> {
    let present = || Slot::all().filter(|&slot| battle.combatant(slot).is_some());
    let casters = present().map(|slot| choice(slot, json!(slot))).collect();
    let specials = SPECIALS.iter().map(|special| (special.code, Some(special.name)));
    let phases = vec![choice("Effect", "effect"), choice("Caster's lead-in", "cast")];
    let (row, phase) = (effect.parts, if effect.lead_in { "cast" } else { "effect" });
    vec![
        PlayKeys::caster.control(json!(battle.caster), Widget::OneOf(casters)),
        PlayKeys::targets
            .control(targets(battle), Widget::OneOf(target_choices(battle, present()))),
        PlayKeys::mix_graphics.control(row.graphics, numbered(book.sheets())),
        PlayKeys::mix_palette.control(row.palette, numbered(book.palettes())),
        PlayKeys::mix_routine.control(row.routine, numbered(book.routines())),
        PlayKeys::mix_special.control(row.special, numbered(specials)),
        PlayKeys::mix_fast.control(row.fast, Widget::Switch),
        PlayKeys::mix_once.control(row.once, Widget::Switch),
        PlayKeys::rng_index.control(battle.random_index, Widget::Number(0..=255)),
        PlayKeys::summon.control(battle.summon.is_some(), Widget::Switch),
        PlayKeys::back_attack.control(battle.back_attack, Widget::Switch),
        PlayKeys::phase.control(phase, Widget::OneOf(phases)),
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
