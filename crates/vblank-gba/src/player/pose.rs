//! Scale and angle, and the matrix that the console's BIOS makes of them.

use serde::{Deserialize, Serialize};
use vblank_core::{Angle, Matrix, Scale};

/// 16384 times the sine of each 256th of a turn, rounded toward zero as in the BIOS.
const SINES: [i16; 256] = {
    let mut table = [0; 256];
    let mut step = 0;
    while step <= 64 {
        let x = step as f64 * core::f64::consts::TAU / 256.0;
        let (mut sine, mut term, mut power) = (0.0, x, 1.0);
        while power < 30.0 {
            sine += term;
            term *= -x * x / ((power + 1.0) * (power + 2.0));
            power += 2.0;
        }
        // The nudge keeps the series' last bit from turning 16384 into 16383.
        let value = (sine * 16384.0 + 1e-6) as i16;
        (table[step], table[128 - step]) = (value, value);
        (table[128 + step], table[(256 - step) % 256]) = (-value, -value);
        step += 1;
    }
    table
};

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
        bios_matrix(invert(self.x_scale), invert(self.y_scale), self.angle)
    }
}

/// `ObjAffineSet`, which takes the inverse of each scale.
#[inline]
pub(super) fn bios_matrix(x: i16, y: i16, angle: Angle) -> Matrix {
    let sine = SINES[usize::from(angle.0)];
    let cosine = SINES[usize::from(angle.0.wrapping_add(64))];
    let times = |a: i16, b: i16| ((i32::from(a) * i32::from(b)) >> 14) as i16;
    // Negating after the shift, not before, decides the last bit.
    let pb = times(x, sine).wrapping_neg();
    Matrix { pa: times(x, cosine), pb, pc: times(y, sine), pd: times(y, cosine) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_table_holds_sines_rounded_toward_zero() {
        for (step, &value) in SINES.iter().enumerate() {
            let exact = (step as f64 * core::f64::consts::TAU / 256.0).sin() * 16384.0;
            assert_eq!(value, exact as i16, "step {step}");
        }
    }
}
