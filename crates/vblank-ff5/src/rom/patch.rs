//! Patches for a ROM: making them, and applying them with or without a copier header.

use std::ops::Range;
use std::path::Path;

use vblank_core::{Diagnostic, Location};

use super::Rom;
use super::image::MAX_FILE_BYTES;
use super::layout::{CHECKSUM, COPIER_HEADER_BYTES};
use crate::patch::bps::{self, Bps, FileId};
use crate::patch::{PatchError, ips};
use crate::rules::BAD_PATCH;

/// The CRC32 of each well-known image, without a copier header.
const RELEASES: [(u32, &str); 3] = [
    (0xC1BC_267D, "the Japanese release"),
    (0x1744_4605, "the RPGe translation"),
    (0x892E_44BE, "the RPGe translation"),
];

/// A ROM after a patch, and the stretches of its image that the patch wrote.
pub(super) type Patched = (Rom, Vec<Range<usize>>);

impl Rom {
    /// An IPS patch that turns `base` into this ROM.
    ///
    /// IPS cannot say whether its offsets count a copier header, and patches of both kinds are in use.
    pub fn ips_from(&self, base: &Self, for_copier_header: bool) -> Vec<u8> {
        ips::write(&base.image, &self.image, header_bytes(for_copier_header))
    }

    /// A BPS patch that turns `base`, without any copier header, into this ROM.
    pub fn bps_from(&self, base: &Self) -> Vec<u8> {
        bps::write(&base.image, &self.image)
    }

    /// A copy with the IPS or BPS patch that was read from `path`.
    ///
    /// # Errors
    /// If the patch is damaged, or is seen to be for another ROM.
    pub fn with_patch(
        &self,
        path: &Path,
        patch: &[u8],
        ips_header: bool,
    ) -> Result<Self, Diagnostic> {
        if patch.starts_with(bps::SIGNATURE) {
            self.with_bps(path, patch)
        } else {
            Ok(self.with_ips(path, patch, ips_header)?.0)
        }
    }

    pub(super) fn with_ips(
        &self,
        path: &Path,
        patch: &[u8],
        ips_header: bool,
    ) -> Result<Patched, Diagnostic> {
        let shift = header_bytes(ips_header);
        let mut file = self.file_with_header(shift);
        let writes =
            ips::apply(patch, &mut file, MAX_FILE_BYTES).map_err(|why| damaged(path, why))?;
        // A patch that sets the checksum, or lengthens the file, shows which way it counts.
        let other_shift = header_bytes(!ips_header);
        let ends_at_other =
            file.len() % 1024 == other_shift && self.image.len().is_multiple_of(1024);
        if !sets_checksum(&file, &writes, shift)
            && (ends_at_other || sets_checksum(&file, &writes, other_shift))
        {
            return Err(if ips_header {
                refusal(path, "the patch is for a ROM without a copier header")
                    .with_help("leave out `--ips-header`")
            } else {
                refusal(path, "the patch is for a ROM with a copier header")
                    .with_help("give `--ips-header`")
            });
        }
        let in_image = |write: Range<usize>| {
            write.start.saturating_sub(shift)..write.end.saturating_sub(shift)
        };
        Ok((self.after_patch(path, file, shift)?, writes.into_iter().map(in_image).collect()))
    }

    pub(super) fn with_bps(&self, path: &Path, patch: &[u8]) -> Result<Self, Diagnostic> {
        let patch = Bps::read(patch).map_err(|why| damaged(path, why))?;
        let shift = header_bytes(patch.source.length == self.image.len() + COPIER_HEADER_BYTES);
        let source = self.file_with_header(shift);
        let own = FileId::of(&source);
        if own == patch.target && own != patch.source {
            let message = format!("{} already has this patch", self.path().display());
            return Err(refusal(path, message).with_help("use that ROM without the patch"));
        } else if own != patch.source {
            let (wanted, rom, own) = (describe(patch.source), self.path().display(), describe(own));
            let message =
                format!("the patch is for another ROM: it needs {wanted}, and {rom} is {own}");
            return Err(
                refusal(path, message).with_help("use the ROM that the patch's author names")
            );
        }
        let file = patch.apply(&source, MAX_FILE_BYTES).map_err(|why| damaged(path, why))?;
        self.after_patch(path, file, shift)
    }

    /// The image behind `length` bytes of copier header. A ROM that has none gets a blank one.
    fn file_with_header(&self, length: usize) -> Vec<u8> {
        let mut file = self.copier_header.clone();
        file.resize(length, 0);
        file.extend_from_slice(&self.image);
        file
    }

    /// The ROM in a patched `file` that starts with `header_length` bytes of copier header.
    fn after_patch(
        &self,
        path: &Path,
        file: Vec<u8>,
        header_length: usize,
    ) -> Result<Self, Diagnostic> {
        let mut rom = Self::new(self.path(), file).map_err(|cause| {
            refusal(path, format!("the patch is for another ROM: after it, {}", cause.message))
                .with_help("use the ROM that the patch's author names")
        })?;
        if header_length == 0 || !self.has_copier_header() {
            rom.copier_header.clone_from(&self.copier_header);
        }
        rom.origin = self.origin.clone();
        rom.origin.patches.push(path.to_owned());
        Ok(rom)
    }
}

fn header_bytes(present: bool) -> usize {
    if present { COPIER_HEADER_BYTES } else { 0 }
}

/// Whether the patch wrote a checksum with its complement, where an image that starts at `shift` has them.
pub(super) fn sets_checksum(file: &[u8], writes: &[Range<usize>], shift: usize) -> bool {
    let at = CHECKSUM.file_offset() + shift;
    let is_written = |at: usize| writes.iter().any(|write| write.contains(&at));
    let pairs = (at..at + 2).filter(|&at| is_written(at) && is_written(at + 2));
    let complements: Vec<bool> =
        pairs.map(|at| matches!(file.get(at..=at + 2), Some(&[a, _, b]) if a == !b)).collect();
    !complements.is_empty() && !complements.contains(&false)
}

fn describe(FileId { length, crc }: FileId) -> String {
    match RELEASES.iter().find(|(known, _)| *known == crc) {
        Some((_, name)) => format!("{name} (CRC32 {crc:08X})"),
        None => format!("an image of {length} bytes with CRC32 {crc:08X}"),
    }
}

fn refusal(path: &Path, message: impl Into<String>) -> Diagnostic {
    BAD_PATCH.report(message).at(Location::whole(path))
}

fn damaged(path: &Path, why: PatchError) -> Diagnostic {
    let help = match why {
        PatchError::Signature => {
            "unpack it if it is an archive; apply any other kind with a patcher first"
        }
        PatchError::ResultTooLarge | PatchError::TooManyWrites => "it may be for another game",
        _ => "get a fresh copy of it",
    };
    refusal(path, why.to_string()).with_help(help)
}
