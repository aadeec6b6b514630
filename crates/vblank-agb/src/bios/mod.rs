//! The BIOS calls that copy, unpack and compute.

mod affine;
mod arithmetic;
mod decompress;

use self::decompress::Input;
pub use self::decompress::lz77_literals;
use crate::bus::{Bus, Transfer};
use crate::memory::{Memory, Width};

macro_rules! calls {
    ($($call:ident = $name:literal,)*) => {
        /// A BIOS call.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Bios {
            $(#[doc = concat!("`", $name, "`.")] $call,)*
        }

        impl Bios {
            /// Every call.
            pub const ALL: &[Self] = &[$(Self::$call),*];

            /// The name of its C function in `libagbsyscall`.
            pub const fn name(self) -> &'static str {
                match self {
                    $(Self::$call => $name,)*
                }
            }
        }
    };
}

calls! {
    CpuSet = "CpuSet",
    CpuFastSet = "CpuFastSet",
    Lz77Wram = "LZ77UnCompWram",
    Lz77Vram = "LZ77UnCompVram",
    RunLengthWram = "RLUnCompWram",
    RunLengthVram = "RLUnCompVram",
    Huffman = "HuffUnComp",
    BitUnpack = "BitUnPack",
    Div = "Div",
    DivArm = "DivArm",
    Mod = "Mod",
    Sqrt = "Sqrt",
    ArcTan = "ArcTan",
    ArcTan2 = "ArcTan2",
    BgAffineSet = "BgAffineSet",
    ObjAffineSet = "ObjAffineSet",
}

impl Bios {
    pub(crate) fn run<M: Memory>(
        self,
        bus: &mut Bus,
        memory: &mut M,
        [a, b, c, d]: [u32; 4],
    ) -> Result<u32, M::Error> {
        let divide =
            |by: fn(i32, i32) -> Option<i32>, a, b| by(a as i32, b as i32).unwrap_or(0) as u32;
        let mut input = Input::new(bus, memory, a);
        let unpacked = match self {
            Self::Div => return Ok(divide(i32::checked_div, a, b)),
            Self::DivArm => return Ok(divide(i32::checked_div, b, a)),
            Self::Mod => return Ok(divide(i32::checked_rem, a, b)),
            Self::Sqrt => return Ok(a.isqrt()),
            Self::ArcTan => return Ok(arithmetic::arc_tan((a as i16).into()) as u16 as u32),
            Self::ArcTan2 => return Ok(arithmetic::arc_tan2(a as i16, b as i16).into()),
            Self::CpuSet => return bus.transfer(memory, cpu_set(a, b, c)).map(|()| 0),
            Self::CpuFastSet => return bus.transfer(memory, cpu_fast_set(a, b, c)).map(|()| 0),
            Self::BgAffineSet => return affine::backgrounds(bus, memory, a, b, c).map(|()| 0),
            Self::ObjAffineSet => return affine::objects(bus, memory, a, b, c, d).map(|()| 0),
            Self::Lz77Wram | Self::Lz77Vram => input.lz77()?,
            Self::RunLengthWram | Self::RunLengthVram => input.run_length()?,
            Self::Huffman => input.huffman()?,
            Self::BitUnpack => input.widen_bits(c)?,
        };
        bus.write(memory, b, &unpacked).map(|()| 0)
    }
}

fn cpu_set(source: u32, destination: u32, control: u32) -> Transfer {
    const FILLS: u32 = 1 << 24;
    const MOVES_WORDS: u32 = 1 << 26;
    Transfer {
        source,
        destination,
        count: control & 0x1F_FFFF,
        width: if control & MOVES_WORDS == 0 { Width::Half } else { Width::Word },
        source_step: (control & FILLS == 0).into(),
        destination_step: 1,
    }
}

/// `CpuFastSet` moves eight words at a time, so it rounds the count up.
fn cpu_fast_set(source: u32, destination: u32, control: u32) -> Transfer {
    let transfer = cpu_set(source, destination, control);
    Transfer { count: transfer.count.next_multiple_of(8), width: Width::Word, ..transfer }
}
