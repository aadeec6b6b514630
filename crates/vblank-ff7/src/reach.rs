//! Distances between lines and the floor.

use crate::{Segment, Triangle, Vec3};

/// Whether some point of the floor is within `radius` of a line.
pub(crate) fn touches<'a>(
    floor: impl IntoIterator<Item = &'a Triangle>,
    line: Segment,
    radius: i32,
) -> bool {
    // Most triangles lie wholly to one side, which is far quicker to tell than a distance.
    let is_aside = |triangle: &Triangle, axis: fn(Vec3) -> i32| {
        let (a, b, corners) = (axis(line.a), axis(line.b), triangle.corners.map(axis));
        corners.iter().all(|&corner| corner <= a.min(b) - radius)
            || corners.iter().all(|&corner| corner >= a.max(b) + radius)
    };
    let is_far = |triangle| {
        is_aside(triangle, |it| it.x)
            || is_aside(triangle, |it| it.y)
            || is_aside(triangle, |it| it.z)
    };
    floor.into_iter().any(|triangle| !is_far(triangle) && to_triangle(line, triangle) < radius)
}

/// How far a line is from the nearest floor, if that is `radius` or more.
pub(crate) fn gap(floor: &[Triangle], line: Segment, radius: i32) -> Option<i32> {
    let floor = if touches(floor, line, radius) { &[] } else { floor };
    floor.iter().map(|triangle| to_triangle(line, triangle)).min()
}

fn to_triangle(line: Segment, triangle: &Triangle) -> i32 {
    let [above_a, above_b] =
        [line.a, line.b].map(|end| end.z.saturating_sub(triangle.project(end).z));
    // Where the line passes through the triangle's plane.
    let through = (above_a.signum() != above_b.signum()).then(|| {
        line.a.towards(
            line.b,
            above_a.saturating_abs(),
            above_a.saturating_sub(above_b).saturating_abs(),
        )
    });
    let over =
        [line.a, line.b].into_iter().chain(through).filter(|&point| triangle.exit(point).is_none());
    let heights = over.map(|point| (point - triangle.project(point)).length());
    heights.chain(triangle.edges().map(|edge| between(line, edge))).min().unwrap_or(i32::MAX)
}

/// The least distance between two segments.
fn between(one: Segment, other: Segment) -> i32 {
    let floats = |point: Vec3| <[i32; 3]>::from(point).map(f64::from);
    let dot = |p: [f64; 3], q: [f64; 3]| p[0] * q[0] + p[1] * q[1] + p[2] * q[2];
    let (u, v, w) = (floats(one.b - one.a), floats(other.b - other.a), floats(one.a - other.a));
    // Where on `one` the two would be nearest if they had no ends.
    let share = (dot(u, v) * dot(v, w) - dot(v, v) * dot(u, w))
        / (dot(u, u) * dot(v, v) - dot(u, v).powi(2));
    let inner = one.a + u.map(|n| (n * share.clamp(0.0, 1.0)).round() as i32).into();
    let from_one = [one.a, one.b, inner].map(|point| other.distance(point));
    from_one
        .into_iter()
        .chain([other.a, other.b].map(|point| one.distance(point)))
        .min()
        .unwrap_or_default()
}

/// The strip in which a line is touched. It has square ends.
pub(crate) struct Zone {
    line: Segment,
    radius: i32,
    /// Along the line and across it, seen from above.
    axes: [[f64; 2]; 2],
}

impl Zone {
    pub(crate) fn new(line: Segment, radius: i32) -> Option<Self> {
        let (x, y) = (f64::from(line.b.x - line.a.x), f64::from(line.b.y - line.a.y));
        let length = x.hypot(y);
        (length > 0.0).then(|| Self {
            line,
            radius,
            axes: [[x / length, y / length], [-y / length, x / length]],
        })
    }

    /// The distance between the two lines, if their zones share more than an edge.
    pub(crate) fn overlap(&self, other: &Self) -> Option<i32> {
        let is_gap = |axis| {
            let ((low, high), (other_low, other_high)) = (self.shadow(axis), other.shadow(axis));
            high.min(other_high) - low.max(other_low) < 1.0
        };
        let are_apart = self.axes.into_iter().chain(other.axes).any(is_gap);
        (!are_apart)
            .then(|| between(self.line, other.line))
            .filter(|&gap| gap < self.radius + other.radius - 1)
    }

    fn shadow(&self, [x, y]: [f64; 2]) -> (f64, f64) {
        let [a, b] =
            [self.line.a, self.line.b].map(|end| f64::from(end.x) * x + f64::from(end.y) * y);
        let width = (self.axes[1][0] * x + self.axes[1][1] * y).abs() * f64::from(self.radius);
        (a.min(b) - width, a.max(b) + width)
    }
}
