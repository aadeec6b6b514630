//! Expressions, each of which leaves one value on the stack.

use alloc::format;

use super::{Checked, body::Body, choose, misuse, takes, unknown};
use crate::{
    arithmetic::Binary,
    check::UseKind,
    input::{Axis, Buttons},
    problem::Span,
    program::{
        op::{
            AXIS, Action, Animation, BoxKind, Coordinate, Edge, LayerChoice, Op, Pc, Place,
            QUERIES, Query, Side,
        },
        table::Id,
        types::BuiltIn,
    },
    syntax::ast::{self, Expr, ExprKind, Name, On, Pair},
};

pub(super) fn button(name: Name) -> Checked<Buttons> {
    Buttons::named(name.text).ok_or_else(|| {
        unknown("button", name, Buttons::NAMES.iter().copied())
            .with_help(&format!("the buttons are {}", Buttons::NAMES.join(", ")))
    })
}

fn bare_name<'s>(expr: &Expr<'s>, what: &str) -> Checked<Name<'s>> {
    if let ExprKind::Name(name) = expr.kind {
        Ok(name)
    } else {
        Err(misuse(expr.span, format!("the name of {what} is needed here")))
    }
}

impl Body<'_, '_, '_> {
    pub(super) fn fold(&self, expr: &Expr) -> Option<i32> {
        self.compiler.fold(expr, &|name| self.find_local(name).is_some()).ok()
    }

    pub(super) fn value(&mut self, expr: &Expr) -> Checked {
        let op = match (self.fold(expr), &expr.kind) {
            (Some(value), _) | (_, &ExprKind::Number(value)) => Op::Push(value),
            (_, ExprKind::Name(Name { text: "self", .. })) => return self.actor(None, expr.span),
            (_, ExprKind::Name(Name { text: "player", .. })) => Op::Ask(Query::Player),
            (_, ExprKind::Name(Name { text: "tick", .. })) => Op::Ask(Query::Tick),
            (_, ExprKind::Field(of, part)) => {
                self.part(of, *part)?.map_or_else(|| self.place(expr).map(Op::Load), Ok)?
            }
            (_, ExprKind::Name(_) | ExprKind::Index(..)) => Op::Load(self.place(expr)?),
            (_, ExprKind::Call(name, arguments)) => return self.call(*name, arguments, true),
            (_, ExprKind::Negate(value)) => self.value(value).map(|()| Op::Negate)?,
            (_, ExprKind::Not(value)) => self.value(value).map(|()| Op::Not)?,
            (_, ExprKind::Binary(operator, pair)) => {
                if matches!(operator, Binary::Equal | Binary::Unequal) {
                    // A test against `nobody` says nothing of the type.
                    let others = [(&pair[0], &pair[1]), (&pair[1], &pair[0])].into_iter();
                    for (actor, _) in others
                        .filter(|(_, other)| self.fold(other).is_none())
                        .collect::<alloc::vec::Vec<_>>()
                    {
                        self.note_use(actor, UseKind::Tested);
                    }
                }
                self.values(&pair[..]).map(|()| Op::Binary(*operator))?
            }
            (_, ExprKind::And(pair)) => return self.short_circuit(pair, Op::JumpUnless),
            (_, ExprKind::Or(pair)) => return self.short_circuit(pair, Op::JumpIf),
            (_, ExprKind::Is(actor, kind)) => {
                self.note_use(actor, UseKind::Tested);
                self.value(actor)?;
                Op::Ask(Query::Is(self.compiler.find_type(*kind)?))
            }
            (_, ExprKind::Button(edge, name)) => {
                let edge = choose(
                    *edge,
                    "test",
                    &[
                        ("held", Edge::Held),
                        ("pressed", Edge::Pressed),
                        ("released", Edge::Released),
                    ],
                )?;
                Op::Ask(Query::Button(edge, button(*name)?))
            }
            (_, ExprKind::Playing(animation, on)) => {
                let animation = self.animation(self.type_of(on), animation)?;
                self.actor(on.as_deref(), expr.span)?;
                Op::Ask(Query::Playing(animation))
            }
            (_, ExprKind::Transforming(layer, on)) => {
                self.actor(on.as_deref(), expr.span)?;
                Op::Ask(Query::Transforming(self.layer(self.type_of(on), layer.as_ref(), on)?))
            }
            (_, ExprKind::Casting(on)) => {
                self.actor(on.as_deref(), expr.span).map(|()| Op::Ask(Query::Casting))?
            }
            (_, ExprKind::Spawn(spawn)) => return self.spawn(spawn),
        };
        self.emit(op);
        Ok(())
    }

    fn values(&mut self, values: &[Expr]) -> Checked {
        values.iter().try_for_each(|value| self.value(value))
    }

    /// Pushes the actor that a command names, or else the owner.
    pub(super) fn actor(&mut self, actor: Option<&Expr>, span: Span) -> Checked {
        match actor {
            Some(actor) => self.value(actor),
            None => self
                .needs_owner(span, "name the actor, as in `play walk on hero`")
                .map(|()| self.emit(Op::Ask(Query::Owner))),
        }
    }

    /// The type of the actor that a command acts on, where only one is possible.
    pub(super) fn type_of(&self, on: &On) -> Option<Id> {
        self.owner_type().filter(|_| on.is_none())
    }

    /// An animation of an actor of type `kind`, or of any type. One that is a value is pushed.
    pub(super) fn animation(
        &mut self,
        kind: Option<Id>,
        animation: &ast::Animation,
    ) -> Checked<Animation> {
        match animation {
            ast::Animation::Named(path)
                if self.compiler.out.animation(&path.text).is_none()
                    && self.starts_with_variable(path) =>
            {
                self.value(&path.as_variable())?
            }
            ast::Animation::Element(path, index) => self.element_of(path, index)?,
            ast::Animation::Value(value) => self.value(value)?,
            _ => return self.compiler.animation(kind, animation),
        }
        Ok(Animation::Value)
    }

    pub(super) fn layer(
        &self,
        kind: Option<Id>,
        layer: Option<&ast::Animation>,
        on: &On,
    ) -> Checked<LayerChoice> {
        Ok(match layer {
            Some(animation) => LayerChoice::Running(self.compiler.animation(kind, animation)?),
            None if on.is_some() => LayerChoice::Primary,
            None => LayerChoice::Own,
        })
    }

    /// Gives 1 or 0.
    fn short_circuit(&mut self, [first, second]: &Pair, decided: fn(Pc) -> Op) -> Checked {
        self.value(first)?;
        self.emit(Op::Duplicate);
        let skip = self.jump(decided);
        self.emit(Op::Pop);
        self.value(second)?;
        self.patch([skip], self.here());
        self.emit(Op::Truth);
        Ok(())
    }

    /// The last step of `hotspot(name).x` or `bounds(actor).left`, if it is one of these.
    fn part(&mut self, of: &Expr, part: Name) -> Checked<Option<Op>> {
        let (query, actor) = match &of.kind {
            ExprKind::Call(function @ Name { text: "hotspot", .. }, arguments) => {
                takes(*function, arguments.len().clamp(1, 2), arguments.len())?;
                let hotspot = self.compiler.find_hotspot(bare_name(&arguments[0], "a hotspot")?)?;
                (
                    Query::Hotspot(
                        hotspot,
                        choose(part, "axis", &[("x", Coordinate::X), ("y", Coordinate::Y)])?,
                    ),
                    arguments.get(1),
                )
            }
            ExprKind::Call(function @ Name { text: "bounds", .. }, arguments) => {
                takes(*function, arguments.len().min(1), arguments.len())?;
                let sides = [
                    ("left", Side::Left),
                    ("top", Side::Top),
                    ("right", Side::Right),
                    ("bottom", Side::Bottom),
                ];
                (Query::Bounds(choose(part, "edge", &sides)?), arguments.first())
            }
            _ => return Ok(None),
        };
        self.actor(actor, of.span)?;
        Ok(Some(Op::Ask(query)))
    }

    pub(super) fn call(&mut self, name: Name, arguments: &[Expr], keep: bool) -> Checked {
        let formula = self.compiler.formula(name.text);
        let is_query = QUERIES.contains(&name.text)
            || name.text == AXIS && self.compiler.out.function(AXIS).is_none();
        let op = if formula.is_none() && !is_query {
            let function = self.compiler.find_function(name, arguments.len())?;
            self.note_arguments(function, arguments);
            self.values(arguments).map(|()| Op::Call { function, keep })?
        } else if !keep {
            return Err(misuse(
                name.span,
                format!("`{}` only gives a value, and nothing is done with it", name.text),
            ));
        } else if let Some(formula) = formula {
            takes(name, formula.arity(), arguments.len())?;
            self.values(arguments).map(|()| Op::Formula(formula))?
        } else {
            Op::Ask(self.query(name, arguments)?)
        };
        self.emit(op);
        Ok(())
    }

    pub(super) fn note_arguments(&mut self, function: Id, arguments: &[Expr]) {
        (0..).zip(arguments).for_each(|(place, argument)| {
            self.note_use(argument, UseKind::Passed(function, place))
        });
    }

    fn query(&mut self, name: Name, arguments: &[Expr]) -> Checked<Query> {
        match name.text {
            "hotspot" => {
                return Err(misuse(name.span, "a hotspot is a point").with_help("add `.x` or `.y`"));
            }
            "bounds" => {
                return Err(misuse(name.span, "bounds are a box")
                    .with_help("add `.left`, `.top`, `.right` or `.bottom`"));
            }
            other => takes(name, if other == "overlaps" { 2 } else { 1 }, arguments.len())?,
        }
        let first = &arguments[0];
        Ok(match name.text {
            "random" => self.value(first).map(|()| Query::Random)?,
            AXIS => {
                let axes = Axis::ALL.map(|axis| (axis.name(), axis));
                Query::Axis(choose(bare_name(first, "an axis")?, "axis", &axes)?)
            }
            "exists" => self.value(first).map(|()| Query::Exists)?,
            "overlaps" => Query::Overlaps(self.boxes(first)?, self.boxes(&arguments[1])?),
            "count" => Query::Count(self.compiler.find_type(bare_name(first, "a type")?)?),
            _ => {
                self.emit_all([Op::Push(0), Op::Push(i32::MAX)]);
                Query::Next(self.compiler.find_type(bare_name(first, "a type")?)?)
            }
        })
    }

    /// Pushes the actor of `other.hurt`, and gives the kind of box.
    fn boxes(&mut self, expr: &Expr) -> Checked<BoxKind> {
        let ExprKind::Field(actor, kind) = &expr.kind else {
            return Err(misuse(expr.span, "an actor and a kind of box are needed here")
                .with_help("as in `self.attack`"));
        };
        self.value(actor)?;
        choose(
            *kind,
            "kind of box",
            &[("attack", BoxKind::Attack), ("hurt", BoxKind::Hurt), ("bounds", BoxKind::Bounds)],
        )
    }

    pub(super) fn spawn(&mut self, spawn: &ast::Spawn) -> Checked {
        let kind = self.compiler.find_type(spawn.kind)?;
        self.emit(Op::Do(Action::Spawn(kind)));
        for (axis, value) in [BuiltIn::X, BuiltIn::Y].into_iter().zip(spawn.at.iter().flatten()) {
            self.initialise(axis as Id, value)?;
        }
        spawn.with.iter().try_for_each(|(name, value)| {
            self.initialise(self.compiler.find_field(Some(kind), *name)?, value)
        })
    }

    fn initialise(&mut self, field: Id, value: &Expr) -> Checked {
        self.emit(Op::Duplicate);
        self.value(value).map(|()| self.emit(Op::Store(Place::Field(field))))
    }
}
