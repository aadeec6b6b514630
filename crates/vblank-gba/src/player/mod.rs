//! The engine. State is plain data, kept apart from the commands that it plays.

mod affine;
mod anim;
mod call;
mod cursor;
mod fault;
mod pose;
mod sprite;
mod task;

pub use affine::AffineChannel;
pub use anim::AnimChannel;
pub use call::Call;
pub use fault::{Channel, Fault, SpriteFault};
pub use pose::Pose;
pub use sprite::{Sprite, Template, Tiles};
pub use task::TaskPlayer;
