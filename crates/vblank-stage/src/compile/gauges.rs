//! The `number` and `bar` entries of a type.

use vblank_core::{Point, Rect};

use super::{Checked, Compiler, choose, find, misuse, pack::drawn_part};
use crate::{
    program::{
        op::{Place, Side},
        table::Id,
        types::{Bar, Number, Reading},
    },
    syntax::ast::{self, Expr, ExprKind, Name},
};

impl Compiler<'_> {
    pub(super) fn number(&self, kind: Id, number: &ast::Number) -> Checked<Number> {
        let digits = find(&self.out.art, "art", number.digits.name())?;
        let [zero, _, _, _, _, _, _, _, _, _, ..] = self.out.art[digits][..] else {
            return Err(misuse(number.digits.span, "digits need ten frames, from 0 to 9"));
        };
        let width = self.out.sprites[zero.sprite as usize].size.width as i32;
        Ok(Number {
            value: self.reading(kind, &number.variable)?,
            digits,
            at: number.at.as_ref().map_or(Ok(Point::ZERO), |at| self.point(at))?,
            pad: number
                .pad
                .as_ref()
                .map_or(Ok(1), |pad| self.ranged(pad, "the number of digits", 1..=10))?
                as u32,
            step: number.step.as_ref().map_or(Ok(width), |step| self.coordinate(step))?,
        })
    }

    pub(super) fn bar(&mut self, kind: Id, bar: &ast::Bar) -> Checked<Bar> {
        let sprite = self.one_sprite(&bar.frames)?;
        self.spend_drawing(
            self.out.sprites[sprite as usize].region.size().area(),
            bar.frames.art.span,
        )?;
        let frame = &self.out.sprites[sprite as usize];
        let drawn: Rect =
            drawn_part(frame.region, |at| self.out.images[frame.image as usize].color(at));
        let sides = [
            ("left", Side::Left),
            ("right", Side::Right),
            ("top", Side::Top),
            ("bottom", Side::Bottom),
        ];
        Ok(Bar {
            value: self.reading(kind, &bar.variable)?,
            full: self.reading(kind, &bar.full)?,
            sprite,
            area: drawn.moved(frame.trim - frame.region.corner()),
            at: bar.at.as_ref().map_or(Ok(Point::ZERO), |at| self.point(at))?,
            from: bar.from.map_or(Ok(Side::Left), |from| choose(from, "side", &sides))?,
        })
    }

    fn reading(&self, kind: Id, value: &Expr) -> Checked<Reading> {
        let place = |name: Name| match self.out.globals.get(name.text) {
            Some(global) => Ok(Place::Global(global.start)),
            None => self.find_field(Some(kind), name).map(Place::Own),
        };
        match &value.kind {
            ExprKind::Name(name) if self.constants.id(name.text).is_none() => {
                place(*name).map(Reading::Variable)
            }
            ExprKind::Field(holder, name) if let ExprKind::Name(holder) = holder.kind => {
                Ok(Reading::Of(place(holder)?, self.find_field(None, *name)?))
            }
            _ => self.constant(value).map(Reading::Constant),
        }
    }
}
