//! GCC's `__attribute__((…))`. Those that change neither layout nor linking are ignored.

use super::parser::{Parsed, Parser};
use crate::span::Problem;
use crate::text::Kind;
use crate::types::Packing;
use crate::word::{self, Word};

/// What `aligned` means without a number.
const LARGEST_ALIGNMENT: u32 = 4;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Attributes {
    pub packing: Packing,
    pub is_weak: bool,
    pub alias: Option<Word>,
}

impl Parser<'_> {
    /// Adds any attributes that are next to `attributes`, and skips any `asm("…")` among them.
    #[inline]
    pub(super) fn attributes(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        while matches!(self.peek().word, word::ATTRIBUTE | word::ASM | word::GNU_ASM) {
            if self.take().word == word::ATTRIBUTE {
                self.attribute_list(attributes)?;
            } else if self.peek().is(b'(') {
                self.skip_group();
            }
        }
        Ok(())
    }

    /// Skips any `[[…]]` before a statement or a local declaration, such as `[[fallthrough]]`.
    pub(super) fn skip_standard_attributes(&mut self) {
        while self.peek().is(b'[') && self.peek_second().is(b'[') {
            self.skip_group();
        }
    }

    fn attribute_list(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        self.expect(b'(')?;
        self.expect(b'(')?;
        while !self.eat(b')') {
            if self.peek().kind == Kind::Name {
                self.attribute(attributes)?;
            }
            if !self.peek().is(b')') {
                self.expect(b',')?;
            }
        }
        self.expect(b')')
    }

    fn attribute(&mut self, attributes: &mut Attributes) -> Parsed<()> {
        let name = self.take();
        let outside = self.brackets;
        let has_arguments = self.eat(b'(');
        match self.spell(&name).trim_matches('_') {
            "packed" => attributes.packing.is_packed = true,
            "weak" => attributes.is_weak = true,
            "alias" if has_arguments => attributes.alias = Some(Word::of(&self.string_text())),
            "aligned" => {
                let bytes =
                    if has_arguments { self.nested(Self::alignment)? } else { LARGEST_ALIGNMENT };
                attributes.packing.aligned = attributes.packing.aligned.max(Some(bytes));
            }
            refused @ ("cleanup" | "mode" | "vector_size" | "scalar_storage_order") => {
                let message = format!("the attribute `{refused}` is not supported");
                return Err(Problem::boxed(name.site, message));
            }
            _ => {}
        }
        self.skip_out_to(outside);
        Ok(())
    }

    /// The argument of `aligned`, which for `_Alignas` may be a type.
    fn alignment(&mut self) -> Parsed<u32> {
        if self.is_type_next() {
            let ty = self.type_name()?.ty;
            return Ok(self.scope.types.alignment(ty));
        }
        let (bytes, span) = self.integer_constant()?;
        let bytes = u32::try_from(bytes).ok().filter(|bytes| bytes.is_power_of_two());
        bytes.ok_or_else(|| Problem::boxed(span, "an alignment must be a power of 2"))
    }
}
