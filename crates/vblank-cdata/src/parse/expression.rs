//! Constant expressions, evaluated as they are parsed.

use super::declarator::Declarator;
use super::operand::{Form, NOT_CONSTANT, Operand};
use super::parser::{Parsed, Parser, Symbol};
use super::types::Type;
use crate::number::{Number, Width, precedence};
use crate::preprocess::Token;
use crate::span::{Problem, Span};
use crate::text::Kind;
use crate::unit::Linkage;
use crate::value::{Address, Call, Target};
use crate::word::{self, Word};

impl Parser<'_> {
    pub(super) fn expression(&mut self) -> Parsed<Operand> {
        let test = self.binary(1)?;
        if !self.eat(b'?') {
            return Ok(test);
        }
        let yes = if self.peek().is(b':') { test.clone() } else { self.nested(Self::expression)? };
        self.expect(b':')?;
        let no = self.nested(Self::expression)?;
        let span = test.span.to(no.span);
        let (chosen, other) = match test.as_number() {
            Ok(test) if test.is_true() => (yes, no),
            Ok(_) => (no, yes),
            Err(problem) => return Ok(Operand::unknown(problem, span)),
        };
        Ok(match (&chosen.form, &other.form) {
            (Form::Number(chosen), Form::Number(other)) => {
                Operand::number(chosen.balanced_with(*other), span)
            }
            _ => chosen,
        })
    }

    fn binary(&mut self, weakest: u8) -> Parsed<Operand> {
        let mut left = self.unary()?;
        while let operator = self.peek().kind
            && let Some(strength) = precedence(operator).filter(|&strength| strength >= weakest)
        {
            self.take();
            let right = self.nested(|parser| parser.binary(strength + 1))?;
            left = left.binary(operator, right, &mut self.scope.types);
        }
        Ok(left)
    }

    fn unary(&mut self) -> Parsed<Operand> {
        let first = self.peek();
        let operator = match first.kind {
            Kind::Mark(operator @ (b'!' | b'~' | b'-' | b'+' | b'&' | b'*' | b'(')) => operator,
            Kind::Name if first.word == word::SIZEOF => return self.nested(Self::size_of),
            _ => return self.primary().and_then(|operand| self.postfix(operand)),
        };
        self.take();
        if operator == b'(' {
            return self.nested(|parser| parser.parenthesized(first.site));
        }
        let operand = self.nested(Self::unary)?;
        let span = first.site.to(operand.span);
        Ok(match operator {
            b'&' => operand.address(span, &mut self.scope.types),
            b'*' => operand.dereferenced(span, &self.scope.types),
            _ => {
                let apply =
                    |number: Number| number.unary(operator).map_err(|why| Problem::new(span, why));
                Operand::from_result(operand.as_number().and_then(apply), span)
            }
        })
    }

    /// What follows a `(`: a group, a cast or a compound literal.
    fn parenthesized(&mut self, open: Span) -> Parsed<Operand> {
        let first = self.peek();
        if !self.begins_type(first) {
            let inside = self.expression()?;
            self.expect(b')')?;
            return self.postfix(Operand { span: open.to(self.last), ..inside });
        }
        let declarator = self.type_name()?;
        self.after_type(open, &declarator)
    }

    fn after_type(&mut self, open: Span, declarator: &Declarator) -> Parsed<Operand> {
        if !self.peek().is(b'{') {
            let operand = self.unary()?;
            let span = open.to(operand.span);
            return Ok(operand.cast(declarator.ty, span, &self.scope.types));
        }
        let mut ty = declarator.ty;
        let outer_slip = self.slip.take();
        let value = self.initializer(&mut ty);
        let own_slip = self.slip.take();
        self.slip = outer_slip.or(own_slip.clone());
        let value = value?;
        let span = open.to(self.last);
        let address = Address {
            target: Target::Object(self.scope.objects.len()),
            offset: 0,
            is_declared: true,
        };
        let mut object = self.object(None, span, declarator, Linkage::Internal);
        (object.value, object.problem) = (Some(value), own_slip);
        self.scope.objects.push(object);
        self.postfix(Operand { ty, form: Form::Place(address), span })
    }

    fn size_of(&mut self) -> Parsed<Operand> {
        let keyword = self.take();
        let operand = if !self.eat(b'(') {
            self.unary()?
        } else if let first = self.peek()
            && !self.begins_type(first)
        {
            self.parenthesized(keyword.site)?
        } else {
            let declarator = self.type_name()?;
            if self.peek().is(b'{') {
                self.after_type(keyword.site, &declarator)?
            } else {
                Operand { ty: declarator.ty, ..Operand::number(Number::int(0), keyword.site) }
            }
        };
        let span = keyword.site.to(self.last);
        let size =
            self.scope.types.size(operand.ty).map(|size| Number::integer(size.into(), Width::SIZE));
        if size.is_none()
            && let Form::Place(Address { target: Target::Object(index), .. }) = operand.form
            && let object = &self.scope.objects[index]
            && object.value.is_none()
            && self.evaluating
        {
            self.scope.measured.extend(object.name.as_deref().map(Word::of));
        }
        Ok(Operand::from_result(
            size.ok_or_else(|| Problem::new(span, "this size is not known here")),
            span,
        ))
    }

    fn primary(&mut self) -> Parsed<Operand> {
        let token = self.peek();
        let literal = match token.kind {
            Kind::Name if !Self::ends_definition(token) && !self.begins_type(token) => {
                self.take();
                return Ok(self.named(token));
            }
            Kind::Text => {
                self.text();
                return Ok(Operand {
                    ty: Type::Void,
                    form: Form::Text,
                    span: token.site.to(self.last),
                });
            }
            Kind::Number => Number::parse,
            Kind::Character => Number::parse_character,
            _ => return Err(self.unexpected("a value")),
        };
        self.take();
        let spelling = self.source.spelling(&token);
        let malformed = || Problem::new(token.site, format!("`{spelling}` is not a number"));
        Ok(Operand::from_result(literal(spelling).ok_or_else(malformed), token.site))
    }

    /// Takes a run of string literals.
    fn text(&mut self) -> String {
        let mut text = String::new();
        while self.peek().kind == Kind::Text {
            let token = self.take();
            let inside = &self.source.spelling(&token)[1..];
            if text.len() < crate::limits::TOKEN_BYTES {
                text += inside.strip_suffix('"').unwrap_or(inside);
            }
        }
        text
    }

    fn named(&mut self, name: Token) -> Operand {
        let (span, spelling) = (name.site, self.source.spelling(&name));
        let (ty, object) = match self.scope.symbols.get(&name.word) {
            Some(Symbol::Constant(Some(number))) => return Operand::number(*number, span),
            Some(Symbol::Constant(None)) => {
                let message = format!("the value of `{spelling}` could not be evaluated");
                return Operand::unknown(Problem::new(span, message), span);
            }
            Some(&Symbol::Variable(ty, object)) => (ty, object),
            _ => (Type::Unknown, None),
        };
        let target = object.map_or_else(|| Target::Name(spelling.to_owned()), Target::Object);
        Operand {
            ty,
            form: Form::Place(Address { target, offset: 0, is_declared: ty != Type::Unknown }),
            span,
        }
    }

    fn postfix(&mut self, mut operand: Operand) -> Parsed<Operand> {
        loop {
            operand = match self.peek().kind {
                Kind::Mark(b'(') => self.call(operand)?,
                Kind::Mark(b'[') => {
                    self.take();
                    let index = self.nested(Self::expression)?;
                    self.expect(b']')?;
                    let (span, types) = (operand.span.to(self.last), &mut self.scope.types);
                    operand.binary(Kind::Mark(b'+'), index, types).dereferenced(span, types)
                }
                Kind::Mark(b'.') => self.member(operand)?,
                Kind::Arrow => {
                    let span = operand.span;
                    self.member(operand.dereferenced(span, &self.scope.types))?
                }
                _ => return Ok(operand),
            };
        }
    }

    fn call(&mut self, callee: Operand) -> Parsed<Operand> {
        let outside = self.brackets;
        self.take();
        let mut arguments = Vec::new();
        while self.peek().kind == Kind::Text {
            arguments.push(self.text());
            self.eat(b',');
        }
        let only_strings = self.eat(b')');
        self.skip_out_to(outside);
        if self.brackets > outside {
            return Err(self.missing("`)`"));
        }
        let span = callee.span.to(self.last);
        Ok(match callee.form {
            Form::Place(Address { target: Target::Name(name), .. }) if only_strings => Operand {
                ty: Type::Void,
                form: Form::Call(Box::new(Call { name, arguments })),
                span,
            },
            _ => Operand::unknown(callee.why_not_a_number(), span),
        })
    }

    fn member(&mut self, holder: Operand) -> Parsed<Operand> {
        self.take();
        let name = self.name()?;
        let (span, types) = (holder.span.to(name.site), &self.scope.types);
        let path =
            if let Type::Record(id) = holder.ty { types.path_to(id, name.word) } else { None };
        let (mut ty, mut offset) = (Type::Unknown, None);
        if let Some(path) = path {
            (ty, offset) = path.iter().fold((holder.ty, Some(0)), |(ty, offset), &index| {
                let Type::Record(id) = ty else { return (ty, None) };
                let member = types.record(id).members[index as usize];
                (member.ty, offset.zip(member.offset).map(|(outer, inner)| outer + inner / 8))
            });
        }
        Ok(match (holder.form, offset) {
            (Form::Place(address), Some(offset)) => {
                let address =
                    Address { offset: address.offset.wrapping_add(offset as i64), ..address };
                Operand { ty, form: Form::Place(address), span }
            }
            _ => Operand { ty, ..Operand::unknown(Problem::new(span, NOT_CONSTANT), span) },
        })
    }
}
