//! Everything that changes while a field runs.

use alloc::collections::BTreeMap;
use alloc::vec;
use alloc::vec::Vec;

use super::{Actor, Body, Buttons, Fault, Memory};
use crate::field::MAX_LINES;
use crate::line::Line;
use crate::opcode::Op;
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
    pub(super) gateways_off: bool,
    /// By triangle.
    pub(super) locked_triangles: Vec<bool>,
    /// The last step was near a line with SLIP 1.
    pub(super) near_no_slide: bool,
    pub(super) held: Buttons,
    pub(super) held_before: Buttons,
    pub(super) windows: [Option<Window>; 4],
    /// By window: WMODE has made it one that OK does not close.
    pub(super) kept_open: [bool; 4],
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

/// An open dialogue window.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Window {
    /// The entity that waits.
    pub entity: u8,
    /// The index of its text.
    pub text: u8,
    /// The page on show, from 0.
    pub page: u16,
    /// The row under the cursor, if it asks a question.
    pub row: Option<u8>,
    pub(super) closing: bool,
}

impl Window {
    /// The page on show, in plain words.
    pub fn words(&self, field: &Field) -> alloc::string::String {
        let text = field.script.text(self.text).unwrap_or_default();
        crate::dialogue::pages(text)
            .nth(self.page.into())
            .map(crate::dialogue::plain)
            .unwrap_or_default()
    }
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
            kept_open: [false; 4],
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
        self.windows.iter().flatten().filter(|window| !window.closing)
    }

    /// Whether a window is open that OK would act on.
    pub fn awaits_ok(&self) -> bool {
        self.windows.iter().zip(self.kept_open).any(|(window, is_kept)| {
            window.is_some_and(|window| !window.closing && (window.row.is_some() || !is_kept))
        })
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
