//! The BIOS's compressed formats. Each starts with a word whose top 24 bits are the unpacked size.

use crate::bus::Bus;
use crate::memory::Memory;

/// `bytes` as an LZ77 stream that has only literals, padded to whole words.
///
/// It stands in for a compressed file where only the unpacked bytes matter.
pub fn lz77_literals(bytes: &[u8]) -> Vec<u8> {
    let mut stream = Vec::with_capacity(bytes.len() / 8 * 9 + 16);
    stream.extend(((bytes.len() as u32) << 8 | 0x10).to_le_bytes());
    for literals in bytes.chunks(8) {
        stream.push(0);
        stream.extend_from_slice(literals);
    }
    stream.resize(stream.len().next_multiple_of(4), 0);
    stream
}

/// A stream of bytes in the address space.
pub(super) struct Input<'a, M> {
    bus: &'a Bus,
    memory: &'a mut M,
    /// The address after the last byte of `buffer`.
    address: u32,
    buffer: Vec<u8>,
    used: usize,
}

impl<'a, M: Memory> Input<'a, M> {
    pub(super) fn new(bus: &'a Bus, memory: &'a mut M, address: u32) -> Self {
        Self { bus, memory, address, buffer: Vec::new(), used: 0 }
    }

    pub(super) fn lz77(&mut self) -> Result<Vec<u8>, M::Error> {
        let (_, size) = self.header()?;
        let mut output = Vec::with_capacity(size + 18);
        while output.len() < size {
            // At best, two bytes of the stream give 18.
            let at_least = |output: &[u8]| (size - output.len()) / 9;
            let flags = self.byte(at_least(&output))?;
            if let (0, Some(literals)) = (flags, self.buffer.get(self.used..self.used + 8)) {
                output.extend_from_slice(literals);
                self.used += 8;
                continue;
            }
            for bit in (0..8).rev() {
                if output.len() >= size {
                    break;
                }
                let first = self.byte(at_least(&output))?;
                if flags >> bit & 1 == 0 {
                    output.push(first);
                    continue;
                }
                let distance = 1 + usize::from(u16::from_be_bytes([first & 15, self.byte(1)?]));
                for _ in 0..3 + (first >> 4) {
                    output.push(output.len().checked_sub(distance).map_or(0, |at| output[at]));
                }
            }
        }
        output.truncate(size);
        Ok(output)
    }

    pub(super) fn run_length(&mut self) -> Result<Vec<u8>, M::Error> {
        let (_, size) = self.header()?;
        let mut output = Vec::with_capacity(size);
        while output.len() < size {
            // At best, two bytes of the stream give 130.
            let flag = self.byte((size - output.len()) / 65)?;
            let count = usize::from(flag & 0x7F);
            if flag & 0x80 == 0 {
                output.extend(self.bytes(count + 1)?);
            } else {
                output.resize(output.len() + count + 3, self.byte(1)?);
            }
        }
        output.truncate(size);
        Ok(output)
    }

    pub(super) fn huffman(&mut self) -> Result<Vec<u8>, M::Error> {
        const ROOT: usize = 1;
        let (kind, size) = self.header()?;
        let bits = if kind & 15 == 4 { 4 } else { 8 };
        // The tree's offsets count from its own size byte.
        let mut tree = vec![self.byte(1)?];
        tree.extend(self.bytes(usize::from(tree[0]) * 2 + 1)?);

        let mut output = Packer::default();
        let mut node = ROOT;
        while output.bytes.len() < size {
            // Walking the tree is slow, and a deep one gives little for each word.
            self.memory.charge(128)?;
            let word = u32::from_le_bytes(self.array()?);
            for branch in (0..32).rev().map(|bit| (word >> bit & 1) as usize) {
                let flags = tree.get(node).copied().unwrap_or(0xC0);
                node = (node & !1) + usize::from(flags & 0x3F) * 2 + 2 + branch;
                if flags << branch & 0x80 != 0 {
                    output.push(tree.get(node).copied().unwrap_or(0).into(), bits);
                    node = ROOT;
                }
            }
        }
        output.bytes.truncate(size);
        Ok(output.bytes)
    }

    /// `BitUnPack`, with the address of its parameters.
    pub(super) fn widen_bits(&mut self, parameters: u32) -> Result<Vec<u8>, M::Error> {
        let [len_low, len_high, from, to, offset @ ..] =
            Input::new(self.bus, self.memory, parameters).array::<8>()?;
        if !matches!((from, to), (1 | 2 | 4 | 8, 1 | 2 | 4 | 8 | 16 | 32)) {
            return Ok(Vec::new());
        }
        let offset = u32::from_le_bytes(offset);
        let (offset, offsets_zero) = (offset & 0x7FFF_FFFF, offset >> 31 == 1);
        let len = usize::from(u16::from_le_bytes([len_low, len_high]));
        self.memory.charge(len * 32)?;

        let mut output = Packer::default();
        for byte in self.bytes(len)? {
            for shift in (0..8).step_by(from.into()) {
                let value = u32::from(byte >> shift) & ((1 << from) - 1);
                output.push(if value != 0 || offsets_zero { value + offset } else { 0 }, to.into());
            }
        }
        Ok(output.bytes)
    }

    /// The stream's kind and unpacked size.
    fn header(&mut self) -> Result<(u8, usize), M::Error> {
        let header = u32::from_le_bytes(self.array()?);
        // Unpacking takes about four times as long as copying.
        self.memory.charge((header >> 8) as usize * 4)?;
        Ok((header as u8, (header >> 8) as usize))
    }

    fn array<const N: usize>(&mut self) -> Result<[u8; N], M::Error> {
        let mut bytes = [0; N];
        for (index, byte) in bytes.iter_mut().enumerate() {
            *byte = self.byte(N - index)?;
        }
        Ok(bytes)
    }

    fn bytes(&mut self, len: usize) -> Result<Vec<u8>, M::Error> {
        (0..len).map(|index| self.byte(len - index)).collect()
    }

    /// The next byte, of `at_least` that the stream must still have. Reading further ahead could
    /// touch the next object in ROM, which the program may be unable to load.
    #[inline]
    fn byte(&mut self, at_least: usize) -> Result<u8, M::Error> {
        if self.used == self.buffer.len() {
            self.buffer.resize(at_least.max(1), 0);
            self.bus.read(self.memory, self.address, &mut self.buffer)?;
            (self.address, self.used) = (self.address.wrapping_add(self.buffer.len() as u32), 0);
        }
        self.used += 1;
        Ok(self.buffer[self.used - 1])
    }
}

/// Packs values into words, lowest first. A word that is left unfinished is never written.
#[derive(Default)]
struct Packer {
    bytes: Vec<u8>,
    word: u32,
    filled: u32,
}

impl Packer {
    fn push(&mut self, value: u32, bits: u32) {
        self.word |= value << self.filled;
        self.filled += bits;
        if self.filled == 32 {
            self.bytes.extend(self.word.to_le_bytes());
            (self.word, self.filled) = (0, 0);
        }
    }
}
