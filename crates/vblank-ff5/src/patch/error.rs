//! Why a patch cannot be applied.

use crate::limits;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum PatchError {
    #[error("it is neither an IPS nor a BPS patch")]
    Signature,
    #[error("the patch is cut short")]
    CutShort,
    #[error("the patch is cut short or damaged: its own CRC32 is wrong")]
    OwnCrc,
    #[error("the patch is damaged: {0}")]
    Damaged(&'static str),
    #[error("the patch makes a file of more than {} MiB, which is no Super Famicom ROM", limits::ROM_BYTES >> 20)]
    ResultTooLarge,
    #[error("the patch's records write more than {} MiB in all", limits::PATCH_WRITES >> 20)]
    TooManyWrites,
}

/// Takes `count` bytes off the front of what is left of a patch.
pub(super) fn take<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8], PatchError> {
    rest.split_off(..count).ok_or(PatchError::CutShort)
}
