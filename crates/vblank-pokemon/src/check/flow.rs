//! Where the script goes from one command to the next.

use super::report::{Blame, Report};
use super::rules::{MOVE_CRASHES, RUNS_INTO_NEXT_MOVE};
use crate::battle::{Script, is_move_label};

#[derive(Default)]
pub(super) struct Flow {
    last: Option<u32>,
    /// The `call`s that have not returned.
    calls: Vec<u32>,
}

impl Flow {
    pub(super) fn command_begins(&mut self, offset: u32, report: &mut Report) {
        let script = &report.game.script;
        let Some(command) = script.object.statement_at(offset) else { return };
        // After a `return`, play goes on from the `call`.
        let before = match self.last.replace(offset) {
            Some(last) if keyword_at(script, last) == "return" => self.calls.pop(),
            last => last,
        };
        if let Some(label) = script.labels_at(offset).find(|label| is_move_label(&label.name))
            && let Some(above) = before.and_then(|before| script.object.statement_at(before))
            && above.bytes.end == offset
            && !report.has(RUNS_INTO_NEXT_MOVE)
            && !script
                .pointers(above)
                .iter()
                .any(|pointer| script.destination(pointer) == Some(offset))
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

fn keyword_at(script: &Script, offset: u32) -> &str {
    script.object.statement_at(offset).map_or("", |statement| script.keyword(statement))
}
