//! A frame as a line of JSON.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::run::Run;
use crate::line::Outcome;
use crate::opcode::Fidelity;
use crate::player::{Event, Trigger};

pub(crate) fn frame(run: &Run) -> Value {
    let [mut started, mut ended, mut sounds, mut offers, mut hazards] = [const { Vec::new() }; 5];
    let mut leaving = false;
    for &event in run.events() {
        match event {
            Event::Hazard { entity, offset, hazard } => {
                hazards.push(row(
                    run,
                    entity,
                    json!({"offset": offset, "hazard": hazard.to_string()}),
                ));
            }
            Event::Left { .. } => leaving = true,
            Event::Started { entity, slot, priority } => {
                started.push(row(run, entity, json!({"slot": slot, "priority": priority})));
            }
            Event::Ended { entity, slot } => ended.push(row(run, entity, json!({"slot": slot}))),
            Event::Sound { id, .. } => sounds.push(json!(id)),
            Event::Offered { trigger, entity, slot, outcome, .. } => {
                let by = if matches!(trigger, Trigger::Line(_)) { "line" } else { "model" };
                let outcome = outcome_name(outcome);
                offers.push(row(run, entity, json!({"slot": slot, "by": by, "outcome": outcome})));
            }
            _ => {}
        }
    }
    let changes = run.player().memory().changes(run.memory_before());
    let vars =
        changes.map(|(it, value)| json!({"bank": it.bank, "address": it.address, "value": value}));
    let mut frame = json!({"frame": run.frame(), "field": run.room().title()});
    (frame["started"], frame["ended"]) = (started.into(), ended.into());
    (frame["vars"], frame["sounds"]) = (vars.collect(), sounds.into());
    match run.player().destination() {
        Some(destination) => frame["destination"] = json!(destination),
        None => {
            (frame["lines"], frame["models"], frame["player"]) =
                (lines(run), models(run), hero(run))
        }
    }
    frame["leaving"] = leaving.into();
    frame["offers"] = offers.into();
    frame["dialogue"] = dialogue(run);
    frame["waiting"] = waiting(run);
    frame["walk"] = run.reports().iter().map(|entry| entry.brief()).collect();
    frame["approximated"] = mnemonics(run, Fidelity::Approximated);
    frame["not_simulated"] = mnemonics(run, Fidelity::Ignored);
    frame["hazards"] = hazards.into();
    frame
}

fn name(run: &Run, entity: u8) -> &str {
    &run.field().script.entities()[usize::from(entity)].name
}

/// The entity's name and then `rest`. Its label comes too, if that is not its name.
fn row(run: &Run, entity: u8, mut rest: Value) -> Value {
    let (name, label) = (name(run, entity), run.room().label(entity));
    if let Some(keys) = rest.as_object_mut() {
        keys.shift_insert(0, "entity".to_owned(), name.into());
        keys.extend((label != name).then(|| ("label".to_owned(), label.into())));
    }
    rest
}

fn lines(run: &Run) -> Value {
    let lines = run.player().lines().iter().map(|record| {
        let line = &record.line;
        let requests: Vec<u8> =
            line.raised(run.player().rules()).map(|slot| slot.number()).collect();
        let keys = json!({
            "enabled": line.is_enabled(),
            "touching": line.is_touching(),
            "requests": requests,
            "a": line.ends.a,
            "b": line.ends.b,
        });
        row(run, record.entity, keys)
    });
    lines.collect()
}

fn models(run: &Run) -> Value {
    let models = (0..=u8::MAX).zip(run.player().actors()).filter_map(|(entity, actor)| {
        let body = &run.player().bodies()[usize::from(actor.model?)];
        let keys = json!({
            "model": actor.model,
            "visible": body.visible,
            "position": body.position(),
            "facing": body.facing,
            "triangle": body.triangle,
            "offset": body.offset,
        });
        Some(row(run, entity, keys))
    });
    models.collect()
}

fn hero(run: &Run) -> Value {
    let (player, hero) = (run.player(), run.player().hero());
    json!({
        "model": player.controlled(),
        "position": hero.position(),
        "facing": hero.facing,
        "radius": hero.radius,
        "locked": player.is_locked(),
        "triangle": hero.triangle,
    })
}

fn dialogue(run: &Run) -> Value {
    let windows = run.player().windows();
    windows
        .map(|it| row(run, it.entity, json!({"text": it.words(run.field()), "row": it.row})))
        .collect()
}

fn waiting(run: &Run) -> Value {
    let waits = run.waits().into_iter().map(|wait| {
        let (mnemonic, on) =
            (wait.instruction.opcode().mnemonic(), wait.on.map(|on| name(run, on)));
        row(run, wait.entity, json!({"mnemonic": mnemonic, "on": on}))
    });
    waits.collect()
}

fn mnemonics(run: &Run, fidelity: Fidelity) -> Value {
    let opcodes =
        run.inexact().map(|it| it.opcode()).filter(|opcode| opcode.fidelity() == fidelity);
    BTreeSet::from_iter(opcodes.map(|opcode| opcode.mnemonic())).into_iter().collect()
}

fn outcome_name(outcome: Outcome) -> &'static str {
    match outcome {
        Outcome::Started => "ran",
        Outcome::Empty => "empty",
        Outcome::Busy => "busy",
        Outcome::Lost(_) => "lost",
        Outcome::Locked => "locked",
    }
}
