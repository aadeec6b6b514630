use crate::outcome::{Outcome, Result};

/// Be an editor's language server, over standard input and output
#[derive(clap::Args)]
#[command(after_help = "Example, as the command that your editor starts:\n  vblank lsp")]
pub(crate) struct Lsp {
    /// Changes nothing; some editors always pass it
    #[arg(long, hide = true)]
    stdio: bool,
}

impl Lsp {
    pub(crate) fn run(self) -> Result {
        vblank_lsp::run()?;
        Ok(Outcome::Done)
    }
}
