//! Finding the unit that defines a name.

use vblank_c::tree::DefinitionId;
use vblank_c::{Linkage, Word};

use super::module::{Modules, UnitId};
use crate::fault::{Fault, FaultKind};

/// A function of the C library that the machine does itself, for speed.
#[derive(Clone, Copy)]
pub(crate) enum Intrinsic {
    Copy,
    Fill,
}

impl Intrinsic {
    pub(super) fn named(name: &str) -> Option<Self> {
        match name {
            "memcpy" | "memmove" => Some(Self::Copy),
            "memset" => Some(Self::Fill),
            _ => None,
        }
    }
}

impl Modules {
    /// The definition that `name` has for every unit. `user` is the unit that needs it, if one does.
    pub(super) fn export(
        &self,
        name: &str,
        user: Option<UnitId>,
    ) -> Option<(UnitId, DefinitionId)> {
        let word = Word::of(name);
        self.first_export(self.sources.units_exporting(word), word)
            .or_else(|| self.first_export(user, word))
            .or_else(|| {
                // A macro may have written the definition.
                Intrinsic::named(name)
                    .is_none()
                    .then(|| self.first_export(self.units_mentioning(name), word))?
            })
    }

    /// The first definition among `units` that is not weak, or failing that the first that is.
    fn first_export(
        &self,
        units: impl IntoIterator<Item = UnitId>,
        name: Word,
    ) -> Option<(UnitId, DefinitionId)> {
        let mut weak = None;
        for id in units {
            let unit = self.get(id).unit();
            match unit.definition_named(name).map(|own| (own, unit.definition(own))) {
                Some((_, definition)) if definition.linkage != Linkage::External => {}
                Some((own, definition)) if definition.is_weak => weak = weak.or(Some((id, own))),
                Some((own, _)) => return Some((id, own)),
                None => {}
            }
        }
        weak
    }

    /// A unit that defines `name`, whether as `static` or not.
    pub(super) fn definer(&self, name: &str) -> Option<UnitId> {
        let word = Word::of(name);
        let defines = |&unit: &UnitId| self.get(unit).unit().definition_named(word).is_some();
        let exported = self.first_export(self.sources.units_exporting(word), word);
        exported
            .map(|(unit, _)| unit)
            .or_else(|| self.units_mentioning(name).into_iter().find(defines))
    }

    /// The mistake in a declaration of `name`, if that is why nothing defines it.
    pub(super) fn mistake_in(&self, name: &str) -> Option<Fault> {
        let word = Word::of(name);
        self.loaded().find_map(|module| {
            let unit = module.unit();
            let mut skipped = unit.bad_declarations().iter();
            let bad = skipped
                .find(|bad| unit.names_in(bad.extent).take(8).any(|(own, _)| own == word))?;
            Some(module.fault(FaultKind::Source, &bad.problem))
        })
    }
}
