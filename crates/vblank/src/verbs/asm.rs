use std::path::PathBuf;

use vblank_core::words::count;
use vblank_files::Files;
use vblank_project::Project;

use crate::console;
use crate::flags::{Assembling, KeyFlags, OverwriteFlag};
use crate::outcome::{Outcome, Result};

/// Put edited texts into a copy of a ROM, archive or field, or into a patch
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank asm spells --base ff5.sfc -o flare.ips")]
pub(crate) struct Asm {
    /// The texts, or folders of them; for a ROM also patches, which are applied first
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,

    /// The ROM, archive or field to start from
    #[arg(long, value_name = "SOURCE")]
    base: PathBuf,

    /// The file to write; for a ROM, .ips or .bps makes a patch
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: OverwriteFlag,

    #[command(flatten)]
    keys: KeyFlags<Assembling>,
}

impl Asm {
    pub(crate) fn run(self) -> Result {
        let setup = self.keys.setup();
        let base = Project::open_with_others(&self.base, Files::default(), &setup)?;
        let assembled = base.assemble(&self.paths, &self.output, &setup)?;
        console::report(&assembled.notes);
        base.save_assembled(&assembled.value, &self.paths, &self.output, self.overwrite.choice())?;
        let size = count(assembled.value.len(), "byte");
        console::say(format!("Wrote {}: {size}.", self.output.display()));
        Ok(Outcome::Done.unless(&assembled.omitted))
    }
}
