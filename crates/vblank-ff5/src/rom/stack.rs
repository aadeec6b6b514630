//! Several patches on one ROM, and the places where they disagree.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};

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

/// Which patch wrote each byte, and what later ones have replaced. Patches count from 0.
#[derive(Default)]
struct WriteLog {
    last_writers: Vec<Option<usize>>,
    /// By the earlier patch and the later one.
    lost: BTreeMap<(usize, usize), BTreeMap<usize, u8>>,
}

impl WriteLog {
    /// Every patch sets the checksum for itself, so that is no conflict.
    fn add(&mut self, patch: usize, before: &Rom, (after, writes): &Patched) {
        self.last_writers.resize(after.image.len(), None);
        let counts = |at: &usize| *at < after.image.len() && !CHECKSUM.file_range(4).contains(at);
        for at in writes.iter().cloned().flatten().filter(counts) {
            let earlier = self.last_writers[at].replace(patch).filter(|&earlier| earlier != patch);
            let replaced = before.image.get(at).filter(|&&old| old != after.image[at]);
            if let Some((earlier, &old)) = earlier.zip(replaced) {
                self.lost.entry((earlier, patch)).or_default().insert(at, old);
            }
        }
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
        let (mut rom, mut warnings, mut log) = (self.clone(), Vec::new(), WriteLog::default());
        for (number, path) in paths.iter().enumerate() {
            let patch = files.read(path)?;
            let patched = if patch.starts_with(bps::SIGNATURE) {
                match rom.with_bps(path, &patch) {
                    // It was made for the ROM with the earlier patches, so it means to replace their bytes.
                    Ok(after) if number > 0 => (after, Vec::new()),
                    Err(_) if number > 0 => rom.with_changes(self, &self.with_bps(path, &patch)?),
                    first => rom.with_changes(self, &first?),
                }
            } else {
                let patched = rom.with_ips(path, &patch, ips_header)?;
                warnings.extend((number == 0).then(|| self.doubt_about(path, &patched)).flatten());
                patched
            };
            if paths.len() > 1 {
                log.add(number, &rom, &patched);
            }
            rom = patched.0;
        }
        rom.origin.ips_header |= ips_header;
        let conflict = |((earlier, later), lost): ((usize, usize), _)| Conflict {
            earlier: paths[earlier].clone(),
            later: paths[later].clone(),
            lost,
        };
        Ok(PatchStack { rom, conflicts: log.lost.into_iter().map(conflict).collect(), warnings })
    }

    /// An IPS patch does not say which ROM it is for, but a checksum that it sets can tell against this one.
    fn doubt_about(&self, path: &Path, (after, writes): &Patched) -> Option<Diagnostic> {
        const DOUBT: &str =
            "the checksum that the patch sets is wrong, so it may be for another ROM";
        let is_wrong = sets_checksum(&after.image, writes, 0)
            && self.has_right_checksum()
            && !after.has_right_checksum();
        let help = "use the ROM that the patch's author names";
        is_wrong.then(|| DOUBTFUL_PATCH.report(DOUBT).with_help(help).at(Location::whole(path)))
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
