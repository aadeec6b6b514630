//! The memory that the console does not own: work RAM and ROM.

/// The size of one access.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    /// 8 bits.
    Byte = 1,
    /// 16 bits.
    Half = 2,
    /// 32 bits.
    Word = 4,
}

impl Width {
    /// `address` rounded down to this width, as the hardware rounds it.
    pub(crate) const fn align(self, address: u32) -> u32 {
        address & !(self as u32 - 1)
    }
}

/// Every address that the console does not map, as DMA and the BIOS reach it.
pub trait Memory {
    /// Why an access failed.
    type Error;

    /// Fills `into` from `address` on. A stray read should give zeros.
    fn read(&mut self, address: u32, into: &mut [u8]) -> Result<(), Self::Error>;

    /// Stores `bytes` from `address` on. A stray write should be an error.
    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), Self::Error>;

    /// Hears that DMA or the BIOS is about to move this many bytes. One instruction can start a
    /// long copy, so a caller that limits a program's steps should count them here.
    fn charge(&mut self, _bytes: usize) -> Result<(), Self::Error> {
        Ok(())
    }
}

/// The simplest [`Memory`]: the 256 KiB of external work RAM, and nothing else.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Ram(Vec<u8>);

/// A write outside [`Ram`], with its address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct StrayWrite(pub u32);

impl Ram {
    /// The address of its first byte.
    pub const START: u32 = 0x0200_0000;

    fn part(&mut self, address: u32, len: usize) -> Option<&mut [u8]> {
        self.0.get_mut(address.checked_sub(Self::START)? as usize..)?.get_mut(..len)
    }
}

impl Default for Ram {
    fn default() -> Self {
        Self(vec![0; 256 << 10])
    }
}

impl Memory for Ram {
    type Error = StrayWrite;

    fn read(&mut self, address: u32, into: &mut [u8]) -> Result<(), StrayWrite> {
        match self.part(address, into.len()) {
            Some(bytes) => into.copy_from_slice(bytes),
            None => into.fill(0),
        }
        Ok(())
    }

    fn write(&mut self, address: u32, bytes: &[u8]) -> Result<(), StrayWrite> {
        self.part(address, bytes.len()).ok_or(StrayWrite(address))?.copy_from_slice(bytes);
        Ok(())
    }
}
