use std::path::PathBuf;

use vblank_files::Files;
use vblank_project::Project;

use crate::console;
use crate::flags::{Disassembling, KeyFlags, OverwriteFlag};
use crate::outcome::{Outcome, Result};

/// Write compiled scripts out as text files to edit
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vblank disasm ff5.sfc Flare -o spells")]
pub(crate) struct Disasm {
    /// The ROM, archive or field
    source: PathBuf,

    /// The spell or field [default: all of them]
    name: Option<String>,

    /// The folder to write into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,

    #[command(flatten)]
    overwrite: OverwriteFlag,

    #[command(flatten)]
    keys: KeyFlags<Disassembling>,
}

impl Disasm {
    pub(crate) fn run(self) -> Result {
        let setup = self.keys.setup();
        let project = Project::open(&self.source, Files::default(), &setup)?;
        let texts = project.disassemble(self.name.as_deref(), &self.output, &setup)?;
        console::report(&texts.notes);
        let outputs: Vec<_> =
            texts.value.iter().map(|text| (self.output.join(&text.path), &*text.content)).collect();
        self.overwrite.outputs(project.files()).write_editable(&outputs)?;
        console::say(match outputs.as_slice() {
            [(only, _)] => format!("Wrote {}.", only.display()),
            _ => format!("Wrote {} files into {}.", outputs.len(), self.output.display()),
        });
        Ok(Outcome::Done.unless(&texts.omitted))
    }
}
