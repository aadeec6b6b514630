//! The grammar of expressions, loosest operators first.

use alloc::{boxed::Box, format, vec::Vec};

use super::{
    ast::{Animation, Binary, Expr, ExprKind, Frames, Name, On, Pick, Spawn},
    lexer::{Kind, Token},
    parser::{Parsed, Parser},
};
use crate::{
    problem::{Problem, Span},
    rules,
};

const COMPARISON: u8 = 3;

/// An operator between two values, and how tightly it binds.
fn infix(text: &str) -> Option<u8> {
    Some(match text {
        "or" => 1,
        "and" => 2,
        "==" | "!=" | "<" | "<=" | ">" | ">=" | "is" => COMPARISON,
        "|" => 4,
        "^" => 5,
        "&" => 6,
        "<<" | ">>" => 7,
        "+" | "-" => 8,
        "*" | "/" | "%" => 9,
        _ => return None,
    })
}

impl<'s> Parser<'s> {
    pub(super) fn expression(&mut self) -> Parsed<Expr<'s>> {
        self.operators(0)
    }

    /// Exactly `N` expressions; `form` spells them out for the message.
    pub(super) fn values<const N: usize>(&mut self, form: &str) -> Parsed<[Expr<'s>; N]> {
        let start = self.peek().span;
        self.list(Self::expression)?.try_into().map_err(|found: Vec<_>| {
            let message = format!("expected {N} values ({form}), found {}", found.len());
            Problem::new(rules::SYNTAX, self.since(start), message)
        })
    }

    pub(super) fn point(&mut self) -> Parsed<[Expr<'s>; 2]> {
        self.values("x, y")
    }

    fn node(&self, start: Span, kind: ExprKind<'s>) -> Expr<'s> {
        Expr { kind, span: self.since(start) }
    }

    /// An expression whose operators all bind tighter than `floor`.
    fn operators(&mut self, floor: u8) -> Parsed<Expr<'s>> {
        self.nested(|parser| {
            let mut left = parser.prefixed()?;
            while let Some(power) = infix(parser.peek().text).filter(|&power| power > floor) {
                parser.deepen()?;
                let (start, operator) = (left.span, parser.advance().text);
                let kind = if operator == "is" {
                    ExprKind::Is(Box::new(left), parser.name("a type")?)
                } else {
                    let pair = Box::new([left, parser.operators(power)?]);
                    match Binary::from_symbol(operator) {
                        Some(binary) => ExprKind::Binary(binary, pair),
                        None if operator == "and" => ExprKind::And(pair),
                        None => ExprKind::Or(pair),
                    }
                };
                left = parser.node(start, kind);
                if power == COMPARISON && infix(parser.peek().text) == Some(COMPARISON) {
                    return Err(parser.expected("`and` or `or` between two comparisons"));
                }
            }
            Ok(left)
        })
    }

    fn prefixed(&mut self) -> Parsed<Expr<'s>> {
        let start = self.peek().span;
        let kind = if self.eat("not") {
            ExprKind::Not(Box::new(self.operators(COMPARISON - 1)?))
        } else if self.eat("-") {
            ExprKind::Negate(Box::new(self.operators(u8::MAX)?))
        } else {
            return self.with_fields();
        };
        Ok(self.node(start, kind))
    }

    pub(super) fn with_fields(&mut self) -> Parsed<Expr<'s>> {
        self.nested(|parser| {
            let mut value = parser.atom()?;
            while parser.eat(".") {
                parser.deepen()?;
                let (start, field) = (value.span, parser.name("a variable's name")?);
                let kind = match parser.index()? {
                    Some(index) => ExprKind::Index(Some(Box::new(value)), field, index),
                    None => ExprKind::Field(Box::new(value), field),
                };
                value = parser.node(start, kind);
            }
            Ok(value)
        })
    }

    fn atom(&mut self) -> Parsed<Expr<'s>> {
        let start = self.peek().span;
        let kind = if self.peek().kind == Kind::Number {
            ExprKind::Number(number(self.advance())?)
        } else if self.eat("(") {
            let inner = self.expression()?;
            self.expect(")")?;
            inner.kind
        } else {
            let word = self.name("a value")?;
            self.word(word)?
        };
        Ok(self.node(start, kind))
    }

    fn word(&mut self, word: Name<'s>) -> Parsed<ExprKind<'s>> {
        Ok(match word.text {
            "held" | "pressed" | "released" => ExprKind::Button(word, self.name("a button")?),
            "playing" => ExprKind::Playing(self.animation()?, self.on()?),
            "transforming" => {
                ExprKind::Transforming(self.after("layer", Self::animation)?, self.on()?)
            }
            "casting" => ExprKind::Casting(self.on()?),
            "spawn" => ExprKind::Spawn(Box::new(self.spawn()?)),
            _ if self.peek().text == "(" => ExprKind::Call(word, self.bracketed(Self::expression)?),
            _ => self
                .index()?
                .map_or(ExprKind::Name(word), |index| ExprKind::Index(None, word, index)),
        })
    }

    /// A value in square brackets, if one comes next.
    fn index(&mut self) -> Parsed<Option<Box<Expr<'s>>>> {
        self.after("[", |parser| {
            let index = parser.expression()?;
            parser.expect("]").map(|()| Box::new(index))
        })
    }

    pub(super) fn on(&mut self) -> Parsed<On<'s>> {
        Ok(self.after("on", Self::with_fields)?.map(Box::new))
    }

    pub(super) fn slot(&mut self) -> Parsed<Name<'s>> {
        self.expect("@")?;
        self.name("a slot's name")
    }

    pub(super) fn animation(&mut self) -> Parsed<Animation<'s>> {
        match self.peek().text {
            "@" => self.slot().map(Animation::Slot),
            "(" => Ok(Animation::Value(Box::new(self.atom()?))),
            _ => {
                let path = self.path("an animation")?;
                Ok(match self.index()? {
                    Some(index) => Animation::Element(path, index),
                    None => Animation::Named(path),
                })
            }
        }
    }

    pub(super) fn frames(&mut self) -> Parsed<Frames<'s>> {
        Ok(Frames { art: self.path("a sprite or art")?, picks: self.picks()? })
    }

    /// Numbers and ranges of frames in square brackets, if they come next.
    pub(super) fn picks(&mut self) -> Parsed<Vec<Pick<'s>>> {
        let mut picks = Vec::new();
        if self.eat("[") {
            picks = self.list(|parser| {
                Ok(Pick {
                    first: parser.expression()?,
                    last: parser.after("to", Self::expression)?,
                })
            })?;
            self.expect("]")?;
        }
        Ok(picks)
    }

    pub(super) fn spawn(&mut self) -> Parsed<Spawn<'s>> {
        Ok(Spawn {
            kind: self.name("a type")?,
            at: self.after("at", Self::point)?,
            with: self.after("with", |parser| parser.list(Self::binding))?.unwrap_or_default(),
        })
    }

    /// `name = value`.
    pub(super) fn binding(&mut self) -> Parsed<(Name<'s>, Expr<'s>)> {
        let name = self.name("a variable's name")?;
        self.expect("=")?;
        Ok((name, self.expression()?))
    }
}

fn number(token: Token) -> Parsed<i32> {
    let digits = token.text.replace('_', "").to_ascii_lowercase();
    let value = match digits.strip_prefix("0x") {
        Some(hex) => u32::from_str_radix(hex, 16).map(u32::cast_signed),
        None => digits.parse(),
    };
    value.map_err(|_| {
        let problem = Problem::new(
            rules::SYNTAX,
            token.span,
            format!("`{}` is not a whole number of 32 bits", token.text),
        );
        if digits.contains('.') {
            problem.with_help("speeds and scales count in 256ths: write 1.5 as 384")
        } else {
            problem
        }
    })
}
