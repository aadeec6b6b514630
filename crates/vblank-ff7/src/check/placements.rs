//! Models that are told that they stand on a triangle, and do not. Their steps start from there.

use std::collections::BTreeMap;

use vblank_core::Severity;
use vblank_core::words::count;

use super::analysis::{Analysis, EntityCode};
use super::rules::WRONG_TRIANGLE;
use crate::Vec3;
use crate::opcode::{Instruction, Op};

/// A triangle, and the point if that is in plain numbers.
type Placement = (u16, Option<[i32; 3]>);

pub(super) fn check(analysis: &Analysis) {
    // A whole party is often given the same wrong place, which is one mistake.
    let mut wrong: BTreeMap<Placement, (String, Vec<_>)> = BTreeMap::new();
    for owner in analysis.entities.iter().filter(|owner| owner.has(Op::Char)) {
        for (&offset, instruction) in &owner.code {
            if let Some(placement) = placement(instruction)
                && let Some(fault) = fault(analysis, placement)
            {
                wrong.entry(placement).or_insert((fault, Vec::new())).1.push((owner, offset));
            }
        }
    }
    for ((_, point), (fault, mut places)) in wrong.into_iter().take_while(|_| !analysis.is_full()) {
        places.sort_by_key(|&(owner, offset)| (is_prop(owner), offset));
        places.dedup_by_key(|&mut (_, offset)| offset);
        let (owner, offset) = places[0];
        let help = point.map(|point| match analysis.field.walkmesh.locate(point.into()) {
            Some((under, _)) => format!("triangle {under} lies under that point"),
            None => "no triangle lies under that point".to_owned(),
        });
        let finding =
            WRONG_TRIANGLE.report(format!("`{}` is put {fault}", owner.label)).maybe_help(help);
        let finding = places[1..].iter().take(8).fold(finding, |finding, &(other, offset)| {
            finding.with_note(format!("so is `{}`", other.label), (analysis.locate)(offset))
        });
        let severity = if is_prop(owner) { Severity::Note } else { Severity::Warning };
        analysis.report(offset, finding.with_severity(severity));
    }
}

fn placement(instruction: &Instruction) -> Option<Placement> {
    let (triangle, height) = match instruction.op() {
        Op::Xyzi => (instruction.number(3)?, instruction.number(2)),
        Op::Xyi => (instruction.number(2)?, None),
        _ => return None,
    };
    let point = instruction.number(0).zip(instruction.number(1));
    Some((triangle as u16, point.map(|(x, y)| [x, y, height.unwrap_or(0)])))
}

fn fault(analysis: &Analysis, (index, point): Placement) -> Option<String> {
    let walkmesh = &analysis.field.walkmesh;
    let Some(triangle) = walkmesh.get(index) else {
        let triangles = count(walkmesh.triangles.len(), "triangle");
        // A text with no floor takes its base's.
        let has_floor = !walkmesh.triangles.is_empty();
        return has_floor.then(|| format!("on triangle {index}, and the walkmesh has {triangles}"));
    };
    let gap = triangle.floor_distance(Vec3::from(point?));
    (gap > analysis.field.script.player_radius())
        .then(|| format!("{gap} units outside triangle {index}, from which its steps will start"))
}

/// Whether an entity's model is scenery: it never walks, and is made so that others walk through it.
fn is_prop(owner: &EntityCode) -> bool {
    let walks = [Op::Pc, Op::Move, Op::Cmove, Op::Fmove, Op::Mova, Op::Pmova]
        .into_iter()
        .any(|op| owner.has(op));
    !walks && owner.code.values().any(|it| it.op() == Op::Solid && it.number(0) == Some(1))
}
