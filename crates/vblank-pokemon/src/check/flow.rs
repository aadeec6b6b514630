//! Where the script goes from one command to the next.

use std::collections::HashSet;

use vblank_cvm::Memory;
use vblank_gas::Label;

use super::report::{Blame, Report};
use super::rules::{MOVE_CRASHES, RUNS_INTO_NEXT_MOVE};
use super::variables::{Variables, get};
use crate::battle::{Script, is_move_label};

pub(super) struct Flow<'g> {
    /// Where each animation starts that a table of the game has.
    in_tables: &'g HashSet<u32>,
    start: Option<u32>,
    last: Option<u32>,
    /// The `call`s that have not returned.
    calls: Vec<u32>,
}

impl<'g> Flow<'g> {
    pub(super) fn new(in_tables: &'g HashSet<u32>) -> Self {
        Self { in_tables, start: None, last: None, calls: Vec::new() }
    }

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
            && !self.is_own_label(script, label)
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

    /// Whether `label` is a part of this move, though it is named like another: the move jumps to
    /// it, or it is in no table and only adds a word to one of the move's labels.
    fn is_own_label(&self, script: &Script, label: &Label) -> bool {
        let Some(start) = self.start else { return false };
        let routines = script.routines(start);
        let commands = routines.iter().flat_map(|routine| routine.commands);
        let mut pointers = commands.flat_map(|it| script.pointers(it));
        let adds_a_word = |own: &Label| {
            let added = label.name.strip_prefix(&own.name).unwrap_or_default();
            is_move_label(&own.name) && added.contains(char::is_lowercase)
        };
        let starts = routines.iter().filter_map(|routine| routine.commands.first());
        let mut own_labels = starts.flat_map(|first| script.labels_at(first.bytes.start));
        pointers.any(|it| script.destination(it) == Some(label.offset))
            || own_labels.any(adds_a_word) && !self.in_tables.contains(&label.offset)
    }
}

/// Reports a script that has left its file, with `command` as its last.
pub(super) fn check_pointer(
    command: Option<u32>,
    variables: &Variables,
    memory: &mut Memory,
    report: &mut Report,
) {
    // The file's last `end` may leave the pointer behind it.
    let goes_on = command.is_some_and(|it| keyword_at(&report.game.script, it) != "end");
    let Some(pointer) = variables.script_pointer.as_ref().filter(|_| goes_on) else { return };
    if report.game.script.offset_of(get(memory, 0, pointer) as u32).is_none()
        && !report.has(MOVE_CRASHES)
    {
        report.add(
            MOVE_CRASHES,
            "after this, the game reads commands from something that is not a script",
            &Blame::on(command),
            "a jump takes a label of the script, a `return` needs a `call`, and a move an `end`",
        );
    }
}

fn keyword_at(script: &Script, offset: u32) -> &str {
    script.object.statement_at(offset).map_or("", |statement| script.keyword(statement))
}
