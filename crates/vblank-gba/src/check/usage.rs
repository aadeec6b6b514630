//! What the game has been seen to do with its templates.

use std::collections::{BTreeSet, HashMap};
use std::path::Path;
use std::sync::Arc;

use crate::checkout::{Checkout, SpriteDef};

/// What was shown of each template that battle animations made a sprite from, by its file and name.
///
/// A check says nothing of the frames that such a template never reaches. It assumes of any other
/// template that all of its animations are played.
pub type Usage = HashMap<(Arc<Path>, String), SpriteUse>;

/// All that was visible of the sprites of one template.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpriteUse {
    /// Each entry of its frame animations, with the index of each command that was shown.
    pub commands: BTreeSet<(u8, u8)>,
    /// Each entry of its affine animations, with each frame that was shown, counted from the entry's start.
    pub affine_frames: BTreeSet<(u8, u32)>,
}

impl SpriteUse {
    /// Adds what was seen in another run.
    pub fn merge(&mut self, other: &Self) {
        self.commands.extend(&other.commands);
        self.affine_frames.extend(&other.affine_frames);
    }
}

pub(super) fn use_of<'u>(
    usage: &'u Usage,
    checkout: &Checkout,
    def: &SpriteDef,
) -> Option<&'u SpriteUse> {
    usage.get(&(checkout.unit(def.unit).path_of(def.span).into(), def.name.clone()))
}
