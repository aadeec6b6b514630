//! An array that is being checked.

use vblank_core::{Diagnostic, Rule};

use crate::checkout::{Animation, Checkout, Item};
use crate::player::Channel;

pub(super) struct Array<'a> {
    pub checkout: &'a Checkout,
    pub item: &'a Item,
    pub animation: &'a Animation,
    pub channel: Channel,
    /// Whether the task player plays it, which has other rules.
    pub is_for_tasks: bool,
}

impl Array<'_> {
    /// A finding at one of its commands.
    pub(super) fn report(
        &self,
        rule: Rule,
        index: usize,
        message: impl Into<String>,
    ) -> Diagnostic {
        let own = (index < self.animation.len)
            .then(|| self.checkout.spelling(self.animation, index as u16));
        rule.report(message).at(own
            .flatten()
            .map_or_else(|| self.item.location.clone(), |spelling| spelling.location))
    }

    /// The name of one of its macros, such as `END`, in full.
    pub(super) fn macro_name(&self, command: &str) -> String {
        let prefix = if self.channel == Channel::Affine { "AFFINE" } else { "" };
        format!("{prefix}ANIMCMD_{command}")
    }
}
