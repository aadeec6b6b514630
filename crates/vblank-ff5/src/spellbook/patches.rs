//! ROMs with patches on them, and which spells suffer where two patches disagree.

use std::path::PathBuf;

use vblank_core::words::count;
use vblank_core::{Diagnostic, Location};
use vblank_files::Files;

use super::Spellbook;
use crate::rom::{Conflict, Origin, PatchStack, Rom};
use crate::rules::PATCH_CONFLICT;

impl Spellbook {
    /// The effects of a ROM file with its patches.
    pub(crate) fn from_origin(files: &Files, origin: &Origin) -> Result<Self, Diagnostic> {
        let rom = Rom::open(files, &origin.file)?;
        if origin.patches.is_empty() {
            return Ok(Self::from_rom(rom));
        }
        Self::from_patches(files, &rom, &origin.patches, origin.ips_header)
    }

    /// The effects of `base` after `patches`. Its notes say what is doubtful about them.
    pub(crate) fn from_patches(
        files: &Files,
        base: &Rom,
        patches: &[PathBuf],
        ips_header: bool,
    ) -> Result<Self, Diagnostic> {
        let PatchStack { rom, conflicts, mut warnings } =
            base.with_patches(files, patches, ips_header)?;
        let mut book = Self::from_rom(rom.clone());
        warnings.extend(conflicts.iter().map(|conflict| book.describe_conflict(conflict, &rom)));
        book.notes.extend(warnings);
        Ok(book)
    }

    fn describe_conflict(&self, conflict: &Conflict, rom: &Rom) -> Diagnostic {
        let other = Self::from_rom(conflict.undone_in(rom));
        let mut rows = [self.rows_changed_from(&other), self.rows_renamed_from(&other)].concat();
        rows.sort_unstable();
        rows.dedup();
        let spells = if rows.is_empty() { "no spell".to_owned() } else { self.list_rows(&rows) };
        let (earlier, later) = (conflict.earlier.display(), conflict.later.display());
        let (places, first) = (count(conflict.lost.len(), "place"), conflict.first_address());
        PATCH_CONFLICT
            .report(format!("{earlier} and {later} write different bytes to {places} from {first} on, which concerns {spells}"))
            .with_help("the later patch wins; give them in the other order, or leave one out")
            .at(Location::whole(conflict.later.as_path()))
    }
}
