//! One interface over every source that vblank plays.
//!
//! [`Project::open`] recognises a path. A project lists its [`Entry`]s, checks itself, and opens
//! any entry as a [`Clip`], which starts a [`Playback`].
//!
//! ```
//! use std::path::Path;
//! use vblank_files::Files;
//! use vblank_project::{Project, Setup};
//!
//! let source = "const union AnimCmd sBlink[] = {
//!     ANIMCMD_FRAME(0, 2), ANIMCMD_FRAME(1, 2), ANIMCMD_JUMP(0),
//! };";
//! let (files, setup) = (Files::default().with("blink.c", source), Setup::default());
//! let project = Project::open(Path::new("blink.c"), files, &setup)?;
//! assert!(project.check().is_empty());
//!
//! let mut playback = project.clip(Some("blink"), &setup)?.start();
//! for _ in 0..3 {
//!     playback.tick(None)?;
//! }
//! assert_eq!(playback.trace()["image"], 1);
//! # Ok::<(), vblank_project::Error>(())
//! ```

mod diff;
mod film;
mod project;
mod silence;
mod systems;

pub use diff::{Change, Difference, diff};
pub use film::{Film, Look, Pair, save_side_by_side};
pub use project::{Project, read_setup};
pub use silence::Silencer;
pub use systems::SYSTEMS;
pub use vblank_system::{Error, Setup};
