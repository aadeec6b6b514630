//! GIF's compression. The `gif` crate's own took most of the time of a large picture: it is slower
//! on detailed art, and goes through the unchanged part of a frame pixel by pixel.
//!
//! After each code, a reader gives the next free code to that string and the pixel after it. A
//! writer need not remember them all, and this one forgets some to save time.

use std::hint::select_unpredictable;

use super::CLEAR;

const MAX_CODES: u32 = 1 << 12;
/// A larger table of strings would forget less, and miss the processor's cache more.
const SLOT_BITS: u32 = 14;
/// Blocks of this many pixels that are all [`CLEAR`] are not gone through one by one.
const BLOCK: usize = 64;

/// The least code size, and then the codes, for pixels that are numbered below `colors`.
pub(super) fn compress(mut pixels: &[u8], colors: usize) -> Vec<u8> {
    let pixel_bits = colors.next_power_of_two().ilog2().max(2);
    let mut out = BitWriter { bytes: vec![pixel_bits as u8], pending: 0, pending_bits: 0 };
    let (restart, end) = (1 << pixel_bits, (1 << pixel_bits) + 1);
    out.write(restart, pixel_bits + 1);
    loop {
        let mut section = Section::new(end + 1);
        section.fill(&mut pixels);
        let last = if pixels.is_empty() { end } else { restart };
        // A code is as wide as the highest that has been given out by then.
        let codes = section.codes[end as usize + 1..section.next].iter().map(|&code| code.into());
        (end..).zip(codes.chain([last])).for_each(|(top, code)| out.write(code, top.ilog2() + 1));
        if pixels.is_empty() {
            return out.finish();
        }
    }
}

/// The codes from one restart to the next. A string of one pixel is its own code.
struct Section {
    /// Each at the number that a reader gives out after it.
    codes: [u16; MAX_CODES as usize],
    /// The number that it will give out next.
    next: usize,
    /// A hash table. An entry is a string's code without its last pixel, that pixel, and its own
    /// code, in 12, 8 and 12 bits.
    strings: [u32; 1 << SLOT_BITS],
    /// The codes of one, two, three and more [`CLEAR`] pixels.
    clear_runs: Vec<u16>,
}

impl Section {
    fn new(first_code: u32) -> Self {
        let clear_runs = vec![CLEAR.into()];
        Self { codes: [0; _], next: first_code as usize, strings: [u32::MAX; _], clear_runs }
    }

    fn is_full(&self) -> bool {
        self.next >= self.codes.len() - 1
    }

    /// Takes as many of `pixels` as there are codes for.
    fn fill(&mut self, pixels: &mut &[u8]) {
        while !pixels.is_empty() && !self.is_full() {
            let blocks = pixels.as_chunks::<BLOCK>().0.iter();
            let taken = match blocks.take_while(|&&block| block == [CLEAR; _]).count() {
                0 => self.take_detail(pixels),
                blocks => self.take_clear(blocks * BLOCK),
            };
            *pixels = &pixels[taken..];
        }
    }

    /// Takes up to `count` clear pixels, and says how many.
    fn take_clear(&mut self, count: usize) -> usize {
        let mut taken = 0;
        while taken < count && !self.is_full() {
            let length = self.clear_runs.len().min(count - taken);
            self.codes[self.next] = self.clear_runs[length - 1];
            taken += length;
            self.clear_runs.extend((taken < count).then_some(self.next as u16));
            self.next += 1;
        }
        taken
    }

    /// Takes pixels up to the next clear block, and says how many.
    fn take_detail(&mut self, pixels: &[u8]) -> usize {
        let (mut code, mut next, mut taken) = (u32::from(pixels[0]), self.next, 1);
        while taken < pixels.len() && next < self.codes.len() - 2 {
            let block = &pixels[taken..pixels.len().min(taken + BLOCK)];
            if block == [CLEAR; BLOCK] {
                break;
            }
            // Whether a string goes on is too random to branch on.
            for &pixel in block.iter().take(self.codes.len() - 2 - next) {
                let (pixel, key) = (u32::from(pixel), code << 8 | u32::from(pixel));
                let slot = (code ^ pixel.wrapping_mul(0x9E37_79B1) >> (32 - SLOT_BITS)) as usize;
                let entry = self.strings[slot];
                let goes_on = entry >> 12 == key;
                self.strings[slot] = select_unpredictable(goes_on, entry, key << 12 | next as u32);
                self.codes[next] = code as u16;
                code = select_unpredictable(goes_on, entry % MAX_CODES, pixel);
                next += usize::from(!goes_on);
                taken += 1;
            }
        }
        (self.codes[next], self.next) = (code as u16, next + 1);
        taken
    }
}

/// Packs codes into bytes, lowest bit first.
struct BitWriter {
    bytes: Vec<u8>,
    pending: u64,
    pending_bits: u32,
}

impl BitWriter {
    #[inline]
    fn write(&mut self, code: u32, bits: u32) {
        self.pending |= u64::from(code) << self.pending_bits;
        self.pending_bits += bits;
        if self.pending_bits >= 32 {
            self.bytes.extend((self.pending as u32).to_le_bytes());
            (self.pending, self.pending_bits) = (self.pending >> 32, self.pending_bits - 32);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        self.bytes.extend(&self.pending.to_le_bytes()[..self.pending_bits.div_ceil(8) as usize]);
        self.bytes
    }
}
