//! A mote: one thread of an effect, and one picture on the screen.

use serde::{Deserialize, Serialize};
use vblank_core::{Angle, Point};

use crate::battle::Slot;
use crate::format::Shape;

pub(crate) const MOTES: usize = 32;

/// A point as the game keeps it: two signed words that wrap.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Position {
    pub x: i16,
    pub y: i16,
}

impl Position {
    pub(crate) fn from_bytes([x, y]: [u8; 2]) -> Self {
        Self { x: x.into(), y: y.into() }
    }

    pub(crate) fn low_bytes(self) -> [u8; 2] {
        [self.x as u8, self.y as u8]
    }

    pub(crate) fn with_low_bytes(self, [x, y]: [u8; 2]) -> Self {
        Self { x: self.x & !0xFF | i16::from(x), y: self.y & !0xFF | i16::from(y) }
    }

    pub(crate) fn moved(self, [x, y]: [i16; 2]) -> Self {
        Self { x: self.x.wrapping_add(x), y: self.y.wrapping_add(y) }
    }

    /// Moves with no carry into the high bytes.
    pub(crate) fn moved_in_page(self, by: [i16; 2]) -> Self {
        self.with_low_bytes(self.moved(by).low_bytes())
    }
}

impl From<Point> for Position {
    fn from(point: Point) -> Self {
        Self { x: point.x as i16, y: point.y as i16 }
    }
}

impl From<Position> for Point {
    fn from(position: Position) -> Self {
        Self::new(position.x.into(), position.y.into())
    }
}

/// A line that a mote follows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Path {
    pub from: Position,
    pub to: Position,
    pub angle: Angle,
    pub remaining: i16,
    pub travelled: u8,
}

impl Path {
    /// Goes further, and says whether that is still short of the end.
    pub(crate) fn advance(&mut self, pixels: u8) -> bool {
        self.travelled = self.travelled.wrapping_add(pixels);
        self.remaining = self.remaining.wrapping_sub(pixels.into());
        self.remaining >= 0
    }
}

/// One of the two counted loops.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Counter {
    pub passes_left: u8,
    /// The last byte before the loop's body, so a loop that was never opened runs the header.
    pub before_body: u8,
}

/// The part of a mote that is cleared for each row.
///
/// Unrelated commands share the last four fields; each is named for its main use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Scratch {
    pub counter: Counter,
    pub frame_counter: Counter,
    /// Added to each frame byte as it is read.
    pub frame_shift: u8,
    pub saved_offset: [i8; 2],
    /// The mote's place in a jet. Also the picture of a beam.
    pub link: u8,
    /// The angle about which a jet sways. For a missile, not 0 if it is a trail.
    pub sway_center: u8,
    /// A missile's heading. Also the count of `sparkle`.
    pub heading: u8,
    /// Where a jet is in its sway. For a meteor, not 0 while it has claimed a strike.
    pub sway_phase: u8,
    /// The one byte of the saved enemy scroll that shares no field above.
    pub saved_scroll_page: u8,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Mote {
    pub active: bool,
    /// From its first frame byte until it ends.
    pub shown: bool,
    /// `None` until a row sets the mote up.
    pub routine: Option<u16>,
    /// The next byte to read, counted from the start of the header.
    pub cursor: u8,
    pub period: u8,
    pub ticks_left: u8,
    pub plays_left: u8,
    pub target: Slot,
    pub position: Position,
    /// Added to the position when the mote is drawn.
    pub offset: [i8; 2],
    pub path: Path,
    pub frame: u16,
    /// Added to the frame when the mote is drawn; movers animate with it.
    pub picture: u8,
    pub shape: Shape,
    pub under_enemies: bool,
    pub alt_palette: bool,
    /// Counts the steps of a mover. Most do not reset it, so a second mover goes on from the first.
    pub step: u8,
    /// The y offset about which it bobs. Mote 0's is also the roulette's clock.
    pub rest_height: u8,
    /// The radius of a swing, or the sideways speed of a hop. Mote 0's is also the roulette's slot.
    pub reach: u8,
    pub swing_phase: u8,
    pub scratch: Scratch,
}

impl Mote {
    /// A mote whose cursor is here has not begun: its first step starts the row's sound.
    pub(crate) const NOT_BEGUN: u8 = 2;

    pub(crate) fn take_step(&mut self) -> u8 {
        self.step = self.step.wrapping_add(1);
        self.step
    }

    pub(crate) fn rest_here(&mut self) {
        self.rest_height = self.offset[1] as u8;
    }

    pub(crate) fn center(&self) -> Point {
        self.position.moved(self.offset.map(i16::from)).into()
    }
}

/// Where a mote is in its work, for a debugger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct MoteState {
    /// 0 to 31.
    pub index: u8,
    /// Whether it is being stepped.
    pub active: bool,
    /// The number of its routine.
    pub routine: u16,
    /// Whom it is aimed at.
    pub target: Slot,
    /// Its position and offset together.
    pub center: Point,
    /// The frame that it shows, once it shows one.
    pub frame: Option<u16>,
    /// Ticks until it reads on.
    pub ticks_left: u8,
    /// Plays of its body that are still to end.
    pub plays_left: u8,
}
