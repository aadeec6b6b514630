//! Rows of the tables of battle effects that stand at the wrong index.

use std::collections::HashSet;

use vblank_core::{Diagnostic, words};

use crate::checkout::{BATTLE_PALETTES, BATTLE_SHEETS, Checkout, FIRST_BATTLE_TAG};
use crate::rules::TAG_OUT_OF_PLACE;

pub(super) fn check(checkout: &Checkout, unit: usize) -> Vec<Diagnostic> {
    let own = checkout.unit(unit);
    let (mut findings, mut told) = (Vec::new(), HashSet::new());
    for table in BATTLE_SHEETS.iter().chain(&BATTLE_PALETTES) {
        let values =
            own.named(table.name).iter().filter_map(|&index| own.objects()[index].value.as_ref());
        let misplaced: Vec<_> = (values.flat_map(|rows| rows.items()))
            .filter_map(|(row, value)| {
                let written = table.record(value)?.member("tag")?;
                let tag = written
                    .integer()
                    .ok()
                    .filter(|&tag| tag != FIRST_BATTLE_TAG + i64::from(row))?;
                (checkout.is_in_focus(unit, written.span) && told.insert((table.name, row)))
                    .then_some((row, tag, written.span))
            })
            .collect();
        // One row too many or too few moves all that follow it.
        for run in misplaced.chunk_by(|above, below| above.0 + 1 == below.0) {
            let (row, tag, span) = run[0];
            let others = match run.len() - 1 {
                0 => String::new(),
                1 => "; the next row is out of place too".to_owned(),
                more => format!("; the next {} are out of place too", words::count(more, "row")),
            };
            let wanted = FIRST_BATTLE_TAG + i64::from(row);
            let message = format!(
                "row {row} of `{}` has the tag {tag}, and is loaded for the tag {wanted}{others}",
                table.name
            );
            let help = "the game indexes this table and never searches it, so keep the rows in the order of their tags";
            findings.push(TAG_OUT_OF_PLACE.report(message).at(own.locate(span)).with_help(help));
        }
    }
    findings
}
