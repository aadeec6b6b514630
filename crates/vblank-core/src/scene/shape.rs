//! Lines, areas and text, for maps and overlays.

use alloc::string::String;
use alloc::vec::Vec;

use crate::{Point, Rect, Rgba, Size};

/// A figure in one colour, which may be translucent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Shape {
    /// What is drawn.
    pub figure: Figure,
    /// Its colour.
    pub color: Rgba,
}

/// Geometry in screen pixels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Figure {
    /// Straight strokes from each point to the next.
    Path {
        /// The corners, in order.
        points: Vec<Point>,
        /// The thickness of the stroke.
        width: u32,
    },
    /// A filled triangle.
    Triangle([Point; 3]),
    /// A filled convex polygon, by its corners in order.
    Polygon(Vec<Point>),
    /// A filled box.
    Block(Rect),
    /// The outermost pixels of a box.
    Outline(Rect),
    /// Every pixel within `radius` of a segment; a disc when its ends are one point.
    Capsule {
        /// The segment.
        ends: [Point; 2],
        /// How far the area reaches from it.
        radius: u32,
    },
    /// The rim of a [`Figure::Capsule`]; a ring when its ends are one point.
    CapsuleOutline {
        /// The segment.
        ends: [Point; 2],
        /// How far the rim lies from it.
        radius: u32,
    },
    /// A small cross that marks one pixel.
    Cross(Point),
    /// Latin-1 text in cells of [`Figure::GLYPH`]. A line feed starts a new line.
    Text {
        /// The top of the first line, at its anchor.
        at: Point,
        /// Which end of each line `at` is.
        anchor: Anchor,
        /// The words.
        text: String,
    },
}

impl Figure {
    /// The room that one character of text takes.
    pub const GLYPH: Size = Size::new(6, 10);

    /// This figure in a colour.
    pub fn colored(self, color: Rgba) -> Shape {
        Shape { figure: self, color }
    }
}

/// How a line of text lies about its position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Anchor {
    /// It starts there.
    Left,
    /// Its middle is there.
    Center,
    /// It ends there.
    Right,
}

/// An overlay that explains the picture. Its kind decides its colour.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Mark {
    /// What it stands for.
    pub kind: MarkKind,
    /// Where it lies.
    pub figure: Figure,
}

/// What a [`Mark`] stands for. Viewers switch each kind on and off.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum MarkKind {
    /// The box of a sprite's picture.
    SpriteBox,
    /// Where the hardware cuts a transformed sprite off.
    ClipBox,
    /// An actor's main bounds.
    MainBox,
    /// Where an actor hits.
    AttackBox,
    /// Where an actor can be hit.
    HurtBox,
    /// A named point on a sprite.
    Hotspot,
    /// The number of a mote.
    MoteNumber,
    /// Where a mote has been.
    MotePath,
    /// A trigger line and the area in which it is touched.
    LineZone,
}

impl MarkKind {
    /// What a legend calls marks of this kind.
    pub const fn label(self) -> &'static str {
        match self {
            Self::SpriteBox => "Sprite boxes",
            Self::ClipBox => "Clip boxes",
            Self::MainBox => "Main bounds",
            Self::AttackBox => "Attack boxes",
            Self::HurtBox => "Hurt boxes",
            Self::Hotspot => "Hotspots",
            Self::MoteNumber => "Mote numbers",
            Self::MotePath => "Mote paths",
            Self::LineZone => "Line zones",
        }
    }

    /// The colour in which marks of this kind are drawn.
    pub const fn color(self) -> Rgba {
        Rgba::hex(match self {
            Self::SpriteBox => 0x9A_A5_B8,
            Self::ClipBox => 0xFF_A9_4D,
            Self::MainBox => 0x4D_AB_F7,
            Self::AttackBox => 0xFF_4D_5E,
            Self::HurtBox => 0x51_CF_66,
            Self::Hotspot => 0xFF_E0_66,
            Self::MoteNumber => 0xFF_FF_FF,
            Self::MotePath => 0x66_D9_E8,
            Self::LineZone => 0xDA_77_F2,
        })
    }
}
