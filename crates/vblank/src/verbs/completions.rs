use std::io::Write;

use clap_complete::{Generator, Shell};

use crate::console;
use crate::outcome::{Outcome, Result};

/// Print the completion script for a shell
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  vblank completions bash > ~/.local/share/bash-completion/completions/vblank"
)]
pub(crate) struct Completions {
    /// The shell
    shell: Shell,
}

impl Completions {
    pub(crate) fn run(self, grammar: clap::Command) -> Result {
        let mut grammar = grammar.bin_name("vblank");
        grammar.build();
        let mut out = console::results();
        self.shell.try_generate(&grammar, &mut out)?;
        Outcome::Done.after(out.flush())
    }
}
