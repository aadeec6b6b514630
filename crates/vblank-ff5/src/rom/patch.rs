//! The difference between two ROMs, as an IPS or a BPS patch.

use std::ops::Range;

use super::Rom;

/// An IPS record at this offset would be taken for the end of the patch.
const IPS_EOF: usize = 0x45_4F46;
/// A record's header costs this much, so shorter gaps are bridged and shorter runs written out.
const RECORD_BYTES: usize = 8;

impl Rom {
    /// An IPS patch that turns `base` into this ROM.
    ///
    /// IPS cannot say whether its offsets count a copier header, and patches of both kinds are in use.
    pub fn ips_from(&self, base: &Self, for_copier_header: bool) -> Vec<u8> {
        let shift = if for_copier_header { super::layout::COPIER_HEADER_BYTES } else { 0 };
        let mut patch = b"PATCH".to_vec();
        for (range, repeated) in changes(&base.image, &self.image) {
            let mut start = range.start;
            while start < range.end {
                let at_eof = start + shift == IPS_EOF;
                start -= usize::from(at_eof);
                let end = range.end.min(start + if at_eof { 2 } else { 0xFFFF });
                let (bytes, length) =
                    (&self.image[start..end], ((end - start) as u16).to_be_bytes());
                patch.extend(&((start + shift) as u32).to_be_bytes()[1..]);
                if repeated && !at_eof {
                    patch.extend([0, 0, length[0], length[1], bytes[0]]);
                } else {
                    patch.extend(length.iter().chain(bytes));
                }
                start = end;
            }
        }
        patch.extend(b"EOF");
        patch
    }

    /// A BPS patch that turns `base`, without any copier header, into this ROM.
    pub fn bps_from(&self, base: &Self) -> Vec<u8> {
        const KEEP: usize = 0;
        const LITERAL: usize = 1;
        const REPEAT: usize = 3;
        let mut patch = b"BPS1".to_vec();
        [base.image.len(), self.image.len(), 0]
            .iter()
            .for_each(|&size| push_number(&mut patch, size));
        let action = |patch: &mut Vec<u8>, kind, length: usize| {
            if length > 0 {
                push_number(patch, (length - 1) << 2 | kind);
            }
        };
        let (mut done, mut repeat_from) = (0, 0);
        for (range, repeated) in changes(&base.image, &self.image) {
            action(&mut patch, KEEP, range.start - done);
            let literal = if repeated { 1 } else { range.len() };
            action(&mut patch, LITERAL, literal);
            patch.extend(&self.image[range.start..][..literal]);
            if repeated {
                // Copying from one byte behind repeats that byte.
                action(&mut patch, REPEAT, range.len() - 1);
                push_number(&mut patch, (range.start - repeat_from) << 1);
                repeat_from = range.end - 1;
            }
            done = range.end;
        }
        action(&mut patch, KEEP, self.image.len() - done);
        for image in [&base.image, &self.image] {
            patch.extend(crc32fast::hash(image).to_le_bytes());
        }
        patch.extend(crc32fast::hash(&patch).to_le_bytes());
        patch
    }
}

/// The stretches of `new` to write over `old`, in order, and whether each is one byte repeated.
fn changes(old: &[u8], new: &[u8]) -> Vec<(Range<usize>, bool)> {
    let mut changed: Vec<Range<usize>> = Vec::new();
    for at in (0..new.len()).filter(|&at| old.get(at) != Some(&new[at])) {
        match changed.last_mut() {
            Some(last) if at - last.end < RECORD_BYTES => last.end = at + 1,
            _ => changed.push(at..at + 1),
        }
    }
    let mut changes: Vec<(Range<usize>, bool)> = Vec::new();
    for range in changed {
        let mut start = range.start;
        for run in new[range].chunk_by(PartialEq::eq) {
            let (end, repeated) = (start + run.len(), run.len() > RECORD_BYTES);
            match changes.last_mut() {
                Some((last, false)) if last.end == start && !repeated => last.end = end,
                _ => changes.push((start..end, repeated)),
            }
            start = end;
        }
    }
    changes
}

/// BPS numbers have seven bits a byte, and no two spellings of one value.
fn push_number(patch: &mut Vec<u8>, mut number: usize) {
    while number >= 0x80 {
        patch.push(number as u8 & 0x7F);
        number = (number >> 7) - 1;
    }
    patch.push(number as u8 | 0x80);
}
