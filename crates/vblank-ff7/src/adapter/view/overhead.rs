//! From the floor to the map, and back.

use crate::{Direction, Field, Vec3};
use vblank_core::{Point, Rect};

pub(super) const MAP_WIDTH: u32 = 576;
/// A tall floor gets a taller picture.
pub(super) const MAP_HEIGHTS: std::ops::RangeInclusive<u32> = 356..=644;
const MARGIN: f64 = 34.0;

/// The floor is fitted to the screen, and turned by quarters so that the Up key leads up.
#[derive(Clone, Copy)]
pub(super) struct Overhead {
    /// The way on the floor that is up on the screen: one of the four axes.
    up: [f64; 2],
    /// The spot in the middle of the picture, turned as the screen is.
    middle: [f64; 2],
    pixels_per_unit: f64,
    /// The part of the screen between the title and the log.
    pub(super) area: Rect,
}

impl Overhead {
    /// Fits the floor into `area`. One of no height gets the height that suits the floor.
    pub(super) fn new(field: &Field, mut area: Rect) -> Self {
        let up = Direction(field.control.0.wrapping_add(32) & 0xC0).unit();
        let view = Self {
            up: [up.x, up.y].map(|n| f64::from(n.signum())),
            middle: [0.0; 2],
            pixels_per_unit: 1.0,
            area: Rect::default(),
        };
        let corners = field
            .walkmesh
            .triangles
            .iter()
            .flat_map(|triangle| triangle.corners)
            .map(|corner| view.turn(corner));
        let extents = [0, 1].map(|axis| {
            corners.clone().fold((f64::MAX, f64::MIN), |(low, high), corner| {
                (low.min(corner[axis]), high.max(corner[axis]))
            })
        });
        let [across, down] = extents.map(|(low, high)| (high - low).max(64.0));
        let fitting_across = (f64::from(area.width) - 2.0 * MARGIN) / across;
        if area.height == 0 {
            let height = (down * fitting_across + 2.0 * MARGIN) as u32;
            area.height =
                height.clamp(*MAP_HEIGHTS.start(), *MAP_HEIGHTS.end()).next_multiple_of(4);
        }
        Self {
            middle: extents.map(|(low, high)| low.midpoint(high)),
            pixels_per_unit: fitting_across.min((f64::from(area.height) - 2.0 * MARGIN) / down),
            area,
            ..view
        }
    }

    /// A closer look, which has `spot` in its middle.
    pub(super) fn magnified(self, times: u8, spot: Vec3) -> Self {
        Self {
            middle: self.turn(spot),
            pixels_per_unit: self.pixels_per_unit * f64::from(times),
            ..self
        }
    }

    pub(super) fn point(self, spot: Vec3) -> Point {
        let turned = self.turn(spot);
        let [x, y] = [0, 1].map(|axis| {
            ((turned[axis] - self.middle[axis]) * self.pixels_per_unit).round().clamp(-1e6, 1e6)
                as i32
        });
        self.area.center() + Point::new(x, y)
    }

    /// The spot that a point of the screen shows, at height 0.
    pub(super) fn spot(self, point: Point) -> Vec3 {
        let Point { x, y } = point - self.area.center();
        let [right, down] = [(x, 0), (y, 1)]
            .map(|(pixels, axis)| f64::from(pixels) / self.pixels_per_unit + self.middle[axis]);
        let [x, y] = self.mirror([right, down]).map(|n| i32::from(n.round() as i16));
        Vec3::new(x, y, 0)
    }

    pub(super) fn pixels(self, units: i32) -> f64 {
        f64::from(units) * self.pixels_per_unit
    }

    /// A step of `pixels` on the screen that points along `way` on the floor.
    pub(super) fn along(self, way: Vec3, pixels: f64) -> Point {
        let [x, y] = self.turn(way);
        let [x, y] =
            [x, y].map(|n| (n * pixels / x.hypot(y).max(f64::MIN_POSITIVE)).round() as i32);
        Point::new(x, y)
    }

    fn turn(self, spot: Vec3) -> [f64; 2] {
        self.mirror([spot.x, spot.y].map(f64::from))
    }

    /// The screen's y grows downwards, so the turn is a reflection, and its own inverse.
    fn mirror(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [up_x, up_y] = self.up;
        [x * up_y - y * up_x, -x * up_x - y * up_y]
    }
}
