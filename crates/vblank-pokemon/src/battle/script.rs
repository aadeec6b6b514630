//! The assembled script file, and the way that play can take through it.

use std::collections::{HashSet, VecDeque};
use std::sync::Arc;

use vblank_core::Location;
use vblank_gas::{Label, Object, Relocation, Statement};

/// Commands after which play never goes on to the next line.
const TERMINATORS: [&str; 4] = ["end", "return", "goto", "choosetwoturnanim"];

/// The script file in the machine's ROM. Commands are known by their offsets in it.
pub(crate) struct Script {
    pub object: Arc<Object>,
    pub(super) address: u32,
}

/// The commands from a label to the first that does not go on.
pub(crate) struct Routine<'a> {
    pub name: &'a str,
    pub commands: &'a [Statement],
}

impl Script {
    /// The offset of an address that lies in the script.
    pub(crate) fn offset_of(&self, address: u32) -> Option<u32> {
        address
            .checked_sub(self.address)
            .filter(|&offset| (offset as usize) < self.object.bytes.len())
    }

    /// Where the command at `offset` is written.
    pub(crate) fn locate(&self, offset: u32) -> Option<Location> {
        Some(self.object.locate(self.object.statement_at(offset)?.line))
    }

    /// The macro or directive that a statement begins with.
    pub(crate) fn keyword(&self, statement: &Statement) -> &str {
        self.object.written(statement).split_whitespace().next().unwrap_or_default()
    }

    /// A statement's bytes, with zeros for its pointers.
    pub(crate) fn bytes(&self, statement: &Statement) -> &[u8] {
        &self.object.bytes[statement.bytes.start as usize..statement.bytes.end as usize]
    }

    /// The labels at `offset`.
    pub(crate) fn labels_at(&self, offset: u32) -> impl Iterator<Item = &Label> {
        let labels = &self.object.labels;
        let first = labels.partition_point(|label| label.offset < offset);
        labels[first..].iter().take_while(move |label| label.offset == offset)
    }

    /// The pointers among a statement's bytes.
    pub(crate) fn pointers(&self, statement: &Statement) -> &[Relocation] {
        let all = &self.object.relocations;
        let before = |offset: u32| all.partition_point(|pointer| pointer.offset < offset);
        &all[before(statement.bytes.start)..before(statement.bytes.end)]
    }

    /// Where a pointer leads, if that is in the script.
    pub(crate) fn destination(&self, pointer: &Relocation) -> Option<u32> {
        self.object.label(&pointer.symbol)?.offset.checked_add_signed(pointer.addend)
    }

    /// Where each row of a table of pointers leads.
    pub(super) fn table(&self, name: &str) -> Option<Vec<Option<u32>>> {
        let start = self.object.label(name)?.offset;
        let later =
            self.object.labels.iter().map(|label| label.offset).find(|&offset| offset > start);
        let rows = (start..later.unwrap_or(self.object.bytes.len() as u32)).step_by(4);
        Some(rows.map(|row| self.destination(self.object.relocation_at(row)?)).collect())
    }

    /// Every command that play can reach from `start`, each once, in the order in which it is found.
    pub(crate) fn routines(&self, start: u32) -> Vec<Routine<'_>> {
        let all = &self.object.statements;
        let (mut routines, mut seen, mut waiting) =
            (Vec::new(), HashSet::new(), VecDeque::from([start]));
        while let Some(offset) = waiting.pop_front() {
            let first = all.partition_point(|statement| statement.bytes.end <= offset);
            let mut end = first;
            while end < all.len() && seen.insert(end) {
                let statement = &all[end];
                end += 1;
                waiting
                    .extend(self.pointers(statement).iter().filter_map(|to| self.destination(to)));
                if TERMINATORS.contains(&self.keyword(statement)) {
                    break;
                }
            }
            if end > first {
                let name = self.labels_at(offset).last().map_or("", |label| &label.name);
                routines.push(Routine { name, commands: &all[first..end] });
            }
        }
        routines
    }

    /// How many turns, from turn 0 on, the commands reached from `start` tell apart.
    pub(crate) fn turns(&self, start: u32) -> u8 {
        let (mut turns, mut tests_turn_0) = (1_u8, false);
        for command in self.routines(start).iter().flat_map(|routine| routine.commands) {
            let operand = self.bytes(command).get(1);
            match (self.keyword(command), operand) {
                ("choosetwoturnanim", _) => turns = turns.max(2),
                ("jumpifmoveturn", Some(&turn)) if command.error.is_none() => {
                    turns = turns.max(turn.saturating_add(1));
                    tests_turn_0 |= turn == 0;
                }
                _ => {}
            }
        }
        // Where turn 0 jumps away too, the commands after the tests are for one more turn.
        turns.saturating_add(tests_turn_0.into())
    }
}
