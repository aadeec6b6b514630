//! A script section, cut into entities and scripts, with a name for every place that is referred to.

use std::collections::{BTreeMap, BTreeSet};

use super::{help, notation};
use crate::field::Piece;
use crate::opcode::{self, Argument, Instruction, Kind, Value};
use crate::{Role, Script};

/// A script section, ready to be read by people.
#[derive(Clone, Debug)]
pub(crate) struct Listing<'a> {
    pub(super) script: &'a Script,
    pieces: Vec<Piece<'a>>,
    pub(super) roles: Vec<Role>,
    /// Where each entity's part of the code begins. It ends where the next begins.
    parts: Vec<u16>,
    /// The number of each label within its entity's part.
    labels: BTreeMap<u16, usize>,
}

/// The code from one start of a script to the next.
#[derive(Clone, Debug)]
pub(crate) struct ScriptRange<'a> {
    /// The slots that start here, as a field text lists them.
    pub(crate) slots: String,
    pub(super) start: u16,
    pub(super) pieces: &'a [Piece<'a>],
}

impl<'a> ScriptRange<'a> {
    /// Its instructions, without any bytes that are none.
    pub(crate) fn instructions(&self) -> impl Iterator<Item = Instruction<'a>> + use<'a> {
        self.pieces.iter().filter_map(|&(_, instruction)| instruction)
    }
}

impl<'a> Listing<'a> {
    /// Reads through `script`.
    pub(crate) fn new(script: &'a Script) -> Self {
        let roles = script.entities().iter().map(|entity| script.role(entity)).collect();
        let mut listing = Self {
            script,
            pieces: script.sweep(),
            roles,
            parts: parts(script),
            labels: BTreeMap::new(),
        };
        let jumps =
            listing.pieces.iter().filter_map(|(_, instruction)| instruction.as_ref()?.jump());
        let foreign_slots = (0..script.entities().len())
            .flat_map(|entity| listing.foreign_slots(entity).into_keys().map(i32::from));
        let anchors: BTreeSet<u16> =
            jumps.chain(foreign_slots).filter_map(|target| listing.anchor(target)).collect();
        let anchors: Vec<u16> = anchors.into_iter().collect();
        let by_entity = anchors.chunk_by(|&a, &b| listing.owner(a) == listing.owner(b));
        listing.labels = by_entity.flat_map(|anchors| anchors.iter().copied().zip(1..)).collect();
        listing
    }

    /// The scripts in an entity's part of the code, in the order in which they lie.
    pub(crate) fn ranges(&self, entity: usize) -> Vec<ScriptRange<'_>> {
        let Some(&start) = self.parts.get(entity) else { return Vec::new() };
        let end = self.parts.get(entity + 1).copied().unwrap_or(self.script.code().end);
        let mut starts = self.slots_where(entity, true);
        let main = self.main_start(entity);
        for unnamed in main.into_iter().chain((start < end).then_some(start)) {
            starts.entry(unnamed).or_default();
        }
        let ends = starts.keys().copied().skip(1).chain([end]);
        let range = |((&start, slots), end): ((&u16, &Vec<u8>), u16)| {
            let mut names = notation::spell_slots(self.roles[entity], slots);
            names.splice(..0, (main == Some(start)).then(|| "main".to_owned()));
            ScriptRange {
                slots: names.join(", "),
                start,
                pieces: &self.pieces[self.index(start)..self.index(end)],
            }
        };
        starts.iter().zip(ends).map(range).collect()
    }

    /// An instruction as a field text has it.
    pub(crate) fn spell(&self, instruction: &Instruction) -> String {
        let mut operands: Vec<(Kind, String)> = instruction
            .arguments()
            .map(|argument| (argument.operand.kind, self.operand(instruction, argument)))
            .collect();
        let has_test = operands.iter().any(|&(kind, _)| kind == Kind::Compare);
        notation::swap_test(&mut operands, has_test);
        let mut text = instruction.opcode().mnemonic().to_owned();
        for (index, (_, operand)) in operands.iter().enumerate() {
            let lead = if index == 0 || has_test && index < 3 { " " } else { ", " };
            let is_else = index + 1 == operands.len()
                && instruction.jump().is_some()
                && instruction.falls_through();
            text.extend([if is_else { " else " } else { lead }, operand]);
        }
        let spare = spare_bits(instruction);
        if spare.iter().any(|&byte| byte != 0) {
            text.extend([" spare ", &notation::spell_hex(&spare)]);
        }
        text
    }

    /// What an instruction does, in words.
    pub(crate) fn explain(&self, instruction: &Instruction) -> String {
        let operands = instruction.arguments().map(|argument| match self.text_of(instruction) {
            Some(text) if argument.operand.kind == Kind::Text => format!("\"{text}\""),
            _ => format!("{} {}", argument.operand.name, self.operand(instruction, argument)),
        });
        let operands: Vec<String> = operands.collect();
        let operands =
            if operands.is_empty() { String::new() } else { format!(" ({})", operands.join(", ")) };
        format!("{}{}{operands}", instruction.opcode().help(), help::caveat(instruction.opcode()))
    }

    /// The text that an instruction refers to, as a field text has it between quotes.
    pub(super) fn text_of(&self, instruction: &Instruction) -> Option<String> {
        let index =
            instruction.arguments().position(|argument| argument.operand.kind == Kind::Text)?;
        self.script.text(instruction.number(index)? as u8).map(|text| self.script.font.decode(text))
    }

    pub(super) fn label_at(&self, offset: u16) -> Option<String> {
        self.labels.get(&offset).map(|number| format!("L{number}"))
    }

    /// An offset as `entity` refers to it: by a label where it lies in the code.
    pub(super) fn target(&self, entity: Option<usize>, target: i32) -> String {
        let labelled = || {
            let anchor = self.anchor(target)?;
            let (owner, label) = (self.owner(anchor)?, self.label_at(anchor)?);
            let home = if Some(owner) == entity {
                String::new()
            } else {
                format!("{}.", self.script.entities()[owner].label)
            };
            let past = Some(target - i32::from(anchor))
                .filter(|&past| past > 0)
                .map(|past| format!("+{past}"));
            Some(home + &label + &past.unwrap_or_default())
        };
        labelled().unwrap_or_else(|| target.to_string())
    }

    /// An entity's slots that start outside its part of the code, by their offsets.
    pub(super) fn foreign_slots(&self, entity: usize) -> BTreeMap<u16, Vec<u8>> {
        self.slots_where(entity, false)
    }

    fn slots_where(&self, entity: usize, at_home: bool) -> BTreeMap<u16, Vec<u8>> {
        let mut starts = BTreeMap::<u16, Vec<u8>>::new();
        for (slot, offset) in (0..).zip(self.script.entities()[entity].slots) {
            if (self.owner(offset) == Some(entity)) == at_home {
                starts.entry(offset).or_default().push(slot);
            }
        }
        starts
    }

    /// After the last RET that init can reach. Any earlier one is within a condition.
    fn main_start(&self, entity: usize) -> Option<u16> {
        let start = self.script.main_starts(&self.script.entities()[entity]).pop()?;
        let (offset, before) = self.pieces[self.index(start).checked_sub(1)?];
        (before?.is_return()
            && offset + 1 == start
            && [offset, start].map(|offset| self.owner(offset)) == [Some(entity); 2])
            .then_some(start)
    }

    fn index(&self, offset: u16) -> usize {
        self.pieces.partition_point(|&(start, _)| start < offset)
    }

    /// The entity in whose part an offset lies. The end of the code belongs to the last.
    fn owner(&self, offset: u16) -> Option<usize> {
        self.parts
            .partition_point(|&start| start <= offset)
            .checked_sub(1)
            .filter(|_| offset <= self.script.code().end)
    }

    /// The start of the piece that holds `target`.
    fn anchor(&self, target: i32) -> Option<u16> {
        let target = u16::try_from(target).ok().filter(|&target| self.owner(target).is_some())?;
        Some(if target == self.script.code().end {
            target
        } else {
            self.pieces[self.index(target + 1) - 1].0
        })
    }

    fn operand(&self, instruction: &Instruction, Argument { operand, value }: Argument) -> String {
        let number = match value {
            Value::Variable(variable) => return variable.to_string(),
            Value::Jump(target) => return self.target(self.owner(instruction.offset()), target),
            Value::Number(number) => number,
        };
        let index = number as usize;
        let named = match operand.kind {
            Kind::Entity => self.script.entities().get(index).map(|entity| entity.label.clone()),
            Kind::Text => {
                (index < self.script.text_offsets().len()).then(|| format!("text{index}"))
            }
            Kind::Keys => Some(notation::spell_keys(number as u16)),
            Kind::Compare => notation::TESTS.get(index).map(|&test| test.to_owned()),
            Kind::Slot => self
                .addressee(instruction)
                .map(|entity| notation::spell_slot(self.roles[entity], number as u8)),
            Kind::Form => instruction
                .opcode()
                .forms()
                .iter()
                .find(|form| usize::from(form.code) == index)
                .map(|form| form.name.to_owned()),
            Kind::Data => Some(notation::spell_hex(instruction.data())),
            _ => None,
        };
        named.unwrap_or_else(|| number.to_string())
    }

    /// The entity whose slot a request names, where that is known before the field runs.
    fn addressee(&self, instruction: &Instruction) -> Option<usize> {
        match instruction.arguments().next()?.operand.kind {
            Kind::Entity => {
                Some(instruction.number(0)? as usize).filter(|&entity| entity < self.roles.len())
            }
            Kind::Slot => self.owner(instruction.offset()),
            _ => None,
        }
    }
}

/// An entity's part begins at its init. One whose init is out of order has an empty part.
fn parts(script: &Script) -> Vec<u16> {
    let code = script.code();
    let mut latest = code.start;
    let start = |(index, entity): (usize, &crate::Entity)| {
        let init = if index == 0 {
            code.start
        } else {
            Some(entity.slots[0]).filter(|&init| latest < init && init <= code.end)?
        };
        latest = init;
        Some(init)
    };
    let starts: Vec<Option<u16>> = script.entities().iter().enumerate().map(start).collect();
    (0..starts.len())
        .map(|index| starts[index..].iter().find_map(|&start| start).unwrap_or(code.end))
        .collect()
}

/// The bits of an instruction that its operands do not account for.
fn spare_bits(instruction: &Instruction) -> Vec<u8> {
    let values: Vec<Value> = instruction.arguments().map(|argument| argument.value).collect();
    let encoded = opcode::encode(
        instruction.opcode(),
        instruction.layout(),
        instruction.offset(),
        &values,
        instruction.data(),
    );
    let used = encoded.map(|encoded| encoded.used).unwrap_or_default();
    instruction.bytes().iter().zip(used).map(|(byte, used)| byte & !used).collect()
}
