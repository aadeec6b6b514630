//! The words at the start of a declaration, with the bodies of structs, unions and enums.

use super::parser::{Parsed, Parser, Symbol};
use super::types::{Field, Type};
use crate::number::{Number, Width};
use crate::preprocess::Token;
use crate::text::Kind;
use crate::word::{self, Word};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Storage {
    #[default]
    Plain,
    Static,
    Extern,
    Typedef,
}

#[derive(Clone, Copy)]
pub(super) struct Specifiers {
    pub ty: Type,
    pub storage: Storage,
    pub constant: bool,
}

/// Whether a declaration, and nothing else, can begin with this word.
#[inline]
pub(super) fn begins_declaration(word: Word) -> bool {
    use word::*;
    matches!(word, STATIC | EXTERN | TYPEDEF | CONST | STRUCT | UNION | ENUM)
}

#[inline]
fn is_arithmetic(word: Word) -> bool {
    use word::*;
    matches!(word, VOID | BOOL | CHAR | SHORT | INT | LONG | FLOAT | DOUBLE | SIGNED | UNSIGNED)
}

/// `so_far` with one more of the words that spell an arithmetic type.
fn refined(so_far: Option<Type>, word: Word, longs: u8) -> Type {
    let width = if let Some(Type::Integer(width)) = so_far { width } else { Width::INT };
    Type::Integer(match word {
        word::VOID => return Type::Void,
        word::BOOL => return Type::Bool,
        word::FLOAT => return Type::Float,
        word::DOUBLE => return Type::Double,
        // A plain `char` has no sign on ARM.
        word::CHAR => Width { bits: 8, signed: so_far.is_some() && width.signed },
        word::SHORT => Width { bits: 16, ..width },
        word::LONG if longs > 1 => Width { bits: 64, ..width },
        word::SIGNED | word::UNSIGNED => Width { signed: word == word::SIGNED, ..width },
        _ => width,
    })
}

impl Parser<'_> {
    pub(super) fn begins_type(&self, token: Token) -> bool {
        token.kind == Kind::Name
            && (begins_declaration(token.word)
                || is_arithmetic(token.word)
                || token.word == word::VOLATILE
                || matches!(self.scope.symbols.get(&token.word), Some(Symbol::Type(..))))
    }

    pub(super) fn specifiers(&mut self) -> Parsed<Specifiers> {
        let (mut ty, mut storage, mut constant) = (None, Storage::Plain, false);
        let (mut longs, mut guessed) = (0_u8, false);
        while let token @ Token { kind: Kind::Name, word, .. } = self.peek() {
            match word {
                word::STRUCT | word::UNION | word::ENUM if ty.is_some() => break,
                word::STRUCT | word::UNION | word::ENUM => {
                    ty = Some(self.nested(Self::tagged_type)?);
                    continue;
                }
                word::ATTRIBUTE => {
                    self.attributes();
                    continue;
                }
                word::STATIC => storage = Storage::Static,
                word::EXTERN => storage = Storage::Extern,
                word::TYPEDEF => storage = Storage::Typedef,
                word::CONST => constant = true,
                word::VOLATILE | word::INLINE | word::REGISTER | word::RESTRICT => {}
                _ if is_arithmetic(word) => {
                    longs = longs.saturating_add((word == word::LONG).into());
                    ty = Some(refined(ty, word, longs));
                }
                _ if ty.is_some() => break,
                _ if let Some(&Symbol::Type(named, is_const)) = self.scope.symbols.get(&word) => {
                    ty = Some(named);
                    constant |= is_const;
                }
                // What a missing header would have declared: a type, or a macro for an attribute.
                _ => {
                    self.take();
                    if self.peek().is(b'(') && !guessed {
                        self.skip_group();
                    } else if guessed && self.peek().kind != Kind::Name && !self.peek().is(b'*') {
                        self.put_back(token);
                        break;
                    } else {
                        guessed = true;
                    }
                    continue;
                }
            }
            self.take();
        }
        Ok(Specifiers { ty: ty.unwrap_or(Type::Unknown), storage, constant })
    }

    /// Skips any `__attribute__((…))` and `asm("…")`.
    pub(super) fn attributes(&mut self) {
        while matches!(self.peek().word, word::ATTRIBUTE | word::ASM | word::GNU_ASM) {
            self.take();
            if self.peek().is(b'(') {
                self.skip_group();
            }
        }
    }

    fn tagged_type(&mut self) -> Parsed<Type> {
        let keyword = self.take().word;
        self.attributes();
        let tag = (self.peek().kind == Kind::Name).then(|| self.take().word);
        if keyword == word::ENUM {
            let ty = if self.eat(b':') { self.specifiers()?.ty } else { Type::Integer(Width::INT) };
            if self.eat(b'{') {
                self.enumerators()?;
            }
            return Ok(ty);
        }
        let is_union = keyword == word::UNION;
        let id = self.scope.types.tagged(tag, is_union, &self.interest.records);
        if self.eat(b'{') {
            let mut names = Vec::new();
            let fields = self.fields(&mut names)?;
            self.scope.types.define(id, is_union, &fields);
            if self.scope.types.is_wanted(Type::Record(id)) {
                let spelt = names.iter().map(|name| (name.word, self.source.spelling(name).into()));
                self.scope.member_names.extend(spelt);
            }
        }
        Ok(Type::Record(id))
    }

    fn enumerators(&mut self) -> Parsed<()> {
        let mut next = Some(0);
        while !self.eat(b'}') {
            let name = self.name()?;
            self.attributes();
            if self.eat(b'=') {
                next = self.expression()?.as_number().ok().map(Number::whole);
            }
            let width =
                |value| if Width::INT.cut(value) == value { Width::INT } else { Width::SIZE };
            let number = next.map(|value| Number::integer(value, width(value)));
            self.declare(name.word, Symbol::Constant(number));
            next = next.map(|value| value + 1);
            if !self.peek().is(b'}') {
                self.expect(b',')?;
            }
        }
        Ok(())
    }

    fn fields(&mut self, names: &mut Vec<Token>) -> Parsed<Vec<Field>> {
        let mut fields = Vec::new();
        while !self.eat(b'}') {
            let specifiers = self.specifiers()?;
            loop {
                let declarator = self.declarator(specifiers)?;
                let bits = if self.eat(b':') { self.expression()?.as_number().ok() } else { None };
                let bits = bits.map(|bits| bits.whole().clamp(0, 64) as u8);
                self.attributes();
                names.extend(declarator.name);
                fields.push(Field {
                    name: declarator.name.map(|name| name.word),
                    ty: declarator.ty,
                    bits,
                });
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
}
