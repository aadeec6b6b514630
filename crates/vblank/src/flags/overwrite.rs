//! Agreeing to lose a file.

use vblank_files::{Files, Outputs, Overwrite};

#[derive(clap::Args)]
pub(crate) struct OverwriteFlag {
    /// Replace a file that holds something other than an earlier output
    #[arg(long)]
    overwrite: bool,
}

impl OverwriteFlag {
    pub(crate) fn choice(&self) -> Overwrite {
        if self.overwrite { Overwrite::Yes } else { Overwrite::No }
    }

    pub(crate) fn outputs(&self, inputs: &Files) -> Outputs {
        Outputs::new(inputs, self.choice())
    }
}
