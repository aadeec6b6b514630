//! What happened in a frame, in words.

use std::ops::RangeInclusive;

use super::Run;
use crate::Role;
use crate::line::Outcome;
use crate::player::{Event, Trigger};

/// One line of the log. The same thing happening in another frame gives an equal entry.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct LogEntry {
    /// The label of the entity that it is about.
    pub(crate) entity: Option<String>,
    /// What it is, in one word: `trigger` for a raised slot that ran, `dropped` or `empty` for one
    /// that did not, and `request`, `model`, `line`, `control`, `sound`, `dialogue`, `hazard`,
    /// `exit`, `walk` or `stall`.
    pub(crate) kind: &'static str,
    subject: String,
    /// What became of a raised slot.
    fate: Option<String>,
}

impl LogEntry {
    pub(super) fn new(entity: Option<&str>, kind: &'static str, sentence: String) -> Self {
        Self { entity: entity.map(str::to_owned), kind, subject: sentence, fate: None }
    }

    /// The sentence for it happening in each of `frames`.
    pub(crate) fn tell(&self, frames: RangeInclusive<u32>) -> String {
        let Some(fate) = &self.fate else { return self.subject.clone() };
        // A slot is offered in the frame after the one that raised it.
        let [first, last] = [frames.start(), frames.end()].map(|frame| frame.saturating_sub(1));
        let raised =
            if first == last { format!("frame {first}") } else { format!("frames {first}-{last}") };
        format!("{} was raised on {raised} and {fate}", self.subject)
    }

    /// A shorter sentence, without frame numbers.
    pub(crate) fn brief(&self) -> String {
        self.fate
            .as_ref()
            .map_or_else(|| self.subject.clone(), |fate| format!("{} {fate}", self.subject))
    }
}

impl Run {
    /// What happened in this frame, in order.
    pub(crate) fn log_entries(&self) -> Vec<LogEntry> {
        let mut entries = Vec::new();
        let mut previous = None;
        for &event in &self.events {
            let is_told =
                matches!((previous, event), (Some(Event::Offered { .. }), Event::Started { .. }));
            entries.extend(self.entry(event).filter(|_| !is_told));
            previous = Some(event);
        }
        // The report of entering a field comes before what its init did.
        let place =
            if self.has_just_entered() && !self.is_in_first_field() { 0 } else { entries.len() };
        entries.splice(place..place, self.reports.iter().cloned());
        entries
    }

    fn slot_title(&self, entity: u8, slot: u8) -> String {
        self.player.actors()[usize::from(entity)].role().slot_title(slot)
    }

    fn entry(&self, event: Event) -> Option<LogEntry> {
        let model_name = |model: u8| {
            self.field()
                .models
                .get(usize::from(model))
                .map_or("which the loader lacks", |model| &model.name)
        };
        let (entity, kind, subject) = match event {
            Event::Ran { .. } | Event::Ended { .. } | Event::Palette(_) => return None,
            Event::Offered { trigger, entity, slot, outcome, running } => {
                return Some(offer(trigger, self.room.label(entity), slot, outcome, running));
            }
            Event::Started { entity, slot, priority } => (
                entity,
                "request",
                format!(
                    "{} started on request, at priority {priority}",
                    self.slot_title(entity, slot)
                ),
            ),
            Event::RequestDropped { by, entity, slot, priority } => {
                let (slot, by) = (self.slot_title(entity, slot), self.room.label(by));
                (
                    entity,
                    "dropped",
                    format!(
                        "{slot} was requested by {by} and dropped: priority {priority} was taken"
                    ),
                )
            }
            Event::OkRefused { entity, cause } => {
                (entity, "dropped", format!("OK was not raised: {cause}"))
            }
            Event::Bound { entity, model } => {
                (entity, "model", format!("CHAR gave it model {model}, {}", model_name(model)))
            }
            Event::Unbound { entity, model } => {
                (entity, "model", format!("lost model {model}: its character is not in the party"))
            }
            Event::Switched { entity, on } => {
                let whose =
                    if self.player.rules() == crate::Rules::Documented { "every" } else { "its" };
                (entity, "line", format!("switched {whose} line {}", if on { "on" } else { "off" }))
            }
            Event::Control { entity, locked } => (
                entity,
                "control",
                if locked { "took control from the player" } else { "gave control back" }.into(),
            ),
            Event::Sound { entity, id } => (entity, "sound", format!("played sound {id}")),
            Event::Said { entity, text } => {
                let words = self
                    .field()
                    .script
                    .font
                    .plain(self.field().script.text(text).unwrap_or_default());
                (
                    entity,
                    "dialogue",
                    format!("says \"{}\"", words.split_whitespace().collect::<Vec<_>>().join(" ")),
                )
            }
            Event::Dismissed { entity, answer } => (
                entity,
                "dialogue",
                answer.map_or("OK closed its window".into(), |row| format!("OK chose row {row}")),
            ),
            Event::Hazard { entity, offset, hazard } => {
                let mnemonic = self.field().script.instruction(offset)?.opcode().mnemonic();
                (entity, "hazard", format!("{mnemonic} at 0x{offset:04X} went wrong: {hazard}"))
            }
            Event::Left { gateway, destination: to } => {
                let way = gateway.map_or("a script".into(), |index| format!("gateway {index}"));
                let subject =
                    format!("{way} leads to {}, at {},{}", self.room.atlas.title(to), to.x, to.y);
                return Some(LogEntry::new(None, "exit", subject));
            }
        };
        Some(LogEntry::new(Some(self.room.label(entity)), kind, subject))
    }
}

fn offer(trigger: Trigger, label: &str, slot: u8, outcome: Outcome, running: u8) -> LogEntry {
    let role = if matches!(trigger, Trigger::Line(_)) { Role::Line } else { Role::Model };
    let (kind, fate) = match outcome {
        Outcome::Started => ("trigger", "ran".into()),
        Outcome::Empty => ("empty", "dropped: the slot is empty".into()),
        Outcome::Busy => {
            ("dropped", format!("dropped: the entity was busy with {}", role.slot_title(running)))
        }
        Outcome::Lost(winner) => {
            ("dropped", format!("dropped: {} came first", role.slot_title(winner.number())))
        }
        Outcome::Locked => ("dropped", "dropped: control was locked".into()),
    };
    LogEntry {
        entity: Some(label.to_owned()),
        kind,
        subject: role.slot_title(slot),
        fate: Some(fate),
    }
}
