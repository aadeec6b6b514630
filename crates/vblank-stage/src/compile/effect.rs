//! `effect` declarations: spells from a Final Fantasy V effect text or ROM.

use alloc::{format, sync::Arc};

use vblank_ff5::Spellbook;

use super::{
    Checked, Compiler, declare,
    imports::{Origin, bad_file},
    misuse, unknown, within,
};
use crate::{limits, program::Effect, syntax::ast::Name};

impl Compiler<'_> {
    /// Without `inner`, it is the file's effect of the same name, or else its first.
    pub(super) fn effect(&mut self, name: Name, inner: Option<Name>, file: Name) -> Checked {
        let book = self.spellbook(file)?;
        let found = match inner {
            Some(inner) => book.find(inner.text).ok_or_else(|| {
                unknown("effect", inner, book.effects().iter().map(|effect| effect.name.as_str()))
            })?,
            None => book
                .find(name.text)
                .or(book.effects().first().filter(|_| book.rom().is_none()))
                .ok_or_else(|| {
                    misuse(file.span, format!("this file has no effect `{}`", name.text))
                        .with_help(&format!("name one, as in `\"Fire\" in \"{}\"`", file.text))
                })?,
        };
        let effect = Effect {
            row: found.row,
            span: name.span.to(file.span),
            book: book.clone(),
            #[cfg(feature = "adapter")]
            path: self.import(file, Origin::locate)?.1,
        };
        declare(&mut self.out.effects, name, effect).map(drop)
    }

    fn spellbook(&mut self, file: Name) -> Checked<Arc<Spellbook>> {
        let (files, path) = self.import(file, Origin::locate)?;
        if let Some(book) = self.spellbooks.get(&path) {
            return Ok(book.clone());
        }
        within(self.spellbooks.len() + 1, limits::EFFECT_FILES, "files of effects", file.span)?;
        let book = Spellbook::open(files, &path).map_err(|errors| bad_file(file, &errors[0]))?;
        Ok(self.spellbooks.entry(path).or_insert(Arc::new(book)).clone())
    }
}
