//! The part of a declaration that gives a name, and makes pointers, arrays and functions.

use super::parser::{Parsed, Parser};
use super::specifiers::Specifiers;
use super::types::Type;
use crate::preprocess::Token;
use crate::text::Kind;
use crate::word;

pub(super) struct Declarator {
    /// `None` in a cast, and for a nameless member.
    pub name: Option<Token>,
    pub ty: Type,
    pub constant: bool,
}

#[derive(Clone, Copy)]
enum Derivation {
    Pointer { constant: bool },
    Array(Option<u32>),
    Function,
}

impl Parser<'_> {
    pub(super) fn declarator(&mut self, specifiers: Specifiers) -> Parsed<Declarator> {
        let mut derivations = Vec::new();
        let name = self.derivations(&mut derivations)?;
        let Specifiers { mut ty, mut constant, .. } = specifiers;
        for derivation in derivations.into_iter().rev() {
            ty = match derivation {
                Derivation::Function => Type::Function,
                Derivation::Array(len) => self.scope.types.array_of(ty, len),
                Derivation::Pointer { constant: own } => {
                    constant = own;
                    self.scope.types.pointer_to(ty)
                }
            };
        }
        Ok(Declarator { name, ty, constant })
    }

    /// A type as a cast or `sizeof` spells it, up to and with the closing parenthesis.
    pub(super) fn type_name(&mut self) -> Parsed<Declarator> {
        let specifiers = self.specifiers()?;
        let declarator = self.declarator(specifiers)?;
        self.expect(b')').map(|()| declarator)
    }

    /// Appends the derivations in the order in which they are read aloud: nearest the name first.
    fn derivations(&mut self, derivations: &mut Vec<Derivation>) -> Parsed<Option<Token>> {
        if self.eat(b'*') {
            let constant = self.qualifiers();
            let name = self.nested(|parser| parser.derivations(derivations))?;
            derivations.push(Derivation::Pointer { constant });
            return Ok(name);
        }
        let mut name = None;
        // Of two names in a row, the first is a macro for an attribute that a missing header holds.
        while let next @ Token { kind: Kind::Name, .. } = self.peek()
            && (name.is_none() || !self.begins_type(next))
        {
            name = Some(self.take());
            self.attributes();
        }
        if name.is_none() && self.eat(b'(') {
            name = self.nested(|parser| parser.derivations(derivations))?;
            self.expect(b')')?;
        }
        loop {
            if self.peek().is(b'(') {
                self.skip_group();
                derivations.push(Derivation::Function);
            } else if self.eat(b'[') {
                let len =
                    if self.peek().is(b']') { None } else { self.expression()?.as_number().ok() };
                self.expect(b']')?;
                derivations
                    .push(Derivation::Array(len.and_then(|len| len.whole().try_into().ok())));
            } else {
                self.attributes();
                return Ok(name);
            }
        }
    }

    /// Takes the qualifiers of a pointer, and says whether `const` is among them.
    fn qualifiers(&mut self) -> bool {
        let mut constant = false;
        loop {
            self.attributes();
            match self.peek().word {
                word::CONST => constant = true,
                word::VOLATILE | word::RESTRICT => {}
                _ => return constant,
            }
            self.take();
        }
    }
}
