//! The Game Boy Advance without its processor: memory map, DMA, BIOS calls and video.
//!
//! Whatever runs the program owns work RAM and ROM, as a [`Memory`], and hands every other access
//! to a [`Console`]. Each frame gives a [`Screen`], which costs little until it is drawn.
//!
//! ```
//! use vblank_agb::{Console, Layers, Ram, Width};
//! use vblank_core::Rgba;
//!
//! let (mut console, mut ram) = (Console::default(), Ram::default());
//! console.write(&mut ram, 0x0500_0000, Width::Half, 0x001F)?; // the backdrop's colour
//! let screen = console.scan_out(&mut ram)?;
//! assert_eq!(screen.pixels(Layers::all())[0], Rgba::rgb(255, 0, 0));
//! # Ok::<(), vblank_agb::StrayWrite>(())
//! ```
//!
//! Colour arithmetic and the limit of sprites on a line are mGBA's. Not modelled: the bitmap
//! modes 3 to 5, sound, timers, interrupts, and the time that anything takes.
//!
//! This crate is internal to vblank, and may change in any release.

mod bios;
mod bus;
mod console;
mod dma;
mod draw;
mod memory;
mod screen;
mod video;

pub use bios::{Bios, lz77_literals};
pub use console::Console;
pub use draw::{Layers, draw_alone};
pub use memory::{Memory, Ram, StrayWrite, Width};
pub use screen::Screen;
pub use video::{Object, ObjectMode, Registers, Video};
