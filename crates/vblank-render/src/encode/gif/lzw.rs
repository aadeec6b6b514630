//! GIF's compression. The `gif` crate's own took most of the time of a large picture: it is slower
//! on detailed art, and goes through the unchanged part of a frame pixel by pixel.

use super::CLEAR;

const MAX_CODES: u32 = 1 << 12;
/// Four times [`MAX_CODES`], so that few strings collide.
const SLOT_BITS: u32 = 14;

/// The least code size, and then the codes, for pixels that are numbered below `colors`.
pub(super) fn compress(mut pixels: &[u8], colors: usize) -> Vec<u8> {
    let pixel_bits = colors.next_power_of_two().ilog2().max(2);
    let (restart, end) = (1 << pixel_bits, (1 << pixel_bits) + 1);
    let mut out = BitWriter { bytes: vec![pixel_bits as u8], pending: 0, pending_bits: 0 };
    let mut strings = Dictionary::new(end + 1);
    out.write(restart, strings.code_bits());
    while !pixels.is_empty() {
        let code_bits = strings.code_bits();
        out.write(strings.take_longest(&mut pixels), code_bits);
        if strings.next_code == MAX_CODES {
            out.write(restart, strings.code_bits());
            strings = Dictionary::new(end + 1);
        }
    }
    out.write(end, strings.code_bits());
    out.finish()
}

/// A string of pixels that has a code.
#[derive(Clone, Copy)]
struct Known {
    code: u32,
    /// Of its pixels and not of its code, so that one look-up need not wait for the last.
    hash: u32,
}

impl Known {
    /// A string of one pixel is its own code.
    fn pixel(pixel: u8) -> Self {
        Self { code: pixel.into(), hash: longer_hash(0, pixel) }
    }
}

#[inline]
fn longer_hash(hash: u32, pixel: u8) -> u32 {
    hash.wrapping_add(u32::from(pixel) + 1).wrapping_mul(0x9E37_79B1)
}

struct Dictionary {
    /// A hash table. An entry is a string's code without its last pixel, that pixel, and its own
    /// code, in 12, 8 and 12 bits.
    slots: Box<[u32; 1 << SLOT_BITS]>,
    /// One, two, three and more [`CLEAR`] pixels.
    clear_runs: Vec<Known>,
    next_code: u32,
}

impl Dictionary {
    fn new(next_code: u32) -> Self {
        Self { slots: Box::new([0; _]), clear_runs: vec![Known::pixel(CLEAR)], next_code }
    }

    fn code_bits(&self) -> u32 {
        (self.next_code - 1).ilog2() + 1
    }

    /// Takes the longest known string off `pixels`, and learns the one that is a pixel longer.
    fn take_longest(&mut self, pixels: &mut &[u8]) -> u32 {
        let (Known { mut code, mut hash }, mut length) = match pixels[0] {
            CLEAR => {
                let run = leading_clear(&pixels[..pixels.len().min(self.clear_runs.len())]);
                (self.clear_runs[run - 1], run)
            }
            first => (Known::pixel(first), 1),
        };
        while let Some(&pixel) = pixels.get(length) {
            let key = code << 8 | u32::from(pixel);
            hash = longer_hash(hash, pixel);
            let slot = self.slot(key, hash);
            if self.slots[slot] == 0 {
                self.slots[slot] = key << 12 | self.next_code;
                if pixel == CLEAR && self.clear_runs[self.clear_runs.len() - 1].code == code {
                    self.clear_runs.push(Known { code: self.next_code, hash });
                }
                break;
            }
            (code, length) = (self.slots[slot] % MAX_CODES, length + 1);
        }
        // A reader counts a new code after the last string too.
        self.next_code += 1;
        *pixels = &pixels[length..];
        code
    }

    /// The slot that has `key`, or the empty one where it belongs.
    #[inline]
    fn slot(&self, key: u32, hash: u32) -> usize {
        let mut slot = (hash >> (32 - SLOT_BITS)) as usize;
        while self.slots[slot] >> 12 != key && self.slots[slot] != 0 {
            slot = (slot + 1) % self.slots.len();
        }
        slot
    }
}

fn leading_clear(pixels: &[u8]) -> usize {
    let whole = 16 * pixels.as_chunks().0.iter().take_while(|&&it| it == [CLEAR; 16]).count();
    whole + pixels[whole..].iter().take_while(|&&pixel| pixel == CLEAR).count()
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
