//! Where the script goes from one command to the next.

use super::report::{Blame, Report};
use super::rules::{MOVE_CRASHES, RUNS_INTO_NEXT_MOVE};
use crate::battle::{Script, is_move_label};

#[derive(Default)]
pub(super) struct Flow {
    start: Option<u32>,
    last: Option<u32>,
    /// The `call`s that have not returned.
    calls: Vec<u32>,
}

impl Flow {
    pub(super) fn command_begins(&mut self, offset: u32, report: &mut Report) {
        let script = &report.game.script;
        let Some(command) = script.object.statement_at(offset) else { return };
        self.start.get_or_insert(offset);
        // After a `return`, play goes on from the `call`.
        let before = match self.last.replace(offset) {
            Some(last) if keyword_at(script, last) == "return" => self.calls.pop(),
            last => last,
        };
        if let Some(label) = script.labels_at(offset).find(|label| is_move_label(&label.name))
            && let Some(above) = before.and_then(|before| script.object.statement_at(before))
            && above.bytes.end == offset
            && !report.has(RUNS_INTO_NEXT_MOVE)
            && !self.start.is_some_and(|start| leads_to(script, start, offset))
        {
            let message =
                format!("there is no `end` after this, so the move runs on into `{}`", label.name);
            report.add(
                RUNS_INTO_NEXT_MOVE,
                message,
                &Blame::on(before),
                "add `end`, or a `goto` if that is meant",
            );
        }
        let keyword = script.keyword(command);
        self.calls.extend((keyword == "call").then_some(offset));
        if let ("call" | "goto", [pointer]) = (keyword, script.pointers(command))
            && script.object.label(&pointer.symbol).is_none()
        {
            let message =
                format!("this jumps to `{}`, which is no label of the script", pointer.symbol);
            report.add(
                MOVE_CRASHES,
                message,
                &Blame::on(Some(offset)),
                "a template takes `createsprite`, and a task `createvisualtask`",
            );
        }
    }
}

/// Whether the script from `start` jumps to `label`, which makes that a part of it whatever its name.
fn leads_to(script: &Script, start: u32, label: u32) -> bool {
    let routines = script.routines(start);
    let commands = routines.iter().flat_map(|routine| routine.commands);
    commands.flat_map(|it| script.pointers(it)).any(|it| script.destination(it) == Some(label))
}

fn keyword_at(script: &Script, offset: u32) -> &str {
    script.object.statement_at(offset).map_or("", |statement| script.keyword(statement))
}
