//! The part of a declaration that gives a name, and makes pointers, arrays and functions.

use super::attributes::Attributes;
use super::parser::{Parsed, Parser};
use super::specifiers::Specifiers;
use crate::preprocess::Token;
use crate::span::Span;
use crate::text::Kind;
use crate::tree::Expr;
use crate::types::{Parameter, Signature, Type, UnparsedParameters};
use crate::word;

pub(super) struct Declarator {
    /// `None` in a cast, and for a nameless member.
    pub name: Option<Token>,
    pub ty: Type,
    pub is_const: bool,
    pub attributes: Attributes,
    /// If it is an array whose length is written but is not a constant, that length.
    pub odd_length: Option<Box<Expr>>,
}

enum Derivation {
    Pointer { is_const: bool },
    Array(Option<u32>),
    OddArray(Box<Expr>),
    Function(Signature),
}

impl Parser<'_> {
    pub(super) fn declarator(&mut self, specifiers: &Specifiers) -> Parsed<Declarator> {
        let Specifiers { ty, is_const, attributes, .. } = *specifiers;
        let mut declarator = Declarator { name: None, ty, is_const, attributes, odd_length: None };
        let mut derivations = Vec::new();
        self.derivations(&mut declarator, &mut derivations)?;
        let types = &mut self.scope.types;
        for derivation in derivations.into_iter().rev() {
            let inner = declarator.ty;
            declarator.odd_length = None;
            declarator.ty = match derivation {
                Derivation::Function(signature) => {
                    types.function(Signature { result: inner, ..signature })
                }
                Derivation::Array(len) => types.array_of(inner, len),
                Derivation::OddArray(len) => {
                    declarator.odd_length = Some(len);
                    types.array_of(inner, None)
                }
                Derivation::Pointer { is_const } => {
                    declarator.is_const = is_const;
                    types.pointer_to(inner)
                }
            };
        }
        Ok(declarator)
    }

    /// A type as a cast or `sizeof` spells it.
    pub(super) fn type_name(&mut self) -> Parsed<Declarator> {
        let specifiers = self.specifiers()?;
        self.declarator(&specifiers)
    }

    /// Appends the derivations in the order in which they are read aloud: nearest the name first.
    fn derivations(
        &mut self,
        declarator: &mut Declarator,
        derivations: &mut Vec<Derivation>,
    ) -> Parsed<()> {
        self.attributes(&mut declarator.attributes)?;
        if self.eat(b'*') {
            let is_const = self.qualifiers(&mut declarator.attributes)?;
            self.nested(|parser| parser.derivations(declarator, derivations))?;
            derivations.push(Derivation::Pointer { is_const });
            return Ok(());
        }
        // Of two names in a row, the first is a macro for an attribute that a missing header holds.
        while let next @ Token { kind: Kind::Name, .. } = self.peek()
            && (declarator.name.is_none() || !self.is_in_function() && !self.begins_type(next))
        {
            declarator.name = Some(self.take());
            self.attributes(&mut declarator.attributes)?;
        }
        if declarator.name.is_none() && self.peek().is(b'(') && !self.are_parameters_next() {
            self.take();
            self.nested(|parser| parser.derivations(declarator, derivations))?;
            self.expect(b')')?;
        }
        loop {
            derivations.push(if self.eat(b'(') {
                Derivation::Function(self.deferred_parameters()?)
            } else if self.eat(b'[') {
                self.nested(Self::array_length)?
            } else {
                return self.attributes(&mut declarator.attributes);
            });
        }
    }

    /// Whether the `(` that is next opens the parameters of a function that has no name.
    fn are_parameters_next(&mut self) -> bool {
        let second = self.peek_second();
        second.is(b')') || self.begins_type(second) && second.word != word::ATTRIBUTE
    }

    /// The parameters after a `(`, which at file scope are left until a call or the body needs them.
    fn deferred_parameters(&mut self) -> Parsed<Signature> {
        let is_deferrable =
            self.visible == u32::MAX && !self.is_in_function() && self.source.consulted.is_none();
        let Some((text, clock)) = is_deferrable.then(|| self.source.skip_parentheses()).flatten()
        else {
            return self.nested(Self::parameters);
        };
        self.note_skipped_parenthesis(Span { start: text.end - 1, ..text });
        Ok(Signature {
            is_prototype: self.source.memory.text(text).trim_ascii_start() != ")",
            unparsed: Some(UnparsedParameters { text, clock, visible: self.scope.declarations }),
            ..Signature::without_prototype(Type::Unknown)
        })
    }

    pub(super) fn parameters(&mut self) -> Parsed<Signature> {
        let is_prototype = !self.peek().is(b')');
        let mut signature =
            Signature { is_prototype, ..Signature::without_prototype(Type::Unknown) };
        while !self.eat(b')') {
            if self.eat_kind(Kind::Ellipsis) {
                signature.is_variadic = true;
                return self.expect(b')').map(|()| signature);
            } else if self.peek().kind != Kind::Name {
                return Err(self.unexpected("a parameter"));
            }
            let Declarator { name, ty, .. } = self.type_name()?;
            let ty = match ty {
                Type::Array(element, _) => Type::Pointer(element),
                Type::Function(_) => self.scope.types.pointer_to(ty),
                _ => ty,
            };
            if ty != Type::Void {
                signature.parameters.push(Parameter { name: name.map(|name| name.name()), ty });
            }
            if !self.peek().is(b')') && !self.eat(b',') {
                return Err(self.missing("`)`"));
            }
        }
        Ok(signature)
    }

    fn array_length(&mut self) -> Parsed<Derivation> {
        // A parameter may be written as `a[static const 3]` or as `a[*]`.
        while self.eat_word(word::STATIC) || self.qualifiers(&mut Attributes::default())? {}
        if self.peek().is(b'*') && self.peek_second().is(b']') {
            self.take();
        }
        if self.eat(b']') {
            return Ok(Derivation::Array(None));
        }
        let len = self.assignment()?;
        self.expect(b']')?;
        Ok(match self.integer_value(&len).ok().and_then(|len| len.try_into().ok()) {
            Some(len) => Derivation::Array(Some(len)),
            None => Derivation::OddArray(Box::new(len)),
        })
    }

    /// Takes the qualifiers of a pointer, and says whether `const` is among them.
    fn qualifiers(&mut self, attributes: &mut Attributes) -> Parsed<bool> {
        let mut is_const = false;
        loop {
            self.attributes(attributes)?;
            match self.peek().word {
                word::CONST => is_const = true,
                word::VOLATILE | word::RESTRICT => {}
                _ => return Ok(is_const),
            }
            self.take();
        }
    }
}
