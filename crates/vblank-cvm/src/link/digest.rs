//! What one definition compiles to, without its lines, addresses and spelling.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use vblank_c::tree::{Bytes, DefinitionId};
use vblank_c::{AssetCall, DefinitionKind, Type};

use super::module::UnitId;
use super::program::Program;
use crate::bytecode::{Code, Image, Instruction, Op, Patch, Target, ZERO};

pub(super) type Definition = (UnitId, DefinitionId);

/// The part of a definition that is used. Only a constant array has parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Part {
    Whole,
    Row(u32),
    /// The same bytes of every row, as `gItems[id].price` reads them.
    Column {
        stride: u32,
        offset: u32,
        bytes: u32,
    },
    /// Bytes at one offset, as `gItems[3].price` reads them.
    Field {
        offset: u32,
        bytes: u32,
    },
    /// A pointer to this offset, from which code can go anywhere.
    Pointer(u32),
    /// Its size alone, against which an index is checked.
    Size,
}

/// Two parts behave alike if they have the same `hash`, and what they use behaves alike.
#[derive(Default)]
pub(super) struct Digest {
    pub hash: u64,
    /// In the order in which they are written.
    pub uses: Vec<Use>,
    pub numbers: Vec<u16>,
}

pub(super) struct Use {
    pub target: Target,
    pub part: Part,
    pub is_call: bool,
}

impl Program {
    /// The size of a row, if `definition` is a constant array.
    pub(super) fn row_size(&self, (unit, id): Definition) -> Option<u32> {
        let unit = self.modules.get(unit).unit();
        let (definition, types) = (unit.definition(id), unit.types());
        let is_table = definition.is_const && matches!(definition.ty, Type::Array(..));
        types.size(types.inner(definition.ty).filter(|_| is_table)?)
    }

    pub(super) fn digest(&self, definition @ (unit, id): Definition, part: Part) -> Digest {
        let (module, assets) = (self.modules.get(unit), &self.modules.assets);
        let mut builder =
            Builder { program: self, unit, state: DefaultHasher::new(), digest: Digest::default() };
        let kind = module.unit().definition(id).kind.clone();
        if let DefinitionKind::Alias(name) = kind {
            let aliased = module.unit().definition_named(name);
            aliased.inspect(|&id| builder.target(&Target::Own(id), None));
        } else if let Some(code) = module.code(id, assets, self.options.check_bounds) {
            builder.code(&code);
        } else {
            match module.image(id, assets) {
                Ok(image) => builder.part(&image, part, self.row_size(definition).unwrap_or(0)),
                Err(problem) => problem.message.hash(&mut builder.state),
            }
        }
        Digest { hash: builder.state.finish(), ..builder.digest }
    }
}

struct Builder<'a> {
    program: &'a Program,
    unit: UnitId,
    state: DefaultHasher,
    digest: Digest,
}

impl Builder<'_> {
    fn code(&mut self, code: &Code) {
        code.instructions.hash(&mut self.state);
        code.errors.iter().for_each(|(_, problem)| problem.message.hash(&mut self.state));
        let constants = code.instructions.iter().flat_map(|it| [it.imm, it.m]);
        self.digest.numbers.extend(constants.filter_map(|it| u16::try_from(it).ok()));
        for (at, reference) in &code.links {
            self.target(&reference.target, Some(code.instructions[*at as usize]));
        }
    }

    fn part(&mut self, image: &Image, part: Part, row_size: u32) {
        match (part, image.size) {
            (Part::Row(row), Some(_)) => {
                let start = row.saturating_mul(row_size);
                return self.bytes(image, start..start.saturating_add(row_size));
            }
            (Part::Column { stride, offset, bytes }, Some(size)) => {
                let starts = (offset..size).step_by(stride as usize);
                starts.for_each(|start| self.bytes(image, start..start + bytes));
            }
            (Part::Field { offset, bytes }, Some(_)) => {
                self.bytes(image, offset..offset.saturating_add(bytes));
            }
            (Part::Size, Some(_)) => {}
            _ => self.bytes(image, 0..u32::MAX),
        }
        image.size.hash(&mut self.state);
    }

    fn bytes(&mut self, image: &Image, range: Range<u32>) {
        let [start, end] = [range.start, range.end].map(|at| image.bytes.len().min(at as usize));
        let bytes = &image.bytes[start..end];
        // An image may leave out the zeros at its end.
        let used = bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        bytes[..used].hash(&mut self.state);
        self.digest.numbers.extend(bytes.as_chunks().0.iter().map(|&it| u16::from_le_bytes(it)));

        let overlaps = |&&(offset, size, _): &&(u32, u32, Patch)| {
            offset < range.end && offset + size.max(1) > range.start
        };
        for (offset, size, patch) in image.patches.iter().filter(overlaps) {
            offset.wrapping_sub(range.start).hash(&mut self.state);
            match patch {
                Patch::Pointer(reference, added) => {
                    added.hash(&mut self.state);
                    self.target(&reference.target, None);
                }
                Patch::Asset(call, _) => self.asset(call),
                Patch::Row(row) => {
                    let modules = &self.program.modules;
                    let row = modules.get(self.unit).row_image(row, *size, &modules.assets);
                    self.bytes(row, range.start.saturating_sub(*offset)..range.end - offset);
                }
                Patch::Error(problem) => problem.message.hash(&mut self.state),
            }
        }
    }

    /// `user` is the instruction that takes its address, if it is code that does.
    fn target(&mut self, target: &Target, user: Option<Instruction>) {
        match target {
            Target::Literal(Bytes::String(bytes)) => bytes.hash(&mut self.state),
            Target::Literal(Bytes::Asset(call)) => self.asset(call),
            _ => self.digest.uses.push(Use {
                target: target.clone(),
                part: user.map_or(Part::Whole, part_used),
                is_call: user.is_some_and(|it| it.op == Op::Call),
            }),
        }
    }

    fn asset(&mut self, call: &AssetCall) {
        self.program.modules.assets.load(call).ok().hash(&mut self.state);
    }
}

/// What an instruction uses of the object whose address is added to its `imm`.
fn part_used(Instruction { op, b, c, imm, n, .. }: Instruction) -> Part {
    let bytes = match op {
        Op::LoadU8 | Op::LoadI8 | Op::LoadBits => Some(1),
        Op::LoadU16 | Op::LoadI16 => Some(2),
        Op::Load32 => Some(4),
        Op::CheckIndex => return Part::Size,
        _ => None,
    };
    match (bytes, b, c) {
        (Some(bytes), ZERO, ZERO) => Part::Field { offset: imm, bytes },
        (Some(bytes), ZERO, _) if n as i32 > bytes as i32 => {
            Part::Column { stride: n, offset: (imm as i32).rem_euclid(n as i32) as u32, bytes }
        }
        (None, ZERO, ZERO) => Part::Pointer(imm),
        _ => Part::Whole,
    }
}
