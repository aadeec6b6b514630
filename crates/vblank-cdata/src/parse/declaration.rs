//! Declarations, and the objects that they define.

use super::declarator::Declarator;
use super::parser::{Parsed, Parser, Symbol};
use super::specifiers::{Specifiers, Storage, begins_declaration};
use super::types::Type;
use crate::number::Number;
use crate::preprocess::Token;
use crate::span::Span;
use crate::text::Kind;
use crate::unit::{Linkage, Object, Shape};
use crate::value::{Data, Value};
use crate::word::Word;

impl Parser<'_> {
    pub(super) fn external_declaration(&mut self) {
        if self.peek().kind != Kind::Name {
            self.excused = false;
            self.skip_token();
            return self.skip_to_next_declaration();
        }
        if self.declaration() {
            self.function_body();
        }
    }

    /// Reads one declaration, whatever is wrong with it. Says whether a function's body follows.
    fn declaration(&mut self) -> bool {
        self.excused = false;
        let mut wanted = false;
        let parsed = self.specifiers().and_then(|specifiers| {
            wanted = self.scope.types.is_wanted(specifiers.ty);
            self.declarators(specifiers)
        });
        parsed.unwrap_or_else(|problem| {
            if wanted && !self.excused {
                self.source.report(problem.span, problem.message);
                self.excused = true;
            }
            self.skip_to_next_declaration();
            false
        })
    }

    fn declarators(&mut self, specifiers: Specifiers) -> Parsed<bool> {
        while !self.eat(b';') {
            let declarator = self.declarator(specifiers)?;
            let name = declarator.name.ok_or_else(|| self.unexpected("a name"))?;
            let Declarator { ty, constant, .. } = declarator;
            if specifiers.storage == Storage::Typedef {
                self.declare(name.word, Symbol::Type(ty, constant));
            } else if ty == Type::Function && self.peek().is(b'{') {
                return Ok(true);
            } else if self.eat(b'=') {
                self.definition(name, &declarator, specifiers.storage)?;
                self.eat(b',');
                continue;
            } else if ty != Type::Function
                && (self.hidden.is_some() || self.defined(name.word).is_none())
            {
                self.declare(name.word, Symbol::Variable(ty, None));
            }
            if !self.eat(b',') && !self.peek().is(b';') {
                let wanted = if self.peek().is(b'{') { "`=`" } else { "`;`" };
                return Err(self.missing(wanted));
            }
        }
        Ok(false)
    }

    fn defined(&self, name: Word) -> Option<usize> {
        if let Some(Symbol::Variable(_, object)) = self.scope.symbols.get(&name) {
            *object
        } else {
            None
        }
    }

    fn definition(&mut self, name: Token, declarator: &Declarator, storage: Storage) -> Parsed<()> {
        let linkage = match (storage == Storage::Static, self.hidden.is_some()) {
            (false, false) => Linkage::External,
            (true, false) => Linkage::Internal,
            (true, true) => Linkage::Local,
            (false, true) => Linkage::Automatic,
        };
        let (mut ty, wanted) = (declarator.ty, self.scope.types.is_wanted(declarator.ty));
        if linkage == Linkage::Automatic && !(wanted && self.peek().is(b'{')) {
            self.declare(name.word, Symbol::Variable(ty, None));
            return self.skip_initializer();
        }
        let earlier = self.defined(name.word).filter(|_| self.hidden.is_none());
        let problems = self.source.memory.problems.len();
        let is_number = declarator.constant && matches!(ty, Type::Integer(_));
        let evaluated =
            wanted || is_number || self.forced.contains(&name.word) || self.is_call_next(ty);
        self.slip = None;
        let parsed = if evaluated {
            self.initializer(&mut ty).map(Some)
        } else {
            self.skip_initializer().map(|()| None)
        };
        let parsed = parsed.and_then(|value| match self.peek().kind {
            Kind::Mark(b',' | b';') => Ok(value),
            _ => Err(self.missing("`;`")),
        });
        let mut object = self.object(Some(name), name.site, declarator, linkage);
        if wanted {
            let memory = &mut self.source.memory;
            let from_macros =
                (memory.problems.len() > problems).then(|| memory.problems.remove(problems));
            object.problem = from_macros
                .or(self.slip.take())
                .or(parsed.as_ref().err().map(|problem| (**problem).clone()));
            self.excused = object.problem.is_some();
        }
        let result = parsed.map(|value| object.value = value);
        match (earlier, &object.value) {
            (Some(_), _) if wanted => {
                let message = format!("`{}` is defined a second time", self.source.spelling(&name));
                self.source.report(name.site, message);
            }
            (Some(_), _) => {}
            (None, &Some(Value { data: Data::Integer { stored, .. }, .. }))
                if let Type::Integer(width) = ty =>
            {
                self.declare(
                    name.word,
                    Symbol::Constant(Some(Number::integer(stored.into(), width))),
                );
                self.scope.objects.push(object);
            }
            (None, _) => {
                self.declare(name.word, Symbol::Variable(ty, Some(self.scope.objects.len())));
                self.scope.objects.push(object);
            }
        }
        result
    }

    /// Whether the initialiser may be something like `INCBIN_U8("…")`, or a list of rows like that.
    fn is_call_next(&mut self, ty: Type) -> bool {
        let row = self.scope.types.part(ty, 0);
        let has_rows = matches!((ty, row), (Type::Array(..), Some(Type::Array(..))));
        if !(has_rows && self.peek().is(b'{')) {
            return self.peek().kind == Kind::Name;
        }
        let first = self.source.expanded();
        self.source.put_back(first);
        first.kind == Kind::Name && !self.scope.symbols.contains_key(&first.word)
    }

    /// An object that has no value yet.
    pub(super) fn object(
        &self,
        name: Option<Token>,
        span: Span,
        declarator: &Declarator,
        linkage: Linkage,
    ) -> Object {
        let types = &self.scope.types;
        let (record, pointers) = types.core(declarator.ty);
        let tag = record.map(|id| types.record(id).tag);
        let element = if let Type::Array(inner, _) = declarator.ty {
            types.inner(inner)
        } else {
            declarator.ty
        };
        let shape =
            Shape { tag, pointers, constant: declarator.constant, stride: types.size(element) };
        let name = name.map(|name| self.source.spelling(&name).to_owned());
        Object { name, span, linkage, shape, value: None, problem: None }
    }

    /// Reads the declarations in a function, and skips its statements.
    fn function_body(&mut self) {
        self.hidden = Some(Vec::new());
        self.take();
        let mut blocks = 1_usize;
        while blocks > 0 {
            let first = self.peek();
            if first.kind == Kind::End {
                self.source.report(first.site, "the file ends inside a function: a `}` is missing");
                break;
            }
            if first.kind == Kind::Name && begins_declaration(first.word) {
                self.declaration();
                continue;
            }
            match self.skip_statement() {
                Kind::Mark(b'{') => blocks += 1,
                Kind::Mark(b'}') => blocks -= 1,
                _ => {}
            }
        }
        for (name, before) in self.hidden.take().into_iter().flatten().rev() {
            match before {
                Some(symbol) => self.scope.symbols.insert(name, symbol),
                None => self.scope.symbols.remove(&name),
            };
        }
    }
}
