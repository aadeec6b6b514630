//! The names and numbers of a text's sections.

use std::collections::HashMap;

use vblank_core::{Diagnostic, suggest};

use super::keywords::Kind;
use super::names::{NameId, NameLog, Owner};
use super::token::{Token, parse_number};
use crate::format::Shape;
use crate::rules::{DEFINED_TWICE, UNDEFINED};

/// What a name stands for.
#[derive(Clone, Copy, Debug)]
pub(super) struct Symbol<'a> {
    pub number: u16,
    /// For frames: how many there are under this name, and their shape.
    pub count: u16,
    pub shape: Shape,
    pub written: Token<'a>,
}

pub(super) struct Symbols<'a> {
    /// The shape table, which a hack may have changed.
    pub shapes: &'a [Shape],
    named: HashMap<(Kind, String), (Symbol<'a>, NameId)>,
    pub log: NameLog,
}

impl<'a> Symbols<'a> {
    pub(super) fn new(shapes: &'a [Shape]) -> Self {
        Self { shapes, named: HashMap::new(), log: NameLog::default() }
    }

    pub(super) fn declare(&mut self, kind: Kind, symbol: Symbol<'a>) -> Result<(), Diagnostic> {
        let name = symbol.written;
        let id = self.log.define(Owner::Section(kind), name.span_of(name.word));
        match self.named.insert((kind, name.word.to_lowercase()), (symbol, id)) {
            Some((first, _)) if first.number != symbol.number => Err(name
                .report(
                    DEFINED_TWICE,
                    format!("there is another {} called `{}`", kind.keyword(), name.word),
                )
                .with_note("the first", first.written.location())),
            _ => Ok(()),
        }
    }

    pub(super) fn find(
        &self,
        kind: Kind,
        name: &str,
        at: &Token,
    ) -> Result<Symbol<'a>, Diagnostic> {
        let found = self.named.get(&(kind, name.to_lowercase())).map(|&(symbol, id)| {
            self.log.add_use(id, at.span_of(name));
            symbol
        });
        found.ok_or_else(|| {
            let known = self
                .named
                .iter()
                .filter(|(key, _)| key.0 == kind)
                .map(|(_, (known, _))| known.written.word);
            let as_hex =
                parse_number(&format!("${name}")).map(|_| format!("write hex as `${name}`"));
            at.report(UNDEFINED, format!("there is no {} called `{name}`", kind.keyword()))
                .maybe_help(as_hex.or_else(|| suggest::did_you_mean(name, known)))
        })
    }

    pub(super) fn id(&self, kind: Kind, name: &str) -> Option<NameId> {
        self.named.get(&(kind, name.to_lowercase())).map(|&(_, id)| id)
    }

    /// The number that a token gives, itself or by a name.
    pub(super) fn number(&self, kind: Kind, token: &Token) -> Result<u16, Diagnostic> {
        if token.is_number() {
            token.number_in(0..=kind.highest())
        } else {
            Ok(self.find(kind, token.word, token)?.number)
        }
    }

    /// The byte for a shape that is written `2x2`, or as a number.
    pub(super) fn shape_byte(&self, token: &Token) -> Result<u8, Diagnostic> {
        if token.is_number() {
            token.byte_up_to(255)
        } else {
            self.shape_number(size(token)?, token)
        }
    }

    pub(super) fn shape_number(&self, shape: Shape, at: &Token) -> Result<u8, Diagnostic> {
        self.shapes.iter().position(|&known| known == shape).map(|number| number as u8).ok_or_else(
            || {
                let covers =
                    |known: &&Shape| known.width >= shape.width && known.height >= shape.height;
                let nearest = self.shapes.iter().filter(covers).min_by_key(|known| known.cells());
                at.report(UNDEFINED, format!("the game has no shape {shape}")).maybe_help(
                    nearest.map(|nearest| format!("the smallest that holds it is {nearest}")),
                )
            },
        )
    }
}

/// Reads `3x2`.
pub(super) fn size(token: &Token) -> Result<Shape, Diagnostic> {
    let side = |cells: &str| cells.parse().ok().filter(|&cells| cells > 0);
    let sides = token.word.split_once(['x', 'X']);
    let shape = sides
        .and_then(|(width, height)| Some(Shape { width: side(width)?, height: side(height)? }));
    shape.ok_or_else(|| token.unexpected("a shape in cells, such as `2x2`"))
}
