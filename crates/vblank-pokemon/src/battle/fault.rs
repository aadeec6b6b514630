//! From a fault of the machine to a diagnostic with the script's line and a C backtrace.

use vblank_core::{Diagnostic, Location, Rule};
use vblank_cvm::{Fault, FaultKind, Frame};

use super::game::Game;

pub(crate) const FAULT: Rule =
    Rule::error("fault", "the game would freeze, crash or read stray memory");
/// Functions of a backtrace that are shown, innermost first.
const MAX_BACKTRACE: usize = 12;

/// A script's line, and what it has to do with a fault.
pub(super) type Cause = (String, Location);

/// `when` begins the message. A mistake in the source is placed there, and any other at `cause`.
pub(super) fn explain(game: &Game, fault: &Fault, when: &str, cause: Option<Cause>) -> Diagnostic {
    let is_in_scene = |location: &Location| game.is_built_in_scene(&location.file);
    let is_mistake = matches!(
        fault.kind,
        FaultKind::Source | FaultKind::Undefined | FaultKind::Unsupported | FaultKind::Asset
    );
    if is_mistake && fault.location.as_ref().is_some_and(is_in_scene) {
        return FAULT
            .report(format!("vblank's battle scene does not fit this checkout: {}", fault.message))
            .with_help("mend a copy of the scene and give it with `--scene-file`; see docs/reference/gba-scene.md");
    }
    let mut diagnostic = FAULT.report(format!("{when}, {}", fault.message));
    diagnostic = match cause {
        Some((_, line)) if !is_mistake || fault.location.is_none() => diagnostic.at(line),
        Some((role, line)) if fault.location.as_ref() != Some(&line) => {
            diagnostic.at(fault.location.clone()).with_note(role, line)
        }
        _ => diagnostic.at(fault.location.clone().filter(|location| !is_in_scene(location))),
    };
    with_backtrace(game, diagnostic, &fault.backtrace)
}

/// `diagnostic`, with a note for each of the checkout's functions that was running.
pub(crate) fn with_backtrace(
    game: &Game,
    mut diagnostic: Diagnostic,
    backtrace: &[Frame],
) -> Diagnostic {
    // Runaway recursion has one frame over and over.
    let frames = backtrace.chunk_by(PartialEq::eq).map(|same| &same[0]);
    let frames = frames.filter(|frame| !game.is_built_in_scene(&frame.location.file));
    for (depth, Frame { function, location }) in frames.take(MAX_BACKTRACE).enumerate() {
        let message = format!("{} `{function}`", if depth == 0 { "in" } else { "called from" });
        diagnostic = diagnostic.with_note(message, location.clone());
    }
    diagnostic
}

/// A mistake that would stop the build, such as a merge conflict, though nothing that ran holds it.
pub(super) fn outside_functions(mistake: Fault) -> Diagnostic {
    vblank_gba::UNREADABLE.report(mistake.message).at(mistake.location)
}
