//! From the floor to the screen, and back.

use vblank_core::{Point, Rect, Size};
use vblank_ff7::{Direction, Field, Vec3};

pub(super) const SCREEN: Size = Size::new(576, 432);
/// The part of the screen between the title and the log.
pub(super) const AREA: Rect = Rect::new(0, 18, SCREEN.width, 356);
const MARGIN: f64 = 34.0;

/// The floor is fitted to the screen, and turned by quarters so that the Up key leads up.
#[derive(Clone, Copy)]
pub(in crate::systems::ff7) struct View {
    /// The way on the floor that is up on the screen: one of the four axes.
    up: [f64; 2],
    /// The middle of the walkmesh, turned as the screen is.
    middle: [f64; 2],
    pixels_per_unit: f64,
}

impl View {
    pub(super) fn new(field: &Field) -> Self {
        let up = Direction(field.control.0.wrapping_add(32) & 0xC0).unit();
        let view = Self {
            up: [up.x, up.y].map(|n| f64::from(n.signum())),
            middle: [0.0; 2],
            pixels_per_unit: 1.0,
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
        let fit = |(low, high): (f64, f64), room: u32| {
            (f64::from(room) - 2.0 * MARGIN) / (high - low).max(64.0)
        };
        Self {
            middle: extents.map(|(low, high)| low.midpoint(high)),
            pixels_per_unit: fit(extents[0], AREA.width).min(fit(extents[1], AREA.height)),
            ..view
        }
    }

    pub(in crate::systems::ff7) fn point(self, spot: Vec3) -> Point {
        let turned = self.turn(spot);
        let [x, y] = [0, 1].map(|axis| {
            ((turned[axis] - self.middle[axis]) * self.pixels_per_unit).round().clamp(-1e6, 1e6)
                as i32
        });
        AREA.center() + Point::new(x, y)
    }

    /// The spot that a point of the screen shows, at height 0.
    pub(in crate::systems::ff7) fn spot(self, point: Point) -> Vec3 {
        let Point { x, y } = point - AREA.center();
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
