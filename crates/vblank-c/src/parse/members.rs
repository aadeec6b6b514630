//! The members of a struct or a union.

use super::parser::{Parsed, Parser};
use crate::member_cache::{CachedMembers, Meaning};
use crate::preprocess::{Group, is_dynamic_macro};
use crate::scope::Symbol;
use crate::span::{Problem, Span};
use crate::types::{Field, Type};
use crate::word::Word;

impl Parser<'_> {
    /// The members from the `{` that is next to its `}`.
    pub(super) fn members(&mut self) -> Parsed<Vec<Field>> {
        let open = self.peek();
        let library = self
            .source
            .library
            .filter(|_| open.site == open.spelling && self.source.is_macro_next());
        let Some(cache) = library.map(|library| &library.member_cache) else {
            return self.member_list();
        };
        let start = self.bookmark();
        let skipped = self.source.skip_braces(Group::Body);
        let extent = open.site.to(skipped.end);
        let text = self.source.memory.text(extent);
        // A directive could change what the text means, and leave no trace among the macros used.
        let key = (skipped.is_balanced && !text.contains('#')).then(|| Word::of(text));
        if let Some(fields) = key.and_then(|key| self.recall(&*cache.get(key)?, extent)) {
            self.last = skipped.end;
            return Ok(fields);
        }
        self.source.seek(&start);
        let (parsed, members) = self.recording(Self::member_list);
        if let Some((key, members)) = key.zip(members).filter(|_| self.last == skipped.end) {
            cache.insert(key, members);
        }
        parsed
    }

    /// What `key` stands for, if that can be compared between units.
    fn meaning(&self, key: Word) -> Option<Meaning> {
        match self.lookup(key) {
            None => Some(Meaning::Undeclared),
            Some(Symbol::Type { ty, .. }) if ty.is_integer() => Some(Meaning::Integer(ty)),
            Some(Symbol::Enumerator(Some((value, ty)))) => Some(Meaning::Enumerator(value, ty)),
            _ => None,
        }
    }

    /// The cached members, if all that they depended on means the same here.
    fn recall(&mut self, cached: &CachedMembers, span: Span) -> Option<Vec<Field>> {
        let holds = cached.macros.iter().all(|&(name, then)| self.source.fingerprint(name) == then)
            && cached.symbols.iter().all(|&(key, then)| self.meaning(key) == Some(then));
        let own = |(field, name): &(Field, String)| Field {
            name: self.source.make(name, span).map(|name| name.name()),
            span,
            ..*field
        };
        holds.then(|| cached.fields.iter().map(own).collect())
    }

    /// Runs `parse`, and gives its members in a form for the cache too, if they have one.
    fn recording(
        &mut self,
        parse: fn(&mut Self) -> Parsed<Vec<Field>>,
    ) -> (Parsed<Vec<Field>>, Option<CachedMembers>) {
        if self.source.consulted.is_some() {
            return (parse(self), None);
        }
        let before = (self.scope.declarations, self.source.problems.len());
        (self.source.consulted, *self.consulted.get_mut()) =
            (Some(Default::default()), Some(Default::default()));
        let parsed = parse(self);
        let (macros, symbols) = (self.source.consulted.take(), self.consulted.take());
        let cached = || {
            let fields = parsed.as_ref().ok()?;
            let is_plain = before == (self.scope.declarations, self.source.problems.len())
                && !self.is_in_function()
                && fields.iter().all(|field| field.ty.is_integer());
            let macros = macros
                .filter(|names| is_plain && !names.keys().any(|&name| is_dynamic_macro(name)))?;
            let spelling = |field: &Field| {
                field.name.map_or("", |name| self.source.memory.text(name.spelling)).to_owned()
            };
            Some(CachedMembers {
                macros: macros
                    .into_keys()
                    .map(|name| (name, self.source.fingerprint(name)))
                    .collect(),
                symbols: symbols?
                    .into_keys()
                    .map(|key| Some((key, self.meaning(key)?)))
                    .collect::<Option<_>>()?,
                fields: fields.iter().map(|field| (*field, spelling(field))).collect(),
            })
        };
        let cached = cached();
        (parsed, cached)
    }

    fn member_list(&mut self) -> Parsed<Vec<Field>> {
        self.take();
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
}
