//! Structs, unions and enums.

use super::attributes::Attributes;
use super::parser::{Parsed, Parser};
use crate::number::IntType;
use crate::preprocess::Token;
use crate::scope::Symbol;
use crate::text::Kind;
use crate::types::{RecordId, Type};
use crate::word;

impl Parser<'_> {
    pub(super) fn tagged_type(&mut self) -> Parsed<Type> {
        let keyword = self.take().word;
        let mut attributes = Attributes::default();
        self.attributes(&mut attributes)?;
        let tag = (self.peek().kind == Kind::Name).then(|| self.take());
        if keyword == word::ENUM {
            return self.enumeration(tag, attributes);
        }
        let id = self.record_for(tag, keyword == word::UNION);
        let outside = self.braces;
        if self.peek().is(b'{') {
            let limit = self.source.packing();
            match self
                .members()
                .and_then(|fields| self.attributes(&mut attributes).map(|()| fields))
            {
                Ok(fields) => {
                    self.scope.types.define_record(id, &fields, attributes.packing, limit)
                }
                Err(problem) => {
                    self.skip_body_to(outside);
                    self.scope.types.spoil_record(id, (*problem).clone());
                    return Err(problem);
                }
            }
        }
        Ok(Type::Record(id))
    }

    /// The record that a tag refers to, which is declared if it is new.
    ///
    /// A second body replaces the first, so that a project's headers override the prelude.
    fn record_for(&mut self, tag: Option<Token>, is_union: bool) -> RecordId {
        let is_declaration = matches!(self.peek().kind, Kind::Punct(b'{' | b';'));
        let known = tag.and_then(|tag| match is_declaration {
            true => self.lookup_innermost(tag.word.as_tag()),
            false => self.lookup(tag.word.as_tag()),
        });
        if let Some(Symbol::Type { ty: Type::Record(id), .. }) = known
            && (!is_declaration || self.scope.types.record(id).is_union == is_union)
        {
            return id;
        }
        let id = self.scope.types.declare_record(tag.map(|tag| tag.name()), is_union);
        self.declare_tag(tag, Type::Record(id));
        id
    }

    fn declare_tag(&mut self, tag: Option<Token>, ty: Type) {
        if let Some(tag) = tag {
            self.declare(tag.word.as_tag(), tag.name(), Symbol::Type { ty, is_const: false });
        }
    }

    fn enumeration(&mut self, tag: Option<Token>, mut attributes: Attributes) -> Parsed<Type> {
        let has_base = self.peek().is(b':') && {
            let second = self.peek_second();
            self.begins_type(second)
        };
        let base = if has_base && self.eat(b':') { Some(self.specifiers()?.ty) } else { None };
        let outside = self.braces;
        let ty = if self.eat(b'{') {
            let (least, greatest) =
                self.enumerators().inspect_err(|_| self.skip_body_to(outside))?;
            self.attributes(&mut attributes)?;
            let widths = if attributes.packing.is_packed { &[8, 16, 32][..] } else { &[32] };
            let mut types = widths.iter().map(|&bits| IntType { bits, signed: least < 0 });
            let fitting = types.find(|ty| ty.holds(least) && ty.holds(greatest));
            base.unwrap_or(Type::Integer(
                fitting.unwrap_or(IntType { bits: 64, signed: least < 0 }),
            ))
        } else if let Some(base) = base {
            base
        } else {
            return Ok(match tag.and_then(|tag| self.lookup(tag.word.as_tag())) {
                Some(Symbol::Type { ty, .. }) => ty,
                _ => Type::UNSIGNED,
            });
        };
        self.declare_tag(tag, ty);
        Ok(ty)
    }

    /// Declares the enumerators, and gives the bounds of their values.
    fn enumerators(&mut self) -> Parsed<(i128, i128)> {
        let (mut next, mut least, mut greatest) = (Some(0), 0, 0);
        while !self.eat(b'}') {
            let name = self.name()?;
            self.attributes(&mut Attributes::default())?;
            if self.eat(b'=') {
                let value = self.conditional()?;
                next = self.integer_value(&value).ok();
            }
            let typed = next.map(|value| {
                (least, greatest) = (least.min(value), greatest.max(value));
                let fitting =
                    [IntType::INT, IntType::UNSIGNED].into_iter().find(|ty| ty.holds(value));
                (value as i64, fitting.unwrap_or(IntType { bits: 64, signed: value < 0 }))
            });
            self.declare(name.word, name.name(), Symbol::Enumerator(typed));
            next = next.map(|value| value + 1);
            if !self.peek().is(b'}') {
                self.expect(b',')?;
            }
        }
        Ok((least, greatest))
    }

    /// Skips any `_Static_assert(…)`. It cannot be judged where generated headers are missing.
    pub(super) fn skip_static_assertion(&mut self) -> bool {
        let is_assertion = self.eat_word(word::STATIC_ASSERT);
        if is_assertion && self.peek().is(b'(') {
            self.skip_group();
        }
        is_assertion
    }
}
