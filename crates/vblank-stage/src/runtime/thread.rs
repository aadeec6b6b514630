//! One running script: an animation, a handler, a started function or `main`.

use vblank_core::Point;
use vblank_gba::AffineChannel;

use super::pool::List;
use crate::program::{
    Compiled, RoutineKind,
    op::{Mount, Pc},
    table::Id,
    types::Trigger,
};

/// Ticks count from 1.
pub(crate) type Tick = u64;
pub(crate) const NEVER: Tick = Tick::MAX;

/// Tells one owner's threads apart while their list changes. It is no part of a hash or a snapshot.
pub(crate) type Serial = u32;

/// What a plain frame changes comes first, so that it seldom spans two cache lines.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub(crate) struct Thread {
    pub wake: Tick,
    /// The first step of the next command.
    pub pc: Pc,
    /// The step that made it wait, for those who watch.
    pub waited_at: Pc,
    pub shown: Shown,

    pub serial: Serial,
    pub routine: Id,
    pub job: Job,
    /// How many [`Call`]s end its stack, after the local variables.
    pub depth: u8,
    pub stack: List,

    /// The slot of the owner's list that it was started from.
    pub slot: Option<Id>,
    pub mount: Mount,
    pub transform: Option<Transforming>,
    /// It has said `strike`, so it remembers whom it has hit even when the boxes part.
    pub strikes: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Job {
    Animation,
    /// `on tick`, which begins again after its end.
    EveryTick,
    /// One of the six handlers of a line.
    Line,
    #[default]
    Other,
}

/// A sprite frame, and how far `show … at` has moved it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Shown {
    pub sprite: Option<u32>,
    pub shift: Point,
}

impl Shown {
    #[inline]
    pub(crate) fn of(sprite: u32) -> Self {
        Self { sprite: Some(sprite), shift: Point::ZERO }
    }
}

#[derive(Clone, Copy, Debug, Hash)]
pub(crate) struct Transforming {
    pub affine: Id,
    pub channel: AffineChannel,
    pub with_boxes: bool,
}

/// A function that has been called and has not yet returned.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Call {
    pub back: Pc,
    /// Where its local variables start.
    pub base: u32,
}

impl Call {
    pub(crate) fn to_words(self) -> [i32; 2] {
        [self.back.cast_signed(), self.base.cast_signed()]
    }
}

impl Thread {
    /// At the start of a routine, and due. Its stack is yet to be made.
    pub(crate) fn new(code: &Compiled, routine: Id) -> Self {
        let job = match code.routines[routine].kind {
            RoutineKind::Animation => Job::Animation,
            RoutineKind::Handler(_, Trigger::Tick) => Job::EveryTick,
            RoutineKind::Handler(_, Trigger::Line(_)) => Job::Line,
            _ => Job::Other,
        };
        let pc = code.routines[routine].code.start;
        Self { pc, waited_at: pc, routine, job, ..Self::default() }
    }

    #[inline]
    pub(crate) fn is_layer(&self) -> bool {
        self.job == Job::Animation
    }

    /// Whether it lies upright on its actor's position.
    #[inline]
    pub(crate) fn is_plain(&self) -> bool {
        self.mount.offset.is_none()
            && self.mount.hotspot.is_none()
            && self.mount.angle.is_none()
            && self.transform.is_none()
    }

    /// The ticks from `now`, which is over, until it runs again. `None` is for ever.
    pub(crate) fn wait(&self, now: Tick) -> Option<u32> {
        (self.wake != NEVER).then(|| self.wake.saturating_sub(now).max(1) as u32)
    }

    /// Its stored stack as local variables and calls.
    pub(crate) fn unpack<'a>(
        &self,
        stack: &'a [i32],
    ) -> (&'a [i32], impl Iterator<Item = Call> + use<'a>) {
        let (locals, calls) = stack.split_at(stack.len() - 2 * usize::from(self.depth));
        let call = |&[back, base]: &[i32; 2]| Call {
            back: back.cast_unsigned(),
            base: base.cast_unsigned(),
        };
        (locals, calls.as_chunks().0.iter().map(call))
    }
}
