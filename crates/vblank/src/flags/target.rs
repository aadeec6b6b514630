//! What to play, and in which circumstances.

use std::path::PathBuf;

use vblank_files::Files;
use vblank_project::{Project, read_setup};
use vblank_system::{Clip, Setup, System};

use super::keys::{KeyFlags, Playing};
use crate::outcome::Result;

#[derive(clap::Args)]
pub(crate) struct SetupFlags {
    /// A JSON file of setup keys; flags override it
    #[arg(long, value_name = "FILE")]
    setup: Option<PathBuf>,

    #[command(flatten)]
    keys: KeyFlags<Playing>,
}

impl SetupFlags {
    pub(crate) fn read(&self, files: &Files) -> Result<Setup> {
        let stored = self.setup.as_deref().map(|path| read_setup(files, path)).transpose()?;
        Ok(self.keys.over(stored.unwrap_or_default()))
    }
}

#[derive(clap::Args)]
pub(crate) struct Target {
    /// The file or checkout
    source: PathBuf,

    /// As `list` prints it, or any part that fits only one; not needed where there is only one
    name: Option<String>,

    #[command(flatten)]
    setup: SetupFlags,
}

impl Target {
    pub(crate) fn open(&self) -> Result<(Project, Box<dyn Clip>, &'static System)> {
        let files = Files::default();
        let setup = self.setup.read(&files)?;
        let project = Project::open(&self.source, files, &setup)?;
        let (clip, system) = project.clip_and_system(self.name.as_deref(), &setup)?;
        Ok((project, clip, system))
    }
}
