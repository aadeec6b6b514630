//! How the floor lies in the background, and how far the view may scroll.

use crate::{Segment, Vec3};
use vblank_core::Point;

/// The fixed camera through which a background was rendered.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Camera {
    /// By rows, with 4096 for 1.
    pub(crate) rotation: [[i16; 3]; 3],
    pub(crate) translation: [i32; 3],
    /// The distance of the screen from the eye, in pixels.
    pub(crate) zoom: u16,
}

impl Camera {
    /// A point of the room as the eye has it: right, down and away, in 4096ths of a unit.
    pub(crate) fn to_eye(self, Vec3 { x, y, z }: Vec3) -> [i64; 3] {
        core::array::from_fn(|axis| {
            let terms = self.rotation[axis].into_iter().zip([x, y, z]);
            let turned: i64 = terms.map(|(a, b)| i64::from(a) * i64::from(b)).sum();
            turned + (i64::from(self.translation[axis]) << 12)
        })
    }

    /// A point of the room in the tiles' coordinates, unless it lies behind the camera.
    pub(crate) fn project(self, point: Vec3) -> Option<Point> {
        let [x, y, depth] = self.to_eye(point);
        let on_screen = |n: i64| (n * i64::from(self.zoom) / depth).clamp(-1024, 1023) as i32;
        (depth > 0).then(|| Point::new(on_screen(x), on_screen(y)))
    }
}

/// The camera's part of the trigger section.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct ViewSettings {
    /// How far above the player's feet the view is centred.
    pub(crate) focus_height: i16,
    /// The left, top, right and bottom of what the view may show.
    pub(crate) range: [i16; 4],
    /// With 1 or 2, the view keeps to the falling or the rising diagonal of the range.
    pub(crate) diagonal: u8,
    /// Of layers 2 and 3.
    pub(crate) layers: [MovingLayer; 2],
}

/// Each pair is x and y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct MovingLayer {
    /// The distance after which the layer repeats.
    pub(crate) wrap: [i16; 2],
    /// In sixteenths of a pixel.
    pub(crate) scroll: [i16; 2],
    /// How much of the view's movement it follows, with 256 for all.
    pub(crate) parallax: [i16; 2],
}

impl ViewSettings {
    /// Half of the game's 320 by 240 screen.
    pub(crate) const HALF_SCREEN: Point = Point::new(160, 120);

    /// The least and the greatest centre of the view.
    fn limits(&self) -> [Point; 2] {
        let [left, top, right, bottom] = self.range.map(i32::from);
        [Point::new(left, top) + Self::HALF_SCREEN, Point::new(right, bottom) - Self::HALF_SCREEN]
    }

    /// `FieldBGClampPos`, in which the lower bound wins.
    pub(crate) fn clamp(&self, centre: Point) -> Point {
        let [low, high] = self.limits();
        Point::new(centre.x.min(high.x).max(low.x), centre.y.min(high.y).max(low.y))
    }

    /// `FieldCalcPointOnLine`. For the rising diagonal its divisor uses the range's whole height.
    pub(crate) fn onto_diagonal(&self, centre: Point) -> Point {
        let [low, high] = self.limits();
        let (start, end, extra) = match self.diagonal {
            1 => (low, high, 0),
            2 => (Point::new(low.x, high.y), Point::new(high.x, low.y), -2 * Self::HALF_SCREEN.y),
            _ => return centre,
        };
        let [[dx, dy], [x, y]] =
            [end - start, centre - start].map(|it| [it.x, it.y].map(i64::from));
        let (share, whole) = (x * dx + y * dy, (dx * dx + dy * (dy + i64::from(extra))) >> 8);
        let along = |n: i64| ((share * n).checked_div(whole).unwrap_or(0) >> 8) as i32;
        start + Point::new(along(dx), along(dy))
    }
}

/// A door trigger: a line that switches one state of a background group, and runs no script.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Door {
    pub(crate) ends: Segment,
    pub(crate) group: u8,
    pub(crate) state: u8,
    /// Even ones switch the state on. From 2, leaving undoes it; from 4, only leaving to one side.
    pub(crate) behaviour: u8,
}
