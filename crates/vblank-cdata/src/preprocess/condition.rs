//! The expressions of `#if`.

use super::stream::{Preprocessor, Token};
use crate::limits;
use crate::number::{Number, Width, precedence};
use crate::span::Span;
use crate::text::Kind;
use crate::word;

/// A branch that is not taken may divide by zero, so that error is a value and not a failure.
type Value = Result<Number, &'static str>;

const MALFORMED: &str = "this condition is malformed";

impl Preprocessor<'_> {
    /// Whether the condition holds. One that cannot be evaluated is reported, and does not.
    pub(super) fn condition(&mut self, tokens: &[Token], line: Span) -> bool {
        let tokens = self.expand_line(tokens, line);
        let mut condition = Condition { preprocessor: self, rest: &tokens, depth: 0 };
        let value = condition.choice().filter(|_| condition.rest.is_empty());
        value.unwrap_or(Err(MALFORMED)).map(Number::is_true).unwrap_or_else(|why| {
            self.report(line, why);
            false
        })
    }
}

/// Each method gives `None` for bad syntax.
struct Condition<'a> {
    preprocessor: &'a Preprocessor<'a>,
    rest: &'a [Token],
    depth: usize,
}

impl Condition<'_> {
    fn eat(&mut self, mark: u8) -> Option<()> {
        self.rest.first().filter(|token| token.is(mark))?;
        self.rest.split_off_first().map(drop)
    }

    fn nested(&mut self, parse: fn(&mut Self) -> Option<Value>) -> Option<Value> {
        self.depth += 1;
        let value = if self.depth > limits::NESTING { None } else { parse(self) };
        self.depth -= 1;
        value
    }

    fn choice(&mut self) -> Option<Value> {
        let test = self.binary(1)?;
        if self.eat(b'?').is_none() {
            return Some(test);
        }
        let yes = self.nested(Self::choice)?;
        self.eat(b':')?;
        let no = self.nested(Self::choice)?;
        Some(test.and_then(|test| if test.is_true() { yes } else { no }))
    }

    fn binary(&mut self, weakest: u8) -> Option<Value> {
        let mut left = self.unary()?;
        while let Some(operator) = self.rest.first().map(|token| token.kind)
            && let Some(strength) = precedence(operator).filter(|&strength| strength >= weakest)
        {
            self.rest = &self.rest[1..];
            let right = self.binary(strength + 1)?;
            left = left.and_then(|left| match left.settles(operator) {
                Some(result) => Ok(result),
                None => left.binary(operator, right?),
            });
            left = left.map(widened);
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<Value> {
        let token = self.rest.split_off_first()?;
        let spelling = self.preprocessor.spelling(token);
        let number = match token.kind {
            Kind::Mark(operator @ (b'!' | b'~' | b'-' | b'+')) => {
                return Some(self.nested(Self::unary)?.and_then(|value| value.unary(operator)));
            }
            Kind::Mark(b'(') => {
                let value = self.nested(Self::choice)?;
                return self.eat(b')').map(|()| value);
            }
            Kind::Name if token.word == word::DEFINED => Number::int(self.defined()?),
            Kind::Name => Number::int(spelling == "true"),
            Kind::Number => Number::parse(spelling)?,
            Kind::Character => Number::parse_character(spelling)?,
            _ => return None,
        };
        let unsigned = token.kind == Kind::Number && spelling.contains(['u', 'U']);
        Some(Ok(Number::integer(number.whole(), Width { bits: 64, signed: !unsigned })))
    }

    fn defined(&mut self) -> Option<bool> {
        let parenthesized = self.eat(b'(').is_some();
        let name = self.rest.split_off_first().filter(|token| token.kind == Kind::Name)?;
        if parenthesized {
            self.eat(b')')?;
        }
        Some(self.preprocessor.memory.macros.contains_key(&name.word))
    }
}

/// Conditions count in 64 bits, the results of comparisons too.
fn widened(number: Number) -> Number {
    number.balanced_with(Number::Integer(0, Width { bits: 64, signed: true }))
}
