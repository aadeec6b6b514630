//! The floor: triangles that know their neighbours.

use alloc::vec::Vec;

use crate::{Segment, Vec3};

/// The triangles on which models can stand.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Walkmesh {
    /// In file order. Scripts and gateways name them by index.
    pub triangles: Vec<Triangle>,
}

/// A piece of floor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Triangle {
    /// Clockwise, when y points up.
    pub corners: [Vec3; 3],
    /// What lies beyond the edge that starts at each corner. `None` is a wall.
    pub neighbours: [Option<u16>; 3],
    /// The unused fourth word of each corner.
    pub(crate) padding: [i16; 3],
}

impl Triangle {
    /// Its edges, each starting at the corner with the same index.
    pub fn edges(&self) -> [Segment; 3] {
        [0, 1, 2]
            .map(|corner| Segment { a: self.corners[corner], b: self.corners[(corner + 1) % 3] })
    }

    /// The mean of its corners.
    pub fn centre(&self) -> Vec3 {
        let [a, b, c] = self.corners;
        (a + b + c).map(|sum| sum / 3)
    }

    /// The first edge that `point` is outside of, seen from above.
    pub(crate) fn exit(&self, point: Vec3) -> Option<usize> {
        self.edges().iter().position(|edge| edge.side(point) > 0)
    }

    /// How far `point` is outside it, seen from above.
    pub(crate) fn floor_distance(&self, point: Vec3) -> i32 {
        let flat = |point| Vec3 { z: 0, ..point };
        let edges = self
            .edges()
            .map(|edge| Segment { a: flat(edge.a), b: flat(edge.b) }.distance(flat(point)));
        self.exit(point).and(edges.into_iter().min()).unwrap_or(0)
    }

    pub(crate) fn normal(&self) -> [i64; 3] {
        let [a, b, c] = self.corners;
        let ([ux, uy, uz], [vx, vy, vz]) = (wide(b - a), wide(c - b));
        [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx]
    }

    /// `point`, raised or lowered onto the triangle's plane.
    pub(crate) fn project(&self, point: Vec3) -> Vec3 {
        let [nx, ny, nz] = self.normal().map(i128::from);
        let [x, y, _] = wide(self.corners[0] - point).map(i128::from);
        let level = self.corners[0].z;
        let z = (nx * x + ny * y + nz * i128::from(level)).checked_div(nz);
        Vec3 { z: z.map_or(level, |z| z as i32), ..point }
    }
}

fn wide(vector: Vec3) -> [i64; 3] {
    <[i32; 3]>::from(vector).map(i64::from)
}

impl Walkmesh {
    /// The triangle under `point` and the spot on it. Of several floors, the nearest in height wins.
    pub fn locate(&self, point: Vec3) -> Option<(u16, Vec3)> {
        let under =
            (0..).zip(&self.triangles).filter(|(_, triangle)| triangle.exit(point).is_none());
        under
            .map(|(index, triangle)| (index, triangle.project(point)))
            .min_by_key(|(_, spot)| spot.z.abs_diff(point.z))
    }

    pub(crate) fn get(&self, index: u16) -> Option<&Triangle> {
        self.triangles.get(usize::from(index))
    }

    /// Moves `triangle` towards `point` across edges (`FieldEntityWalkmechCross`), until a wall or a
    /// triangle that is not `open` stops it.
    pub(crate) fn follow(
        &self,
        triangle: &mut u16,
        point: Vec3,
        open: impl Fn(u16) -> bool,
    ) -> Option<Wall> {
        // A mesh with wrong neighbours could lead round for ever; the game would hang there.
        const MAX_CROSSINGS: usize = 256;
        for _ in 0..MAX_CROSSINGS {
            let Some(current) = self.get(*triangle) else { break };
            let edge = current.exit(point)?;
            match current.neighbours[edge].filter(|&next| self.get(next).is_some()) {
                Some(next) if open(next) => *triangle = next,
                locked => return Some(Wall { edge: current.edges()[edge], locked }),
            }
        }
        Some(Wall::default())
    }
}

/// An edge that cannot be crossed. Off the mesh altogether, it has no length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Wall {
    pub(crate) edge: Segment,
    /// The triangle beyond it, if only IDLCK makes it a wall.
    pub(crate) locked: Option<u16>,
}
