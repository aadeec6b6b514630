//! What `show` tells of a field besides its scripts.

use std::collections::{BTreeSet, HashMap};
use std::ops::RangeInclusive;

use vblank_core::words::count;
use vblank_system::Table;

use super::lanes::model_title;
use crate::Field;
use crate::adapter::room::Room;
use crate::adapter::run::{LogEntry, Run};
use crate::line::Slot;
use crate::opcode::Fidelity;
use crate::player::Player;

/// `start` has yet to tick. Models and lines are told as the run leaves them in its first field.
pub(in crate::adapter) fn all(start: &Run, frames: u32) -> Vec<Table> {
    let (mut run, mut last) = (start.clone(), None);
    let mut log = Log::default();
    let mut inexact = BTreeSet::new();
    for _ in 0..frames {
        run.tick(None);
        log.add(&run);
        let opcodes = run.inexact().map(|instruction| instruction.opcode());
        inexact.extend(opcodes.map(|it| (it.fidelity() == Fidelity::Ignored, it.mnemonic())));
        if last.is_none() && run.player().destination().is_some() {
            last = Some(run.player().clone());
        }
    }
    let (room, last) = (start.room(), last.as_ref().unwrap_or(run.player()));
    let tables = [
        entities(&room.field, start.player(), last),
        lines(&room.field, last),
        gateways(room),
        entrances(room),
        log.table(),
        summary(start, &run, &inexact),
    ];
    tables.into_iter().filter(|table| !table.rows.is_empty()).collect()
}

fn table(
    title: &str,
    columns: &[&'static str],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> Table {
    Table { title: title.to_owned(), columns: columns.to_vec(), rows: rows.into_iter().collect() }
}

fn entities(field: &Field, entered: &Player, last: &Player) -> Table {
    let rows = (0..=u8::MAX)
        .zip(field.script.entities())
        .zip(entered.actors().iter().zip(last.actors()))
        .map(|((index, entity), (early, late))| {
            let model = early.model.or(late.model);
            let notes = [
                (model == Some(entered.controlled()), "the player"),
                (early.model != late.model, "takes a model after init"),
                (
                    early.model.is_some_and(|model| !entered.bodies()[usize::from(model)].visible),
                    "hidden",
                ),
                (late.line.is_some(), "has a line"),
            ];
            let notes: Vec<&str> =
                notes.into_iter().filter_map(|(holds, note)| holds.then_some(note)).collect();
            vec![
                index.to_string(),
                entity.label.clone(),
                model.map_or("-".to_owned(), |model| model_title(field, model)),
                notes.join(", "),
            ]
        });
    table("Entities and their models", &["index", "entity", "model", "notes"], rows)
}

fn lines(field: &Field, player: &Player) -> Table {
    let rows = player.lines().iter().map(|record| {
        let entity = &field.script.entities()[usize::from(record.entity)];
        let offset = |slot: Slot| entity.slots[usize::from(slot.number())];
        let cell =
            |slot: Slot| match Slot::ALL.into_iter().find(|&first| offset(first) == offset(slot)) {
                _ if !field.script.has_script(record.entity, slot.number()) => "-".to_owned(),
                Some(first) if first != slot => format!("same as {}", first.number()),
                _ => "script".to_owned(),
            };
        let (ends, state) = (record.line.ends, if record.line.is_enabled() { "on" } else { "off" });
        [entity.label.clone(), ends.a.to_string(), ends.b.to_string(), state.to_owned()]
            .into_iter()
            .chain(Slot::ALL.map(cell))
            .collect()
    });
    table(
        "Lines and their slots, as the walk leaves them",
        &[
            "line",
            "from",
            "to",
            "state",
            "1 OK",
            "2 Move",
            "3 Cross",
            "4 Go",
            "5 Go 1x",
            "6 Go away",
        ],
        rows,
    )
}

fn entrances(room: &Room) -> Table {
    let rows = room.id.into_iter().flat_map(|id| room.atlas.exits_to(id)).map(|exit| {
        let arrival = format!("{},{} on triangle {}", exit.to.x, exit.to.y, exit.to.triangle);
        let id = room.atlas.id(&exit.from).map_or("-".to_owned(), |id| id.to_string());
        vec![exit.from, id, exit.way, arrival]
    });
    table("Fields that lead here", &["field", "id", "by", "arrives at"], rows)
}

fn gateways(room: &Room) -> Table {
    let rows = room.field.gateways.iter().enumerate().map(|(index, gateway)| {
        let to = gateway.destination;
        vec![
            index.to_string(),
            gateway.ends.a.to_string(),
            gateway.ends.b.to_string(),
            format!("{}, at {},{}", room.atlas.title(to), to.x, to.y),
        ]
    });
    table("Gateways", &["gateway", "from", "to", "leads to"], rows)
}

/// `inexact` has the mnemonics that ran, each with whether it was ignored altogether.
fn summary(start: &Run, end: &Run, inexact: &BTreeSet<(bool, &str)>) -> Table {
    let [from, to] = [start, end].map(|run| run.player().hero().position());
    let place =
        if end.is_in_first_field() { String::new() } else { format!(" in {}", end.room().name) };
    let (frames, rules) = (count(end.frame() + 1, "frame"), end.player().rules().title());
    let mut sentences =
        vec![format!("The player went from {from} to {to}{place} in {frames}, by the {rules}.")];
    if end.player().is_locked() && !end.has_stopped() {
        let advice = "If a cutscene is in the way, `vars` can set the game's progress.";
        sentences.push(format!("Control is locked at the end. {advice}"));
        let waits = end.scene_waits().into_iter();
        sentences.extend(
            waits.map(|it| format!("{} {}.", it.entity.as_deref().unwrap_or_default(), it.brief())),
        );
    }
    for (ignored, heading) in [(false, "Approximated"), (true, "Not simulated")] {
        let mnemonics: Vec<&str> = inexact
            .iter()
            .filter(|&&(own, _)| own == ignored)
            .map(|&(_, mnemonic)| mnemonic)
            .collect();
        sentences.extend(
            (!mnemonics.is_empty()).then(|| format!("{heading}: {}.", mnemonics.join(", "))),
        );
    }
    if inexact.is_empty() {
        sentences.push("No opcode that ran is approximated or left out.".to_owned());
    }
    table("Summary", &[], sentences.into_iter().map(|sentence| vec![sentence]))
}

/// Remarks, each with the run of frames in which it was made.
#[derive(Default)]
struct Log {
    rows: Vec<(RangeInclusive<u32>, LogEntry)>,
    latest: HashMap<LogEntry, usize>,
}

impl Log {
    /// A field that never rests would otherwise fill the memory.
    const MAX_ROWS: usize = 5000;

    fn add(&mut self, run: &Run) {
        let frame = run.frame();
        // The table of entities tells what init's CHARs did.
        for entry in run
            .log_entries()
            .into_iter()
            .filter(|entry| !run.has_just_entered() || entry.kind != "model")
        {
            let is_full = self.rows.len() == Self::MAX_ROWS;
            match self.latest.get(&entry).map(|&row| &mut self.rows[row].0) {
                Some(frames) if frames.end() + 1 >= frame => *frames = *frames.start()..=frame,
                _ if is_full => {}
                _ => {
                    self.latest.insert(entry.clone(), self.rows.len());
                    self.rows.push((frame..=frame, entry));
                }
            }
        }
    }

    fn table(self) -> Table {
        let title = if self.rows.len() == Self::MAX_ROWS {
            format!("The walk, as far as its first {} rows", Self::MAX_ROWS)
        } else {
            "The walk".to_owned()
        };
        let rows = self.rows.into_iter().map(|(frames, entry)| {
            let when = if frames.start() == frames.end() {
                frames.start().to_string()
            } else {
                format!("{}-{}", frames.start(), frames.end())
            };
            vec![when, entry.entity.clone().unwrap_or("-".to_owned()), entry.tell(frames)]
        });
        table(&title, &["frame", "entity", "what happened"], rows)
    }
}
