//! From a name to the variable that it stands for.

use alloc::format;

use super::{Checked, body::Body, choose, misuse, unknown};
use crate::{
    check::{ParameterUse, UseKind},
    problem::{Problem, Span},
    program::{
        CAMERA_X, CAMERA_Y, RoutineKind,
        op::{Op, Place},
        types::{CONTACT, STAND_IN_TYPE, Trigger},
    },
    syntax::ast::{Expr, ExprKind, Name, Path},
};

impl Body<'_, '_, '_> {
    /// The variable that `expr` names, after pushing its index or its actor.
    pub(super) fn place(&mut self, expr: &Expr) -> Checked<Place> {
        match &expr.kind {
            ExprKind::Name(name) => self.variable(*name),
            ExprKind::Field(of, part) => match of.kind {
                ExprKind::Name(Name { text: "camera", .. }) => choose(
                    *part,
                    "part of the camera",
                    &[("x", Place::Global(CAMERA_X as u32)), ("y", Place::Global(CAMERA_Y as u32))],
                ),
                ExprKind::Name(name @ Name { text: "contact", .. })
                    if !self.is_variable(name.text) =>
                {
                    self.contact(name.span, *part)
                }
                _ if let Some(problem) = self.unknown_tag(expr) => Err(problem),
                _ => {
                    self.value(of)?;
                    let field = self.compiler.find_field(None, *part)?;
                    self.note_use(of, UseKind::Variable(field, expr.span));
                    Ok(Place::Field(field))
                }
            },
            ExprKind::Index(owner, name, index) => self.element(owner.as_deref(), *name, index),
            _ => Err(misuse(expr.span, "this is not a variable")),
        }
    }

    pub(super) fn is_variable(&self, name: &str) -> bool {
        self.find_local(name).is_some() || self.compiler.is_variable(name)
    }

    /// Whether a path such as `other.look` starts with a variable.
    pub(super) fn starts_with_variable(&self, path: &Path) -> bool {
        path.text.split('.').take(1).any(|first| self.is_variable(first))
    }

    /// Whether the last name of a path is that of an array.
    pub(super) fn is_array(&self, path: &Path) -> bool {
        let (out, last) = (&self.compiler.out, path.text.rsplit('.').next().unwrap_or_default());
        let is_global = out.globals.get(&path.text).is_some_and(|global| global.length.is_some());
        self.find_local(&path.text).is_none() && (is_global || out.field_arrays.id(last).is_some())
    }

    /// Pushes an element of the array that `path` names.
    pub(super) fn element_of(&mut self, path: &Path, index: &Expr) -> Checked {
        let place = match &path.as_variable().kind {
            ExprKind::Field(owner, name) => self.element(Some(owner), *name, index)?,
            _ => self.element(None, path.name(), index)?,
        };
        self.emit(Op::Load(place));
        Ok(())
    }

    fn element(&mut self, owner: Option<&Expr>, name: Name, index: &Expr) -> Checked<Place> {
        let out = &self.compiler.out;
        let global = out.globals.id(name.text).filter(|_| owner.is_none());
        let (place, length) = match (global, out.field_arrays.id(name.text)) {
            (Some(array), _) => {
                let length = out.globals[array].length.map(|length| length as usize);
                (
                    Place::Element(array),
                    length.ok_or_else(|| {
                        misuse(name.span, format!("`{}` is not an array", name.text))
                    })?,
                )
            }
            (None, Some(array)) => {
                let (first, length) = (out.field_arrays[array][0], out.field_arrays[array].len());
                let kind = self.owner_type().filter(|_| owner.is_none());
                self.compiler.find_field(kind, Name { text: out.fields.name(first), ..name })?;
                self.actor(owner, name.span)?;
                owner
                    .into_iter()
                    .for_each(|owner| self.note_use(owner, UseKind::Variable(first, name.span)));
                (Place::FieldElement(array), length)
            }
            (None, None) => {
                return Err(unknown(
                    "array",
                    name,
                    out.globals.names().chain(out.field_arrays.names()),
                ));
            }
        };
        if self.fold(index).is_some() {
            self.compiler.ranged(
                index,
                &format!("an index of `{}`", name.text),
                0..=length as i32 - 1,
            )?;
        }
        self.value(index).map(|()| place)
    }

    /// A handler may wait, so it keeps its collision's details in local variables.
    fn contact(&mut self, span: Span, part: Name) -> Checked<Place> {
        if !matches!(
            self.kind(),
            RoutineKind::Handler(_, Trigger::Hit | Trigger::Hurt | Trigger::Touch)
        ) {
            return Err(misuse(span, "only `on hit`, `on hurt` and `on touch` have a contact")
                .with_help("pass its parts to a function as values"));
        }
        let part = choose(
            part,
            "part of a contact",
            &[0, 1, 2, 3].map(|number: u8| (CONTACT[usize::from(number)], number)),
        )?;
        let first = match self.compiler.out.routines[self.routine].contact {
            Some(first) => first,
            None => CONTACT.iter().try_fold(u8::MAX, |first, part| {
                Ok(self.local(&format!("contact.{part}"), span)?.min(first))
            })?,
        };
        self.compiler.out.routines[self.routine].contact = Some(first);
        Ok(Place::Local(first + part))
    }

    /// Notes what is done with `actor`, if it is a parameter.
    pub(super) fn note_use(&mut self, actor: &Expr, kind: UseKind) {
        let ExprKind::Name(name) = actor.kind else { return };
        let (routine, count) = (self.routine, self.compiler.out.routines[self.routine].parameters);
        let parameter = self.find_local(name.text).filter(|&slot| slot < count);
        self.compiler.parameter_uses.extend(parameter.map(|parameter| ParameterUse {
            routine,
            parameter,
            kind,
        }));
    }

    fn variable(&self, name: Name) -> Checked<Place> {
        let out = &self.compiler.out;
        if let Some(slot) = self.find_local(name.text) {
            return Ok(Place::Local(slot));
        }
        let needs_index =
            || Err(misuse(name.span, format!("`{}` is an array, so it needs an index", name.text)));
        match out.globals.get(name.text) {
            Some(global) if global.length.is_none() => Ok(Place::Global(global.start)),
            Some(_) => needs_index(),
            None if self.compiler.is_global(name.text)
                || ["self", "player", "tick"].contains(&name.text) =>
            {
                Err(misuse(name.span, format!("`{}` cannot be changed", name.text)))
            }
            None if out.fields.id(name.text).is_some() => {
                self.needs_owner(
                    name.span,
                    &format!("name the actor, as in `player.{}`", name.text),
                )?;
                self.compiler.find_field(self.owner_type(), name).map(Place::Own)
            }
            None if out.field_arrays.id(name.text).is_some() => needs_index(),
            None => Err(self.unknown_variable(name)),
        }
    }

    /// The mistake in `hero.wlak`, where `hero` is art.
    fn unknown_tag(&self, expr: &Expr) -> Option<Problem> {
        let (text, art) = (&expr.dotted_name()?, &self.compiler.out.art);
        let first = text.split('.').next()?;
        (!self.is_variable(first) && art.id(first).is_some())
            .then(|| unknown("art or animation", Name { text, span: expr.span }, art.names()))
    }

    fn unknown_variable(&self, name: Name) -> Problem {
        let (compiler, out) = (&self.compiler, &self.compiler.out);
        let words = out.types[self.owner_type().unwrap_or(STAND_IN_TYPE)].words.iter();
        let fields =
            words.map(|&(field, _)| out.fields.name(field)).filter(|known| !known.starts_with('@'));
        let locals = self.scope.iter().map(|(local, _)| *local);
        let known =
            locals.chain(fields).chain(out.globals.names()).chain(compiler.constants.names());
        let mut problem = unknown(
            "variable",
            name,
            known.chain(["self", "player", "tick"]).chain(compiler.names.declared()),
        );
        if out.types.id(name.text).is_some() {
            problem.help =
                Some(format!("that is a type: `first({})` is its oldest actor", name.text));
        }
        problem
    }
}
