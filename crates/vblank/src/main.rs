//! The command line. Every verb but `ease` works through `vblank-project`, and knows no game.

mod console;
mod flags;
mod outcome;
mod verbs;

use std::process::ExitCode;

use clap::Parser;

use crate::verbs::Verb;

/// Plays the animation and trigger scripts of classic games straight from your files.
///
/// SOURCE is a decompilation checkout or C file, a Final Fantasy V ROM or effect text, a Final
/// Fantasy VII archive, field or field text, a stage script, an Aseprite file, or a folder with any of these.
#[derive(Parser)]
#[command(name = "vblank", version, after_help = verbs::EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    verb: Verb,
}

fn main() -> ExitCode {
    // Without it an interrupt still leaves the old file whole, so a failure need not stop the job.
    _ = vblank_files::finish_writes_on_interrupt();
    outcome::conclude(Arguments::parse().verb.run(<Arguments as clap::CommandFactory>::command))
}

#[test]
fn no_two_flags_of_a_verb_clash() {
    <Arguments as clap::CommandFactory>::command().debug_assert();
}
