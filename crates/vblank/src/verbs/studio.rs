use std::path::PathBuf;

use vblank_files::Files;
use vblank_system::Setup;

use crate::flags::SetupFlags;
use crate::outcome::{Outcome, Result};

/// Open the live window: save the file, see the frame
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank studio pokeemerald gAngerMarkSpriteTemplate")]
pub(crate) struct Studio {
    /// The file or checkout [default: the built-in examples]
    source: Option<PathBuf>,

    /// The entry to show first
    name: Option<String>,

    #[command(flatten)]
    setup: SetupFlags,
}

impl Studio {
    pub(crate) fn run(self) -> Result {
        let files = Files::default();
        let setup = self.setup.read(&files)?;
        // A mistyped path is better told here than in an empty window.
        if let Some(source) = self.source.as_ref().filter(|source| !files.is_folder(source)) {
            files.size(source)?;
        }
        open_window(self.source, self.name, setup)?;
        Ok(Outcome::Done)
    }
}

#[cfg(feature = "studio")]
fn open_window(source: Option<PathBuf>, name: Option<String>, setup: Setup) -> Result<()> {
    Ok(vblank_studio::run(source, name, setup)?)
}

#[cfg(not(feature = "studio"))]
fn open_window(_: Option<PathBuf>, _: Option<String>, _: Setup) -> Result<()> {
    Err(vblank_core::Rule::FAILED
        .report("this vblank was built without the `studio` feature")
        .with_help("`vblank render` and `vblank gallery` write pictures to files")
        .into())
}
