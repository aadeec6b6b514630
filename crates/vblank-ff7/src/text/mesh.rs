//! What a field text may leave unsaid about a walkmesh.

use std::collections::HashMap;

use crate::{Segment, Triangle, Vec3};

/// A triangle whose corners go round the way that the game needs.
pub(super) fn wound([a, b, c]: [Vec3; 3]) -> Triangle {
    let mut triangle = Triangle { corners: [a, b, c], neighbours: [None; 3], padding: [0; 3] };
    if triangle.normal()[2] > 0 {
        triangle.corners.swap(1, 2);
    }
    triangle
}

/// For each triangle, those that share its edges.
pub(super) fn neighbours(triangles: &[Triangle]) -> Vec<[Option<u16>; 3]> {
    let edges = triangles
        .iter()
        .zip(0..=u16::MAX)
        .flat_map(|(triangle, index)| triangle.edges().map(|edge| (edge, index)));
    let owners: HashMap<Segment, u16> = edges.collect();
    let across = |edge: Segment| owners.get(&Segment { a: edge.b, b: edge.a }).copied();
    triangles.iter().map(|triangle| triangle.edges().map(across)).collect()
}
