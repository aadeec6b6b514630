//! Either way of putting the room on the screen.

use vblank_core::{Figure, Point, Rect, Rgba, Shape};

use super::overhead::Overhead;
use super::perspective::Perspective;
use crate::{Segment, Vec3, Walkmesh};

#[derive(Clone, Copy)]
pub(in crate::adapter) struct View {
    /// The part of the screen in which the room shows.
    pub(super) area: Rect,
    pub(super) projection: Projection,
}

#[derive(Clone, Copy)]
pub(super) enum Projection {
    Overhead(Overhead),
    Perspective(Perspective),
}

impl View {
    /// Where a spot shows, unless it is behind the camera.
    pub(in crate::adapter) fn point(self, spot: Vec3) -> Option<Point> {
        match self.projection {
            Projection::Overhead(overhead) => Some(overhead.point(spot)),
            Projection::Perspective(perspective) => perspective.point(spot),
        }
    }

    /// The corners of a convex shape, as far as it is in front of the camera.
    pub(super) fn polygon(self, corners: &[Vec3]) -> Vec<Point> {
        match self.projection {
            Projection::Overhead(overhead) => {
                corners.iter().map(|&it| overhead.point(it)).collect()
            }
            Projection::Perspective(perspective) => perspective.polygon(corners),
        }
    }

    pub(super) fn stroke(self, Segment { a, b }: Segment, width: u32, color: Rgba) -> Shape {
        Figure::Path { points: self.polygon(&[a, b]), width }.colored(color)
    }

    /// The spot that a drag to `target` leads to, on the floor nearest to `height`. Only on the map
    /// can it lie off the floor.
    pub(in crate::adapter) fn pick(
        self,
        walkmesh: &Walkmesh,
        target: Point,
        height: i32,
    ) -> Option<Vec3> {
        match self.projection {
            Projection::Overhead(overhead) => {
                let spot = Vec3 { z: height, ..overhead.spot(target) };
                Some(walkmesh.locate(spot).map_or(spot, |(_, on_floor)| on_floor))
            }
            Projection::Perspective(perspective) => perspective.pick(walkmesh, target, height),
        }
    }
}
