//! From the room to the screen through the field's camera, and back.

use vblank_core::{Point, Rect};

use crate::field::Camera;
use crate::{Triangle, Vec3, Walkmesh};

/// What is nearer to the eye than this is cut off. Real walkmeshes reach behind the camera.
const NEAR: f64 = 16.0;

/// Right, down and away from the eye.
pub(super) type EyePoint = [f64; 3];

#[derive(Clone, Copy)]
pub(super) struct Perspective {
    pub(super) camera: Camera,
    /// The part of the screen that the background fills.
    pub(super) area: Rect,
    /// The tiles' coordinates of its top left corner.
    pub(super) origin: Point,
    pub(super) zoom: i32,
}

impl Perspective {
    pub(super) fn to_eye(self, spot: Vec3) -> EyePoint {
        self.camera.to_eye(spot).map(|n| n as f64 / 4096.0)
    }

    /// The pixels that one unit covers at this distance from the eye.
    pub(super) fn scale(self, distance: f64) -> f64 {
        f64::from(self.camera.zoom) * f64::from(self.zoom) / distance
    }

    pub(super) fn to_screen(self, [x, y, distance]: EyePoint) -> Option<[f64; 2]> {
        let place = |n: f64, origin: i32, edge: i32| {
            n * self.scale(distance) + f64::from(edge - origin * self.zoom)
        };
        (distance >= NEAR)
            .then(|| [place(x, self.origin.x, self.area.x), place(y, self.origin.y, self.area.y)])
    }

    pub(super) fn point(self, spot: Vec3) -> Option<Point> {
        self.to_screen(self.to_eye(spot)).map(rounded)
    }

    /// The corners of a convex shape, or the ends of a segment, without what lies too near.
    pub(super) fn polygon(self, corners: &[Vec3]) -> Vec<Point> {
        let corners: Vec<EyePoint> = corners.iter().map(|&corner| self.to_eye(corner)).collect();
        let mut points = Vec::new();
        for (index, &from) in corners.iter().enumerate() {
            let to = corners[(index + 1) % corners.len()];
            let cut = ((from[2] < NEAR) != (to[2] < NEAR)).then(|| {
                let [x, y, _] = mix(from, to, (NEAR - from[2]) / (to[2] - from[2]));
                [x, y, NEAR]
            });
            points.extend(
                [from].into_iter().chain(cut).filter_map(|it| self.to_screen(it)).map(rounded),
            );
        }
        points.dedup();
        points
    }

    /// The point of the floor that shows at `target`, or else nearest to it. Of several, the one
    /// nearest to `height` wins.
    pub(super) fn pick(self, walkmesh: &Walkmesh, target: Point, height: i32) -> Option<Vec3> {
        let target = [target.x, target.y].map(f64::from);
        let found =
            walkmesh.triangles.iter().filter_map(|triangle| self.nearest_in(triangle, target));
        found.min_by_key(|&(miss, spot)| (miss, spot.z.abs_diff(height))).map(|(_, spot)| spot)
    }

    /// The point of a triangle that shows nearest to `target`, after how far it misses.
    fn nearest_in(self, triangle: &Triangle, target: [f64; 2]) -> Option<(u32, Vec3)> {
        let eyes = triangle.corners.map(|corner| self.to_eye(corner));
        // The ray through the target, against each plane through the eye and an edge.
        let [x, y] = self.to_screen([0.0, 0.0, NEAR])?;
        let ray = [target[0] - x, target[1] - y, self.scale(1.0)];
        let weights = [0, 1, 2].map(|n| dot(ray, cross(eyes[(n + 1) % 3], eyes[(n + 2) % 3])));
        let total: f64 = weights.iter().sum();
        let inside = weights.map(|weight| weight / total);
        let on_edges = (0..3).filter_map(|from| {
            let to = (from + 1) % 3;
            let [a, b] = [self.to_screen(eyes[from])?, self.to_screen(eyes[to])?];
            let [way, off] = [b, target].map(|it| [it[0] - a[0], it[1] - a[1], 0.0]);
            let share = (dot(off, way) / dot(way, way).max(1e-9)).clamp(0.0, 1.0);
            // Even steps on the screen are uneven ones in the room.
            let share =
                share * eyes[from][2] / (share * eyes[from][2] + (1.0 - share) * eyes[to][2]);
            let mut weights = [0.0; 3];
            (weights[from], weights[to]) = (1.0 - share, share);
            Some(weights)
        });
        let candidates =
            on_edges.chain(inside.iter().all(|&weight| weight >= 0.0).then_some(inside));
        let measured = candidates.filter_map(|weights| {
            let blend = |corners: [[f64; 3]; 3]| {
                [0, 1, 2].map(|axis| dot(weights, corners.map(|it| it[axis])))
            };
            let [x, y] = self.to_screen(blend(eyes))?;
            let spot =
                blend(triangle.corners.map(|corner| <[i32; 3]>::from(corner).map(f64::from)));
            let miss = ((x - target[0]).hypot(y - target[1]) * 16.0).round() as u32;
            Some((miss, Vec3::from(spot.map(|n| n.round() as i32))))
        });
        measured.min_by_key(|&(miss, _)| miss)
    }
}

fn rounded(point: [f64; 2]) -> Point {
    let [x, y] = point.map(|n| n.round().clamp(-1e6, 1e6) as i32);
    Point::new(x, y)
}

fn mix(from: EyePoint, to: EyePoint, share: f64) -> EyePoint {
    [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
}

fn dot(a: [f64; 3], b: [f64; 3]) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cross(a: [f64; 3], b: [f64; 3]) -> [f64; 3] {
    [0, 1, 2].map(|n| a[(n + 1) % 3] * b[(n + 2) % 3] - a[(n + 2) % 3] * b[(n + 1) % 3])
}
