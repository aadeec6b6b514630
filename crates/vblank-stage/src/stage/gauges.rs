//! Values that are drawn: as digits, and as bars.

use vblank_core::{Flip, Point, Rect};

use super::Stage;
use crate::{
    program::{
        op::{Place, Side},
        types::{Bar, Number, Reading},
    },
    runtime::{
        actors::{ActorId, ActorIndex},
        placement::Placed,
    },
};

impl Stage {
    /// A variable of an actor that is gone reads as 0.
    fn read(&self, row: ActorIndex, reading: Reading) -> i32 {
        let (code, actors) = (self.code(), &self.state.actors);
        match reading {
            Reading::Constant(value) => value,
            Reading::Variable(Place::Global(word)) => self.state.globals[word as usize],
            Reading::Variable(Place::Own(field)) => actors.get(code, row, field).unwrap_or(0),
            Reading::Variable(_) => 0,
            Reading::Of(holder, field) => {
                let other = actors.living(ActorId(self.read(row, Reading::Variable(holder))));
                other.and_then(|other| actors.get(code, other, field).ok()).unwrap_or(0)
            }
        }
    }

    /// The frame of a bar, and the part of it that is filled. Anything above 0 shows.
    pub(super) fn bar(&self, row: ActorIndex, bar: &Bar) -> Option<(Placed<'_>, Rect)> {
        let full = self.read(row, bar.full).max(1);
        let value = self.read(row, bar.value).clamp(0, full);
        let share = |length: u32| (u64::from(length) * value as u64).div_ceil(full as u64) as u32;
        let (area, width, height) = (bar.area, share(bar.area.width), share(bar.area.height));
        let part = match bar.from {
            Side::Left => Rect { width, ..area },
            Side::Right => Rect { x: area.right() - width as i32, width, ..area },
            Side::Top => Rect { height, ..area },
            Side::Bottom => Rect { y: area.bottom() - height as i32, height, ..area },
        };
        let (frame, at) =
            (&self.code().sprites[bar.sprite as usize], self.state.actors.position(row) + bar.at);
        (!part.is_empty()).then(|| (Placed::new(frame, at, Flip::NONE), part))
    }

    /// An eleventh frame is the minus sign. Without one, a negative number shows as 0.
    pub(super) fn digits(
        &self,
        row: ActorIndex,
        number: &Number,
    ) -> impl Iterator<Item = Placed<'_>> {
        let (code, value) = (self.code(), self.read(row, number.value));
        let glyphs = &code.art[number.digits];
        let minus = glyphs.get(10).filter(|_| value < 0);
        let size = if minus.is_some() { value.unsigned_abs() } else { value.max(0) as u32 };
        let count = (size.checked_ilog10().unwrap_or(0) + 1).max(number.pad);
        let digits =
            (0..count).rev().map(move |place| &glyphs[(size / 10_u32.pow(place) % 10) as usize]);
        let (first, step) = (self.state.actors.position(row) + number.at, number.step);
        (0..).zip(minus.into_iter().chain(digits)).map(move |(index, glyph)| {
            Placed::new(
                &code.sprites[glyph.sprite as usize],
                first + Point::new(step.wrapping_mul(index), 0),
                Flip::NONE,
            )
        })
    }
}
