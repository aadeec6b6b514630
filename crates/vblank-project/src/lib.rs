//! One interface over every source that vblank plays.
//!
//! [`Project::open`] recognises a path. A project lists its [`Entry`]s, checks itself, and opens
//! any entry as a [`Clip`], which starts a [`Playback`].

mod diff;
mod film;
mod interface;
mod project;
mod silence;
mod systems;

pub use diff::{Change, Difference, diff};
pub use film::{Film, Look, Pair, save_side_by_side};
pub use interface::public::*;
pub use project::{Project, read_setup};
pub use silence::Silencer;
pub use systems::*;
