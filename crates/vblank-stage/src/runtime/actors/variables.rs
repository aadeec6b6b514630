//! An actor's variables.

use alloc::format;

use vblank_core::{Flip, Point};

use super::{ActorIndex, ActorTable, SCENE, Wakeup};
use crate::{
    error::{ErrorKind, Outcome},
    program::{
        Compiled,
        table::Id,
        types::{BUILT_IN, BuiltIn, OPTIONAL, Optional},
    },
};

impl ActorTable {
    #[inline]
    pub(crate) fn words_of(&self, row: ActorIndex) -> &[i32] {
        &self.words[self.rows[row].words]
    }

    #[inline]
    pub(crate) fn built_in(&self, row: ActorIndex, variable: BuiltIn) -> i32 {
        self.words_of(row)[variable as usize]
    }

    #[inline]
    pub(crate) fn optional(&self, code: &Compiled, row: ActorIndex, variable: Optional) -> i32 {
        let word =
            code.optional(variable).and_then(|field| self.words_of(row).get(usize::from(field)));
        word.copied().unwrap_or(OPTIONAL[variable as usize].1)
    }

    #[inline]
    pub(crate) fn position(&self, row: ActorIndex) -> Point {
        Point::new(self.built_in(row, BuiltIn::X), self.built_in(row, BuiltIn::Y))
    }

    #[inline]
    pub(crate) fn flip(&self, row: ActorIndex) -> Flip {
        Flip::new(
            self.built_in(row, BuiltIn::Mirrored) != 0,
            self.built_in(row, BuiltIn::Flipped) != 0,
        )
    }

    /// Which of an actor's words holds a variable or slot.
    #[inline]
    pub(crate) fn offset(&self, code: &Compiled, row: ActorIndex, field: Id) -> Outcome<usize> {
        if usize::from(field) < BUILT_IN.len() && row != SCENE {
            return Ok(field.into());
        }
        let kind = self.rows[row].kind;
        code.types[kind].offset(field).ok_or_else(|| {
            ErrorKind::UnknownName.because(format!(
                "`{}` has no `{}`",
                code.types.name(kind),
                code.fields.name(field)
            ))
        })
    }

    #[inline]
    pub(crate) fn get(&self, code: &Compiled, row: ActorIndex, field: Id) -> Outcome<i32> {
        Ok(self.words_of(row)[self.offset(code, row, field)?])
    }

    #[inline]
    pub(crate) fn set(
        &mut self,
        code: &Compiled,
        row: ActorIndex,
        field: Id,
        value: i32,
    ) -> Outcome {
        let offset = self.offset(code, row, field)?;
        let actor = &mut self.rows[row];
        if core::mem::replace(&mut self.words[actor.words][offset], value) != value {
            const X: Id = BuiltIn::X as Id;
            const Y: Id = BuiltIn::Y as Id;
            const SPEED_X: Id = BuiltIn::SpeedX as Id;
            const SPEED_Y: Id = BuiltIn::SpeedY as Id;
            match field {
                X => actor.step.x = 0,
                Y => actor.step.y = 0,
                SPEED_X | SPEED_Y => {
                    (actor.may_move, self.wakeups[row]) = (actor.alive, Wakeup::NOW)
                }
                _ => self.unsorted |= field == BuiltIn::Priority as Id,
            }
        }
        Ok(())
    }
}
