//! What the game has been seen to do with its templates.

use std::collections::{BTreeSet, HashMap};

use crate::checkout::{Checkout, SpriteDef};
use crate::player::Pose;

/// What was shown of each template that battle animations made a sprite from, by its name and
/// its file from the checkout's root.
///
/// A check says nothing of the frames that such a template never reaches. It assumes of any other
/// template that all of its animations are played.
pub type Usage = HashMap<(String, String), SpriteUse>;

/// All that was visible of the sprites of one template.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct SpriteUse {
    /// Each entry of its frame animations, with the index of each command that was shown.
    pub commands: BTreeSet<(u8, u8)>,
    /// Each entry of its affine animations, with each x scale, y scale and angle that was shown.
    pub poses: BTreeSet<(u8, [i16; 3])>,
}

impl SpriteUse {
    /// Adds what was seen in another run.
    pub fn merge(&mut self, other: &Self) {
        self.commands.extend(&other.commands);
        self.poses.extend(&other.poses);
    }

    pub(super) fn shows(&self, entry: u8, pose: Pose) -> bool {
        self.poses.contains(&(entry, [pose.x_scale.0, pose.y_scale.0, pose.angle.0.into()]))
    }
}

pub(super) fn use_of<'u>(
    usage: &'u Usage,
    checkout: &Checkout,
    def: &SpriteDef,
) -> Option<&'u SpriteUse> {
    usage.get(&(checkout.relative(checkout.unit(def.unit).path_of(def.span)), def.name.clone()))
}
