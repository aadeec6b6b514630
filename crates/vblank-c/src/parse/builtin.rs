//! `sizeof` and its kin, `_Generic`, and those built-in functions of GCC that no macro can stand for.

use super::parser::{Parsed, Parser};
use crate::constant;
use crate::number::{IntType, Number};
use crate::operator::{BinaryOp, UnaryOp};
use crate::preprocess::Token;
use crate::scope::Symbol;
use crate::span::{Problem, Span};
use crate::tree::{Bytes, Expr, ExprKind, Global};
use crate::types::Type;
use crate::typing::{refuse, size_literal};
use crate::word::{self, Word};

const UNSIGNED_LONG_LONG: IntType = IntType { bits: 64, signed: false };

/// A function of one integer: its name, its operation, and the types of its argument and result.
const INTEGER_FUNCTIONS: [(Word, UnaryOp, IntType, IntType); 13] = {
    use UnaryOp::*;
    let (int, unsigned, long) = (IntType::INT, IntType::UNSIGNED, UNSIGNED_LONG_LONG);
    [
        (Word::of("abs"), Abs, int, int),
        (Word::of("__builtin_abs"), Abs, int, int),
        (Word::of("__builtin_bswap32"), SwapBytes, unsigned, unsigned),
        (Word::of("__builtin_bswap64"), SwapBytes, long, long),
        (Word::of("__builtin_clz"), LeadingZeros, unsigned, int),
        (Word::of("__builtin_clzl"), LeadingZeros, unsigned, int),
        (Word::of("__builtin_clzll"), LeadingZeros, long, int),
        (Word::of("__builtin_ctz"), TrailingZeros, unsigned, int),
        (Word::of("__builtin_ctzl"), TrailingZeros, unsigned, int),
        (Word::of("__builtin_ctzll"), TrailingZeros, long, int),
        (Word::of("__builtin_popcount"), CountOnes, unsigned, int),
        (Word::of("__builtin_popcountl"), CountOnes, unsigned, int),
        (Word::of("__builtin_popcountll"), CountOnes, long, int),
    ]
};

const ALLOCA: Word = Word::of("__builtin_alloca");
const CHOOSE_EXPR: Word = Word::of("__builtin_choose_expr");
const CONSTANT_P: Word = Word::of("__builtin_constant_p");
const FFS: Word = Word::of("__builtin_ffs");
const FUNC: Word = Word::of("__func__");
const GENERIC: Word = Word::of("_Generic");
const STRLEN: Word = Word::of("strlen");
const TYPES_COMPATIBLE_P: Word = Word::of("__builtin_types_compatible_p");
const VA_ARG: Word = Word::of("__builtin_va_arg");
const VA_START: Word = Word::of("__builtin_va_start");

impl Parser<'_> {
    /// `sizeof` or `_Alignof`.
    pub(super) fn size_of(&mut self) -> Parsed<Expr> {
        let keyword = self.take();
        let operand = if !self.eat(b'(') {
            self.unary()?
        } else if !self.is_type_next() {
            self.parenthesized(keyword.site)?
        } else {
            let declarator = self.type_name()?;
            self.expect(b')')?;
            match self.peek().is(b'{') {
                true => self.after_type(keyword.site, &declarator)?,
                false => Expr::new(ExprKind::Bound, declarator.ty, keyword.site.to(self.last)),
            }
        };
        let span = keyword.site.to(self.last);
        if operand.ty == Type::Unknown {
            return Ok(refuse(&[&operand], span, ""));
        } else if keyword.word == word::ALIGNOF {
            return Ok(size_literal(self.alignment_of(&operand), span));
        } else if let Some(size) = self.variable_array_size(&operand) {
            return Ok(size.at(span));
        }
        let ty = self.completed_type(&operand);
        let types = &self.scope.types;
        Ok(types.size(ty).map_or_else(|| types.sizeless(ty, span), |size| size_literal(size, span)))
    }

    fn alignment_of(&self, operand: &Expr) -> u32 {
        let natural = self.scope.types.alignment(operand.ty);
        match &operand.kind {
            ExprKind::Member { holder, index, .. } if let Type::Record(id) = holder.ty => self
                .scope
                .types
                .record(id)
                .members
                .get(*index as usize)
                .map_or(natural, |own| own.alignment),
            ExprKind::Global(Global::Named(name))
                if let Some(id) = self.scope.definition_named(name.word) =>
            {
                natural.max(self.scope.definition(id).alignment)
            }
            _ => natural,
        }
    }

    fn variable_array_size(&self, array: &Expr) -> Option<Expr> {
        let ExprKind::Deref(pointer) = &array.kind else { return None };
        let ExprKind::Local(id) = pointer.kind else { return None };
        match self.lookup(self.function.locals[id].name?.word)? {
            Symbol::VariableArray { size, .. } => Some(self.local(size, array.span)),
            _ => None,
        }
    }

    /// The rest of the expression that `name` begins, if that is built in.
    #[inline]
    pub(super) fn builtin(&mut self, name: Token) -> Option<Parsed<Expr>> {
        if name.word == FUNC {
            let function = self.source.memory.text(self.function.name?.spelling).to_owned();
            return Some(Ok(self.string_literal(function.into(), name.site)));
        } else if !self.peek().is(b'(') {
            return None;
        }
        let parse = match name.word {
            GENERIC => Self::generic,
            TYPES_COMPATIBLE_P => Self::types_compatible,
            VA_ARG => Self::va_arg,
            ALLOCA | CHOOSE_EXPR | CONSTANT_P | FFS | STRLEN | VA_START => Self::builtin_function,
            // A program may have an `abs` of its own.
            word if INTEGER_FUNCTIONS.iter().any(|own| own.0 == word)
                && self.lookup(word).is_none() =>
            {
                Self::builtin_function
            }
            _ => return None,
        };
        self.take();
        Some(self.nested(|parser| parse(parser, name)))
    }

    fn builtin_function(&mut self, name: Token) -> Parsed<Expr> {
        let mut arguments = self.arguments()?;
        let span = name.site.to(self.last);
        let wanted = match name.word {
            CHOOSE_EXPR => 3,
            VA_START => 2,
            _ => 1,
        };
        if arguments.len() != wanted {
            return Err(Problem::boxed(span, "this has the wrong number of arguments"));
        }
        let first = arguments.remove(0);
        let types = &mut self.scope.types;
        Ok(match name.word {
            CHOOSE_EXPR => arguments.remove(usize::from(self.integer_value(&first)? == 0)),
            CONSTANT_P => Expr::number(Number::int(constant::number(&first, self).is_ok()), span),
            ALLOCA => {
                let bytes = types.assigned(first, Type::UNSIGNED);
                Expr::new(ExprKind::Alloca(Box::new(bytes)), types.pointer_to(Type::Void), span)
            }
            VA_START => match self.function.variadic {
                Some(extra) => self.scope.types.assign(first, self.local(extra, span), span),
                None => Expr::invalid(span, "this function has no `...` among its parameters"),
            },
            STRLEN => self.string_length(name, first, span),
            FFS => self.first_set_bit(first, span),
            word => {
                let function = INTEGER_FUNCTIONS.into_iter().find(|own| own.0 == word);
                let (_, operator, from, to) = function.unwrap_or(INTEGER_FUNCTIONS[0]);
                let operand = types.assigned(first, Type::Integer(from));
                let result = types.unary(operator, operand, span);
                types.cast(result, Type::Integer(to), span)
            }
        })
    }

    /// `x ? ctz(x) + 1 : 0`
    fn first_set_bit(&mut self, operand: Expr, span: Span) -> Expr {
        let operand = self.scope.types.assigned(operand, Type::UNSIGNED);
        self.scope.types.bind(operand, span, |types, bound| {
            let zeros = types.unary(UnaryOp::TrailingZeros, bound.clone(), span);
            let position = types.binary(BinaryOp::Add, zeros, size_literal(1, span), span);
            let result = types.conditional(bound, position, size_literal(0, span), span);
            types.cast(result, Type::INT, span)
        })
    }

    /// GCC folds the length of a literal.
    fn string_length(&mut self, name: Token, text: Expr, span: Span) -> Expr {
        if let ExprKind::Bytes(Bytes::String(bytes)) = &text.kind {
            return size_literal(bytes.iter().take_while(|&&byte| byte != 0).count() as u32, span);
        }
        let function = self.named(name);
        self.typed_call(function, vec![text])
    }

    /// The arguments of `...` lie in words, and a `va_list` points to the next.
    fn va_arg(&mut self, name: Token) -> Parsed<Expr> {
        let list = self.assignment()?;
        self.expect(b',')?;
        let ty = self.type_name()?.ty;
        self.expect(b')')?;
        let (span, types) = (name.site.to(self.last), &mut self.scope.types);
        let Some(size) = types.size(ty) else { return Ok(types.sizeless(ty, span)) };
        let step = size_literal(size.saturating_add(3) & !3, span);
        let (address, pointer) =
            (types.update(BinaryOp::Add, list, step, true, span), types.pointer_to(ty));
        let address = types.cast(address, pointer, span);
        Ok(types.deref(address, span))
    }

    fn types_compatible(&mut self, name: Token) -> Parsed<Expr> {
        let first = self.type_name()?.ty;
        self.expect(b',')?;
        let second = self.type_name()?.ty;
        self.expect(b')')?;
        let are_compatible = self.scope.types.are_compatible(first, second);
        Ok(Expr::number(Number::int(are_compatible), name.site.to(self.last)))
    }

    fn generic(&mut self, name: Token) -> Parsed<Expr> {
        let control = self.assignment()?;
        let control = self.scope.types.value(control);
        let (mut matching, mut default) = (None, None);
        while self.eat(b',') {
            let ty = if self.eat_word(word::DEFAULT) { None } else { Some(self.type_name()?.ty) };
            self.expect(b':')?;
            let value = Some(self.assignment()?);
            match ty {
                None => default = value,
                Some(ty) if self.scope.types.are_compatible(ty, control.ty) => {
                    matching = matching.or(value)
                }
                Some(_) => {}
            }
        }
        self.expect(b')')?;
        let chosen = matching.or(default).filter(|_| control.ty != Type::Unknown);
        let span = name.site.to(self.last);
        Ok(chosen
            .unwrap_or_else(|| refuse(&[&control], span, "no case of this `_Generic` matches")))
    }
}
