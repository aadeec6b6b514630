//! The words at the start of a declaration.

use super::attributes::Attributes;
use super::parser::{Parsed, Parser};
use crate::number::IntType;
use crate::preprocess::Token;
use crate::scope::Symbol;
use crate::text::Kind;
use crate::types::Type;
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
    pub is_const: bool,
    pub is_inline: bool,
    /// GNU C's `__auto_type`: the initialiser gives the type.
    pub is_inferred: bool,
    pub attributes: Attributes,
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

#[inline]
fn is_other_specifier(word: Word) -> bool {
    use word::*;
    matches!(word, VOLATILE | REGISTER | AUTO | INLINE | TYPEOF | AUTO_TYPE | ATTRIBUTE)
}

/// `so_far` with one more of the words that spell an arithmetic type.
fn refined(so_far: Option<Type>, word: Word, longs: u8) -> Type {
    let ty = if let Some(Type::Integer(ty)) = so_far { ty } else { IntType::INT };
    Type::Integer(match word {
        word::VOID => return Type::Void,
        word::BOOL => return Type::Bool,
        word::FLOAT => return Type::Float,
        word::DOUBLE => return Type::Double,
        word::LONG if so_far == Some(Type::Double) => return Type::Double,
        word::CHAR if so_far.is_none() => IntType::CHAR,
        word::CHAR => IntType { bits: 8, ..ty },
        word::SHORT => IntType { bits: 16, ..ty },
        word::LONG if longs > 1 => IntType { bits: 64, ..ty },
        word::SIGNED | word::UNSIGNED => IntType { signed: word == word::SIGNED, ..ty },
        _ => ty,
    })
}

impl Parser<'_> {
    #[inline]
    pub(super) fn begins_type(&self, token: Token) -> bool {
        token.kind == Kind::Name
            && (begins_declaration(token.word)
                || is_arithmetic(token.word)
                || is_other_specifier(token.word)
                || matches!(self.lookup(token.word), Some(Symbol::Type { .. })))
    }

    pub(super) fn is_type_next(&mut self) -> bool {
        let next = self.peek();
        self.begins_type(next)
    }

    pub(super) fn specifiers(&mut self) -> Parsed<Specifiers> {
        let mut specifiers = Specifiers {
            ty: Type::Unknown,
            storage: Storage::Plain,
            is_const: false,
            is_inline: false,
            is_inferred: false,
            attributes: Attributes::default(),
        };
        let (mut ty, mut longs, mut has_unknown_name) = (None, 0_u8, false);
        while let Token { kind: Kind::Name, word, .. } = self.peek() {
            match word {
                word::STRUCT | word::UNION | word::ENUM | word::TYPEOF if ty.is_some() => break,
                word::STRUCT | word::UNION | word::ENUM => {
                    ty = Some(self.nested(Self::tagged_type)?);
                    continue;
                }
                word::TYPEOF => {
                    ty = Some(self.nested(Self::type_of)?);
                    continue;
                }
                word::ATTRIBUTE => {
                    self.attributes(&mut specifiers.attributes)?;
                    continue;
                }
                word::STATIC => specifiers.storage = Storage::Static,
                word::EXTERN => specifiers.storage = Storage::Extern,
                word::TYPEDEF => specifiers.storage = Storage::Typedef,
                word::CONST => specifiers.is_const = true,
                word::INLINE => specifiers.is_inline = true,
                word::AUTO_TYPE => (ty, specifiers.is_inferred) = (Some(Type::Unknown), true),
                word::VOLATILE | word::REGISTER | word::RESTRICT | word::AUTO => {}
                _ if is_arithmetic(word) => {
                    longs = longs.saturating_add((word == word::LONG).into());
                    ty = Some(refined(ty, word, longs));
                }
                _ if ty.is_some() => break,
                _ if let Some(Symbol::Type { ty: named, is_const }) = self.lookup(word) => {
                    ty = Some(named);
                    specifiers.is_const |= is_const;
                }
                // What a missing header would have declared: a type, or a macro for an attribute.
                _ => match self.peek_second().kind {
                    Kind::Punct(b'(') if !has_unknown_name => {
                        self.take();
                        self.skip_group();
                        continue;
                    }
                    Kind::Name | Kind::Punct(b'*') => has_unknown_name = true,
                    _ if has_unknown_name => break,
                    _ => has_unknown_name = true,
                },
            }
            self.take();
        }
        Ok(Specifiers { ty: ty.unwrap_or(Type::Unknown), ..specifiers })
    }

    fn type_of(&mut self) -> Parsed<Type> {
        self.take();
        self.expect(b'(')?;
        let ty = if self.is_type_next() {
            self.type_name()?.ty
        } else {
            let expr = self.expression()?;
            self.completed_type(&expr)
        };
        self.expect(b')').map(|()| ty)
    }
}
