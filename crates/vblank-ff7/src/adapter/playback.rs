//! One run of a field, as the front ends see it.

use std::sync::Arc;

use super::setup::MovedLine;
use crate::Vec3;
use crate::adapter::run::Run;
use crate::player::{Buttons, LineRecord};
use serde_json::{Value, json};
use vblank_core::{Diagnostic, Point, Rule, Scene};

use super::context::Context;
use super::listing::lanes;
use super::member::Origin;
use super::view::Map;
use vblank_system::{Edit, Event, Handle, Input, Lane, Playback};

pub(super) const FAULT: Rule =
    Rule::error("field-fault", "while playing, a field came to where the game would hang or crash");

#[derive(Clone)]
pub(super) struct FieldPlayback {
    context: Arc<Context>,
    run: Run,
    map: Map,
}

impl FieldPlayback {
    pub(super) fn new(context: Arc<Context>, run: Run) -> Self {
        Self { map: Map::new(&run, context.keys.magnification()), context, run }
    }

    fn label(&self, entity: u8) -> &str {
        &self.run.field().script.entities()[usize::from(entity)].label
    }

    /// The lines that still lie where their LINE put them, each with that LINE's index in its entity.
    fn draggable(&self) -> impl Iterator<Item = (&LineRecord, usize)> {
        let script = &self.run.field().script;
        self.run.player().lines().iter().filter_map(|record| {
            let written = script.lines_of(&script.entities()[usize::from(record.entity)]);
            Some((
                record,
                written.iter().position(|&line| line == (record.origin, record.line.ends))?,
            ))
        })
    }
}

impl Playback for FieldPlayback {
    fn tick(&mut self, input: Option<&Input>) -> Result<(), Diagnostic> {
        for (name, &value) in input.iter().flat_map(|input| &input.set) {
            name.parse().into_iter().for_each(|variable| self.run.set(variable, value));
        }
        let held = |input: &Input| {
            input.buttons.iter().filter_map(|name| Buttons::named(name)).collect::<Buttons>()
        };
        self.run.tick(input.map(|input| held(input).into()));
        self.map.follow(&self.run);
        self.run.player().fault().map_or(Ok(()), |fault| {
            let message = format!(
                "on frame {}, in `{}`: {fault}",
                self.run.frame(),
                self.label(fault.entity)
            );
            Err(FAULT
                .report(message)
                .at(self.context.origin.locate(fault.offset))
                .about(&self.context.name))
        })
    }

    fn scene(&self) -> Scene<'_> {
        self.map.scene(&self.context, &self.run)
    }

    fn trace(&self) -> Value {
        self.run.trace()
    }

    fn behavior(&self) -> Value {
        let mut trace = self.trace();
        trace["hazards"]
            .as_array_mut()
            .into_iter()
            .flatten()
            .for_each(|hazard| hazard["offset"] = Value::Null);
        trace
    }

    fn lanes(&self) -> Vec<Lane> {
        lanes::all(&self.run)
    }

    fn events(&self) -> Vec<Event> {
        let frame = self.run.frame();
        let log_entries = self.run.log_entries().into_iter();
        log_entries
            .map(|entry| {
                let lane = entry.entity.map(|entity| self.label(entity).to_owned());
                let who = lane.as_ref().map(|entity| format!("{entity}: ")).unwrap_or_default();
                Event { lane, kind: entry.kind, text: who + &entry.tell(frame..=frame) }
            })
            .collect()
    }

    fn variables(&self) -> Vec<(String, i32)> {
        let used = self.run.field().script.variables().into_iter();
        used.filter_map(|variable| {
            Some((variable.to_string(), self.run.player().memory().get(variable)?))
        })
        .collect()
    }

    fn handles(&self) -> Vec<Handle> {
        let ends = self.draggable().flat_map(|(record, _)| {
            [("first", record.line.ends.a), ("second", record.line.ends.b)]
                .map(|end| (record.entity, end))
        });
        ends.map(|(entity, (which, end))| Handle {
            label: format!("{}, {which} end", self.label(entity)),
            at: self.map.view(&self.run).point(end),
        })
        .collect()
    }

    fn drag(&self, handle: usize, to: Point) -> Option<Edit> {
        let (record, index) = self.draggable().nth(handle / 2)?;
        let mut ends = [record.line.ends.a, record.line.ends.b];
        let spot = Vec3 { z: ends[handle % 2].z, ..self.map.view(&self.run).spot(to) };
        ends[handle % 2] =
            self.run.field().walkmesh.locate(spot).map_or(spot, |(_, on_floor)| on_floor);
        let [a, b] = ends;
        if (a.x, a.y) == (b.x, b.y) {
            return None;
        }
        if matches!(self.context.origin, Origin::Text(_)) && self.context.keys.lines.is_empty() {
            let replacement = format!("LINE {},{},{}, {},{},{}", a.x, a.y, a.z, b.x, b.y, b.z);
            return Some(Edit::Text {
                location: self.context.origin.locate(record.origin),
                replacement,
            });
        }
        let moved = MovedLine::new(self.label(record.entity), index, a, b);
        let others = self
            .context
            .keys
            .lines
            .iter()
            .filter(|other| (&other.entity, other.index) != (&moved.entity, index));
        Some(Edit::Setup { key: "lines", value: json!(others.chain([&moved]).collect::<Vec<_>>()) })
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
