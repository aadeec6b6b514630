//! From initialisers to values.

use std::collections::BTreeMap;

use vblank_c::tree::{self, Base, Bytes, Constant, Expr, Global, Init, Initializer};
use vblank_c::{Number, Problem, Span, Type};

use super::definitions::{Reader, UnknownAssets};
use crate::value::{Address, Data, Target, Value};

type Evaluated = Result<Constant, Box<Problem>>;

fn not_constant(span: Span) -> Data {
    Data::Unknown(Box::new(Problem::new(span, "this is not a constant")))
}

fn whole_array(bytes: &Bytes, span: Span) -> Data {
    match bytes {
        Bytes::Asset(call) => Data::Call(call.clone()),
        Bytes::String(_) => not_constant(span),
    }
}

impl Reader<'_> {
    pub(super) fn static_value(&mut self, initializer: &Initializer) -> Value {
        let Init::Deferred(_) = initializer.init else {
            return self.value(initializer, Self::static_value, |_, constant| constant.clone());
        };
        let (row, problem) = self.source.row(initializer, &UnknownAssets);
        self.row_problem = self.row_problem.take().or(problem);
        self.static_value(&row)
    }

    pub(super) fn automatic_value(&mut self, initializer: &Initializer<Expr>) -> Value {
        self.value(initializer, Self::automatic_value, |reader, expr| {
            reader.source.evaluate(expr, &UnknownAssets)
        })
    }

    fn value<V>(
        &mut self,
        initializer: &Initializer<V>,
        part_value: fn(&mut Self, &Initializer<V>) -> Value,
        evaluate: fn(&mut Self, &V) -> Evaluated,
    ) -> Value {
        let &Initializer { ty, span, label, .. } = initializer;
        let data = match (&initializer.init, ty) {
            (Init::Value(value), _) => match evaluate(self, value) {
                Ok(Constant::Number(number)) => integer(number, ty),
                Ok(Constant::Address(address)) => self.pointer(&address, ty, span),
                Err(problem) => Data::Unknown(problem),
            },
            (Init::Bytes(bytes), _) => whole_array(bytes, span),
            (_, Type::Array(_, len)) => {
                let items: BTreeMap<_, _> = initializer
                    .parts()
                    .map(|(index, part)| (index, part_value(self, part)))
                    .collect();
                Data::List {
                    len: len.or(items.last_key_value().map(|(last, _)| last + 1)).unwrap_or(0),
                    items,
                }
            }
            (_, Type::Record(id)) => {
                let members = initializer.parts().map(|(index, part)| {
                    let name = self
                        .source
                        .types()
                        .record(id)
                        .members
                        .get(index as usize)
                        .and_then(|member| member.name);
                    if let Some(name) = name {
                        self.unit
                            .member_names
                            .entry(name.word)
                            .or_insert_with(|| self.source.spell(name).into());
                    }
                    (name.map(|name| name.word).unwrap_or_default(), part_value(self, part))
                });
                Data::Record { members: members.collect(), tag: self.tag_of(id) }
            }
            _ => Data::Integer { stored: 0, written: 0 },
        };
        Value { span, label, data }
    }

    fn pointer(&mut self, address: &tree::Address, ty: Type, span: Span) -> Data {
        let (target, is_declared) = match &address.base {
            _ if matches!(ty, Type::Bool | Type::Integer(_)) => return not_constant(span),
            Base::Bytes(bytes) => return whole_array(bytes, span),
            Base::Global(global) => (self.target(*global), true),
            Base::Undeclared(name) => (Target::Name(name.to_string()), false),
        };
        Data::Address(Address { target, offset: address.offset, is_declared })
    }

    pub(super) fn target(&mut self, global: Global) -> Target {
        match global {
            Global::Named(name) => {
                let index =
                    self.source.definition_named(name.word).and_then(|id| self.objects.get(&id));
                index.map_or_else(
                    || Target::Name(self.source.spell(name).into()),
                    |&index| Target::Object(index),
                )
            }
            Global::Private(id) => match (self.objects.get(&id), self.source.definition(id).name) {
                (Some(&index), _) => Target::Object(index),
                (None, Some(name)) => Target::Name(self.source.spell(name).into()),
                (None, None) => Target::Object(self.object(id)),
            },
        }
    }
}

fn integer(number: Number, ty: Type) -> Data {
    let stored = ty.convert(number).or(Type::UNSIGNED.convert(number)).unwrap_or(number);
    Data::Integer { stored: stored.whole() as i64, written: number.whole() as i64 }
}
