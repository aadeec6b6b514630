//! C's rules for initialisers: positions, designators, and braces that may be left out.

use std::collections::BTreeMap;
use std::mem::discriminant;

use super::operand::{Form, Operand};
use super::parser::{Parsed, Parser};
use super::types::{Type, Types};
use crate::limits;
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::value::{Address, Data, Target, Value};

/// The way from an aggregate to one of its parts: each step's holder, and the index in it.
type Path = Vec<(Type, u32)>;

/// Where one element of a list goes.
#[derive(Default)]
struct Designation {
    label: Option<Span>,
    /// For GCC's `[first ... last]`: the step of the path that it is, and `last`.
    range: Option<(usize, u32)>,
}

impl Parser<'_> {
    /// Evaluates an initialiser, and gives `ty` its length if it is an array that had none.
    pub(super) fn initializer(&mut self, ty: &mut Type) -> Parsed<Value> {
        let evaluating = std::mem::replace(&mut self.evaluating, true);
        let value = if self.peek().is(b'{') {
            self.nested(|parser| parser.list(*ty))
        } else {
            self.expression().map(|operand| self.scalar(operand, *ty))
        };
        self.evaluating = evaluating;
        if let (Type::Array(_, len), Ok(Value { data: Data::List { len: counted, .. }, .. })) =
            (ty, &value)
        {
            *len = Some(*counted);
        }
        value
    }

    fn scalar(&mut self, operand: Operand, ty: Type) -> Value {
        let span = operand.span;
        let Some(data) = self.whole_record(&operand, ty).map(|value| value.data.clone()) else {
            return Value::new(span, operand.stored_as(ty, &self.scope.types));
        };
        let copy = Value::new(span, data);
        self.scope.values += weight(&copy);
        copy
    }

    /// The value of the struct or union that `operand` names, if `ty` takes it whole.
    fn whole_record(&self, operand: &Operand, ty: Type) -> Option<&Value> {
        let Form::Place(Address { target: Target::Object(index), offset: 0, .. }) = operand.form
        else {
            return None;
        };
        let value = self.scope.objects[index].value.as_ref()?;
        (operand.ty == ty && matches!((ty, &value.data), (Type::Record(_), Data::Record { .. })))
            .then_some(value)
    }

    fn list(&mut self, ty: Type) -> Parsed<Value> {
        let open = self.take();
        let inside = self.brackets;
        let (mut value, mut path) = (empty(ty, open.site, &self.scope.types), Path::new());
        while !self.eat(b'}') {
            let mut parsed = self.element(ty, &mut value, &mut path);
            if parsed.is_ok() && !self.eat(b',') && !self.peek().is(b'}') {
                let unclosed = Self::ends_definition(self.peek());
                parsed = Err(self.missing(if unclosed { "`}`" } else { "`,`" }));
            }
            let Err(problem) = parsed else { continue };
            // The other elements may still be of use, as in a table of every species.
            self.excused = true;
            self.skip_element(inside);
            if !self.eat(b',') && !self.peek().is(b'}') {
                return Err(self.slip.take().map_or(problem, Box::new));
            }
            self.slip.get_or_insert(*problem);
        }
        value.span = open.site.to(self.last);
        Ok(value)
    }

    fn element(&mut self, ty: Type, value: &mut Value, path: &mut Path) -> Parsed<()> {
        let first = self.peek();
        if !matches!(ty, Type::Array(..) | Type::Record(_)) {
            *value = self.initializer(&mut { ty })?;
            return Ok(());
        }
        let designation = if first.is(b'.') || first.is(b'[') {
            self.designators(ty, path)?
        } else {
            advance(ty, path, &self.scope.types);
            Designation::default()
        };
        let Some(slot) =
            path.last().and_then(|&(holder, index)| self.scope.types.part(holder, index))
        else {
            return Err(
                self.error(first.site, "there are more values here than the type has room for")
            );
        };
        let before = self.scope.values;
        let part = if self.peek().is(b'{') {
            self.nested(|parser| parser.list(slot))?
        } else {
            self.bare(slot, path)?
        };
        let part = Value { label: designation.label, ..part };
        self.scope.values += path.len();
        if let Some((step, last)) = designation.range {
            let each = self.scope.values - before;
            while path[step].1 < last && self.within_limits(path, first.site).is_ok() {
                *slot_at(value, path, part.span, &self.scope.types) = part.clone();
                self.scope.values += each;
                path[step].1 += 1;
            }
        }
        self.within_limits(path, first.site)?;
        let span = part.span;
        *slot_at(value, path, span, &self.scope.types) = part;
        Ok(())
    }

    fn within_limits(&mut self, path: &Path, span: Span) -> Parsed<()> {
        let passed = if self.scope.values > limits::UNIT_VALUES {
            let passed = format!("the file defines more than {} values", limits::UNIT_VALUES);
            self.source.give_up(span, passed.clone());
            passed
        } else if path.len() > limits::NESTING {
            format!("this nests more than {} deep", limits::NESTING)
        } else if path.iter().any(|&(_, index)| index >= limits::ELEMENTS) {
            format!("this array has more than {} elements", limits::ELEMENTS)
        } else {
            return Ok(());
        };
        Err(self.error(span, format!("{passed}, which is the limit")))
    }

    /// An element without braces, which goes to the first scalar inside `slot`.
    fn bare(&mut self, mut slot: Type, path: &mut Path) -> Parsed<Value> {
        let operand = self.expression()?;
        let is_string = matches!(operand.form, Form::Text | Form::Call(_));
        while let Some(first) = self.scope.types.part(slot, 0)
            && path.len() <= limits::NESTING
            && self.whole_record(&operand, slot).is_none()
            && !(is_string && matches!((slot, first), (Type::Array(..), Type::Integer(_))))
        {
            path.push((slot, 0));
            slot = first;
        }
        Ok(self.scalar(operand, slot))
    }

    fn designators(&mut self, ty: Type, path: &mut Path) -> Parsed<Designation> {
        let mut designation = Designation::default();
        let (mut holder, mut steps) = (ty, Path::new());
        loop {
            if self.eat(b'.') {
                let name = self.name()?;
                let found = if let Type::Record(id) = holder {
                    self.scope.types.path_to(id, name.word)
                } else {
                    None
                };
                let Some(indices) = found else {
                    let message =
                        format!("there is no member `{}` here", self.source.spelling(&name));
                    return Err(self.error(name.site, message));
                };
                for index in indices {
                    steps.push((holder, index));
                    holder = self.scope.types.part(holder, index).unwrap_or(Type::Unknown);
                }
            } else if self.eat(b'[') {
                let (index, element, label) = self.index_in(holder)?;
                if self.peek().kind == Kind::Ellipsis {
                    self.take();
                    designation.range = Some((steps.len(), self.index_in(holder)?.0));
                }
                self.expect(b']')?;
                designation.label = Some(label);
                steps.push((holder, index));
                holder = element;
            } else {
                // GCC lets the `=` be left out after an index.
                self.eat(b'=');
                *path = steps;
                return Ok(designation);
            }
        }
    }

    /// An index into `array`, the type of the element there, and where the index is written.
    fn index_in(&mut self, array: Type) -> Parsed<(u32, Type, Span)> {
        let operand = self.nested(Self::expression)?;
        let written = operand.as_number()?.whole();
        let index = u32::try_from(written).ok().filter(|_| matches!(array, Type::Array(..)));
        let found = index
            .and_then(|index| Some((index, self.scope.types.part(array, index)?, operand.span)));
        found.ok_or_else(|| {
            Box::new(Problem::new(operand.span, format!("there is no element {written} here")))
        })
    }
}

/// Moves to the next part in order, leaving aggregates that were entered without braces once full.
fn advance(ty: Type, path: &mut Path, types: &Types) {
    let Some((mut holder, mut index)) = path.pop() else { return path.push((ty, 0)) };
    loop {
        let is_union = matches!(holder, Type::Record(id) if types.record(id).is_union);
        let next = if is_union { u32::MAX } else { index.saturating_add(1) };
        match path.pop_if(|_| types.part(holder, next).is_none()) {
            Some(outer) => (holder, index) = outer,
            None => return path.push((holder, next)),
        }
    }
}

/// How many values `value` is made of.
fn weight(value: &Value) -> usize {
    1 + match &value.data {
        Data::List { items, .. } => items.values().map(weight).sum(),
        _ => value.members().iter().map(|(_, member)| weight(member)).sum::<usize>(),
    }
}

fn empty(ty: Type, span: Span, types: &Types) -> Value {
    let data = match ty {
        Type::Array(_, len) => Data::List { items: BTreeMap::new(), len: len.unwrap_or(0) },
        Type::Record(id) => Data::Record { tag: types.record(id).tag, members: Vec::new() },
        _ => Data::Integer { stored: 0, written: 0 },
    };
    Value::new(span, data)
}

/// The part of `value` at `path`, made as needed.
fn slot_at<'v>(
    mut value: &'v mut Value,
    path: &[(Type, u32)],
    span: Span,
    types: &Types,
) -> &'v mut Value {
    for &(holder, index) in path {
        let fresh = empty(holder, span, types).data;
        if discriminant(&value.data) != discriminant(&fresh) {
            value.data = fresh;
        }
        value.span = value.span.to(span);
        let blank = || empty(Type::Void, span, types);
        value = match (holder, &mut value.data) {
            (Type::Record(id), Data::Record { members, .. }) => {
                let record = types.record(id);
                let name = record
                    .members
                    .get(index as usize)
                    .and_then(|member| member.name)
                    .unwrap_or_default();
                members.retain(|(own, _)| !record.is_union || *own == name);
                let at = members.iter().position(|(own, _)| *own == name).unwrap_or(members.len());
                members.extend((at == members.len()).then(|| (name, blank())));
                &mut members[at].1
            }
            (_, Data::List { items, len }) => {
                *len = (*len).max(index + 1);
                items.entry(index).or_insert_with(blank)
            }
            _ => unreachable!("the holder has just been made an array or a record"),
        };
    }
    value
}
