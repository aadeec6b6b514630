//! What the host decides about a program.

use std::ops::Range;

/// The sources of a program, its address space, and what the host takes part in.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Options {
    /// What to compile. Of two definitions of a name, the one in the earlier source is used.
    pub c: vblank_c::Options,
    /// The addresses of the stack and then of the variables. Only what is used takes memory.
    pub ram: Range<u32>,
    /// How much of the start of `ram` is the stack.
    pub stack_bytes: u32,
    /// The addresses of functions, `const` objects, literals and blobs.
    pub rom: Range<u32>,
    /// The functions that [`Host::native`](crate::Host::native) replaces or supplies, `static` or not.
    pub natives: Vec<String>,
    /// The functions whose calls [`Host::enter`](crate::Host::enter) sees.
    pub observed: Vec<String>,
    /// The calls that [`Assets`](crate::Assets) gives the data of, such as `INCBIN_U8`.
    pub asset_calls: Vec<String>,
    /// Whether [`Host::out_of_bounds`](crate::Host::out_of_bounds) hears of indices outside arrays.
    pub check_bounds: bool,
    /// The budget of one call from the host. A step is about one instruction, or 4 bytes copied.
    pub steps: u64,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            c: vblank_c::Options::default(),
            ram: 0x0200_0000..0x0300_0000,
            stack_bytes: 0x1_0000,
            rom: 0x0800_0000..0x0E00_0000,
            natives: Vec::new(),
            observed: Vec::new(),
            asset_calls: Vec::new(),
            check_bounds: false,
            steps: 100_000_000,
        }
    }
}
