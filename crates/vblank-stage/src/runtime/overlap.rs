//! Where and when two boxes meet, also if one passed right through the other within a tick.

use vblank_core::{Point, Rect};

use super::contacts::{Collision, Contact};

/// A time within a tick's movement, from 0 to [`END`].
pub(super) type Moment = i64;
pub(super) const END: Moment = 1 << 16;

/// One pair of boxes that meet.
#[derive(Clone, Copy)]
pub(super) struct Overlap {
    pub collision: Collision,
    pub contact: Contact,
    pub moment: Moment,
    /// The same for all overlaps that make one collision: its actors, its kind and the layer that attacks.
    pub key: (u64, u16),
    /// Of those, the lowest counts: the first met, then the hurt box in the latest layer, then the first written.
    pub precedence: u64,
}

impl Overlap {
    /// `sources` are the layer, and the place in its frame, of the attack box and of the hurt box.
    /// The keys are packed, since sorting by them is much of the work of a crowded tick.
    pub(super) fn new(
        collision: Collision,
        contact: Contact,
        moment: Moment,
        sources: [(u8, u8); 2],
    ) -> Self {
        let [(layer, attack), (hurt_layer, hurt)] = sources;
        let actors = (collision.actor.0 as u64) << 32 | collision.other.0 as u64;
        let precedence =
            (moment as u64) << 32 | u64::from(u32::from_be_bytes([0, !hurt_layer, hurt, attack]));
        Self {
            collision,
            contact,
            moment,
            key: (actors, u16::from_be_bytes([collision.kind as u8, layer])),
            precedence,
        }
    }
}

/// All that a box has covered, if `step` took it clear of where it was.
#[inline]
pub(super) fn sweep(rect: Rect, step: Point) -> Option<Rect> {
    let is_fast = step.x.unsigned_abs() >= rect.width || step.y.unsigned_abs() >= rect.height;
    is_fast.then(|| rect.union(rect.moved(Point::ZERO - step)))
}

/// The box itself, from its [`sweep`].
pub(super) fn unsweep(swept: Rect, step: Point) -> Rect {
    swept.intersection(swept.moved(step))
}

/// When and where two boxes met, each of which has just moved by its step. Boxes that are apart now
/// count only if one has gone from one side of the other to the opposite side.
#[inline]
pub(super) fn meeting(
    (one, step): (Rect, Point),
    (other, other_step): (Rect, Point),
) -> Option<(Moment, Point)> {
    let shared = one.intersection(other);
    if !shared.is_empty() {
        return Some((END, shared.center()));
    }
    let relative = step - other_step;
    let across = window([one.x, one.right()], [other.x, other.right()], relative.x)?;
    let down = window([one.y, one.bottom()], [other.y, other.bottom()], relative.y)?;
    let has_crossed = [across, down].iter().any(|&(enters, leaves)| enters >= 0 && leaves <= END);
    let (enters, leaves) = (across.0.max(down.0), across.1.min(down.1));
    (has_crossed && enters <= leaves).then(|| {
        let back = |step: i32| (i64::from(step) * (enters.midpoint(leaves) - END) / END) as i32;
        let then = |rect: Rect, step: Point| rect.moved(Point::new(back(step.x), back(step.y)));
        let (one, other) = (then(one, step), then(other, other_step));
        let x = one.x.max(other.x).midpoint(one.right().min(other.right()));
        let y = one.y.max(other.y).midpoint(one.bottom().min(other.bottom()));
        (enters, Point::new(x, y))
    })
}

/// Along one axis: when a span that has moved by `step` would enter another, and when leave it.
fn window(one: [i32; 2], other: [i32; 2], step: i32) -> Option<(Moment, Moment)> {
    if step == 0 {
        return (one[0] < other[1] && other[0] < one[1]).then_some((Moment::MIN, Moment::MAX));
    }
    let when =
        |edge: i32, goal: i32| END + (i64::from(goal) - i64::from(edge)) * END / i64::from(step);
    let (first, second) = (when(one[1], other[0]), when(one[0], other[1]));
    Some((first.min(second), first.max(second)))
}
