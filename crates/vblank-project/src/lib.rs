//! The list of vblank's systems, and what is done alike to all: open, check, compare and draw.
//!
//! [`Project::open`] opens a file or a folder. A project lists its entries, checks itself, and opens
//! any entry as a clip to play. Beyond what this example shows, the crate is internal.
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

mod check;
mod diff;
mod faults;
mod project;
mod render;
mod revision;
mod start_frames;
mod systems;

pub use check::{Silencer, findings_since};
pub use diff::{Change, Difference, Versions, describe_unshown};
pub use faults::FaultLog;
pub use project::{ClipOrDefault, Depth, Project, read_setup};
pub use render::{
    ClipRenderer, MAX_FRAMES, Pair, PictureFile, RenderOptions, is_side_by_side_gif,
    save_side_by_side,
};
pub use revision::{open_old, repository_root};
pub use start_frames::StartFrames;
pub use systems::SYSTEMS;
pub use vblank_system::{Error, Setup};
