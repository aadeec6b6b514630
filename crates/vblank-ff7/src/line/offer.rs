//! Which raised slot gets to run.

use super::Slot;

/// The state of a line's entity at the moment its slots are offered.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Owner {
    /// It runs a script at [`Line::PRIORITY`](super::Line::PRIORITY), or a more urgent one.
    pub busy: bool,
    /// The player's control is locked, which silences [`Slot::Ok`].
    pub locked: bool,
}

/// What became of a raised slot. One that does not start is dropped, never queued.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Outcome {
    /// Its script starts.
    Started,
    /// It has no script.
    Empty,
    /// The entity was still running an earlier script.
    Busy,
    /// This slot, offered earlier in the same frame, started instead.
    Lost(Slot),
    /// OK does nothing while control is locked.
    Locked,
}

impl Owner {
    pub(crate) fn judge(self, slot: Slot, has_script: bool, winner: Option<Slot>) -> Outcome {
        match winner {
            _ if !has_script => Outcome::Empty,
            _ if slot == Slot::Ok && self.locked => Outcome::Locked,
            _ if self.busy => Outcome::Busy,
            Some(winner) => Outcome::Lost(winner),
            None => Outcome::Started,
        }
    }
}

/// The slots that one line raised in one frame, with what became of each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Offers([Option<(Slot, Outcome)>; 6]);

impl Offers {
    pub(super) fn judge(
        raised: impl Iterator<Item = Slot>,
        owner: Owner,
        has_script: impl Fn(Slot) -> bool,
    ) -> Self {
        let mut offers = Self::default();
        for (index, slot) in raised.enumerate() {
            offers.0[index] = Some((slot, owner.judge(slot, has_script(slot), offers.winner())));
        }
        offers
    }

    /// The slot whose script starts, if any does.
    pub fn winner(&self) -> Option<Slot> {
        self.iter().find(|&(_, outcome)| outcome == Outcome::Started).map(|(slot, _)| slot)
    }

    /// Each raised slot, in the order offered.
    pub fn iter(&self) -> impl Iterator<Item = (Slot, Outcome)> + use<> {
        self.0.into_iter().flatten()
    }
}
