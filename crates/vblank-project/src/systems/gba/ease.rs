//! Writing an affine animation from its description.

pub use vblank_gba::{Curve, Motion};

use crate::interface::{Noted, Result};

/// The C array, called `name`, that plays `motion` on a Game Boy Advance sprite.
///
/// ```
/// use vblank_project::{Motion, ease};
///
/// let mut motion = Motion::new(16);
/// motion.degrees = 90.0;
/// assert!(ease(motion, "sQuarterTurn")?.value.contains("AFFINEANIMCMD_FRAME(0, 0, 4, 16),"));
/// # Ok::<(), vblank_project::Error>(())
/// ```
pub fn ease(motion: Motion, name: &str) -> Result<Noted<String>> {
    let eased = motion.ease()?;
    Ok(Noted { value: eased.to_c(name)?, notes: eased.notes })
}
