//! Where each element of a braced list goes: designators, and the order that holds without them.

use std::collections::BTreeMap;

use super::parser::{Parsed, Parser};
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::tree::{Init, Initializer};
use crate::types::{Type, Types};

/// The way from an aggregate to one of its parts: each step's holder, and the index in it.
pub(super) type Path = Vec<(Type, u32)>;

/// What designators say beyond a [`Path`].
#[derive(Default)]
pub(super) struct Designation {
    pub label: Option<Span>,
    /// For GCC's `[first ... last]`: the step of the path that it is, and `last`.
    pub range: Option<(usize, u32)>,
}

impl Parser<'_> {
    /// Moves `path` to where the next element of a list of type `ty` goes.
    pub(super) fn designation(&mut self, ty: Type, path: &mut Path) -> Parsed<Designation> {
        let mut designation = Designation::default();
        if !matches!(self.peek().kind, Kind::Punct(b'.' | b'[')) {
            advance(ty, path, &self.scope.types);
            return Ok(designation);
        }
        let (mut holder, mut steps) = (ty, Path::new());
        loop {
            if self.eat(b'.') {
                let name = self.name()?;
                let Some(indices) = self.scope.types.path_to(holder, name.word) else {
                    let message = self.missing_member(holder, name);
                    return Err(Problem::boxed(name.site, message));
                };
                for index in indices {
                    steps.push((holder, index));
                    holder = self.scope.types.part(holder, index).unwrap_or(Type::Unknown);
                }
            } else if self.eat(b'[') {
                let (index, element, label) = self.index_in(holder)?;
                if self.eat_kind(Kind::Ellipsis) {
                    if designation.range.is_some() {
                        return Err(Problem::boxed(
                            label,
                            "a range inside a range is not supported",
                        ));
                    }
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
        let (written, span) = self.nested(Self::integer_constant)?;
        let index = u32::try_from(written).ok().filter(|_| matches!(array, Type::Array(..)));
        let found =
            index.and_then(|index| Some((index, self.scope.types.part(array, index)?, span)));
        found.ok_or_else(|| Problem::boxed(span, format!("there is no element {written} here")))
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

/// The initialiser of an aggregate that gives none of its parts.
pub(super) fn empty<V>(ty: Type) -> Init<V> {
    match ty {
        Type::Array(..) => Init::Elements(BTreeMap::new()),
        Type::Record(_) => Init::Members(Vec::new()),
        _ => Init::Zero,
    }
}

/// Makes `part` the part of `whole` at `path`, and makes the aggregates on the way as needed.
pub(super) fn insert<V>(
    mut whole: &mut Initializer<V>,
    path: &[(Type, u32)],
    part: Initializer<V>,
    types: &Types,
) {
    let blank = || Initializer::new(Type::Unknown, part.span, Init::Zero);
    for &(holder, index) in path {
        if !matches!(whole.init, Init::Elements(_) | Init::Members(_)) {
            (whole.ty, whole.init) = (holder, empty(holder));
        }
        whole.span = whole.span.to(part.span);
        whole = match (&mut whole.init, holder) {
            (Init::Members(members), Type::Record(id)) => {
                if types.record(id).is_union {
                    members.retain(|(own, _)| *own == index);
                }
                let at = members.iter().position(|(own, _)| *own == index).unwrap_or(members.len());
                members.extend((at == members.len()).then(|| (index, blank())));
                &mut members[at].1
            }
            (Init::Elements(elements), _) => elements.entry(index).or_insert_with(blank),
            // A record can be defined anew in the middle of its own initialiser.
            _ => return,
        };
    }
    *whole = part;
}
