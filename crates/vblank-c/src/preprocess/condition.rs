//! The expressions of `#if`.

use super::expansion::is_dynamic_macro;
use super::stream::Preprocessor;
use super::token::Token;
use crate::limits::MAX_NESTING;
use crate::literal;
use crate::number::{IntType, Number};
use crate::operator::UnaryOp;
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::word::{self, Word};

impl Preprocessor<'_> {
    pub(super) fn is_defined(&self, name: Word) -> bool {
        self.memory.macros.get(name, self.clock).is_some() || is_dynamic_macro(name)
    }

    /// Whether the condition holds. One that cannot be evaluated is reported, and does not.
    pub(super) fn condition(&mut self, tokens: &[Token], line: Span) -> bool {
        let tokens = self.expand_line(tokens, line);
        let mut condition =
            Condition { preprocessor: self, rest: &tokens, depth: 0, error: None, undefined: None };
        let value = condition.conditional(true).filter(|_| condition.rest.is_empty());
        let Condition { error, undefined, .. } = condition;
        if let Some(name) = undefined {
            self.blame_missing_header(&name);
        }
        match (value, error) {
            (Some(value), None) => return value.is_true(),
            (Some(_), Some(error)) => self.report(line, error),
            (None, _) => self.report(line, "this condition is malformed"),
        }
        false
    }

    /// Notes that a header which this file did not find may have been meant to define `name`.
    fn blame_missing_header(&mut self, name: &Token) {
        let includes =
            self.open.last_mut().map(|cursor| std::mem::take(&mut cursor.failed_includes));
        for include in includes.into_iter().flatten() {
            let header = self.memory.text(include).split('"').nth(1).unwrap_or_default();
            let line = self.memory.locate(name.site).line().unwrap_or_default();
            let name = self.memory.spelling(name);
            let message =
                format!("`{header}` was not found, and line {line} takes `{name}` to be 0");
            self.memory.missing_headers.push(Problem::new(include, message));
        }
    }
}

/// Each method gives `None` for bad syntax. With `is_live` false it is in a branch that is not
/// evaluated, where a division by zero does no harm.
struct Condition<'a> {
    preprocessor: &'a Preprocessor<'a>,
    rest: &'a [Token],
    depth: usize,
    error: Option<&'static str>,
    /// The first name that was evaluated and is no macro.
    undefined: Option<Token>,
}

impl Condition<'_> {
    fn eat(&mut self, punct: u8) -> Option<()> {
        self.rest.first().filter(|token| token.is(punct))?;
        self.rest.split_off_first().map(drop)
    }

    fn nested(
        &mut self,
        parse: fn(&mut Self, bool) -> Option<Number>,
        is_live: bool,
    ) -> Option<Number> {
        self.depth += 1;
        let value = if self.depth > MAX_NESTING { None } else { parse(self, is_live) };
        self.depth -= 1;
        value
    }

    fn conditional(&mut self, is_live: bool) -> Option<Number> {
        let test = self.binary(1, is_live)?;
        if self.eat(b'?').is_none() {
            return Some(test);
        }
        let yes = self.nested(Self::conditional, is_live && test.is_true())?;
        self.eat(b':')?;
        let no = self.nested(Self::conditional, is_live && !test.is_true())?;
        Some(if test.is_true() { yes.balanced_with(no) } else { no.balanced_with(yes) })
    }

    fn binary(&mut self, weakest: u8, is_live: bool) -> Option<Number> {
        let mut left = self.unary(is_live)?;
        while let Some(operator) = self.rest.first().and_then(|token| token.kind.binary_operator())
            && operator.precedence() >= weakest
        {
            self.rest = &self.rest[1..];
            let is_needed = is_live && left.short_circuit(operator).is_none();
            let right = self.binary(operator.precedence() + 1, is_needed)?;
            left = widened(left.binary(operator, right).unwrap_or_else(|error| {
                self.error = self.error.or(is_live.then_some(error));
                left
            }));
        }
        Some(left)
    }

    fn unary(&mut self, is_live: bool) -> Option<Number> {
        let token = self.rest.split_off_first()?;
        let spelling = &*self.preprocessor.memory.spelling(token);
        Some(widened(match token.kind {
            Kind::Punct(b'+') => self.nested(Self::unary, is_live)?,
            Kind::Punct(b'-') => self.nested(Self::unary, is_live)?.unary(UnaryOp::Negate).ok()?,
            Kind::Punct(b'~') => {
                self.nested(Self::unary, is_live)?.unary(UnaryOp::Complement).ok()?
            }
            Kind::Punct(b'!') => self.nested(Self::unary, is_live)?.unary(UnaryOp::Not).ok()?,
            Kind::Punct(b'(') => {
                let value = self.nested(Self::conditional, is_live)?;
                self.eat(b')').map(|()| value)?
            }
            Kind::Name if token.word == word::DEFINED => Number::int(self.defined()?),
            Kind::Name if token.word == word::HAS_INCLUDE => Number::int(self.has_include()?),
            Kind::Name if matches!(spelling, "true" | "false") => Number::int(spelling == "true"),
            Kind::Name => {
                self.undefined = self.undefined.or(is_live.then_some(*token));
                Number::int(0)
            }
            Kind::Number => {
                let value =
                    literal::number(spelling).filter(|n| matches!(n, Number::Integer(..)))?.whole();
                let signed = !spelling.contains(['u', 'U']) && IntType::LONG_LONG.holds(value);
                Number::integer(value, IntType { bits: 64, signed })
            }
            Kind::Character => literal::character(spelling)?,
            _ => return None,
        }))
    }

    fn defined(&mut self) -> Option<bool> {
        let is_parenthesized = self.eat(b'(').is_some();
        let name = self.rest.split_off_first().filter(|token| token.kind == Kind::Name)?;
        if is_parenthesized {
            self.eat(b')')?;
        }
        Some(self.preprocessor.is_defined(name.word))
    }

    fn has_include(&mut self) -> Option<bool> {
        self.eat(b'(')?;
        let tokens = self.rest.split_off(..self.rest.iter().position(|token| token.is(b')'))?)?;
        self.eat(b')')?;
        let Preprocessor { memory, library, open, .. } = self.preprocessor;
        let name: String = tokens.iter().map(|token| memory.spelling(token)).collect();
        let name = name.trim_matches(['"', '<', '>']);
        Some(match library {
            Some(library) => library.include(&open.last()?.file, name).is_some(),
            None => memory.files().any(|file| file.path().ends_with(name)),
        })
    }
}

/// Conditions count in 64 bits, the results of comparisons too.
fn widened(number: Number) -> Number {
    number.balanced_with(Number::Integer(0, IntType::LONG_LONG))
}
