//! Player, object and status-object types, and the variables that every actor has.

use alloc::vec::Vec;

use vblank_core::{Point, Rect};
use vblank_ff7::line::Slot;

use super::{
    op::{Animation, Place, Side, Start},
    table::Id,
};
use crate::problem::Span;

/// The three kinds of actor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Role {
    /// Has a pad of its own, and sets lines off.
    Player,
    /// Anything else in the world.
    #[default]
    Object,
    /// Part of a menu or a display: it ignores the camera, collides with nothing, and is in front.
    Status,
}

macro_rules! built_in {
    ($($variant:ident $name:literal $default:literal)*) => {
        /// A variable that every actor has. Its number is both its field and its offset.
        #[derive(Clone, Copy)]
        pub(crate) enum BuiltIn { $($variant),* }

        pub(crate) const BUILT_IN: &[(&str, i32)] = &[$(($name, $default)),*];
    };
}

built_in! {
    X "x" 0
    Y "y" 0
    SpeedX "vx" 0
    SpeedY "vy" 0
    FractionX "sub_x" 0
    FractionY "sub_y" 0
    Priority "priority" 0
    Mirrored "mirrored" 0
    Flipped "flipped" 0
    Opacity "opacity" 255
    Flash "flash" 0
    Parallax "parallax" 100
    Pad "pad" 0
    Radius "radius" 8
    Character "character" -1
}

/// A built-in variable that actors have only if the script names it and declares none of that name.
/// So it costs other scripts neither a word of each actor nor a name.
#[derive(Clone, Copy)]
pub(crate) enum Optional {
    Team,
    Parent,
    OffsetX,
    OffsetY,
    Tint,
    FlashColor,
    Palette,
}

pub(crate) const OPTIONAL: [(&str, i32); 7] = [
    ("team", 0),
    ("parent", 0),
    ("offset_x", 0),
    ("offset_y", 0),
    ("tint", 0xFF_FFFF),
    ("flash_color", 0xFF_FFFF),
    ("palette", 0),
];

/// The parts of `contact`, in the order of the local variables that hold them.
pub(crate) const CONTACT: [&str; 4] = ["x", "y", "attack", "hurt"];

/// What sets a handler off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Trigger {
    Spawn,
    Tick,
    Hit,
    Hurt,
    Touch,
    Destroy,
    Line(Slot),
}

impl Trigger {
    pub(crate) const NAMES: [&str; 12] = [
        "spawn",
        "tick",
        "hit",
        "hurt",
        "touch",
        "destroy",
        "line ok",
        "line push",
        "line cross",
        "line inside",
        "line enter",
        "line leave",
    ];

    /// Its place in [`Trigger::NAMES`].
    pub(crate) fn index(self) -> usize {
        match self {
            Self::Spawn => 0,
            Self::Tick => 1,
            Self::Hit => 2,
            Self::Hurt => 3,
            Self::Touch => 4,
            Self::Destroy => 5,
            Self::Line(slot) => 5 + usize::from(slot.number()),
        }
    }

    pub(crate) fn named(name: &str) -> Option<Self> {
        let index = Self::NAMES.iter().position(|known| *known == name)?;
        let plain = [Self::Spawn, Self::Tick, Self::Hit, Self::Hurt, Self::Touch, Self::Destroy];
        plain.into_iter().chain(Slot::ALL.map(Self::Line)).nth(index)
    }
}

/// The type of the owner of `main`, which has no variables.
pub(crate) const SCENE_TYPE: Id = 0;
/// A type with every variable and slot, on which an animation can be seen alone.
pub(crate) const STAND_IN_TYPE: Id = 1;

#[derive(Debug, Default)]
pub(crate) struct Type {
    pub role: Role,
    pub span: Span,
    /// The types that it extends, nearest first.
    pub bases: Vec<Id>,
    /// The field that each of an actor's words holds, and what it starts as.
    pub words: Vec<(Id, i32)>,
    /// The inverse of `words`.
    pub offsets: Vec<Option<u16>>,
    pub starts: Vec<(Start, Span)>,
    pub sprite: Option<u32>,
    pub numbers: Vec<Number>,
    pub bars: Vec<Bar>,
    pub handlers: [Option<Id>; Trigger::NAMES.len()],
}

impl Type {
    #[inline]
    pub(crate) fn offset(&self, field: Id) -> Option<usize> {
        self.offsets.get(usize::from(field)).copied().flatten().map(usize::from)
    }

    /// What an animation or slot stands for in a new actor.
    pub(crate) fn first_animation(&self, animation: Animation) -> Option<Id> {
        match animation {
            Animation::Named(routine) => Some(routine),
            Animation::Slot(field) => Some(self.words[self.offset(field)?].1 as Id),
            Animation::Value => None,
        }
    }

    pub(crate) fn add_word(&mut self, field: Id, value: i32) {
        self.offsets.resize(self.offsets.len().max(usize::from(field) + 1), None);
        self.offsets[usize::from(field)] = Some(self.words.len() as u16);
        self.words.push((field, value));
    }

    #[inline]
    pub(crate) fn handler(&self, trigger: Trigger) -> Option<Id> {
        self.handlers[trigger.index()]
    }
}

/// A variable that an actor shows in digits.
#[derive(Debug)]
pub(crate) struct Number {
    pub value: Reading,
    pub digits: Id,
    pub at: Point,
    pub pad: u32,
    pub step: i32,
}

/// A value that an actor shows as the length of a picture.
#[derive(Debug)]
pub(crate) struct Bar {
    pub value: Reading,
    pub full: Reading,
    pub sprite: u32,
    /// The box around what the frame draws, within the frame.
    pub area: Rect,
    pub at: Point,
    /// The end that stays when it is nearly empty.
    pub from: Side,
}

/// Where a [`Number`] or a [`Bar`] gets a value.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Reading {
    Constant(i32),
    Variable(Place),
    /// A variable of the actor that another variable holds.
    Of(Place, Id),
}
