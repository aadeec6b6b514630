//! What every check needs to know of a field, worked out once.

use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};

use vblank_core::{Diagnostic, Location};

use crate::line::Slot;
use crate::opcode::{Instruction, Op};
use crate::player::{Arrival, Event, Player};
use crate::{Entity, Field, Role};

pub(super) type Code<'a> = BTreeMap<u16, Instruction<'a>>;

/// So that a field of nothing but errors does not bury the others of its archive.
const MAX_FINDINGS: usize = 500;

pub(super) struct Analysis<'a> {
    pub(super) field: &'a Field,
    pub(super) entities: Vec<EntityCode<'a>>,
    /// The field just entered with a new game's variables, and what its inits did.
    pub(super) entered: Player,
    pub(super) init_events: Vec<Event>,
    pub(super) locate: &'a dyn Fn(u16) -> Location,
    findings: RefCell<Vec<(u16, Diagnostic)>>,
}

/// An entity, with the instructions that it can run short of another entity's init.
pub(super) struct EntityCode<'a> {
    pub(super) index: u8,
    pub(super) entity: &'a Entity,
    pub(super) label: &'a str,
    /// Where its main may begin.
    pub(super) mains: Vec<u16>,
    pub(super) init: Code<'a>,
    /// Those of init too.
    pub(super) code: Code<'a>,
}

impl<'a> Analysis<'a> {
    pub(super) fn new(field: &'a Field, locate: &'a dyn Fn(u16) -> Location) -> Self {
        let script = &field.script;
        let mut inits: Vec<u16> = script.entities().iter().map(|entity| entity.slots[0]).collect();
        inits.sort_unstable();
        let owner = |(index, entity): (u8, &'a Entity)| {
            // What follows from running on is one finding, `missing-ret`.
            let is_own =
                |offset: &u16| *offset == entity.slots[0] || inits.binary_search(offset).is_err();
            let init = script.reachable_by_edges([entity.slots[0]], |_, next| is_own(&next));
            let mains: Vec<u16> =
                init.values().filter(|it| it.is_return()).map(Instruction::end).collect();
            let starts = entity.slots.into_iter().chain(mains.iter().copied()).filter(is_own);
            let code = script.reachable_by_edges(starts, |_, next| is_own(&next));
            EntityCode { index, entity, label: &entity.label, mains, init, code }
        };
        let entities = (0..=u8::MAX).zip(script.entities()).map(owner).collect();
        let mut init_events = Vec::new();
        let entered = Player::enter(field, Arrival::new(field), &mut init_events);
        Self { field, entities, entered, init_events, locate, findings: RefCell::default() }
    }

    /// The entity other than `owner` whose init starts here.
    pub(super) fn foreign_init(&self, owner: &EntityCode, offset: u16) -> Option<&EntityCode<'a>> {
        let is_foreign = offset != owner.entity.slots[0] && !owner.code.contains_key(&offset);
        is_foreign.then(|| self.entities.iter().find(|other| other.entity.slots[0] == offset))?
    }

    /// The slots of an entity's line that have a script, each with its start.
    pub(super) fn line_scripts(&self, owner: &EntityCode) -> impl Iterator<Item = (Slot, u16)> {
        let slots = Slot::ALL
            .into_iter()
            .filter(|slot| self.field.script.has_script(owner.index, slot.number()));
        slots.map(|slot| (slot, owner.entity.slots[usize::from(slot.number())]))
    }

    /// The slots of an entity that the player can raise, or that a script requests.
    pub(super) fn runnable_slots(&self, owner: &EntityCode) -> BTreeSet<u8> {
        let is_member = owner.has(Op::Pc);
        let requested = self.entities.iter().flat_map(|sender| {
            sender.code.values().filter_map(move |request| match request.op() {
                Op::Req | Op::Reqsw | Op::Reqew
                    if request.number(0) == Some(owner.index.into()) =>
                {
                    request.number(1)
                }
                Op::Preq | Op::Prqsw | Op::Prqew if is_member => request.number(1),
                Op::Retto if sender.index == owner.index => request.number(0),
                _ => None,
            })
        });
        let raised = (1..=6).filter(|&slot| owner.role().slot_names(slot).is_some());
        requested.map(|slot| slot as u8).chain(raised).collect()
    }

    pub(super) fn report(&self, offset: u16, finding: Diagnostic) {
        let mut findings = self.findings.borrow_mut();
        if findings.len() < MAX_FINDINGS {
            findings.push((offset, finding.at((self.locate)(offset))));
        }
    }

    pub(super) fn is_full(&self) -> bool {
        self.findings.borrow().len() >= MAX_FINDINGS
    }

    /// In the order of the code.
    pub(super) fn findings(self) -> Vec<Diagnostic> {
        let mut findings = self.findings.into_inner();
        findings.sort_by_key(|&(offset, _)| offset);
        findings.into_iter().map(|(_, finding)| finding).collect()
    }
}

impl<'a> EntityCode<'a> {
    /// The offsets at which it can run this opcode.
    pub(super) fn offsets_of(&self, op: Op) -> impl Iterator<Item = u16> {
        self.code
            .iter()
            .filter(move |(_, instruction)| instruction.op() == op)
            .map(|(&offset, _)| offset)
    }

    pub(super) fn has(&self, op: Op) -> bool {
        self.offsets_of(op).next().is_some()
    }

    pub(super) fn role(&self) -> Role {
        Role::of(self.has(Op::Line), self.has(Op::Char))
    }

    /// The fewest and the most times that init runs this opcode, not counting loops.
    pub(super) fn times_in_init(&self, op: Op) -> (usize, usize) {
        let counts = |instruction: &Instruction| instruction.op() == op;
        if self.init.values().any(counts) {
            extremes(&self.init, self.entity.slots[0], counts)
        } else {
            (0, 0)
        }
    }
}

/// The fewest and the most instructions that count on a way through `code` that never jumps back.
pub(super) fn extremes(
    code: &Code,
    start: u16,
    counts: impl Fn(&Instruction) -> bool,
) -> (usize, usize) {
    let mut from: BTreeMap<u16, (usize, usize)> = BTreeMap::new();
    for (&offset, instruction) in code.iter().rev() {
        let ahead = instruction.successors().filter_map(|next| from.get(&next).copied());
        let (fewest, most) = ahead.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1))).unwrap_or_default();
        let own = usize::from(counts(instruction));
        from.insert(offset, (fewest + own, most + own));
    }
    from.get(&start).copied().unwrap_or_default()
}
