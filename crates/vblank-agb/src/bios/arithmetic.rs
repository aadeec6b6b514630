//! The BIOS's arc tangents. A whole turn is 0x10000.

/// The angle whose tangent is `tangent / 0x4000`, by the BIOS's polynomial.
pub(super) fn arc_tan(tangent: i32) -> i32 {
    const COEFFICIENTS: [i32; 7] = [0x390, 0x91C, 0xFB6, 0x16AA, 0x2081, 0x3651, 0xA2F9];
    let minus_square = -(tangent.wrapping_mul(tangent) >> 14);
    let term = |sum: i32, coefficient: &i32| (sum.wrapping_mul(minus_square) >> 14) + coefficient;
    tangent.wrapping_mul(COEFFICIENTS.iter().fold(0xA9, term)) >> 16
}

/// The direction of the point (`x`, `y`).
pub(super) fn arc_tan2(x: i16, y: i16) -> u16 {
    const QUARTER: i32 = 0x4000;
    let (x, y) = (i32::from(x), i32::from(y));
    // The polynomial holds up to 45 degrees, so each angle is measured from the nearer axis.
    let from_horizontal = || arc_tan((y << 14) / x);
    let from_vertical = || arc_tan((x << 14) / y);
    let angle = match y {
        0 if x >= 0 => 0,
        0 => 2 * QUARTER,
        _ if x >= y.abs() => from_horizontal(),
        1.. if -x >= y => 2 * QUARTER + from_horizontal(),
        1.. => QUARTER - from_vertical(),
        _ if x < y => 2 * QUARTER + from_horizontal(),
        _ => 3 * QUARTER - from_vertical(),
    };
    angle as u16
}
