//! Giving addresses to functions, and installing their code when they are first called.

use std::sync::Arc;

use vblank_c::Word;
use vblank_c::tree::DefinitionId;
use vblank_core::Location;

use super::lookup::Intrinsic;
use super::module::UnitId;
use super::program::{Entry, FUNCTION_BYTES, Function, Installed, Object, Program};
use crate::bytecode::{Check, Instruction, Op};
use crate::fault::{Fault, FaultKind, Frame};

/// What a call costs in stack beyond its frame, as the saved registers would on a real machine.
const CALL_BYTES: u32 = 16;

/// What is at the address of a function.
pub(crate) enum Callee {
    Code(Entry),
    /// The host's function with this index.
    Native(usize),
    Intrinsic(Intrinsic),
}

impl Program {
    pub(super) fn place_function(
        &mut self,
        name: Arc<str>,
        definition: Option<(UnitId, DefinitionId)>,
    ) -> u32 {
        let offset = self.functions.len() as u32 * 4;
        if offset >= FUNCTION_BYTES {
            let message = format!(
                "more than {} functions are in use, which is the limit",
                FUNCTION_BYTES / 4
            );
            return self.place_spoiled(name, None, Fault::new(FaultKind::OutOfMemory, message));
        }
        let word = Word::of(&name);
        let (native, observed) =
            (self.natives.get(&word).copied(), self.observed.get(&word).copied());
        self.functions.push(Function { name, definition, native, observed, entry: None });
        self.entries.push(Entry::default());
        self.options.rom.start + offset
    }

    /// The index of the function at `address`, if there is one. An address that is not a multiple of
    /// 4 gives an index past any table.
    #[inline(always)]
    pub(crate) fn function_index(rom_start: u32, address: u32) -> usize {
        address.wrapping_sub(rom_start).rotate_right(2) as usize
    }

    /// What a call of `address` runs, and its index in [`Options::observed`](crate::Options::observed).
    pub(crate) fn callee(&mut self, address: u32) -> Result<(Callee, Option<usize>), Fault> {
        // Code that was ported from a binary hack sets bit 0, which means Thumb on the console.
        let index = Self::function_index(self.options.rom.start, address & !1);
        let function = self.functions.get(index).ok_or_else(|| self.wild_jump(address))?;
        let observed = function.observed;
        let callee = match (function.native, function.entry, function.definition) {
            (Some(native), ..) => Some(Callee::Native(native)),
            (_, Some(entry), _) => Some(Callee::Code(entry)),
            (_, _, Some((unit, id))) => self.install(index, unit, id).map(Callee::Code),
            _ => Intrinsic::named(&function.name).map(Callee::Intrinsic),
        };
        Ok((callee.ok_or_else(|| self.wild_jump(address))?, observed))
    }

    fn wild_jump(&self, address: u32) -> Fault {
        let message = match self.object_at(address) {
            Some((_, Object { fault: Some(fault), .. })) => return (**fault).clone(),
            Some((_, Object { name, .. })) => {
                format!("this calls `{name}`, which is data and not a function")
            }
            None if address == 0 => "this calls a null pointer".to_owned(),
            None => format!("this calls {address:#010X}, where there is no function"),
        };
        Fault::new(FaultKind::WildJump, message)
    }

    fn install(&mut self, index: usize, unit: UnitId, id: DefinitionId) -> Option<Entry> {
        let code =
            self.modules.get(unit).code(id, &self.modules.assets, self.options.check_bounds)?;
        let start = self.instructions.len() as u32;
        self.instructions
            .extend(code.instructions.iter().map(|&instruction| moved(instruction, start)));
        for (at, _) in &code.links {
            self.instructions[(start + at) as usize] = Op::Link.bare();
        }
        let frame_bytes = code.frame_bytes.saturating_add(CALL_BYTES);
        let entry = Entry { start, frame_bytes, cost: code.instructions.len() as u32 };
        let function = &mut self.functions[index];
        function.entry = Some(entry);
        if function.observed.is_none() {
            self.entries[index] = entry;
        }
        self.installed.push(Installed { start, name: function.name.clone(), unit, code });
        Some(entry)
    }

    /// The function that holds the instruction at `pc`.
    fn installed_at(&self, pc: u32) -> &Installed {
        &self.installed[self.installed.partition_point(|function| function.start <= pc) - 1]
    }

    /// Replaces the [`Op::Link`] at `pc` with the instruction that it stands in for.
    pub(crate) fn link(&mut self, pc: u32) {
        let Installed { start, unit, code, .. } = self.installed_at(pc).clone();
        let (_, reference) = &code.links[code.links.partition_point(|&(at, _)| at < pc - start)];
        let address = self.resolve(unit, reference);
        let size = || {
            self.objects
                .get(&address)
                .filter(|object| object.fault.is_none())
                .map(|object| object.size)
        };
        let mut instruction = code.instructions[(pc - start) as usize];
        let added = match instruction.op {
            Op::CheckIndex => size().map_or(u32::MAX - 1, |size| size / instruction.m),
            // A literal may be shorter than the array that it initialises.
            Op::Copy => {
                instruction.n = instruction.n.min(size().unwrap_or(u32::MAX));
                address
            }
            _ => address,
        };
        self.instructions[pc as usize] =
            Instruction { imm: instruction.imm.wrapping_add(added), ..instruction };
    }

    /// The fault of the [`Op::Fail`] at `pc`.
    pub(crate) fn failure(&self, pc: u32, index: u32) -> Fault {
        let function = self.installed_at(pc);
        let (kind, problem) = &function.code.errors[index as usize];
        self.modules.get(function.unit).fault(*kind, problem)
    }

    /// What the [`Op::CheckIndex`] at `pc` checks.
    pub(crate) fn check(&self, pc: u32, index: u32) -> &Check {
        &self.installed_at(pc).code.checks[index as usize]
    }

    pub(crate) fn frame(&self, pc: u32) -> Frame {
        Frame { function: self.installed_at(pc).name.to_string(), location: self.locate(pc) }
    }

    /// Where the instruction at `pc` comes from.
    pub(crate) fn locate(&self, pc: u32) -> Location {
        let Installed { start, unit, code, .. } = self.installed_at(pc);
        self.modules.get(*unit).map.locate(code.spans[(pc - start) as usize])
    }

    /// Where the function at `address` begins, if it has been called.
    pub(crate) fn first_instruction(&self, address: u32) -> Option<u32> {
        let function = self.functions.get(Self::function_index(self.options.rom.start, address))?;
        Some(function.entry?.start)
    }
}

/// An instruction of a function that starts at `start`.
fn moved(instruction: Instruction, start: u32) -> Instruction {
    if instruction.op.is_jump() {
        Instruction { n: instruction.n + start, ..instruction }
    } else {
        instruction
    }
}
