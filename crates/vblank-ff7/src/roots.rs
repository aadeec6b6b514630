//! Square roots as each machine takes them.
//!
//! The PlayStation's come from the tables of `SquareRoot0`, `SquareRoot12` and `VectorNormal`, and
//! are up to 0.8% low: the root of 10,000 is 99. Nearly every scripted move shows the difference.

use crate::{Direction, Rules, Vec3};

/// `square` as `mantissa / 64 * 4^exponent`, with a mantissa from 64 to 255.
fn normalized(square: u64) -> Option<(u64, u32)> {
    let exponent = square.checked_ilog2()? / 2;
    Some((((u128::from(square) << 6) >> (2 * exponent)) as u64, exponent))
}

/// The PlayStation's root, with 12 bits of fraction.
fn table_root(square: u64) -> u64 {
    normalized(square).map_or(0, |(mantissa, exponent)| (mantissa << 18).isqrt() << exponent)
}

fn sum_of_squares(parts: &[i64]) -> u64 {
    parts.iter().fold(0, |sum, part| sum.saturating_add(part.unsigned_abs().saturating_pow(2)))
}

impl Rules {
    /// The length of `vector` in three dimensions.
    pub(crate) fn length(self, Vec3 { x, y, z }: Vec3) -> i32 {
        let square = sum_of_squares(&[x, y, z].map(i64::from));
        let root = if self == Self::Psx { table_root(square) >> 12 } else { square.isqrt() };
        i32::try_from(root).unwrap_or(i32::MAX)
    }

    /// The length of `vector` seen from above.
    pub(crate) fn floor_length(self, vector: Vec3) -> i32 {
        self.length(Vec3 { z: 0, ..vector })
    }

    /// The way that `offset` points (`FieldEntityDirByVec`).
    pub(crate) fn bearing(self, offset: Vec3) -> Direction {
        Direction::with_length(offset, self.floor_length(offset))
    }

    /// How much a floor with this normal shortens a step along x and along y, in 4096ths
    /// (`FieldEntityMove`). Where the game would divide by zero, it does not shorten it.
    pub(crate) fn slope_cosines(self, normal: [i64; 3]) -> [i32; 2] {
        if self != Self::Psx {
            let [x, y, z] = normal.map(|n| u128::from(n.unsigned_abs()).pow(2));
            let cosine = |tilt| (z << 24).checked_div(z + tilt).map(|square| square.isqrt() as i32);
            return [x, y].map(|tilt| cosine(tilt).unwrap_or(4096));
        }
        let normal = normal.map(|n| n / 256);
        let Some((mantissa, exponent)) = normalized(sum_of_squares(&normal)) else {
            return [4096; 2];
        };
        let inverse_root = ((1 << 30) / mantissa).isqrt() as i64;
        let [x, y, z] = normal.map(|n| (n * inverse_root) >> exponent);
        [x, y].map(|tilt| {
            let length = table_root((tilt * tilt / 4096 + z * z / 4096) as u64) >> 6;
            (4096 * z.unsigned_abs()).checked_div(length).map_or(4096, |it| it.min(4096) as i32)
        })
    }
}
