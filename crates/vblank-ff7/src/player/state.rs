//! Everything that changes while a field runs.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::{Actor, Body, Buttons, Fault, Memory, Scenery, Window, WindowLayout};
use crate::field::MAX_LINES;
use crate::line::Line;
use crate::opcode::{Instruction, Op};
use crate::{Cast, Destination, Field, Rules};

/// A field's state: plain data, apart from the [`Field`] that it plays.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Player {
    pub(super) rules: Rules,
    pub(super) frame: u32,
    pub(super) memory: Memory,
    pub(super) actors: Vec<Actor>,
    pub(super) bodies: Vec<Body>,
    pub(super) lines: Vec<LineRecord>,
    pub(super) cast: Cast,
    /// The entity that ran PC for each character.
    pub(super) characters: BTreeMap<u8, u8>,
    /// One bit for each character that IFMEMBQ finds.
    pub(super) available: u32,
    pub(super) controlled: u8,
    pub(super) locked: bool,
    /// What UC last said. ASK, SPLIT and JOIN lock control too, and then go back to this.
    pub(super) locked_by_script: bool,
    /// The entity that runs a SPLIT or a JOIN.
    pub(super) leading: Option<u8>,
    pub(super) last_field: u16,
    pub(crate) scenery: Scenery,
    pub(super) gateways_off: bool,
    /// By triangle.
    pub(super) locked_triangles: Vec<bool>,
    /// The last step was near a line with SLIP 1.
    pub(super) near_no_slide: bool,
    pub(super) held: Buttons,
    pub(super) held_before: Buttons,
    pub(super) windows: [Option<Window>; 4],
    pub(super) layouts: [WindowLayout; 4],
    /// Where the cursor of a question goes next, without a key.
    pub(super) chosen_row: Option<u8>,
    pub(super) random: u32,
    pub(super) movie_began: u32,
    pub(super) destination: Option<Destination>,
    pub(super) fault: Option<Fault>,
}

/// One of the field's 32 line records.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct LineRecord {
    /// The entity whose slots it raises.
    pub entity: u8,
    /// The offset of the LINE that made it.
    pub origin: u16,
    /// The trigger.
    pub line: Line,
    pub(super) no_slide: bool,
}

impl Player {
    /// The state before any init has run.
    pub(super) fn blank(field: &Field, rules: Rules, memory: Memory) -> Self {
        let script = &field.script;
        let has_char = |entity| script.can_run(entity, Op::Char);
        Self {
            rules,
            frame: 0,
            memory,
            actors: vec![Actor::NEW; script.entities().len()],
            bodies: vec![Body::new(script.scale()); script.model_count().max(1).into()],
            lines: Vec::with_capacity(MAX_LINES),
            cast: Cast::new(rules, script.entities().iter().map(has_char)),
            characters: BTreeMap::new(),
            available: 0,
            controlled: 0,
            locked: false,
            gateways_off: false,
            locked_triangles: vec![false; field.walkmesh.triangles.len()],
            near_no_slide: false,
            held: Buttons::default(),
            held_before: Buttons::default(),
            windows: [None; 4],
            layouts: core::array::from_fn(WindowLayout::new),
            chosen_row: None,
            locked_by_script: false,
            leading: None,
            last_field: 0,
            scenery: Scenery::new(field),
            random: 1,
            movie_began: 0,
            destination: None,
            fault: None,
        }
    }

    /// The rules that it plays by.
    pub fn rules(&self) -> Rules {
        self.rules
    }

    /// The variables.
    pub fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The variables, to change between frames.
    pub fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }

    /// The entities, in file order.
    pub fn actors(&self) -> &[Actor] {
        &self.actors
    }

    /// The models, in the loader's order.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The lines, in the order in which their LINEs ran.
    pub fn lines(&self) -> &[LineRecord] {
        &self.lines
    }

    /// The line of an entity's latest LINE.
    pub fn line_of(&self, entity: u8) -> Option<&Line> {
        Some(&self.lines[usize::from(self.actors.get(usize::from(entity))?.line?)].line)
    }

    /// The index of the model that the player controls.
    pub fn controlled(&self) -> u8 {
        self.controlled
    }

    /// The model that the player controls.
    pub fn hero(&self) -> &Body {
        &self.bodies[usize::from(self.controlled)]
    }

    /// Whether a script has taken control away.
    pub fn is_locked(&self) -> bool {
        self.locked
    }

    /// Whether gateways work, as they do until MPJPO 1.
    pub fn gateways_work(&self) -> bool {
        !self.gateways_off
    }

    /// Whether IDLCK has made this triangle a wall.
    pub fn is_triangle_locked(&self, triangle: u16) -> bool {
        self.locked_triangles.get(usize::from(triangle)) == Some(&true)
    }

    /// The open windows.
    pub fn windows(&self) -> impl Iterator<Item = &Window> {
        self.windows.iter().flatten().filter(|window| !window.is_closing())
    }

    /// Those too that are closing, each with its layout.
    pub(crate) fn laid_out_windows(&self) -> impl Iterator<Item = (&Window, &WindowLayout)> {
        self.windows
            .iter()
            .zip(&self.layouts)
            .filter_map(|(it, layout)| Some((it.as_ref()?, layout)))
    }

    /// Whether a window is open that OK would act on.
    pub fn awaits_ok(&self) -> bool {
        self.laid_out_windows().any(|(window, layout)| window.awaits_ok(layout))
    }

    /// Puts the cursor of the open question on this row, or on the nearest that it offers.
    pub(crate) fn choose_row(&mut self, row: u8) {
        self.chosen_row = Some(row);
    }

    /// Puts the player somewhere, as XYZI and DIR would.
    pub(crate) fn place_hero(
        &mut self,
        triangle: u16,
        position: crate::Vec3,
        facing: crate::Direction,
    ) {
        let hero = self.hero_mut();
        hero.place(position);
        (hero.triangle, hero.facing) = (triangle, facing);
    }

    /// Whether an entity's wait in this opcode will end by itself, after a count of frames.
    pub(crate) fn is_timed(&self, entity: u8, op: Op) -> bool {
        match op {
            Op::Scrlw => self.scenery.scroll.is_gliding(),
            Op::Jump | Op::Ofstw | Op::Fadew => true,
            _ => self.actors[usize::from(entity)].wait > 0,
        }
    }

    /// The entity that a request is addressed to.
    pub(crate) fn addressee(&self, request: &Instruction) -> Option<u8> {
        match request.op() {
            Op::Req | Op::Reqsw | Op::Reqew => request.number(0).map(|entity| entity as u8),
            Op::Preq | Op::Prqsw | Op::Prqew => self.party_entity(request.number(0)?),
            _ => None,
        }
    }

    /// Where the player has gone, once the field is left.
    pub fn destination(&self) -> Option<Destination> {
        self.destination
    }

    /// What stopped the field, if anything has.
    pub fn fault(&self) -> Option<Fault> {
        self.fault
    }

    pub(super) fn hero_mut(&mut self) -> &mut Body {
        &mut self.bodies[usize::from(self.controlled)]
    }

    pub(super) fn pressed(&self) -> Buttons {
        self.held.without(self.held_before)
    }

    pub(super) fn model_of(&self, entity: u8) -> Option<u8> {
        self.actors.get(usize::from(entity))?.model
    }

    pub(super) fn body_of(&mut self, entity: u8) -> Option<&mut Body> {
        self.model_of(entity).map(|model| &mut self.bodies[usize::from(model)])
    }

    /// The entity of whoever holds this place in the party.
    pub(super) fn party_entity(&self, place: i32) -> Option<u8> {
        let character = *self.memory.party().get(usize::try_from(place).ok()?)?;
        self.characters.get(&character).copied().filter(|_| character != super::memory::NOBODY)
    }

    /// Makes a script the entity's running one, parking what it ran.
    pub(super) fn preempt(&mut self, entity: u8, slot: u8, offset: u16, priority: u8) {
        self.actors[usize::from(entity)].preempt(slot, offset, priority);
        if let Some(body) = self.body_of(entity) {
            body.scripted = None;
        }
    }
}
