//! The bytecode: a stack machine whose stack holds only local variables between two commands.

use super::table::Id;
use crate::{
    arithmetic::{Binary, Formula},
    input::{Axis, Buttons},
};

/// A place in the bytecode.
pub(crate) type Pc = u32;

/// One step. Operands are listed in the order in which they were pushed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    Push(i32),
    Pop,
    Duplicate,
    /// Duplicates the top two values.
    DuplicatePair,
    Load(Place),
    /// The place's own operand if it has one, then the value.
    Store(Place),
    Negate,
    Not,
    /// 1 for anything but 0.
    Truth,
    Binary(Binary),
    Formula(Formula),

    Jump(Pc),
    JumpIf(Pc),
    JumpUnless(Pc),
    /// Takes one from a local variable and jumps, unless it has run out.
    CountDown(u8, Pc),
    /// The arguments. Only a call that keeps no result may wait.
    Call {
        function: Id,
        keep: bool,
    },
    /// The result.
    Return,
    End,

    /// The ticks.
    Wait,
    WaitFor(u32),
    /// A condition; while it is false, goes back to try again in the next tick.
    WaitUntil(Pc),
    Hold,
    Show(u32),
    /// `Show` and `WaitFor` in one step, which is all that a plain animation runs.
    ShowFor(u32, u16),
    /// The number of a frame of this art.
    ShowFrame(Id),
    /// A value that names art, and the number of a frame of it.
    ShowValue,
    /// x, y.
    Shift,
    Hide,

    Ask(Query),
    Do(Action),
}

/// Where a variable is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Local(u8),
    Global(u32),
    /// The index, in this global array.
    Element(Id),
    Own(Id),
    /// The actor.
    Field(Id),
    /// The actor and the index, in this array of its type.
    FieldElement(Id),
}

/// An animation, by its routine or by the field that holds a slot of the actor's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Animation {
    Named(Id),
    Slot(Id),
    /// The operand below the actor names it.
    Value,
}

/// The layer that an affine animation acts on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum LayerChoice {
    /// The running animation's own; for any other script, the primary.
    Own,
    Primary,
    Running(Animation),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Edge {
    Held,
    Pressed,
    Released,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Coordinate {
    X,
    Y,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Side {
    Left,
    Top,
    Right,
    Bottom,
}

/// What a box is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum BoxKind {
    /// The main bounds, which only the primary sprite gives.
    Bounds,
    /// Where an actor hits.
    Attack,
    /// Where an actor can be hit.
    Hurt,
}

/// The built-in functions that look at the stage.
pub(crate) const QUERIES: &[&str] =
    &["random", "exists", "count", "first", "overlaps", "hotspot", "bounds"];

/// Like those, unless the script has a function of its own by this name.
pub(crate) const AXIS: &str = "axis";

/// Pushes a fact about the stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Query {
    Owner,
    Player,
    Tick,
    /// The bound.
    Random,
    /// A value that names art.
    FrameCount,
    /// A value that names art, and the number of a frame: the time that its file gives it.
    FrameTicks,
    Button(Edge, Buttons),
    Axis(Axis),
    Count(Id),
    /// The number of the latest actor.
    Newest,
    /// After, up to: the first actor of this type between those numbers.
    Next(Id),
    /// The actor, as for all that follow.
    Exists,
    Is(Id),
    Playing(Animation),
    Hotspot(Id, Coordinate),
    Bounds(Side),
    Transforming(LayerChoice),
    Casting,
    /// Two actors.
    Overlaps(BoxKind, BoxKind),
}

/// Changes the stage. The last operand is the actor, unless it says otherwise.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Action {
    /// An entry of the program's starts.
    Start(u32),
    Stop(Animation),
    StopAll,
    /// An entry of the program's switches.
    Switch(u32),
    /// The arguments, then the actor if it is not the owner.
    Fork {
        function: Id,
        elsewhere: bool,
    },
    /// No operand; pushes the new actor.
    Spawn(Id),
    Destroy,
    /// No operand.
    Press(Buttons, ButtonAction),
    /// No operand.
    Sound(Id),
    /// The value alone.
    Emit(Id),
    /// An entry of the program's transforms.
    Transform(u32),
    /// The targets, then the caster.
    Cast {
        effect: Id,
        targets: u8,
    },
    /// x1, y1, x2, y2, then the actor.
    Line,
    LineSwitch(bool),
    Char,
    /// No operand.
    Strike,
    /// The turns, then the actor.
    Freeze,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum ButtonAction {
    Press,
    Release,
    Tap,
}

/// The operands of `play` and `add`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Start {
    pub animation: Animation,
    pub alone: bool,
    pub restart: bool,
    pub mount: Mount,
}

/// How a layer sits on its actor.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mount {
    /// The actor's variables that displace it.
    pub offset: Option<[Id; 2]>,
    /// The hotspot of the primary sprite on which its origin lies.
    pub hotspot: Option<Id>,
    /// The actor's variable that turns it.
    pub angle: Option<Id>,
    pub behind: bool,
}

impl Mount {
    /// One animation can run once in each place.
    pub(crate) fn is_same_place(self, other: Self) -> bool {
        (self.offset, self.hotspot) == (other.offset, other.hotspot)
    }
}

/// The operands of `switch`.
#[derive(Debug)]
pub(crate) struct Switch {
    pub changes: alloc::vec::Vec<Change>,
    pub smooth: bool,
    /// The actor's type, where only one is possible.
    pub kind: Option<Id>,
}

/// A new animation for a slot: in any case, or only while it holds `from`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Change {
    pub slot: Id,
    pub from: Option<Id>,
    /// With `None`, an operand names it. Those come in order, below the actor.
    pub to: Option<Id>,
}

/// The operands of `transform`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Transform {
    pub affine: Option<Id>,
    pub layer: LayerChoice,
    pub keep: bool,
    pub with_boxes: bool,
}

impl Op {
    pub(crate) fn target(mut self) -> Option<Pc> {
        self.target_mut().copied()
    }

    pub(crate) fn target_mut(&mut self) -> Option<&mut Pc> {
        match self {
            Self::Jump(to) | Self::JumpIf(to) | Self::JumpUnless(to) | Self::CountDown(_, to) => {
                Some(to)
            }
            _ => None,
        }
    }

    /// Whether a tick can pass here.
    pub(crate) fn waits(self) -> bool {
        matches!(
            self,
            Self::Wait | Self::WaitFor(1..) | Self::WaitUntil(_) | Self::Hold | Self::ShowFor(..)
        )
    }

    pub(crate) fn shows(self) -> bool {
        matches!(self, Self::Show(_) | Self::ShowFor(..) | Self::ShowFrame(_) | Self::ShowValue)
    }
}
