//! The sprites and tasks of an animation, each followed from the command that made it.

use std::collections::BTreeMap;
use std::sync::Arc;

use vblank_cvm::{Fault, Frame, Memory};

use super::interface::Slots;

/// The order is that of `Interface::slots`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ActorKind {
    Sprite,
    Task,
}

impl ActorKind {
    pub(super) const BOTH: [Self; 2] = [Self::Sprite, Self::Task];

    pub(crate) fn name(self) -> &'static str {
        ["sprite", "task"][self as usize]
    }
}

/// One life of a sprite or a task.
#[derive(Clone, Debug)]
pub(crate) struct Actor {
    /// Its template or first function, with a number from the second of that name on.
    pub name: Arc<str>,
    pub kind: ActorKind,
    /// Its index in `gSprites` or `gTasks`.
    pub slot: u32,
    /// The offset of the command that made it, or that made what made it.
    pub command: Option<u32>,
    /// The function that it runs next.
    pub callback: u32,
    /// The one that it began this frame with.
    pub current_callback: u32,
    /// The one that it began its life with.
    pub first_callback: u32,
    /// A sprite's template.
    pub template: Option<u32>,
    /// False once it is destroyed.
    pub is_alive: bool,
    /// Whether it was made in this frame.
    pub is_new: bool,
}

#[derive(Clone, Default)]
pub(super) struct Actors {
    /// Oldest first. One that is made and destroyed in one frame stays for that frame.
    pub all: Vec<Actor>,
    /// A bit for each slot that the scene itself fills, by kind.
    scenery: [u128; 2],
    name_counts: BTreeMap<String, u32>,
}

impl Actors {
    /// None yet: whatever is in use now belongs to the scene.
    pub(super) fn new(memory: &mut Memory, slots: &[Option<Slots>; 2]) -> Result<Self, Fault> {
        Ok(Self {
            scenery: [in_use(memory, &slots[0])?, in_use(memory, &slots[1])?],
            ..Self::default()
        })
    }

    pub(super) fn begin_frame(&mut self) {
        self.all.retain(|actor| actor.is_alive);
        for actor in &mut self.all {
            (actor.is_new, actor.current_callback) = (false, actor.callback);
        }
    }

    /// Notes a new sprite or task in `slot`, which ends the life of any that was there.
    pub(super) fn add(
        &mut self,
        memory: &mut Memory,
        slots: &Slots,
        kind: ActorKind,
        slot: u32,
        command: Option<u32>,
    ) -> Result<(), Fault> {
        if slot >= slots.len {
            return Ok(());
        }
        self.scenery[kind as usize] &= !(1 << slot);
        for former in self.all.iter_mut().filter(|actor| (actor.kind, actor.slot) == (kind, slot)) {
            former.is_alive = false;
        }
        let address = slots.address_of(slot);
        let callback = memory.get(address, &slots.callback)? as u32;
        let template =
            slots.element.field("template").map(|field| memory.get(address, field)).transpose()?;
        let template = template.map(|template| template as u32);
        let symbol =
            template.into_iter().chain([callback]).find_map(|it| memory.program().symbol_at(it));
        let name = symbol.map_or_else(|| kind.name().to_owned(), |symbol| symbol.name);
        let count =
            self.name_counts.entry(name.clone()).and_modify(|count| *count += 1).or_insert(1);
        let name = if *count == 1 { name } else { format!("{name} {count}") }.into();
        self.all.push(Actor {
            name,
            kind,
            slot,
            command,
            callback,
            current_callback: callback,
            first_callback: callback,
            template,
            is_alive: true,
            is_new: true,
        });
        Ok(())
    }

    /// Brings all up to date with memory, which also finds a sprite that code made by copying another.
    pub(super) fn refresh(
        &mut self,
        memory: &mut Memory,
        slots: &[Option<Slots>; 2],
    ) -> Result<(), Fault> {
        for (kind, table) in ActorKind::BOTH.into_iter().zip(slots) {
            let (mut unknown, Some(slots)) = (in_use(memory, table)?, table) else { continue };
            self.scenery[kind as usize] &= unknown;
            unknown &= !self.scenery[kind as usize];
            for actor in self.all.iter_mut().filter(|actor| actor.kind == kind && actor.is_alive) {
                actor.is_alive = unknown >> actor.slot & 1 == 1;
                unknown &= !(1 << actor.slot);
                if actor.is_alive {
                    actor.callback =
                        memory.get(slots.address_of(actor.slot), &slots.callback)? as u32;
                }
            }
            // Only tasks copy sprites, and mostly as soon as they start.
            let newest_task = self.all.iter().rev().find(|actor| actor.kind == ActorKind::Task);
            let command = newest_task.and_then(|task| task.command);
            for slot in (0..slots.len).filter(|slot| unknown >> slot & 1 == 1) {
                self.add(memory, slots, kind, slot, command)?;
            }
        }
        self.all.retain(|actor| actor.is_alive || actor.is_new);
        Ok(())
    }

    /// The newest one made by a command whose callback is among the running functions.
    pub(super) fn running(
        &self,
        program: &vblank_cvm::Program,
        backtrace: &[Frame],
    ) -> Option<&Actor> {
        self.all.iter().rev().filter(|actor| actor.command.is_some()).find(|actor| {
            let callback = program.symbol_at(actor.callback);
            callback.is_some_and(|callback| {
                backtrace.iter().any(|frame| frame.function == callback.name)
            })
        })
    }
}

/// A bit for each slot that is in use.
fn in_use(memory: &mut Memory, slots: &Option<Slots>) -> Result<u128, Fault> {
    let Some(slots) = slots else { return Ok(0) };
    (0..slots.len).try_fold(0, |bits, slot| {
        Ok(bits | u128::from(memory.get(slots.address_of(slot), &slots.in_use)? != 0) << slot)
    })
}
