//! Lines that cannot work where they lie, or that are not there.

use super::analysis::{Analysis, EntityCode};
use super::overlap;
use super::rules::{NO_LINE, OUT_OF_REACH, TOO_MANY_LINES, ZERO_LENGTH};
use crate::Segment;
use crate::field::MAX_LINES;
use crate::opcode::Op;
use crate::reach;

/// Measuring a line costs a pass over the walkmesh. Retail fields have at most 27.
const MAX_MEASURED: usize = 8 * MAX_LINES;

pub(super) fn check(analysis: &Analysis) {
    analysis.entities.iter().for_each(|owner| missing(analysis, owner));
    too_many(analysis);
    let lines = analysis
        .entities
        .iter()
        .flat_map(|owner| placed(owner).map(move |(offset, ends)| (owner, offset, ends)));
    let lines: Vec<_> = lines.take(MAX_MEASURED).collect();
    lines.iter().for_each(|&(owner, offset, ends)| unusable(analysis, owner, offset, ends));
    overlap::check(analysis, &lines);
}

/// Where an entity puts its line. A LINE that init goes on to move is only a stand-in.
fn placed<'a>(owner: &'a EntityCode) -> impl Iterator<Item = (u16, Segment)> + 'a {
    let is_moved = owner.times_in_init(Op::Sline).0 > 0;
    let placings = owner
        .code
        .iter()
        .filter(move |(_, instruction)| !(is_moved && instruction.op() == Op::Line));
    placings.filter_map(|(&offset, instruction)| Some((offset, instruction.ends()?)))
}

fn missing(analysis: &Analysis, owner: &EntityCode) {
    let first_line = owner.offsets_of(Op::Line).next();
    for (&offset, instruction) in
        owner.code.iter().filter(|(_, at)| matches!(at.op(), Op::Linon | Op::Sline | Op::Slip))
    {
        let when = match first_line {
            None => "has no LINE",
            Some(line) if offset < line && owner.init.contains_key(&offset) => {
                "has not run its LINE yet"
            }
            Some(_) => continue,
        };
        let mnemonic = instruction.opcode().mnemonic();
        let finding = NO_LINE.report(format!(
            "`{}` {when}, so this {mnemonic} writes outside the game's table of lines",
            owner.label
        ));
        analysis.report(
            offset,
            finding.with_help(format!(
                "{mnemonic} acts only on its own entity's line; REQ a script of that entity"
            )),
        );
    }
}

fn too_many(analysis: &Analysis) {
    let mut lines = Vec::new();
    for owner in &analysis.entities {
        let in_init = owner.offsets_of(Op::Line).filter(|offset| owner.init.contains_key(offset));
        lines.extend(
            in_init.take(owner.times_in_init(Op::Line).1).map(|offset| (owner.label, offset)),
        );
    }
    for owner in &analysis.entities {
        let later = owner.offsets_of(Op::Line).filter(|offset| !owner.init.contains_key(offset));
        lines.extend(later.map(|offset| (owner.label, offset)));
    }
    if let Some(&(label, offset)) = lines.get(MAX_LINES) {
        let message = format!(
            "{} LINEs can run and the game has {MAX_LINES} records, so it ignores this one of `{label}` and any after it",
            lines.len()
        );
        analysis.report(
            offset,
            TOO_MANY_LINES
                .report(message)
                .with_help("use one line for several places, by moving it with SLINE"),
        );
    }
}

fn unusable(analysis: &Analysis, owner: &EntityCode, offset: u16, ends: Segment) {
    let (label, radius) = (owner.label, analysis.field.script.player_radius());
    if ends.a == ends.b {
        let finding = ZERO_LENGTH.report(format!(
            "both ends of `{label}` are at {}, so the game divides by zero when it tests the line",
            ends.a
        ));
        analysis.report(offset, finding.with_help("move one end"));
    } else if analysis.line_scripts(owner).next().is_some()
        && let Some(gap) = reach::gap(&analysis.field.walkmesh.triangles, ends, radius)
    {
        let height = analysis.field.walkmesh.locate(ends.middle()).map(|(_, spot)| spot.z);
        let help = height.map(|height| {
            format!("heights count too, and the floor under its middle is at z = {height}")
        });
        let message = format!(
            "`{label}` can never fire: it is {gap} units from the walkmesh, and the player's radius is {radius}"
        );
        analysis.report(offset, OUT_OF_REACH.report(message).maybe_help(help));
    }
}
