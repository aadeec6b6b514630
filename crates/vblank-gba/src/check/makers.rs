//! What the C that makes a sprite changes of its template. That C is not run, so it is only searched.

use vblank_core::{Diagnostic, Severity};

use super::checked::Checked;
use crate::checkout::bare_text;

/// A part of a template that code can replace.
#[derive(Clone, Copy)]
pub(super) enum Replaced {
    Size,
    Sheet,
}

impl Checked<'_> {
    /// `finding` as a note, if a function that names the template replaces one of `parts`.
    pub(super) fn unless_replaced(&self, parts: &[Replaced], finding: Diagnostic) -> Diagnostic {
        let unit = self.checkout.unit(self.def.unit);
        let names_it = |body: &str| {
            let mut words = body.split(|it: char| !it.is_alphanumeric() && it != '_');
            body.contains(&self.def.name) && words.any(|word| word == self.def.name)
        };
        let makers = unit.functions().iter().filter(|it| names_it(unit.quote(it.body)));
        for maker in makers {
            let code = bare_text(unit.quote(maker.body)).replace("==", " ");
            let replaces = |part: &&Replaced| part.spellings().iter().any(|it| code.contains(it));
            if let Some(part) = parts.iter().find(replaces) {
                let note = format!("this changes its {}, so it may be harmless", part.name());
                return finding
                    .with_severity(Severity::Note)
                    .with_note(note, unit.locate(maker.name));
            }
        }
        finding
    }
}

impl Replaced {
    fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Sheet => "sheet",
        }
    }

    /// What code that does so holds, without its spaces.
    fn spellings(self) -> &'static [&'static str] {
        match self {
            Self::Size => &["oam.size=", "oam.shape=", "SetSubspriteTables("],
            Self::Sheet => &["tileTag="],
        }
    }
}
