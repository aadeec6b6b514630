//! Points, directions and segments, with the game's own rounding.

use core::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

/// A point in whole field units: `x` and `y` on the floor, `z` the height.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 3]", into = "[i32; 3]")]
pub struct Vec3 {
    /// Across the floor.
    pub x: i32,
    /// Along the floor.
    pub y: i32,
    /// The height.
    pub z: i32,
}

impl Vec3 {
    /// The point with these coordinates.
    pub const fn new(x: i32, y: i32, z: i32) -> Self {
        Self { x, y, z }
    }

    pub(crate) fn map(self, f: impl Fn(i32) -> i32) -> Self {
        Self::new(f(self.x), f(self.y), f(self.z))
    }

    /// Its coordinates as a file holds them.
    pub(crate) fn words(self) -> [i16; 3] {
        <[i32; 3]>::from(self).map(|n| n as i16)
    }

    /// Wraps at 32 bits, as the game's does.
    pub(crate) fn dot(self, other: Self) -> i32 {
        (self.x.wrapping_mul(other.x))
            .wrapping_add(self.y.wrapping_mul(other.y))
            .wrapping_add(self.z.wrapping_mul(other.z))
    }

    /// The length seen from above, rounded down.
    pub fn floor_length(self) -> i32 {
        let square = |n: i32| u64::from(n.unsigned_abs()).pow(2);
        i32::try_from((square(self.x) + square(self.y)).isqrt()).unwrap_or(i32::MAX)
    }

    /// The length in three dimensions, rounded down.
    pub(crate) fn length(self) -> i32 {
        Self::new(self.floor_length(), self.z, 0).floor_length()
    }

    /// The point `part / whole` of the way to `other`.
    pub(crate) fn towards(self, other: Self, part: i32, whole: i32) -> Self {
        let share = |n: i32| (i64::from(n) * i64::from(part) / i64::from(whole.max(1))) as i32;
        self + (other - self).map(share)
    }
}

impl From<[i32; 3]> for Vec3 {
    fn from([x, y, z]: [i32; 3]) -> Self {
        Self { x, y, z }
    }
}

impl From<Vec3> for [i32; 3] {
    fn from(Vec3 { x, y, z }: Vec3) -> Self {
        [x, y, z]
    }
}

impl Add for Vec3 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(
            self.x.wrapping_add(other.x),
            self.y.wrapping_add(other.y),
            self.z.wrapping_add(other.z),
        )
    }
}

impl Sub for Vec3 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        self.add(other.map(i32::wrapping_neg))
    }
}

impl core::fmt::Display for Vec3 {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        write!(f, "({}, {}, {})", self.x, self.y, self.z)
    }
}

/// A direction on the floor in 256ths of a turn: 0 is -y, 64 is +x, 128 is +y, 192 is -x.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Direction(pub u8);

/// `4096 * sin` over a quarter turn, truncated.
const SINES: [i32; 65] = [
    0, 100, 200, 301, 401, 501, 601, 700, 799, 897, 995, 1092, 1189, 1284, 1379, 1474, 1567, 1659,
    1751, 1841, 1930, 2018, 2105, 2191, 2275, 2358, 2439, 2519, 2598, 2675, 2750, 2824, 2896, 2966,
    3034, 3101, 3166, 3229, 3289, 3348, 3405, 3460, 3513, 3563, 3612, 3658, 3702, 3744, 3784, 3821,
    3856, 3889, 3919, 3947, 3973, 3996, 4017, 4035, 4051, 4065, 4076, 4084, 4091, 4094, 4096,
];

/// The angle whose sine is `index / 128`, up to an eighth of a turn.
const ARCSINES: [u8; 92] = [
    0, 0, 1, 1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 4, 4, 5, 5, 5, 6, 6, 6, 7, 7, 7, 8, 8, 8, 9, 9, 9, 10,
    10, 10, 11, 11, 11, 12, 12, 12, 13, 13, 13, 14, 14, 14, 15, 15, 15, 16, 16, 16, 17, 17, 17, 18,
    18, 18, 19, 19, 20, 20, 20, 21, 21, 21, 22, 22, 22, 23, 23, 24, 24, 24, 25, 25, 26, 26, 26, 27,
    27, 28, 28, 28, 29, 29, 30, 30, 30, 31, 31, 32, 32,
];

impl Direction {
    /// The way `offset` points, seen from above, as the game works it out.
    ///
    /// ```
    /// use vblank_ff7::{Direction, Vec3};
    /// assert_eq!(Direction::of(Vec3::new(10, 0, 0)), Direction(64));
    /// ```
    pub fn of(offset: Vec3) -> Self {
        Self::with_length(offset, offset.floor_length())
    }

    /// As [`Direction::of`], given the length that the machine finds for `offset`.
    pub(crate) fn with_length(offset: Vec3, length: i32) -> Self {
        let length = i64::from(length.max(1));
        let (u, v) = (128 * i64::from(offset.x) / length, 128 * i64::from(offset.y) / length);
        let arcsine = |n: i64| {
            n.signum() * i64::from(*ARCSINES.get(n.unsigned_abs() as usize).unwrap_or(&32))
        };
        let angle = match (u.abs() > v.abs(), u > 0, v > 0) {
            (true, true, _) => 64 + arcsine(v),
            (true, false, _) => 192 - arcsine(v),
            (false, _, true) => 128 - arcsine(u),
            (false, _, false) => arcsine(u),
        };
        Self(angle as u8)
    }

    /// A vector of length 4096 that points this way.
    pub fn unit(self) -> Vec3 {
        Vec3::new(self.sine(), -self.turned(64).sine(), 0)
    }

    pub(crate) fn sine(self) -> i32 {
        let half = usize::from(self.0 % 128);
        let size = SINES[half.min(128 - half)];
        if self.0 < 128 { size } else { -size }
    }

    pub(crate) fn turned(self, by: i8) -> Self {
        Self(self.0.wrapping_add_signed(by))
    }

    /// The shorter turn that leads from `other` to this direction.
    pub(crate) fn turn_from(self, other: Self) -> i8 {
        self.0.wrapping_sub(other.0) as i8
    }
}

/// The stretch between two points: a line, a gateway or an edge of the walkmesh.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Segment {
    /// The first end.
    pub a: Vec3,
    /// The second end.
    pub b: Vec3,
}

impl Segment {
    /// The point halfway along.
    pub fn middle(&self) -> Vec3 {
        self.a.towards(self.b, 1, 2)
    }

    /// The foot of `point` on the segment, if the game counts `point` as near: strictly within
    /// `radius` in three dimensions, and not past either end.
    pub(crate) fn foot_within(&self, point: Vec3, radius: i32) -> Option<Vec3> {
        let along = self.b - self.a;
        let share = ((point - self.a).dot(along) << 8).checked_div(along.dot(along))?;
        let foot = self.a + along.map(|n| share.wrapping_mul(n) >> 8);
        let between = |n: i32, a: i32, b: i32| (a.min(b)..=a.max(b)).contains(&n);
        let gap = foot - point;
        (between(foot.x, self.a.x, self.b.x)
            && between(foot.y, self.a.y, self.b.y)
            && gap.dot(gap) < radius.wrapping_mul(radius))
        .then_some(foot)
    }

    /// The closest point of the segment, ends included. The game has no such test.
    pub(crate) fn closest(&self, point: Vec3) -> Vec3 {
        let dot = |p: Vec3, q: Vec3| -> i128 {
            [(p.x, q.x), (p.y, q.y), (p.z, q.z)]
                .iter()
                .map(|&(m, n)| i128::from(m) * i128::from(n))
                .sum()
        };
        let along = self.b - self.a;
        let whole = dot(along, along).max(1);
        let part = dot(point - self.a, along).clamp(0, whole);
        self.a + along.map(|n| (i128::from(n) * part / whole) as i32)
    }

    /// The distance from `point` to its closest point, in three dimensions.
    pub fn distance(&self, point: Vec3) -> i32 {
        (self.closest(point) - point).length()
    }

    /// -1, 0 or 1, by the side that `point` is on. Being on the line is a side of its own.
    pub(crate) fn side(&self, point: Vec3) -> i32 {
        let (along, to) = (self.b - self.a, point - self.a);
        along.x.wrapping_mul(to.y).wrapping_sub(to.x.wrapping_mul(along.y)).signum()
    }
}
