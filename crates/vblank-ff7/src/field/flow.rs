//! Which instructions a script section holds, and which of them can run.

use alloc::collections::{BTreeMap, BTreeSet};
use alloc::vec::Vec;

use super::{Entity, Script};
use crate::opcode::{Argument, Instruction, Op, Value};
use crate::{Role, Segment, Variable};

/// What starts at an offset of the code: an instruction, or `None` for a byte that begins none.
pub(crate) type Piece<'a> = (u16, Option<Instruction<'a>>);

/// Shared among the entities. Without it, 255 of them that all lead into one huge script
/// would take gigabytes to follow.
const MAX_FOLLOWED: usize = 1 << 20;

impl Script {
    /// Every instruction that can run from `starts` up to a RET, whichever way tests go.
    pub(crate) fn reachable(
        &self,
        starts: impl IntoIterator<Item = u16>,
    ) -> BTreeMap<u16, Instruction<'_>> {
        self.reachable_by_edges(starts, |_, _| true)
    }

    /// As [`Self::reachable`], but going from an instruction to an offset only where `follows` says.
    pub(crate) fn reachable_by_edges(
        &self,
        starts: impl IntoIterator<Item = u16>,
        follows: impl Fn(&Instruction, u16) -> bool,
    ) -> BTreeMap<u16, Instruction<'_>> {
        let mut found = BTreeMap::new();
        let mut pending: Vec<u16> = starts.into_iter().collect();
        let most = MAX_FOLLOWED / self.entities().len().max(1);
        while let Some(offset) = pending.pop().filter(|_| found.len() < most) {
            let Some(instruction) = self.instruction(offset) else { continue };
            if found.insert(offset, instruction).is_none() {
                pending
                    .extend(instruction.successors().filter(|&next| follows(&instruction, next)));
            }
        }
        found
    }

    /// Where main may begin: after any RET that init can reach.
    pub(crate) fn main_starts(&self, entity: &Entity) -> Vec<u16> {
        let init = self.reachable([entity.slots[0]]).into_values();
        init.filter(Instruction::is_return).map(|ret| ret.end()).collect()
    }

    /// Every instruction that an entity can run.
    pub(crate) fn reachable_by(&self, entity: &Entity) -> BTreeMap<u16, Instruction<'_>> {
        self.reachable(entity.slots.into_iter().chain(self.main_starts(entity)))
    }

    /// Where the script starts that a REQ, REQSW or REQEW asks for.
    #[cfg(feature = "std")]
    pub(crate) fn requested_by(&self, request: &Instruction) -> Option<u16> {
        let is_request = matches!(request.op(), Op::Req | Op::Reqsw | Op::Reqew);
        let entity = self.entities().get(request.number(0).filter(|_| is_request)? as usize)?;
        entity.slots.get(request.number(1)? as usize).copied()
    }

    /// The offset and ends of each LINE that an entity can run, in the order written.
    pub fn lines_of(&self, entity: &Entity) -> Vec<(u16, Segment)> {
        let lines = self
            .reachable_by(entity)
            .into_iter()
            .filter(|(_, instruction)| instruction.op() == Op::Line);
        lines.filter_map(|(offset, instruction)| Some((offset, instruction.ends()?))).collect()
    }

    /// Whether an entity can run this opcode.
    pub(crate) fn can_run(&self, entity: &Entity, op: Op) -> bool {
        self.reachable_by(entity).values().any(|instruction| instruction.op() == op)
    }

    /// What an entity can become.
    pub fn role(&self, entity: &Entity) -> Role {
        let code = self.reachable_by(entity);
        let has = |op| code.values().any(|instruction| instruction.op() == op);
        Role::of(has(Op::Line), has(Op::Char))
    }

    /// The variables that its code names.
    pub fn variables(&self) -> BTreeSet<Variable> {
        let arguments = self
            .sweep()
            .into_iter()
            .filter_map(|(_, instruction)| instruction)
            .flat_map(|instruction| instruction.arguments());
        let variable =
            |value| if let Value::Variable(variable) = value { Some(variable) } else { None };
        arguments.filter_map(|argument| variable(argument.value)).collect()
    }

    /// Whether an entity can read any byte of `variable`, and whether it can write any.
    pub(crate) fn uses(&self, entity: &Entity, variable: Variable) -> [bool; 2] {
        let mut uses = [false; 2];
        let wanted = variable.bytes(true).unwrap_or_default();
        for instruction in self.reachable_by(entity).values() {
            for Argument { operand, value } in instruction.arguments() {
                let Value::Variable(own) = value else { continue };
                let own = own.bytes(operand.kind.is_word()).unwrap_or_default();
                if own.start < wanted.end && wanted.start < own.end {
                    uses[usize::from(operand.kind.is_target())] = true;
                }
            }
        }
        uses
    }

    /// The code from first byte to last, as editors read it. A piece begins at every slot.
    pub(crate) fn sweep(&self) -> Vec<Piece<'_>> {
        let mut starts: Vec<u16> = self.entities().iter().flat_map(|entity| entity.slots).collect();
        starts.sort_unstable();
        let piece = |offset: u16| {
            let next_start = starts.get(starts.partition_point(|&start| start <= offset));
            let fits = |instruction: &Instruction| {
                next_start.is_none_or(|&start| instruction.end() <= start)
            };
            self.code().contains(&offset).then(|| (offset, self.instruction(offset).filter(fits)))
        };
        let next = |&(offset, instruction): &Piece| {
            piece(instruction.map_or(offset + 1, |instruction| instruction.end()))
        };
        core::iter::successors(piece(self.code().start), next).collect()
    }
}
