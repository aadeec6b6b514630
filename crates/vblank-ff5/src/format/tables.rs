//! The numbers that motion is made from. A ROM brings its own; other effects use computed ones.

use core::array;

use vblank_core::Angle;

use super::Shape;

/// The shapes that exist, by their number. The game's table is followed by code.
pub(crate) const SHAPES: [Shape; 0x36] = {
    const SIZES: [u8; 0x6C] = [
        3, 3, 2, 4, 7, 3, 2, 2, 1, 1, 6, 6, 16, 10, 5, 5, 5, 6, 1, 2, 5, 3, 1, 10, 10, 10, 4, 10,
        2, 11, 4, 4, 3, 4, 3, 5, 1, 11, 6, 3, 6, 5, 4, 7, 4, 2, 1, 3, 6, 10, 2, 3, 4, 8, 4, 3, 2,
        1, 5, 2, 4, 5, 9, 1, 3, 9, 2, 2, 5, 4, 11, 7, 3, 1, 3, 8, 12, 7, 6, 2, 8, 2, 10, 3, 12, 5,
        14, 5, 16, 5, 8, 5, 8, 3, 10, 5, 9, 1, 4, 8, 12, 1, 2, 10, 11, 10, 2, 9,
    ];
    let mut shapes = [Shape { width: 0, height: 0 }; 0x36];
    let mut number = 0;
    while number < shapes.len() {
        shapes[number] = Shape { width: SIZES[2 * number], height: SIZES[2 * number + 1] };
        number += 1;
    }
    shapes
};

macro_rules! small_tables {
    ($($name:ident $address:literal $bytes:expr;)*) => {
        /// The short lists in bank C1 that give each mote its own place or pace.
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub(crate) enum Small { $($name),* }

        const SMALL: &[(u16, &[u8])] = &[$(($address, &$bytes)),*];
    };
}

small_tables! {
    SlideOrder 0x0F11 [
        2, 15, 46, 22, 32, 56, 60, 61, 51, 52, 53, 26, 54, 41, 40, 31, 42, 58, 13, 19, 38, 48,
        49, 27, 45, 3, 25, 6, 7, 11, 0, 4, 5, 23, 62, 12, 1, 14, 16, 8, 17, 9, 21, 10, 18, 47, 39,
        37, 20, 30, 34, 50, 44, 33, 29, 35, 36, 59, 28, 43, 24, 63, 55, 57,
    ];
    OrbitPicture 0xCC61 [0, 1, 2, 3, 4, 5, 6, 7, 7, 6, 5, 4, 3, 2, 1, 0];
    OrbitUnder 0xCC71 [32, 32, 32, 32, 0, 0, 0, 0, 0, 0, 0, 0, 32, 32, 32, 32];
    LeftEdge 0xD1E5 [0, 40, 0, 88, 9, 112, 0, 128];
    CleaveShear 0xD339 [3, 3, 2, 2, 2, 2, 1, 1, 1, 0, 1, 0, 1, 0, 0, 1];
    FlankPhase 0xD46E [16, 16, 80, 80, 144, 144, 208, 208];
    HopDrift 0xD6E7 [253, 254, 255, 1, 2, 3];
    HopHeight 0xD6ED [72, 72, 64, 64, 56, 48];
    DriftX 0xD73A [48, 144, 64, 160];
    DriftY 0xD73E [136, 136, 104, 104];
    WhirlwindY 0xD823 [144, 128, 112, 96, 80, 64, 48, 32];
    WhirlwindRadius 0xD82B [20, 24, 28, 32, 36, 40, 44, 48];
    WhirlwindPhase 0xD833 [0, 16, 32, 48, 64, 80, 96, 112];
    PartySide 0xD87D [240, 88, 200, 104, 249, 112, 208, 128];
    EnemySide 0xD885 [32, 88, 64, 104, 41, 112, 72, 128];
    RightEdge 0xD88D [240, 40, 240, 88, 249, 112, 240, 128];
    GoalsOfParty 0xD8E3 [32, 64, 128, 8, 32, 64, 128, 24, 32, 64, 32, 64, 136, 128, 128, 128];
    GoalsOfEnemy 0xD8F3 [248, 248, 248, 248, 248, 248, 248, 248, 32, 64, 32, 64, 136, 128, 128, 128];
    CrownPriority 0xE3D4 [0, 0, 0, 0, 14, 12, 16, 10];
    CrownPhase 0xE3DC [96, 0, 64, 32, 192, 160, 224, 128];
    LeadInDelay 0xE3E4 [8, 2, 6, 4, 14, 12, 16, 10];
}

/// How far a mote can read from the start of a small table, its own end notwithstanding.
const REACH: usize = 64;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tables {
    pub sine: [i8; 256],
    pub fine_sine: [i16; 256],
    /// For each distance down, in steps of 8 pixels: how much longer each step across makes a line.
    pub distance_steps: [[u8; 32]; 32],
    /// For each distance down and across, in steps of 8 pixels: the angle of that line.
    pub angles: [[u8; 32]; 32],
    pub random: [u8; 256],
    pub shapes: [Shape; SHAPES.len()],
    pub small: [[u8; REACH]; SMALL.len()],
}

impl Tables {
    /// The small tables, out of a function that reads bank C1.
    pub(crate) fn small_from(read: impl Fn(u16) -> u8) -> [[u8; REACH]; SMALL.len()] {
        array::from_fn(|table| array::from_fn(|index| read(SMALL[table].0 + index as u16)))
    }

    pub(crate) fn small(&self, table: Small, index: u8) -> u8 {
        self.small[table as usize][usize::from(index) % REACH]
    }

    /// `size` times half the sine, rounding down. Screen effects use this one.
    pub(crate) fn floor_sine(&self, phase: u8, size: u8) -> i8 {
        ((i16::from(self.sine[usize::from(phase)]) * i16::from(size)) >> 8) as i8
    }

    /// `size` times half the sine. C1/0A00 negates by inverting bits, so troughs are shallower.
    pub(crate) fn half_sine(&self, phase: u8, size: u8) -> i8 {
        scale_ones_complement(self.sine[usize::from(phase)].into(), size, 8) as i8
    }

    /// `size` times the sine, rounded in the same way.
    pub(crate) fn whole_sine(&self, phase: u8, size: u8) -> i16 {
        scale_ones_complement(self.fine_sine[usize::from(phase)].into(), size, 15) as i16
    }

    /// The point `distance` away in the direction `angle`.
    pub(crate) fn polar(&self, Angle(angle): Angle, distance: u8) -> [i16; 2] {
        [angle.wrapping_add(64), angle].map(|phase| self.whole_sine(phase, distance))
    }

    /// The direction and length of a line, to the nearest 8 pixels along each axis.
    pub(crate) fn aim(&self, [x, y]: [u8; 2], [to_x, to_y]: [u8; 2]) -> (Angle, i16) {
        let [across, down] = [x.abs_diff(to_x), y.abs_diff(to_y)].map(|gap| usize::from(gap >> 3));
        let acute = self.angles[down][across];
        let angle = match (to_x > x, to_y > y) {
            (true, true) => acute,
            (true, false) => acute.wrapping_neg(),
            (false, true) => 128u8.wrapping_sub(acute),
            (false, false) => 128u8.wrapping_add(acute),
        };
        let steps = &self.distance_steps[down][..=across];
        (Angle(angle), steps.iter().map(|&step| i16::from(step)).sum())
    }
}

fn scale_ones_complement(sine: i32, size: u8, shift: u32) -> i32 {
    let size = i32::from(size);
    if sine >= 0 { (sine * size) >> shift } else { -((!sine * size) >> shift) }
}

impl Default for Tables {
    fn default() -> Self {
        let exact = exact_sines();
        let rounded = |phase: usize, peak: i64| (exact[phase] * peak + ONE / 2) >> 30;
        // Rounded to the nearest pixel: the root of four times the square is twice the length.
        let length = |down: usize, across: usize| {
            (4 * 64 * (down * down + across * across)).isqrt().div_ceil(2)
        };
        let miss = |angle: usize, down: usize, across: usize| {
            (exact[angle] * across as i64 - exact[angle + 64] * down as i64).abs()
        };
        Self {
            sine: array::from_fn(|phase| rounded(phase, 127) as i8),
            fine_sine: array::from_fn(|phase| rounded(phase, 32767) as i16),
            distance_steps: array::from_fn(|down| {
                array::from_fn(|across| {
                    let before = across.checked_sub(1).map_or(0, |across| length(down, across));
                    (length(down, across) - before) as u8
                })
            }),
            angles: array::from_fn(|down| {
                array::from_fn(|across| {
                    (0..=64).min_by_key(|&angle| miss(angle, down, across)).unwrap_or(0) as u8
                })
            }),
            random: shuffled_bytes(),
            shapes: SHAPES,
            small: Self::small_from(|address| {
                let byte = |&(start, bytes): &(u16, &[u8])| {
                    bytes.get(usize::from(address.checked_sub(start)?)).copied()
                };
                SMALL.iter().find_map(byte).unwrap_or(0)
            }),
        }
    }
}

const ONE: i64 = 1 << 30;

/// Sines in units of [`ONE`], by turning a vector one 256th at a time.
fn exact_sines() -> [i64; 256] {
    const STEP_COSINE: i64 = 1_073_418_433;
    const STEP_SINE: i64 = 26_350_943;
    let (mut cosine, mut sine) = (ONE, 0);
    array::from_fn(|_| {
        let now = sine;
        sine = (now * STEP_COSINE + cosine * STEP_SINE + ONE / 2) >> 30;
        cosine = (cosine * STEP_COSINE - now * STEP_SINE + ONE / 2) >> 30;
        now
    })
}

/// Every byte once. Stored effects depend on this order, so it must never change.
fn shuffled_bytes() -> [u8; 256] {
    let mut bytes = array::from_fn(|byte| byte as u8);
    let mut state: u32 = 5;
    for last in (1..bytes.len()).rev() {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        bytes.swap(last, (state >> 16) as usize % (last + 1));
    }
    bytes
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn computed_sines_are_the_true_ones_rounded() {
        let tables = Tables::default();
        for phase in 0..256 {
            let exact = (phase as f64 * core::f64::consts::TAU / 256.0).sin();
            assert_eq!(tables.sine[phase], (127.0 * exact).round() as i8);
            assert_eq!(tables.fine_sine[phase], (32767.0 * exact).round() as i16);
        }
    }

    #[test]
    fn aiming_measures_a_three_four_five_triangle() {
        assert_eq!(Tables::default().aim([100, 20], [36, 68]), (Angle(102), 80));
    }
}
