//! Values that are known before the script runs, and global variables.

use alloc::{format, vec, vec::Vec};
use core::ops::RangeInclusive;

use vblank_core::{Point, Rect};

use super::{Checked, Compiler, declare, duplicate, misuse, unknown, within};
use crate::{
    arithmetic::Formula,
    limits,
    problem::Problem,
    program::{BUILT_IN_GLOBALS, Global},
    rules,
    syntax::ast::{Expr, ExprKind, Name, Pair, Value},
};

/// Words that mean something else in an expression.
const RESERVED: &[&str] = &[
    "self",
    "player",
    "tick",
    "camera",
    "held",
    "pressed",
    "released",
    "playing",
    "transforming",
    "casting",
    "spawn",
    "and",
    "or",
    "not",
    "is",
    "on",
    "off",
    "until",
    "while",
];
/// Far enough for any picture, and near enough that sums stay exact.
const REACH: i32 = 1 << 24;

pub(super) fn not_reserved(name: Name) -> Checked {
    if RESERVED.contains(&name.text) {
        Err(misuse(
            name.span,
            format!("`{}` is a word of the language, so it cannot be a name", name.text),
        ))
    } else {
        Ok(())
    }
}

impl Compiler<'_> {
    pub(super) fn built_in_globals(&mut self) {
        for (name, value) in [("true", 1), ("false", 0), ("nobody", 0)] {
            self.constants.push(name, value);
        }
        for (start, (name, value)) in (0..).zip(BUILT_IN_GLOBALS) {
            self.out.globals.push(name, Global { start, length: None, constant: false });
            self.out.initial_globals.push(value);
        }
    }

    pub(super) fn is_global(&self, name: &str) -> bool {
        self.constants.id(name).or(self.out.globals.id(name)).is_some()
    }

    pub(super) fn global(&mut self, name: Name, value: &Value, constant: bool) -> Checked {
        not_reserved(name)?;
        if self.out.fields.id(name.text).is_some() {
            return Err(duplicate(name).with_help("every actor has a variable of this name"));
        }
        if self.is_global(name.text) {
            return Err(duplicate(name));
        }
        if let (Value::One(value), true) = (value, constant) {
            let value = self.constant(value)?;
            return declare(&mut self.constants, name, value).map(drop);
        }
        let words = self.first_values(value, limits::GLOBAL_WORDS)?;
        let start = self.out.initial_globals.len();
        within(start + words.len(), limits::GLOBAL_WORDS, "global values", name.span)?;
        let length = (!matches!(value, Value::One(_))).then_some(words.len() as u32);
        self.out.initial_globals.extend(words);
        declare(&mut self.out.globals, name, Global { start: start as u32, length, constant })
            .map(drop)
    }

    /// The first value of a variable, or those of an array.
    pub(super) fn first_values(&self, value: &Value, longest: usize) -> Checked<Vec<i32>> {
        match value {
            Value::One(value) => Ok(vec![self.constant(value)?]),
            Value::List(values) => values.iter().map(|value| self.constant(value)).collect(),
            Value::Zeros(length) => {
                Ok(vec![0; self.ranged(length, "an array's length", 1..=longest as i32)? as usize])
            }
        }
    }

    /// Whether a name is that of a variable or an array, global or not, or of a constant.
    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.is_global(name)
            || self.out.fields.id(name).or(self.out.field_arrays.id(name)).is_some()
            || ["self", "player", "tick", "camera"].contains(&name)
    }

    pub(super) fn formula(&self, name: &str) -> Option<Formula> {
        Formula::named(name)
            .filter(|formula| !formula.is_replaceable() || self.out.function(name).is_none())
    }

    /// The value of `expr`, or else the part of it that has none yet. `is_local` tells which names
    /// are hidden by local variables.
    pub(super) fn fold<'e, 's>(
        &self,
        expr: &'e Expr<'s>,
        is_local: &dyn Fn(&str) -> bool,
    ) -> Result<i32, &'e Expr<'s>> {
        let fold = |part| self.fold(part, is_local);
        match &expr.kind {
            ExprKind::Number(value) => Ok(*value),
            ExprKind::Name(name)
                if !is_local(name.text)
                    && let Some(&value) = self.constants.get(name.text) =>
            {
                Ok(value)
            }
            ExprKind::Name(_) | ExprKind::Field(..) => {
                let text = &expr.dotted_name().ok_or(expr)?;
                let first = text.split('.').next().unwrap_or(text);
                let is_free = !is_local(first) && !self.is_variable(first);
                is_free.then(|| self.symbol(Name { text, span: expr.span })).flatten().ok_or(expr)
            }
            ExprKind::Negate(value) => fold(value).map(i32::wrapping_neg),
            ExprKind::Not(value) => Ok((fold(value)? == 0).into()),
            ExprKind::Binary(operator, pair) => {
                operator.apply(fold(&pair[0])?, fold(&pair[1])?).ok_or(expr)
            }
            ExprKind::Call(name, arguments) => {
                let formula = self
                    .formula(name.text)
                    .filter(|formula| formula.arity() == arguments.len())
                    .ok_or(expr)?;
                formula
                    .apply(&arguments.iter().map(fold).collect::<Result<Vec<_>, _>>()?)
                    .ok_or(expr)
            }
            _ => Err(expr),
        }
    }

    pub(super) fn constant(&self, expr: &Expr) -> Checked<i32> {
        self.fold(expr, &|_| false).map_err(|part| match &part.kind {
            ExprKind::Name(name) if !self.is_global(name.text) => {
                unknown("constant", *name, self.constants.names().chain(self.names.declared()))
                    .with_help("declare a constant above its first use")
            }
            ExprKind::Field(..)
                if let Some(text) = &part.dotted_name()
                    && !text.split('.').take(1).any(|first| self.is_variable(first)) =>
            {
                unknown("art or animation", Name { text, span: part.span }, self.out.art.names())
                    .with_help("declare art above a constant that names its tags")
            }
            ExprKind::Binary(..) => {
                Problem::new(rules::OUT_OF_RANGE, part.span, "this divides by zero".into())
            }
            _ => misuse(
                part.span,
                "this must be a constant: a value that is known before the script runs",
            ),
        })
    }

    pub(super) fn ranged(
        &self,
        expr: &Expr,
        what: &str,
        range: RangeInclusive<i32>,
    ) -> Checked<i32> {
        let value = self.constant(expr)?;
        if range.contains(&value) {
            return Ok(value);
        }
        let message =
            format!("{what} must be from {} to {}, not {value}", range.start(), range.end());
        Err(Problem::new(rules::OUT_OF_RANGE, expr.span, message))
    }

    pub(super) fn coordinate(&self, expr: &Expr) -> Checked<i32> {
        self.ranged(expr, "a position", -REACH..=REACH)
    }

    pub(super) fn point(&self, [x, y]: &Pair) -> Checked<Point> {
        Ok(Point::new(self.coordinate(x)?, self.coordinate(y)?))
    }

    pub(super) fn side(&self, expr: &Expr) -> Checked<u32> {
        self.ranged(expr, "a width or height", 1..=REACH).map(i32::cast_unsigned)
    }

    pub(super) fn rect(&self, [x, y, width, height]: &[Expr; 4]) -> Checked<Rect> {
        Ok(Rect::new(
            self.coordinate(x)?,
            self.coordinate(y)?,
            self.side(width)?,
            self.side(height)?,
        ))
    }
}
