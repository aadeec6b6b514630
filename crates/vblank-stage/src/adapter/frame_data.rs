//! The start-up, active and recovery frames of an attack.

use alloc::{
    format,
    string::{String, ToString},
    vec,
    vec::Vec,
};

use vblank_system::Table;

/// The table for an animation, given whether it has an attack box on each of its frames. The frames
/// between two active runs stand in brackets, as players of fighting games write them.
pub(super) fn table(attacks: &[bool]) -> Option<Table> {
    let first = attacks.iter().position(|&attacks| attacks)?;
    let last = attacks.iter().rposition(|&attacks| attacks)?;
    let runs = attacks[first..=last].chunk_by(PartialEq::eq);
    let active: Vec<String> = runs
        .map(|run| if run[0] { run.len().to_string() } else { format!("({})", run.len()) })
        .collect();
    let (recovery, total) = (attacks.len() - 1 - last, attacks.len());
    Some(Table {
        title: "Frame data".into(),
        columns: vec!["start-up", "active", "recovery", "total"],
        rows: vec![vec![
            first.to_string(),
            active.join(" "),
            recovery.to_string(),
            total.to_string(),
        ]],
    })
}
