//! The stack of the running script, and the variables that it loads and stores.

use super::{
    Engine, Run,
    actors::{ActorId, ActorIndex},
    values::index,
};
use crate::{
    error::Outcome,
    program::{op::Place, table::Id},
};

impl Engine<'_> {
    #[inline]
    pub(super) fn load(&mut self, run: &Run, place: Place) -> Outcome<i32> {
        Ok(match place {
            Place::Local(slot) => self.scratch.stack[run.base + usize::from(slot)],
            Place::Global(word) => self.state.globals[word as usize],
            Place::Element(array) => {
                self.pop_element(array).map(|word| self.state.globals[word])?
            }
            Place::Own(field) => self.state.actors.get(self.code, run.row, field)?,
            Place::Field(field) => {
                self.pop_actor(run).and_then(|row| self.state.actors.get(self.code, row, field))?
            }
            Place::FieldElement(array) => {
                let (row, field) = self.pop_field_element(run, array)?;
                self.state.actors.get(self.code, row, field)?
            }
        })
    }

    #[inline]
    pub(super) fn store(&mut self, run: &Run, place: Place) -> Outcome {
        let value = self.pop();
        match place {
            Place::Local(slot) => self.scratch.stack[run.base + usize::from(slot)] = value,
            Place::Global(word) => self.state.globals[word as usize] = value,
            Place::Element(array) => {
                self.pop_element(array).map(|word| self.state.globals[word] = value)?
            }
            Place::Own(field) => self.state.actors.set(self.code, run.row, field, value)?,
            Place::Field(field) => self
                .pop_actor(run)
                .and_then(|row| self.state.actors.set(self.code, row, field, value))?,
            Place::FieldElement(array) => {
                let (row, field) = self.pop_field_element(run, array)?;
                self.state.actors.set(self.code, row, field, value)?
            }
        }
        Ok(())
    }

    fn pop_element(&mut self, array: Id) -> Outcome<usize> {
        let words = self.code.globals[array].words();
        Ok(words.start + index(self.pop(), words.len(), self.code.globals.name(array))?)
    }

    #[inline(never)]
    fn pop_field_element(&mut self, run: &Run, array: Id) -> Outcome<(ActorIndex, Id)> {
        let arrays = &self.code.field_arrays;
        let field = arrays[array][index(self.pop(), arrays[array].len(), arrays.name(array))?];
        Ok((self.pop_actor(run)?, field))
    }

    /// An actor that is alive, or was at the start of this tick.
    #[inline]
    pub(super) fn pop_actor(&mut self, run: &Run) -> Outcome<ActorIndex> {
        let (id, actors) = (ActorId(self.pop()), &self.state.actors);
        if id == actors[run.row].id && id != ActorId::SCENE {
            return Ok(run.row);
        }
        actors.index_of(id).map_or_else(|| actors.stale(id), Ok)
    }

    #[inline]
    pub(super) fn push(&mut self, value: i32) {
        self.scratch.stack.push(value);
    }

    #[inline]
    pub(super) fn pop(&mut self) -> i32 {
        self.scratch.stack.pop().unwrap_or_default()
    }

    /// In the order in which they were pushed.
    #[inline]
    pub(super) fn pop_array<const N: usize>(&mut self) -> [i32; N] {
        let mut values = [0; N];
        values.iter_mut().rev().for_each(|value| *value = self.pop());
        values
    }

    #[inline]
    pub(super) fn change(&mut self, change: fn(i32) -> i32) {
        self.scratch.stack.last_mut().into_iter().for_each(|value| *value = change(*value));
    }
}
