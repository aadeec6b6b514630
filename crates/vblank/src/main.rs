//! The command line. It knows no game: every verb works through `vblank-project`.

mod console;
mod destination;
mod flags;
mod outcome;
mod verbs;

use std::process::ExitCode;

use clap::Parser;

use crate::verbs::Verb;

/// Plays the animation and trigger scripts of classic games straight from your files.
///
/// SOURCE is a decompilation checkout or C file, a Final Fantasy V ROM or effect text, a Final
/// Fantasy VII archive, field or field text, a stage script or an Aseprite file.
#[derive(Parser)]
#[command(name = "vblank", version, after_help = verbs::EXAMPLES, max_term_width = 100)]
struct Arguments {
    #[command(subcommand)]
    verb: Verb,
}

fn main() -> ExitCode {
    outcome::conclude(Arguments::parse().verb.run(<Arguments as clap::CommandFactory>::command))
}

#[test]
fn no_two_flags_of_a_verb_clash() {
    <Arguments as clap::CommandFactory>::command().debug_assert();
}
