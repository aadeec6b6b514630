//! The matrix that the Game Boy Advance's BIOS makes of two scales and an angle.

use crate::{Angle, Matrix};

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

impl Matrix {
    /// The matrix that `ObjAffineSet` makes. `x` and `y` are the inverses of the scales that one sees.
    #[inline]
    pub fn from_bios(x: i16, y: i16, angle: Angle) -> Self {
        let sine = SINES[usize::from(angle.0)];
        let cosine = SINES[usize::from(angle.0.wrapping_add(64))];
        let times = |a: i16, b: i16| ((i32::from(a) * i32::from(b)) >> 14) as i16;
        // Negating after the shift, not before, decides the last bit.
        let pb = times(x, sine).wrapping_neg();
        Self { pa: times(x, cosine), pb, pc: times(y, sine), pd: times(y, cosine) }
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;

    #[test]
    fn the_table_holds_sines_rounded_toward_zero() {
        for (step, &value) in SINES.iter().enumerate() {
            let exact = (step as f64 * core::f64::consts::TAU / 256.0).sin() * 16384.0;
            assert_eq!(value, exact as i16, "step {step}");
        }
    }
}
