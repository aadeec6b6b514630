//! The table of symbols, and the expressions that wait for symbols to be defined.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::limits::MAX_DEPTH;
use crate::value::{Failure, Operator, SymbolId, Value};

#[derive(Default)]
pub(crate) struct Symbols {
    ids: FxHashMap<Rc<str>, SymbolId>,
    symbols: Vec<Symbol>,
    nodes: Vec<Node>,
    /// How often each label such as `1:` has been defined.
    numbered_labels: FxHashMap<i64, u32>,
    /// Counts definitions. What a node was found to be worth holds until the next.
    generation: u32,
    /// Counts the nodes that have been evaluated.
    pub work: usize,
}

pub(crate) struct Symbol {
    pub name: Rc<str>,
    pub value: Option<Value>,
    /// Its first value, which is the one that an earlier use gets.
    first: Option<Value>,
    /// The line that defines it, if it is a label.
    pub label_line: Option<u32>,
    pub is_global: bool,
}

struct Node {
    expression: Expression,
    /// Its value, and the generation in which that was found.
    known: Option<(u32, Result<Value, Failure>)>,
}

#[derive(Clone, Copy)]
enum Expression {
    Symbol(SymbolId),
    Binary(Value, Operator, Value),
}

impl Symbols {
    pub(crate) fn with_capacity(count: usize) -> Self {
        let ids = FxHashMap::with_capacity_and_hasher(count, Default::default());
        Self { ids, symbols: Vec::with_capacity(count), ..Self::default() }
    }

    /// The id of a name, which is added as undefined if it is new.
    pub(crate) fn id(&mut self, name: &str) -> SymbolId {
        if let Some(&id) = self.ids.get(name) {
            return id;
        }
        let (id, name) = (self.symbols.len() as SymbolId, Rc::<str>::from(name));
        self.ids.insert(name.clone(), id);
        self.symbols.push(Symbol {
            name,
            value: None,
            first: None,
            label_line: None,
            is_global: false,
        });
        id
    }

    /// The id of the last label `number:`, or of the next one.
    pub(crate) fn numbered_label(&mut self, number: i64, is_next: bool) -> SymbolId {
        let count = self.numbered_labels.get(&number).copied().unwrap_or(0) + u32::from(is_next);
        self.id(&format!(".L{number}:{count}"))
    }

    /// The id of a new label `number:`.
    pub(crate) fn new_numbered_label(&mut self, number: i64) -> SymbolId {
        *self.numbered_labels.entry(number).or_default() += 1;
        self.numbered_label(number, false)
    }

    pub(crate) fn get(&mut self, id: SymbolId) -> &mut Symbol {
        &mut self.symbols[id as usize]
    }

    pub(crate) fn name(&self, id: SymbolId) -> &str {
        &self.symbols[id as usize].name
    }

    /// Every symbol, in the order of first mention.
    pub(crate) fn all(&self) -> &[Symbol] {
        &self.symbols
    }

    pub(crate) fn define(&mut self, id: SymbolId, value: Value) {
        self.generation += 1;
        let symbol = self.get(id);
        symbol.value = Some(value);
        symbol.first.get_or_insert(value);
    }

    /// What a symbol is worth here.
    pub(crate) fn value(&mut self, id: SymbolId) -> Value {
        self.get(id).value.unwrap_or_else(|| self.pending(Expression::Symbol(id)))
    }

    pub(crate) fn combine(&mut self, left: Value, operator: Operator, right: Value) -> Value {
        let is_pending = matches!(left, Value::Pending(_)) || matches!(right, Value::Pending(_));
        let result = if is_pending { None } else { operator.apply(left, right).ok() };
        result.unwrap_or_else(|| self.pending(Expression::Binary(left, operator, right)))
    }

    /// What `value` is worth with the symbols that are defined by now. It is never pending.
    pub(crate) fn resolve(&mut self, value: Value) -> Result<Value, Failure> {
        self.resolve_within(value, MAX_DEPTH)
    }

    /// Resolves every node, oldest first, so that a long chain of them is not too deep.
    pub(crate) fn resolve_all(&mut self) {
        for node in 0..self.nodes.len() as u32 {
            self.resolve(Value::Pending(node)).ok();
        }
    }

    fn resolve_within(&mut self, value: Value, depth: usize) -> Result<Value, Failure> {
        let Value::Pending(index) = value else { return Ok(value) };
        let Node { expression, known } = self.nodes[index as usize];
        if let Some((_, result)) = known.filter(|(generation, _)| *generation == self.generation) {
            return result;
        }
        self.work += 1;
        let result =
            depth.checked_sub(1).ok_or(Failure::Circular).and_then(|depth| match expression {
                Expression::Symbol(id) => match self.get(id).first {
                    Some(value) => self.resolve_within(value, depth),
                    None => Ok(Value::External(id, 0)),
                },
                Expression::Binary(left, operator, right) => operator
                    .apply(self.resolve_within(left, depth)?, self.resolve_within(right, depth)?),
            });
        self.nodes[index as usize].known = Some((self.generation, result));
        result
    }

    fn pending(&mut self, expression: Expression) -> Value {
        self.nodes.push(Node { expression, known: None });
        Value::Pending(self.nodes.len() as u32 - 1)
    }
}
