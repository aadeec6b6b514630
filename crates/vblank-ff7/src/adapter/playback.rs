//! One run of a field, as the front ends see it.

use std::sync::Arc;

use serde_json::{Value, json};
use vblank_core::{Diagnostic, Point, Rect, Rule, Scene};
use vblank_system::{Edit, Event, Handle, Input, Lane, Playback};

use super::listing::lanes;
use super::member::Origin;
use super::run::Run;
use super::setup::{MovedLine, PlayKeys};
use super::trace;
use super::view::Viewer;
use crate::player::{Buttons, LineRecord};

pub(super) const FAULT: Rule =
    Rule::error("field-fault", "while playing, a field came to where the game would hang or crash");

#[derive(Clone)]
pub(super) struct FieldPlayback {
    keys: Arc<PlayKeys>,
    run: Run,
    viewer: Viewer,
}

impl FieldPlayback {
    pub(super) fn new(keys: Arc<PlayKeys>, run: Run) -> Self {
        Self { viewer: Viewer::new(&run, &keys), keys, run }
    }

    /// The ends of the lines that still lie where their LINE put them. Each has its line, that
    /// LINE's index in its entity, which end it is, and its place in the picture.
    fn draggable(&self) -> Vec<(&LineRecord, usize, usize, Point)> {
        let (script, view) = (&self.run.field().script, self.viewer.view(&self.run));
        let mut ends = Vec::new();
        for record in self.run.player().lines().iter().filter(|_| self.run.is_in_first_field()) {
            let written = script.lines_of(&script.entities()[usize::from(record.entity)]);
            let Some(index) =
                written.iter().position(|&it| it == (record.origin, record.line.ends))
            else {
                continue;
            };
            let points = [record.line.ends.a, record.line.ends.b].into_iter().enumerate();
            ends.extend(
                points.filter_map(|(end, spot)| Some((record, index, end, view.point(spot)?))),
            );
        }
        ends
    }
}

impl Playback for FieldPlayback {
    fn tick(&mut self, input: Option<&Input>) -> Result<(), Diagnostic> {
        for (name, &value) in input.iter().flat_map(|input| &input.set) {
            if let Ok(variable) = name.parse() {
                self.run.set(variable, value);
            }
        }
        let held = |input: &Input| {
            input.buttons.iter().filter_map(|name| Buttons::named(name)).collect::<Buttons>()
        };
        self.run.tick(input.map(|input| held(input).into()));
        self.viewer.follow(&self.run);
        let room = self.run.room();
        self.run.player().fault().map_or(Ok(()), |fault| {
            let (frame, label) = (self.run.frame(), room.label(fault.entity));
            let finding = FAULT.report(format!("on frame {frame}, in `{label}`: {fault}"));
            Err(finding.at(room.origin.locate(fault.offset)).about(&room.name))
        })
    }

    fn scene(&self) -> Scene<'_> {
        self.viewer.scene(&self.run)
    }

    fn trace(&self) -> Value {
        trace::frame(&self.run)
    }

    fn behavior(&self) -> Value {
        let mut trace = self.trace();
        let hazards = trace["hazards"].as_array_mut().into_iter().flatten();
        hazards.for_each(|hazard| hazard["offset"] = Value::Null);
        // A field's name is no part of how it plays.
        if self.run.is_in_first_field() {
            trace["field"] = Value::Null;
        }
        trace
    }

    fn lane_boxes(&self) -> Vec<(String, Rect)> {
        self.viewer.model_boxes(&self.run)
    }

    fn lanes(&self) -> Vec<Lane> {
        lanes::all(&self.run)
    }

    fn events(&self) -> Vec<Event> {
        let frame = self.run.frame();
        let log_entries = self.run.log_entries().into_iter();
        log_entries
            .map(|entry| {
                let who =
                    entry.entity.as_ref().map(|entity| format!("{entity}: ")).unwrap_or_default();
                Event {
                    text: who + &entry.tell(frame..=frame),
                    kind: entry.kind,
                    lane: entry.entity,
                }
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
        let handle = |(record, _, end, at): (&LineRecord, _, usize, _)| Handle {
            label: format!(
                "{}, {} end",
                self.run.room().label(record.entity),
                ["first", "second"][end]
            ),
            at,
        };
        self.draggable().into_iter().map(handle).collect()
    }

    fn drag(&self, handle: usize, to: Point) -> Option<Edit> {
        let (room, (record, index, end, _)) = (self.run.room(), *self.draggable().get(handle)?);
        let mut ends = [record.line.ends.a, record.line.ends.b];
        ends[end] = self.viewer.view(&self.run).pick(&room.field.walkmesh, to, ends[end].z)?;
        let [a, b] = ends;
        if (a.x, a.y) == (b.x, b.y) {
            return None;
        }
        if matches!(room.origin, Origin::Text(_)) && self.keys.lines.is_empty() {
            let replacement = format!("LINE {},{},{}, {},{},{}", a.x, a.y, a.z, b.x, b.y, b.z);
            return Some(Edit::Text { location: room.origin.locate(record.origin), replacement });
        }
        let moved = MovedLine::new(room.label(record.entity), index, a, b);
        let others =
            self.keys.lines.iter().filter(|it| (&it.entity, it.index) != (&moved.entity, index));
        let value = json!(others.chain([&moved]).collect::<Vec<_>>());
        Some(Edit::Setup { key: PlayKeys::lines.name, value })
    }

    fn fork(&self) -> Box<dyn Playback> {
        Box::new(self.clone())
    }
}
