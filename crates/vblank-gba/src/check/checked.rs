//! A sprite that is being checked.

use vblank_core::{Diagnostic, Location, Rule};

use super::usage::SpriteUse;
use crate::art::Art;
use crate::checkout::{Animation, Checkout, LoadedItem, SpriteDef};
use crate::format::{AnimCmd, Command, Op};

pub(super) struct Checked<'a> {
    pub checkout: &'a Checkout,
    pub def: &'a SpriteDef,
    pub loaded: &'a LoadedItem,
    pub art: &'a Art,
    /// `None` if the game has not been seen to make it.
    pub seen: Option<&'a SpriteUse>,
}

impl Checked<'_> {
    pub(super) fn location(&self) -> Location {
        self.checkout.unit(self.def.unit).locate(self.def.span)
    }

    /// The images of the entries that the game can be expected to select, and the one that it rests on.
    pub(super) fn images_in_use(&self) -> impl Iterator<Item = u16> {
        let entries = self.loaded.template.anims.iter().take(self.def.entries_in_use());
        let goes_on = |command: &&AnimCmd| !matches!(command.op(), Op::End | Op::Jump(_));
        let commands = entries.flat_map(move |commands| commands.iter().take_while(goes_on));
        let frames = commands.filter(|command| command.op() == Op::Frame);
        frames.map(|command| command.image()).chain([self.art.resting_image])
    }

    /// A finding at a member of the sprite definition.
    pub(super) fn report(&self, rule: Rule, member: &str, message: String) -> Diagnostic {
        let member = self.def.record().and_then(|record| record.member(member));
        let location = self
            .checkout
            .unit(self.def.unit)
            .locate(member.map_or(self.def.span, |member| member.span));
        rule.report(message).at(location.clone()).caused_at(location)
    }

    /// A finding at a command, which other sprite definitions may share.
    pub(super) fn report_at(
        &self,
        rule: Rule,
        (animation, index): (&Animation, u16),
        message: String,
    ) -> Diagnostic {
        match self.checkout.spelling(animation, index).map(|spelling| spelling.location) {
            Some(command) => rule
                .report(message)
                .at(command.clone())
                .caused_at(command)
                .with_note("played by this sprite", self.location()),
            None => rule.report(message).at(self.location()),
        }
    }
}
