//! Structs, unions and enums.

use super::attributes::Attributes;
use super::parser::{Parsed, Parser};
use crate::number::IntType;
use crate::preprocess::Token;
use crate::scope::Symbol;
use crate::span::Problem;
use crate::text::Kind;
use crate::types::{Field, RecordId, Type};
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
        if self.eat(b'{') {
            let limit = self.source.packing();
            match self.fields().and_then(|fields| self.attributes(&mut attributes).map(|()| fields))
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

    fn fields(&mut self) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        while !self.eat(b'}') {
            if self.eat(b';') || self.skip_static_assertion() {
                continue;
            }
            let specifiers = self.specifiers()?;
            loop {
                let mut declarator = self.declarator(&specifiers)?;
                let mut ty =
                    if declarator.odd_length.is_some() { Type::Unknown } else { declarator.ty };
                let bits = if self.eat(b':') { self.bit_field_width(&mut ty)? } else { None };
                self.attributes(&mut declarator.attributes)?;
                // `struct Tag { … };` declares the tag, and no member.
                let is_only_tag =
                    matches!(ty, Type::Record(id) if self.scope.types.record(id).tag.is_some());
                if declarator.name.is_some()
                    || bits.is_some()
                    || matches!(ty, Type::Record(_)) && !is_only_tag
                {
                    let span = declarator.name.map_or(self.last, |name| name.site);
                    let name = declarator.name.map(|name| name.name());
                    fields.push(Field {
                        name,
                        span,
                        ty,
                        bits,
                        packing: declarator.attributes.packing,
                    });
                }
                if !self.eat(b',') {
                    break;
                }
            }
            if !self.peek().is(b'}') {
                self.expect(b';')?;
            }
        }
        Ok(fields)
    }

    /// The width after a member's `:`. If that is not known, neither is the member's type.
    fn bit_field_width(&mut self, ty: &mut Type) -> Parsed<Option<u8>> {
        let width = self.conditional()?;
        match (self.integer_value(&width), ty.as_integer()) {
            (Ok(bits), Some(declared)) if (0..=declared.bits.into()).contains(&bits) => {
                Ok(Some(bits as u8))
            }
            (Ok(_), Some(_)) => {
                Err(Problem::boxed(width.span, "this width does not fit the member's type"))
            }
            _ => {
                *ty = Type::Unknown;
                Ok(None)
            }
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
