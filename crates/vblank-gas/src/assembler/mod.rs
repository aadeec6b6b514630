//! Statements to bytes, in one pass and a pass over what that one left open.

mod data;
mod expand;
mod link;
mod output;

use self::data::Data;
use self::expand::{Context, Expander};
use self::output::Output;
use crate::object::Object;
use crate::source::Source;
use crate::symbols::Symbols;
use crate::syntax::Block;
use crate::value::Value;

impl Source {
    /// Assembles `text`, which is [`Source::text`] after the C preprocessor, line for line.
    ///
    /// `symbols` are defined beforehand, as by `--defsym`. `lookup` is asked for each undefined name
    /// in a field of one or two bytes; in a field of four, such a name becomes a relocation.
    pub fn assemble(
        &self,
        text: &str,
        symbols: &[(String, i64)],
        lookup: &mut dyn FnMut(&str) -> Option<i64>,
    ) -> Object {
        let block = Block::parse((1..).zip(text.lines()));
        // Most commands make a local label or two, and growing the table is slow.
        let table = Symbols::with_capacity(symbols.len() + block.items.len());
        let mut data = Data::new(table, Output::new(self.clone()));
        for (name, number) in symbols {
            let id = data.symbols.id(name);
            data.symbols.define(id, Value::Number(*number));
        }
        let mut expander = Expander::new(data);
        // If the script goes past a limit, what was assembled before that still stands.
        expander.run(&block.into(), Context::default()).ok();
        link::link(expander.data, lookup)
    }
}
