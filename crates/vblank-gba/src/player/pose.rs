//! Scale and angle, and the matrix that the console's BIOS makes of them.

use serde::{Deserialize, Serialize};
use vblank_core::{Angle, Matrix, Scale};

/// How large a sprite is drawn and how far it is turned counter-clockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Pose {
    /// Along the picture's own width.
    pub x_scale: Scale,
    /// Along the picture's own height.
    pub y_scale: Scale,
    /// Counter-clockwise.
    pub angle: Angle,
}

impl Pose {
    /// Whether the inverse of a scale fits the matrix. From -1 to 2 it does not.
    pub fn can_draw(scale: Scale) -> bool {
        !(-1..=2).contains(&scale.0)
    }

    /// The matrix that the game writes to OAM for this pose.
    ///
    /// ```
    /// use vblank_core::Angle;
    /// use vblank_gba::Pose;
    ///
    /// let pose = Pose { angle: Angle(1), ..Pose::default() };
    /// assert_eq!(pose.matrix().to_array(), [255, -6, 6, 255]);
    /// ```
    #[inline]
    pub fn matrix(&self) -> Matrix {
        // The game's division gives 0 for 0, and the cut to 16 bits does the same for 1 and -1.
        let invert = |scale: Scale| 0x1_0000_i32.checked_div(scale.0.into()).unwrap_or(0) as i16;
        Matrix::from_bios(invert(self.x_scale), invert(self.y_scale), self.angle)
    }
}
