//! The game's LZSS compression.
//!
//! ```
//! use vblank_ff7::format::lzs;
//! let packed = lzs::pack(&[7; 1000]);
//! assert!(packed.len() < 150);
//! assert_eq!(lzs::unpack(&packed).unwrap(), [7; 1000]);
//! ```

use alloc::vec;
use alloc::vec::Vec;

use vblank_core::bytes::{Cursor, FormatError};

/// The most that a file may unpack to. Retail fields stay near 1 MiB.
pub const MAX_UNPACKED_BYTES: usize = 16 << 20;

const PART: &str = "LZS data";
const RING: usize = 4096;
const RING_START: usize = 0xFEE;
const SHORTEST: usize = 3;
const LONGEST: usize = 18;

/// Unpacks a whole file, which starts with the length of the rest.
pub fn unpack(file: &[u8]) -> Result<Vec<u8>, FormatError> {
    let mut unpacker = Unpacker::new(stream(file)?);
    unpacker.fill(usize::MAX)?;
    Ok(unpacker.output)
}

/// What follows the length word, as far as that word says.
pub(super) fn stream(file: &[u8]) -> Result<&[u8], FormatError> {
    let length = Cursor::new(file, PART).u32()? as usize;
    file[4..].get(..length).ok_or_else(|| {
        FormatError::new(
            PART,
            format_args!("it is cut short: {} of its {length} bytes are there", file.len() - 4),
        )
    })
}

/// Unpacks no further than it is asked to.
pub(super) struct Unpacker<'a> {
    input: &'a [u8],
    output: Vec<u8>,
}

impl<'a> Unpacker<'a> {
    pub(super) fn new(stream: &'a [u8]) -> Self {
        Self { input: stream, output: Vec::new() }
    }

    /// The output so far, which has at least `length` bytes unless the input ends first.
    pub(super) fn fill(&mut self, length: usize) -> Result<&[u8], FormatError> {
        self.output.reserve(length.saturating_sub(self.output.len()).min(self.input.len()));
        while self.output.len() < length && !self.input.is_empty() {
            self.group();
            if self.output.len() > MAX_UNPACKED_BYTES {
                let limit = MAX_UNPACKED_BYTES >> 20;
                return Err(FormatError::new(
                    PART,
                    format_args!("it unpacks to more than the limit of {limit} MiB"),
                ));
            }
        }
        Ok(&self.output)
    }

    /// One flag byte and its eight items.
    fn group(&mut self) {
        let [flags, rest @ ..] = self.input else { return };
        let mut input = rest;
        for item in 0..8 {
            input = match (flags >> item & 1, input) {
                (1, [literal, rest @ ..]) => {
                    self.output.push(*literal);
                    rest
                }
                (0, &[low, high, ref rest @ ..]) => {
                    self.copy(
                        usize::from(low) | usize::from(high & 0xF0) << 4,
                        usize::from(high & 15) + SHORTEST,
                    );
                    rest
                }
                _ => &[],
            };
        }
        self.input = input;
    }

    fn copy(&mut self, ring_position: usize, length: usize) {
        let end = self.output.len();
        let distance = (end + RING_START + RING - 1 - ring_position) % RING + 1;
        if (length..=end).contains(&distance) {
            self.output.extend_from_within(end - distance..end - distance + length);
            return;
        }
        for at in end..end + length {
            // The ring starts zeroed.
            self.output.push(at.checked_sub(distance).map_or(0, |from| self.output[from]));
        }
    }
}

/// Packs `data` so that the game's decoders can read it.
pub fn pack(data: &[u8]) -> Vec<u8> {
    let mut file = vec![0; 4];
    let mut history = History { latest: vec![None; 1 << 14], earlier: vec![None; RING] };
    let mut at = 0;
    while at < data.len() {
        let flags = file.len();
        file.push(0);
        for item in 0..8 {
            let Some(&literal) = data.get(at) else { break };
            let length = if let Some((from, length)) = history.longest_match(data, at) {
                let position = (from + RING_START) % RING;
                file.extend([position as u8, (position >> 4 & 0xF0 | (length - SHORTEST)) as u8]);
                length
            } else {
                file[flags] |= 1 << item;
                file.push(literal);
                1
            };
            (at..at + length).for_each(|passed| history.remember(data, passed));
            at += length;
        }
    }
    let length = (file.len() - 4) as u32;
    file[..4].copy_from_slice(&length.to_le_bytes());
    file
}

/// Chains of earlier positions whose next three bytes hash alike.
struct History {
    latest: Vec<Option<usize>>,
    earlier: Vec<Option<usize>>,
}

impl History {
    fn hash(data: &[u8], at: usize) -> Option<usize> {
        let &[a, b, c] = data[at..].first_chunk()?;
        Some((u32::from_le_bytes([a, b, c, 0]).wrapping_mul(0x9E37_79B1) >> 18) as usize)
    }

    fn remember(&mut self, data: &[u8], at: usize) {
        if let Some(hash) = Self::hash(data, at) {
            self.earlier[at % RING] = self.latest[hash].replace(at);
        }
    }

    /// Never reaches before the start or a whole ring back: the PC decoder mishandles both.
    fn longest_match(&self, data: &[u8], at: usize) -> Option<(usize, usize)> {
        const MAX_TRIES: usize = 128;
        let wanted = &data[at..data.len().min(at + LONGEST)];
        let chain = core::iter::successors(self.latest[Self::hash(data, at)?], |&from| {
            self.earlier[from % RING]
        });
        let mut best = (0, 0);
        for from in chain.take_while(|from| at - from < RING).take(MAX_TRIES) {
            let length = wanted.iter().zip(&data[from..]).take_while(|(a, b)| a == b).count();
            if length > best.1 {
                best = (from, length);
            }
            if length == wanted.len() {
                break;
            }
        }
        (best.1 >= SHORTEST).then_some(best)
    }
}
