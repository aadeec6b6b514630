//! Read-only memory whose parts are worked out when they are first read.

use std::collections::BTreeMap;
use std::ops::Range;

/// `P` is what is needed to work a part out.
#[derive(Clone)]
pub(crate) struct Rom<P> {
    start: u32,
    bytes: Vec<u8>,
    /// For each word, whether it can be read with no more ado.
    is_ready: Vec<bool>,
    /// The parts that are not worked out, by their start, each with its end. They do not overlap.
    pending: BTreeMap<u32, (u32, P)>,
    /// The ranges whose reads the host hears of. They are never ready.
    watched: Vec<Range<u32>>,
}

impl<P> Rom<P> {
    pub(super) fn new(start: u32) -> Self {
        Self {
            start,
            bytes: Vec::new(),
            is_ready: Vec::new(),
            pending: BTreeMap::new(),
            watched: Vec::new(),
        }
    }

    /// The first address that is not in use.
    pub(super) fn end(&self) -> u32 {
        self.start + self.bytes.len() as u32
    }

    /// Adds zeros up to `end`.
    pub(super) fn grow_to(&mut self, end: u32) {
        let words = (end - self.start).div_ceil(4) as usize;
        self.bytes.resize(words * 4, 0);
        self.is_ready.resize(words, true);
    }

    /// The bytes at `address`, if nothing must be done before they are read.
    #[inline(always)]
    pub(crate) fn ready<const N: usize>(&self, address: u32) -> Option<[u8; N]> {
        let at = address.wrapping_sub(self.start) as usize;
        let bytes = self.bytes.get(at..)?.first_chunk()?;
        let is_ready = |at: usize| self.is_ready.get(at / 4) == Some(&true);
        (is_ready(at) && (N == 1 || is_ready(at + N - 1)) && (N <= 4 || is_ready(at + 4)))
            .then_some(*bytes)
    }

    /// Copies what is at `address` now. Where nothing is, that is 0.
    pub(crate) fn read(&self, address: u32, into: &mut [u8]) {
        copy_padded(&self.bytes, address.wrapping_sub(self.start) as usize, into);
    }

    pub(super) fn write(&mut self, address: u32, bytes: &[u8]) {
        let room = self.bytes.iter_mut().skip((address - self.start) as usize);
        room.zip(bytes).for_each(|(to, from)| *to = *from);
    }

    /// Leaves `range` for later, unless some of it is so already.
    pub(super) fn defer(&mut self, range: Range<u32>, part: P) {
        if !range.is_empty() && self.first_pending(range.clone()).is_none() {
            self.mark(range.clone(), false);
            self.pending.insert(range.start, (range.end, part));
        }
    }

    pub(super) fn watch(&mut self, range: Range<u32>) {
        self.mark(range.clone(), false);
        self.watched.push(range);
    }

    pub(crate) fn is_watched(&self, address: u32) -> bool {
        self.watched.iter().any(|range| range.contains(&address))
    }

    /// A part that is not worked out and overlaps `range`.
    pub(super) fn first_pending(&self, range: Range<u32>) -> Option<(Range<u32>, &P)> {
        let (&start, (end, part)) = self.pending.range(..range.end).next_back()?;
        (*end > range.start && !range.is_empty()).then_some((start..*end, part))
    }

    /// Takes the part that starts at `start`, which the caller must work out.
    pub(super) fn take(&mut self, start: u32) -> Option<P> {
        let (end, part) = self.pending.remove(&start)?;
        if !self.is_watched(start) {
            self.mark(start..end, true);
            // The first and the last word may be shared with another part.
            for word in [start & !3, (end - 1) & !3] {
                let is_ready = self.first_pending(word..word + 4).is_none();
                self.mark(word..word + 4, is_ready);
            }
        }
        Some(part)
    }

    fn mark(&mut self, range: Range<u32>, is_ready: bool) {
        let words =
            (range.start - self.start) as usize / 4..(range.end - self.start).div_ceil(4) as usize;
        self.is_ready
            .iter_mut()
            .take(words.end)
            .skip(words.start)
            .for_each(|word| *word = is_ready);
    }
}

/// Fills `into` from `at` in `bytes`, and with zeros past their end.
pub(crate) fn copy_padded(bytes: &[u8], at: usize, into: &mut [u8]) {
    let known = bytes.get(at..).unwrap_or_default();
    let (head, tail) = into.split_at_mut(known.len().min(into.len()));
    head.copy_from_slice(&known[..head.len()]);
    tail.fill(0);
}
