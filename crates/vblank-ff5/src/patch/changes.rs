//! Where two files differ.

use std::ops::Range;

/// A record's header costs this much, so shorter gaps are bridged and shorter runs written out.
const RECORD_BYTES: usize = 8;

/// The stretches of `new` to write over `old`, in order, and whether each is one byte repeated.
pub(super) fn changes(old: &[u8], new: &[u8]) -> Vec<(Range<usize>, bool)> {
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
