//! Clips as pictures.

mod clip;
mod file;
mod options;
mod side_by_side;

pub use self::clip::{ClipRenderer, MAX_FRAMES};
pub use self::file::PictureFile;
pub use self::options::RenderOptions;
pub use self::side_by_side::{Pair, is_side_by_side_gif, save_side_by_side};
