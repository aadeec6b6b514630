//! BPS: `BPS1`, three sizes, actions that build the target from start to end, and three CRC32s.

use super::changes::changes;
use super::error::{PatchError, take};

pub(crate) const SIGNATURE: &[u8] = b"BPS1";

const SOURCE_READ: usize = 0;
const TARGET_READ: usize = 1;
const SOURCE_COPY: usize = 2;
const TARGET_COPY: usize = 3;

/// The length and the CRC32 by which a patch knows a file.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct FileId {
    pub length: usize,
    pub crc: u32,
}

impl FileId {
    pub(crate) fn of(file: &[u8]) -> Self {
        Self { length: file.len(), crc: crc32fast::hash(file) }
    }
}

/// A patch whose own CRC32 is right.
pub(crate) struct Bps<'a> {
    pub source: FileId,
    pub target: FileId,
    actions: &'a [u8],
}

impl<'a> Bps<'a> {
    pub(crate) fn read(patch: &'a [u8]) -> Result<Self, PatchError> {
        let body = patch.strip_prefix(SIGNATURE).ok_or(PatchError::Signature)?;
        let (mut rest, footer) = body.split_last_chunk::<12>().ok_or(PatchError::CutShort)?;
        let crc = |place: usize| u32::from_le_bytes(footer.as_chunks().0[place]);
        if crc32fast::hash(&patch[..patch.len() - 4]) != crc(2) {
            return Err(PatchError::OwnCrc);
        }
        let source = FileId { length: read_number(&mut rest)?, crc: crc(0) };
        let target = FileId { length: read_number(&mut rest)?, crc: crc(1) };
        let metadata = read_number(&mut rest)?;
        take(&mut rest, metadata)?;
        Ok(Self { source, target, actions: rest })
    }

    /// The target, which may have at most `max_length` bytes.
    pub(crate) fn apply(&self, source: &[u8], max_length: usize) -> Result<Vec<u8>, PatchError> {
        const OUTSIDE: PatchError = PatchError::Damaged("it copies from outside the ROM");
        if self.target.length > max_length {
            return Err(PatchError::ResultTooLarge);
        }
        let (mut target, mut actions) = (Vec::with_capacity(self.target.length), self.actions);
        let (mut in_source, mut in_target) = (0, 0);
        while !actions.is_empty() {
            let action = read_number(&mut actions)?;
            let length = (action >> 2) + 1;
            if length > self.target.length - target.len() {
                return Err(PatchError::Damaged("it writes past the end of its result"));
            }
            let from_source =
                |start| source.get(start..).and_then(|rest| rest.get(..length)).ok_or(OUTSIDE);
            match action & 3 {
                SOURCE_READ => target.extend_from_slice(from_source(target.len())?),
                TARGET_READ => target.extend_from_slice(take(&mut actions, length)?),
                SOURCE_COPY => {
                    let start = moved(in_source, read_number(&mut actions)?).ok_or(OUTSIDE)?;
                    target.extend_from_slice(from_source(start)?);
                    in_source = start + length;
                }
                _ => {
                    let start = moved(in_target, read_number(&mut actions)?);
                    let start = start.filter(|&start| start < target.len()).ok_or(OUTSIDE)?;
                    // Byte by byte, since a copy may read what it has just written.
                    (start..start + length).for_each(|at| target.push(target[at]));
                    in_target = start + length;
                }
            }
        }
        if FileId::of(&target) != self.target {
            return Err(PatchError::Damaged("its result does not have the CRC32 that it states"));
        }
        Ok(target)
    }
}

/// A copy's offset is a distance from where the last one ended, with its sign in the lowest bit.
fn moved(from: usize, offset: usize) -> Option<usize> {
    if offset & 1 == 0 { from.checked_add(offset >> 1) } else { from.checked_sub(offset >> 1) }
}

/// A patch that turns `old` into `new`.
pub(crate) fn write(old: &[u8], new: &[u8]) -> Vec<u8> {
    let mut patch = SIGNATURE.to_vec();
    [old.len(), new.len(), 0].iter().for_each(|&size| write_number(&mut patch, size));
    let action = |patch: &mut Vec<u8>, kind, length: usize| {
        if length > 0 {
            write_number(patch, (length - 1) << 2 | kind);
        }
    };
    let (mut done, mut in_target) = (0, 0);
    for (range, repeated) in changes(old, new) {
        action(&mut patch, SOURCE_READ, range.start - done);
        let literal = if repeated { 1 } else { range.len() };
        action(&mut patch, TARGET_READ, literal);
        patch.extend(&new[range.start..][..literal]);
        if repeated {
            // Copying from one byte behind repeats that byte.
            action(&mut patch, TARGET_COPY, range.len() - 1);
            write_number(&mut patch, (range.start - in_target) << 1);
            in_target = range.end - 1;
        }
        done = range.end;
    }
    action(&mut patch, SOURCE_READ, new.len() - done);
    for file in [old, new] {
        patch.extend(crc32fast::hash(file).to_le_bytes());
    }
    patch.extend(crc32fast::hash(&patch).to_le_bytes());
    patch
}

/// Numbers have seven bits a byte, low first, and no two spellings of one value.
fn write_number(patch: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        patch.push(number as u8 & 0x7F);
        number = (number >> 7) - 1;
    }
    patch.push(number as u8 | 0x80);
}

fn read_number(rest: &mut &[u8]) -> Result<usize, PatchError> {
    const TOO_LARGE: PatchError = PatchError::Damaged("it holds a number that is far too large");
    let mut number = 0_u64;
    for shift in (0..35).step_by(7) {
        let byte = take(rest, 1)?[0];
        number += u64::from(byte & 0x7F) << shift;
        if byte >= 0x80 {
            return number.try_into().or(Err(TOO_LARGE));
        }
        number += 0x80 << shift;
    }
    Err(TOO_LARGE)
}
