//! What the video hardware draws from: registers, palettes, VRAM and OAM.

mod band;
mod object;
mod registers;
mod state;

pub(crate) use band::Band;
pub use object::{Object, ObjectMode};
pub use registers::Registers;
pub(crate) use registers::{HEIGHT, REGISTER_BYTES, SCREEN, WIDTH, register};
pub use state::Video;
pub(crate) use state::{OBJECT_TILES, VRAM_BYTES};
