//! An animation's commands, and what they made when it was played.

use std::collections::HashMap;

use vblank_gas::Statement;
use vblank_system::{Command, CommandId, Script, Table};

use super::commands::meaning;
use super::data::ClipData;
use crate::battle::{self, Actor, Output, Routine};

/// Every routine that the animation can reach.
pub(super) fn scripts(data: &ClipData) -> Vec<Script> {
    let script = &data.game.script;
    let routines = data.animation.start.map(|start| script.routines(start)).unwrap_or_default();
    let listed = |routine: Routine| Script {
        title: routine.name.to_owned(),
        commands: routine.commands.iter().map(|statement| command(script, statement)).collect(),
    };
    routines.into_iter().map(listed).collect()
}

fn command(script: &battle::Script, statement: &Statement) -> Command {
    let (object, start) = (&script.object, statement.bytes.start);
    let pointer = script.pointers(statement).first();
    let symbol = pointer.map_or("", |pointer| &pointer.symbol);
    // A project's own macro means what the command in it does.
    let inner = || {
        let calls = object.origin(pointer.map_or(start, |pointer| pointer.offset));
        calls.iter().find_map(|call| meaning(&call.name, symbol))
    };
    let error = object.error_at(start).map(|error| format!("error: {}", error.message));
    Command {
        id: CommandId(start.into()),
        location: Some(object.locate(statement.line)),
        text: object.written(statement).to_owned(),
        meaning: error
            .or_else(|| meaning(script.keyword(statement), symbol))
            .or_else(inner)
            .unwrap_or_default(),
    }
}

/// What happened in one whole run.
#[derive(Default)]
pub(super) struct History {
    pub frames: u32,
    /// Each sprite and task, with its first and last frame.
    lives: Vec<(Actor, u32, u32)>,
    sounds: Vec<(u32, u16)>,
    /// The frame on which each turn begins.
    turns: Vec<(u32, u32)>,
}

impl History {
    pub(super) fn of(data: &ClipData) -> Self {
        let (mut history, mut rows) = (Self::default(), HashMap::new());
        let played = data.play(|battle| {
            let frame = history.frames;
            for actor in battle.actors() {
                let row = *rows.entry(actor.name.clone()).or_insert_with(|| {
                    history.lives.push((actor.clone(), frame, frame));
                    history.lives.len() - 1
                });
                history.lives[row].2 = frame;
            }
            for output in battle.outputs() {
                if let Output::Sound(number) = output {
                    history.sounds.push((frame, *number));
                }
            }
            if history.turns.last().is_none_or(|&(turn, _)| turn != battle.turns.start) {
                history.turns.push((battle.turns.start, frame));
            }
            history.frames += 1;
        });
        // The frame of a fault counts, so that whoever plays the whole clip meets it and reports it.
        history.frames += u32::from(played.is_err());
        history
    }

    pub(super) fn tables(&self, data: &ClipData) -> Vec<Table> {
        let life = |(actor, first, last): &(Actor, u32, u32)| {
            let line = actor.command.and_then(|command| data.game.script.locate(command)?.line());
            vec![
                first.to_string(),
                (last - first + 1).to_string(),
                actor.kind.name().to_owned(),
                actor.name.to_string(),
                line.map_or_else(|| "the game".to_owned(), |line| format!("line {line}")),
            ]
        };
        let sound =
            |&(frame, number): &(u32, u16)| vec![frame.to_string(), data.sound_name(number)];
        let turns = self.turns.iter().filter(|_| self.turns.len() > 1);
        let turns = turns.map(|(turn, frame)| vec![frame.to_string(), turn.to_string()]);
        let table = |title: &str, columns: &[&'static str], rows: Vec<Vec<String>>| {
            (!rows.is_empty()).then(|| Table {
                title: title.to_owned(),
                columns: columns.into(),
                rows,
            })
        };
        let tables = [
            table("Turns (choose one with --turn N)", &["frame", "turn"], turns.collect()),
            table(
                "Sprites and tasks",
                &["frame", "lasts", "kind", "name", "made by"],
                self.lives.iter().map(life).collect(),
            ),
            table("Sounds", &["frame", "sound"], self.sounds.iter().map(sound).collect()),
        ];
        tables.into_iter().flatten().collect()
    }
}
