//! A frame as a line of JSON.

use serde_json::{Value, json};

use super::run::Run;
use crate::line::Outcome;
use crate::opcode::Fidelity;
use crate::player::{Event, Trigger};

impl Run {
    /// This frame's line of a trace.
    pub(crate) fn trace(&self) -> Value {
        let [mut started, mut ended, mut sounds, mut offers, mut hazards] =
            [const { Vec::new() }; 5];
        let mut leaving = false;
        for &event in self.events() {
            match event {
                Event::Hazard { entity, offset, hazard } => {
                    hazards.push(json!({"entity": self.name(entity), "offset": offset, "hazard": hazard.to_string()}));
                }
                Event::Left { .. } => leaving = true,
                Event::Started { entity, slot, priority } => {
                    started.push(
                        json!({"entity": self.name(entity), "slot": slot, "priority": priority}),
                    );
                }
                Event::Ended { entity, slot } => {
                    ended.push(json!({"entity": self.name(entity), "slot": slot}))
                }
                Event::Sound { id, .. } => sounds.push(json!(id)),
                Event::Offered { trigger, entity, slot, outcome, .. } => {
                    let by = if matches!(trigger, Trigger::Line(_)) { "line" } else { "model" };
                    offers.push(json!({"entity": self.name(entity), "slot": slot, "by": by, "outcome": outcome_name(outcome)}));
                }
                _ => {}
            }
        }
        let changes = self.player().memory().changes(self.memory_before());
        let vars: Value = changes
            .map(
                |(byte, value)| json!({"bank": byte.bank, "address": byte.address, "value": value}),
            )
            .collect();
        let mut frame = json!({"frame": self.frame(), "started": started, "ended": ended, "vars": vars, "sounds": sounds});
        match self.player().destination() {
            Some(destination) => frame["destination"] = json!(destination),
            None => {
                (frame["lines"], frame["models"], frame["player"]) =
                    (self.lines(), self.models(), self.hero())
            }
        }
        frame["leaving"] = leaving.into();
        frame["offers"] = offers.into();
        frame["dialogue"] = self.dialogue();
        frame["approximated"] = self.mnemonics(Fidelity::Approximated);
        frame["not_simulated"] = self.mnemonics(Fidelity::Ignored);
        frame["hazards"] = hazards.into();
        frame
    }

    fn name(&self, entity: u8) -> &str {
        &self.field().script.entities()[usize::from(entity)].name
    }

    fn lines(&self) -> Value {
        let lines = self.player().lines().iter().map(|record| {
            let line = &record.line;
            let requests: Vec<u8> =
                line.raised(self.player().rules()).map(|slot| slot.number()).collect();
            json!({
                "entity": self.name(record.entity),
                "enabled": line.is_enabled(),
                "touching": line.is_touching(),
                "requests": requests,
                "a": line.ends.a,
                "b": line.ends.b,
            })
        });
        lines.collect()
    }

    fn models(&self) -> Value {
        let models = (0..=u8::MAX).zip(self.player().actors()).filter_map(|(entity, actor)| {
            let body = &self.player().bodies()[usize::from(actor.model?)];
            Some(json!({"entity": self.name(entity), "model": actor.model, "visible": body.visible, "position": body.position()}))
        });
        models.collect()
    }

    fn hero(&self) -> Value {
        let hero = self.player().hero();
        json!({
            "model": self.player().controlled(),
            "position": hero.position(),
            "facing": hero.facing,
            "radius": hero.radius,
            "locked": self.player().is_locked(),
            "triangle": hero.triangle,
        })
    }

    fn dialogue(&self) -> Value {
        let windows = self.player().windows();
        windows.map(|window| json!({"entity": self.name(window.entity), "text": window.words(self.field()), "row": window.row})).collect()
    }

    fn mnemonics(&self, fidelity: Fidelity) -> Value {
        let opcodes = self
            .inexact()
            .map(|(_, instruction)| instruction.opcode())
            .filter(|opcode| opcode.fidelity() == fidelity);
        opcodes
            .map(|opcode| opcode.mnemonic())
            .collect::<std::collections::BTreeSet<_>>()
            .into_iter()
            .collect()
    }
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
