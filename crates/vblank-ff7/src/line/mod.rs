//! The trigger line, by itself: plain data that knows nothing of fields or bytecode.
//!
//! Each frame, [offer](Line::offer) what was raised and run the winner; then, if the walker tries
//! a step, run the [step test](Line::step_test); then run the [touch test](Line::touch_test).
//!
//! ```
//! use vblank_ff7::line::{Line, Owner, Slot, Walker};
//! use vblank_ff7::{Direction, Rules, Segment, Vec3};
//!
//! let mut line = Line::new(Segment { a: Vec3::new(-100, 0, 0), b: Vec3::new(100, 0, 0) });
//! let mut walker = Walker { position: Vec3::new(0, -50, 0), heading: Direction(128), radius: 34 };
//! let mut fired = Vec::new();
//! for _ in 0..30 {
//!     let has_script = |slot| matches!(slot, Slot::GoOnce | Slot::Cross | Slot::GoAway);
//!     fired.extend(line.offer(Rules::Psx, Owner::default(), has_script).winner());
//!     let to = walker.position + Vec3::new(0, 4, 0);
//!     line.step_test(Rules::Psx, walker, to, true);
//!     walker.position = to;
//!     line.touch_test(Rules::Psx, walker, false);
//! }
//! assert_eq!(fired, [Slot::GoOnce, Slot::Cross, Slot::GoAway]);
//! ```

mod offer;
mod slot;

use serde::{Deserialize, Serialize};

pub use offer::{Offers, Outcome, Owner};
pub use slot::Slot;
use slot::Slots;

use crate::{Direction, Rules, Segment, Vec3};

/// Whoever sets lines off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Walker {
    /// Where it stands.
    pub position: Vec3,
    /// The direction of the last step that it tried.
    pub heading: Direction,
    /// A line's zone reaches this far to either side of the line.
    pub radius: i32,
}

/// Why a press of OK within a line's zone did not raise [`Slot::Ok`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, thiserror::Error)]
#[non_exhaustive]
#[expect(missing_docs, reason = "the messages say it")]
pub enum OkRefusal {
    #[error("the last step was not towards the line from within its zone")]
    NotApproached,
    #[error("the player heads 45 degrees or more off the line")]
    NotFacing,
    #[error(
        "the game used a stale angle, as it does when the line's nearest point has the player's x"
    )]
    StaleAngle,
}

/// A trigger line, and what it remembers of the walker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Line {
    /// Its ends, which may be moved at any time. A line of zero length is never touched.
    pub ends: Segment,
    enabled: bool,
    touching: bool,
    /// The last step was towards the line, so that OK may raise its slot.
    armed: bool,
    /// The way to the line at that step.
    bearing: Direction,
    /// Documented rules only: the zone was left, and Go away has yet to run.
    owes_go_away: bool,
    raised: Slots,
}

impl Line {
    /// The priority at which a line's scripts run: 0 is the most urgent, and main runs at 7.
    pub const PRIORITY: u8 = 1;

    /// A line that is switched on and not yet touched.
    pub fn new(ends: Segment) -> Self {
        Self {
            ends,
            enabled: true,
            touching: false,
            armed: false,
            bearing: Direction(0),
            owes_go_away: false,
            raised: Slots::default(),
        }
    }

    /// The documented rules' inner zone, for Cross. No source gives a size; at a third, a running
    /// step cannot leap it.
    pub const fn inner_radius(radius: i32) -> i32 {
        radius / 3
    }

    /// The documented rules' outer zone, for Go away. It has round ends.
    pub const fn outer_radius(radius: i32) -> i32 {
        radius.saturating_mul(2)
    }

    /// Whether the two tests look at it.
    pub fn is_enabled(&self) -> bool {
        self.enabled
    }

    /// Whether the walker was in its zone at the last test.
    pub fn is_touching(&self) -> bool {
        self.touching
    }

    /// LINON. Switching off ends the touch without raising Go away; slots already raised stay so.
    /// Under the documented rules, call this on every line.
    pub fn set_enabled(&mut self, enabled: bool) {
        self.enabled = enabled;
        self.touching &= enabled;
        self.owes_go_away &= enabled;
    }

    /// LINON 2 or more (`OpcodeFuncLinon`): the tests stop but the touch stays, so Go can repeat for ever.
    pub(crate) fn freeze(&mut self) {
        self.enabled = false;
    }

    pub(crate) fn disarm(&mut self) {
        self.armed = false;
    }

    /// The test for a step that `walker` tries towards `to`. It counts even if a wall refuses it,
    /// in which case `moves` is false. Tells whether the walker is in the zone.
    pub fn step_test(&mut self, rules: Rules, walker: Walker, to: Vec3, moves: bool) -> bool {
        if !self.enabled {
            return false;
        }
        if rules == Rules::Documented {
            return self.documented_step(Walker {
                position: if moves { to } else { walker.position },
                ..walker
            });
        }
        self.armed = false;
        let from = walker.position;
        let Some(foot) = self.update_touch(rules, walker) else { return false };
        self.raised.raise_if(Slot::Cross, self.ends.side(from) != self.ends.side(to));
        // `FieldEntityLineCheck`. Its PC form compares y with itself, so there x alone decides.
        if foot.x == from.x && (foot.y == from.y || rules == Rules::Pc) {
            self.armed = true;
        } else {
            self.bearing = rules.bearing(foot - from);
            self.armed = (-64..64).contains(&self.bearing.turn_from(walker.heading));
        }
        self.raised.raise_if(Slot::Move, self.armed);
        true
    }

    /// The test that ends every frame, wherever `walker` now stands. `ok_pressed` is true only in
    /// the frame when OK goes down.
    pub fn touch_test(&mut self, rules: Rules, walker: Walker, ok_pressed: bool) {
        if !self.enabled {
            return;
        }
        self.update_touch(rules, walker);
        let ready = match rules {
            Rules::Documented => self.touching,
            // `FieldEntityLineInteract` does not look at nearness again.
            _ => self.armed && faces(walker, self.bearing),
        };
        self.raised.raise_if(Slot::Ok, ok_pressed && ready);
    }

    /// Why a press of OK within the zone raised nothing, if it did not.
    pub(crate) fn ok_refusal(&self, walker: Walker) -> Option<OkRefusal> {
        let foot = self.ends.foot_within(walker.position, walker.radius);
        let foot = foot.filter(|_| self.enabled && !self.raised.contains(Slot::Ok))?;
        Some(match (self.armed, faces(walker, Direction::of(foot - walker.position))) {
            (false, _) => OkRefusal::NotApproached,
            (true, false) => OkRefusal::NotFacing,
            (true, true) => OkRefusal::StaleAngle,
        })
    }

    /// The slots that the next [`Line::offer`] will offer, in its order.
    pub fn raised(&self, rules: Rules) -> impl Iterator<Item = Slot> + use<> {
        let mut raised = self.raised;
        raised.raise_if(Slot::Go, self.touching);
        raised.raise_if(Slot::GoAway, self.owes_go_away);
        Slot::order(rules).into_iter().filter(move |&slot| raised.contains(slot))
    }

    /// Offers the raised slots to the line's entity, and clears them. The caller starts the
    /// [winner](Offers::winner) at [`Line::PRIORITY`].
    pub fn offer(
        &mut self,
        rules: Rules,
        owner: Owner,
        has_script: impl Fn(Slot) -> bool,
    ) -> Offers {
        let offers = Offers::judge(self.raised(rules), owner, has_script);
        self.raised = Slots::default();
        self.owes_go_away &= offers
            .iter()
            .any(|offer| matches!(offer, (Slot::GoAway, Outcome::Busy | Outcome::Lost(_))));
        offers
    }

    /// The wiki goes by where the walker "will be", and knows no headings or sides.
    fn documented_step(&mut self, walker: Walker) -> bool {
        let within = |radius| self.ends.foot_within(walker.position, radius).is_some();
        let near = within(walker.radius);
        self.raised.raise_if(Slot::Ok, near);
        self.raised.raise_if(Slot::Move, near);
        self.raised.raise_if(Slot::Cross, within(Self::inner_radius(walker.radius)));
        near
    }

    /// Notes entering or leaving the zone, and gives the walker's foot on the line if within it.
    fn update_touch(&mut self, rules: Rules, walker: Walker) -> Option<Vec3> {
        let foot = self.ends.foot_within(walker.position, walker.radius);
        let near = foot.is_some();
        let left = self.touching && !near;
        self.raised.raise_if(Slot::GoOnce, near && !self.touching);
        if rules == Rules::Documented {
            self.owes_go_away = (left || self.owes_go_away && !near)
                && self.ends.distance(walker.position) < Self::outer_radius(walker.radius);
        } else {
            self.raised.raise_if(Slot::GoAway, left);
        }
        self.touching = near;
        foot
    }
}

/// Within an eighth of a turn.
fn faces(walker: Walker, bearing: Direction) -> bool {
    (-32..32).contains(&bearing.turn_from(walker.heading))
}
