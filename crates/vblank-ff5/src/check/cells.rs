//! Frames that show more cells than the picture has.

use vblank_core::Diagnostic;
use vblank_core::words::count;

use crate::rules::MISSING_CELL;
use crate::spellbook::{Effect, Spellbook};

pub(super) fn missing(book: &Spellbook, effect: &Effect) -> Option<Diagnostic> {
    let cells = book.picture_cells(effect)?;
    let frames = book.frames_of(effect);
    let shown = frames.iter().flat_map(|&(frame, shape)| book.program.cells(frame, shape).0);
    let highest = shown.flatten().map(|cell| cell.number).max().filter(|&it| it >= cells)?;
    let message = format!(
        "`{}` shows cell {highest}, and its picture has only {}",
        effect.name,
        count(cells, "cell")
    );
    let help = "make the picture larger, or change the frames; cells count from 0, row by row";
    Some(
        MISSING_CELL
            .report(message)
            .with_help(help)
            .at(effect.location.clone())
            .about(&effect.name),
    )
}
