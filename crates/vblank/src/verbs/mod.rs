//! One file a verb.

mod asm;
mod check;
mod completions;
mod demo;
mod diff;
mod disasm;
mod ease;
mod gallery;
mod list;
mod lsp;
mod render;
mod show;
mod studio;
mod trace;

use crate::outcome::Result;

pub(crate) const EXAMPLES: &str = "\
Examples:
  vblank demo
  vblank list pokeemerald anger
  vblank show pokeemerald gAngerMarkSpriteTemplate
  vblank trace ff5.sfc Flare --frames 60
  vblank render flevel.lgp md1stin -o map.gif
  vblank check pokeemerald --since main
  vblank disasm ff5.sfc Flare -o spells
  vblank asm spells --base ff5.sfc -o flare.ips
  vblank ease --scale 0.5..2 --frames 20 --curve ease-out
  vblank gallery pokeemerald -o gallery
  vblank diff main pokeemerald -o changes.gif
  vblank studio hero.stage

Exit status: 0 done; 1 `check` found an error or `diff` a difference; 2 the job could not be
done, or a part of it.";

#[derive(clap::Subcommand)]
pub(crate) enum Verb {
    Demo(demo::Demo),
    List(list::List),
    Show(show::Show),
    Trace(trace::Trace),
    Render(render::Render),
    Check(check::Check),
    Disasm(disasm::Disasm),
    Asm(asm::Asm),
    Ease(ease::Ease),
    Gallery(gallery::Gallery),
    Diff(diff::Diff),
    Studio(studio::Studio),
    Lsp(lsp::Lsp),
    Completions(completions::Completions),
}

impl Verb {
    /// `grammar` describes the whole command line.
    pub(crate) fn run(self, grammar: fn() -> clap::Command) -> Result {
        match self {
            Self::Demo(verb) => verb.run(),
            Self::List(verb) => verb.run(),
            Self::Show(verb) => verb.run(),
            Self::Trace(verb) => verb.run(),
            Self::Render(verb) => verb.run(),
            Self::Check(verb) => verb.run(),
            Self::Disasm(verb) => verb.run(),
            Self::Asm(verb) => verb.run(),
            Self::Ease(verb) => verb.run(),
            Self::Gallery(verb) => verb.run(),
            Self::Diff(verb) => verb.run(),
            Self::Studio(verb) => verb.run(),
            Self::Lsp(verb) => verb.run(),
            Self::Completions(verb) => verb.run(grammar()),
        }
    }
}
