//! IPS: `PATCH`, records of an offset and bytes to put there, and `EOF`.

use std::ops::Range;

use super::changes::changes;
use super::error::{PatchError, take};
use crate::limits;

pub(crate) const SIGNATURE: &[u8] = b"PATCH";
const END: &[u8] = b"EOF";

/// Applies `patch` to a file of at most `max_length` bytes, and returns the stretches that it wrote.
pub(crate) fn apply(
    patch: &[u8],
    file: &mut Vec<u8>,
    max_length: usize,
) -> Result<Vec<Range<usize>>, PatchError> {
    let rest = &mut patch.strip_prefix(SIGNATURE).ok_or(PatchError::Signature)?;
    let (mut writes, mut total) = (Vec::new(), 0);
    while !rest.starts_with(END) {
        let start = number(take(rest, 3)?);
        let (bytes, repeats) = match number(take(rest, 2)?) {
            0 => {
                let repeats = number(take(rest, 2)?);
                (take(rest, 1)?, repeats)
            }
            length => (take(rest, length)?, 1),
        };
        let place = start..start + bytes.len() * repeats;
        total += place.len();
        if place.end > max_length {
            return Err(PatchError::ResultTooLarge);
        } else if total > limits::PATCH_WRITES {
            return Err(PatchError::TooManyWrites);
        }
        file.resize(file.len().max(place.end), 0);
        file[place.clone()].copy_from_slice(&bytes.repeat(repeats));
        writes.push(place);
    }
    match &rest[END.len()..] {
        [] => {}
        // Lunar IPS added a length to cut the file to.
        length @ [_, _, _] => file.truncate(number(length)),
        _ => return Err(PatchError::Damaged("more bytes follow its end")),
    }
    Ok(writes)
}

fn number(big_endian: &[u8]) -> usize {
    big_endian.iter().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// A patch that turns `old` into `new`, where both have `shift` more bytes before them.
pub(crate) fn write(old: &[u8], new: &[u8], shift: usize) -> Vec<u8> {
    let mut patch = SIGNATURE.to_vec();
    for (range, repeated) in changes(old, new) {
        let mut start = range.start;
        while start < range.end {
            // A record at this offset would be taken for the end of the patch.
            let at_eof = start + shift == number(END);
            start -= usize::from(at_eof);
            let end = range.end.min(start + if at_eof { 2 } else { 0xFFFF });
            let (bytes, length) = (&new[start..end], ((end - start) as u16).to_be_bytes());
            patch.extend(&((start + shift) as u32).to_be_bytes()[1..]);
            if repeated && !at_eof {
                patch.extend([0, 0, length[0], length[1], bytes[0]]);
            } else {
                patch.extend(length.iter().chain(bytes));
            }
            start = end;
        }
    }
    patch.extend(END);
    if new.len() < old.len() {
        patch.extend(&((new.len() + shift) as u32).to_be_bytes()[1..]);
    }
    patch
}
