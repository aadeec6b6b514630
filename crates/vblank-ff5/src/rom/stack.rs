//! Several patches on one ROM, and the places where they disagree.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::PathBuf;

use vblank_core::{Diagnostic, Location};
use vblank_files::Files;

use super::Rom;
use super::layout::{Address, CHECKSUM};
use super::patch::{Patched, sets_checksum};
use crate::patch::bps;
use crate::rules::DOUBTFUL_PATCH;

/// A ROM after its patches.
pub(crate) struct PatchStack {
    pub rom: Rom,
    pub conflicts: Vec<Conflict>,
    pub warnings: Vec<Diagnostic>,
}

/// The bytes of one patch that a later one has replaced with others.
pub(crate) struct Conflict {
    pub earlier: PathBuf,
    pub later: PathBuf,
    /// Each offset in the image, with what the earlier patch put there.
    pub lost: BTreeMap<usize, u8>,
}

impl Conflict {
    pub(crate) fn first_address(&self) -> Address {
        Address::of_file_offset(self.lost.keys().next().copied().unwrap_or(0))
    }

    /// `rom` as it would be if the earlier patch had won.
    pub(crate) fn undone_in(&self, rom: &Rom) -> Rom {
        let mut undone = rom.clone();
        self.lost.range(..rom.image.len()).for_each(|(&at, &byte)| undone.image[at] = byte);
        undone
    }
}

impl Rom {
    /// Applies patches in order.
    pub(crate) fn with_patches(
        &self,
        files: &Files,
        paths: &[PathBuf],
        ips_header: bool,
    ) -> Result<PatchStack, Diagnostic> {
        let (mut rom, mut warnings) = (self.clone(), Vec::new());
        // For each byte, the last patch that wrote it.
        let mut writers: Vec<Option<u32>> = Vec::new();
        let mut lost: BTreeMap<(usize, usize), BTreeMap<usize, u8>> = BTreeMap::new();
        for (number, path) in paths.iter().enumerate() {
            let patch = files.read(path)?;
            let (after, writes) = if !patch.starts_with(bps::SIGNATURE) {
                let (after, writes) = rom.with_ips(path, &patch, ips_header)?;
                if number == 0
                    && sets_checksum(&after.image, &writes, 0)
                    && rom.has_right_checksum()
                    && !after.has_right_checksum()
                {
                    let warning = DOUBTFUL_PATCH.report("the checksum that the patch sets is not that of the result, so it may be for another ROM");
                    warnings.push(
                        warning
                            .with_help("use the ROM that the patch's author names")
                            .at(Location::whole(path.as_path())),
                    );
                }
                (after, writes)
            } else {
                match rom.with_bps(path, &patch) {
                    // It was made for just this ROM, so what it overwrites it means to.
                    Ok(after) if number > 0 => (after, Vec::new()),
                    Err(_) if number > 0 => rom.with_changes(self, &self.with_bps(path, &patch)?),
                    first => rom.with_changes(self, &first?),
                }
            };
            if paths.len() > 1 {
                writers.resize(after.image.len(), None);
                let shared = rom.image.len().min(after.image.len());
                let offsets = writes
                    .into_iter()
                    .flatten()
                    .filter(|at| *at < after.image.len() && !CHECKSUM.file_range(4).contains(at));
                for at in offsets {
                    let earlier =
                        writers[at].replace(number as u32).map(|earlier| earlier as usize);
                    if let Some(earlier) = earlier.filter(|&it| {
                        it != number && at < shared && rom.image[at] != after.image[at]
                    }) {
                        lost.entry((earlier, number)).or_default().insert(at, rom.image[at]);
                    }
                }
            }
            rom = after;
        }
        rom.origin.ips_header |= ips_header;
        let conflict = |((earlier, later), lost): ((usize, usize), _)| Conflict {
            earlier: paths[earlier].clone(),
            later: paths[later].clone(),
            lost,
        };
        Ok(PatchStack { rom, conflicts: lost.into_iter().map(conflict).collect(), warnings })
    }

    /// A copy with the bytes in which `patched` differs from `base`. A BPS patch is for one ROM
    /// only, and this is how it goes on top of another patch for that ROM.
    fn with_changes(&self, base: &Self, patched: &Self) -> Patched {
        let mut rom = patched.clone();
        rom.origin = self.origin.clone();
        rom.origin.patches.extend(patched.origin.patches.last().cloned());
        let mut writes: Vec<Range<usize>> = Vec::new();
        for (at, byte) in rom.image.iter_mut().enumerate() {
            match writes.last_mut() {
                _ if base.image.get(at) == Some(byte) => {
                    *byte = self.image.get(at).copied().unwrap_or(*byte)
                }
                Some(last) if last.end == at => last.end += 1,
                _ => writes.push(at..at + 1),
            }
        }
        let added_earlier =
            self.image.get(rom.image.len()..).filter(|_| self.image.len() > base.image.len());
        rom.image.extend(added_earlier.unwrap_or_default());
        (rom, writes)
    }
}
