//! Lines that one step can fire together.

use std::cell::LazyCell;

use vblank_core::Severity;

use super::analysis::{Analysis, Code, EntityCode};
use super::rules::OVERLAP;
use crate::line::Slot;
use crate::opcode::{Instruction, Kind, Op, Value, test_passes};
use crate::player::Input;
use crate::reach::Zone;
use crate::{Segment, Variable};

/// Of the ways through one entity's init and main.
const MAX_WAYS: usize = 64;

pub(super) fn check(analysis: &Analysis, lines: &[(&EntityCode, u16, Segment)]) {
    let radius = analysis.field.script.player_radius();
    let lines = lines.iter().filter(|(owner, ..)| analysis.line_scripts(owner).next().is_some());
    let lines: Vec<_> = lines
        .filter_map(|&(owner, at, ends)| Some((owner, at, ends, Zone::new(ends, radius)?)))
        .collect();
    // Time for the mains to switch their lines, and for what they request.
    let settled = LazyCell::new(|| {
        let mut player = analysis.entered.clone();
        (0..2).for_each(|_| player.tick(analysis.field, Input::default(), &mut Vec::new()));
        player
    });
    for (count, (later, offset, ends, zone)) in lines.iter().enumerate() {
        for (earlier, other_offset, other_ends, other) in &lines[..count] {
            let gap =
                zone.overlap(other).filter(|_| earlier.index != later.index && !analysis.is_full());
            let Some(gap) = gap.filter(|_| !are_joined(*ends, *other_ends, radius)) else {
                continue;
            };
            let pair = [*earlier, *later];
            let is_on =
                |owner: &EntityCode| settled.line_of(owner.index).is_some_and(|it| it.is_enabled());
            if !pair.into_iter().all(is_on) && !can_start_on_together(analysis, pair) {
                continue;
            }
            let lie = if gap <= 1 { "meet".to_owned() } else { format!("are {gap} units apart") };
            let (first, second) = (earlier.label, later.label);
            let message = format!(
                "`{first}` and `{second}` {lie}, and the player's radius is {radius}: one step can fire both"
            );
            let clash = pair.into_iter().all(|owner| acts_at_once(analysis, owner))
                && !are_one_exit(analysis, pair);
            let finding = OVERLAP
                .report(message)
                .with_severity(if clash { Severity::Warning } else { Severity::Note })
                .with_note(format!("`{first}` is here"), (analysis.locate)(*other_offset))
                .with_help(format!(
                    "put them {} units apart, or switch one off with LINON 0",
                    2 * radius
                ));
            analysis.report(*offset, finding);
        }
    }
}

/// Whether two lines share an end, or nearly do and lead away from each other, as in a fence.
fn are_joined(one: Segment, other: Segment, radius: i32) -> bool {
    let ends = |line: Segment| [(line.a, line.b), (line.b, line.a)];
    ends(one).into_iter().any(|(near, far)| {
        ends(other).into_iter().any(|(other_near, other_far)| {
            let are_parting =
                other.distance(far) > 2 * radius && one.distance(other_far) > 2 * radius;
            near == other_near || (near - other_near).length() < 2 * radius && are_parting
        })
    })
}

/// Whether walking by a line makes it do more than set variables, with no test first.
fn acts_at_once(analysis: &Analysis, owner: &EntityCode) -> bool {
    let starts =
        analysis.line_scripts(owner).filter(|&(slot, _)| slot != Slot::Ok).map(|(_, start)| start);
    let code = analysis.field.script.reachable_by_edges(starts, |from, _| !from.is_test());
    let sets_variable =
        |it: &Instruction| it.arguments().next().is_some_and(|it| it.operand.kind.is_target());
    code.values().any(|it| !(it.is_return() || it.jump().is_some() || sets_variable(it)))
}

/// Whether both lines do the very same, and leave the field or request a script that does.
fn are_one_exit(analysis: &Analysis, pair: [&EntityCode; 2]) -> bool {
    let code = |owner| {
        analysis.field.script.reachable(analysis.line_scripts(owner).map(|(_, start)| start))
    };
    let [first, second] = pair.map(code);
    let leaves = |code: &Code| code.values().any(|it| it.op() == Op::Mapjump);
    let requested = first.values().filter_map(|it| analysis.field.script.requested_by(it));
    (leaves(&first) || leaves(&analysis.field.script.reachable(requested)))
        && first.values().map(Instruction::bytes).eq(second.values().map(Instruction::bytes))
}

/// A test of a variable against a number, and the way that it went.
#[derive(Clone, Copy)]
struct Condition {
    variable: Variable,
    test: i32,
    number: i32,
    holds: bool,
}

/// Whether some variables leave both lines on after init and main. If other scripts switch them,
/// that cannot be told.
fn can_start_on_together(analysis: &Analysis, pair: [&EntityCode; 2]) -> bool {
    let is_switched_by_request = |owner: &EntityCode| {
        let slots = analysis.runnable_slots(owner).into_iter().filter(|&slot| slot > 6);
        let code = analysis
            .field
            .script
            .reachable(slots.map(|slot| owner.entity.slots[usize::from(slot)]));
        code.values().any(|it| it.op() == Op::Linon)
    };
    let [first, second] = pair.map(ways_to_be_on);
    let is_possible =
        |one: &Vec<Condition>| second.iter().any(|other| can_all_hold(&[&one[..], other].concat()));
    first.iter().any(is_possible) && !pair.into_iter().any(is_switched_by_request)
}

/// The conditions of each way forward through init and main that leaves the entity's line on.
fn ways_to_be_on(owner: &EntityCode) -> Vec<Vec<Condition>> {
    let (mut ways, mut forks) = (Vec::new(), 0);
    let mut pending = vec![(owner.entity.slots[0], false, true, Vec::new())];
    while let Some((offset, is_on, in_init, conditions)) = pending.pop() {
        let instruction = owner.code.get(&offset);
        let onward: Vec<u16> = match instruction {
            Some(it) if it.is_return() && in_init => vec![it.end()],
            Some(it) => it.successors().filter(|&next| next > offset).collect(),
            None => Vec::new(),
        };
        let Some(instruction) = instruction.filter(|_| !onward.is_empty()) else {
            ways.extend(is_on.then_some(conditions));
            continue;
        };
        forks += onward.len() - 1;
        let is_on = match instruction.op() {
            Op::Line => true,
            Op::Linon => instruction.number(0) == Some(1),
            _ => is_on,
        };
        for next in onward.into_iter().filter(|_| forks < MAX_WAYS) {
            let more = condition(instruction, next == instruction.end());
            let conditions = conditions.iter().copied().chain(more).collect();
            pending.push((next, is_on, in_init && !instruction.is_return(), conditions));
        }
    }
    ways
}

fn condition(instruction: &Instruction, holds: bool) -> Option<Condition> {
    instruction.arguments().nth(2).filter(|it| it.operand.kind == Kind::Compare)?;
    let Value::Variable(variable) = instruction.arguments().next()?.value else { return None };
    Some(Condition {
        variable,
        test: instruction.number(2)?,
        number: instruction.number(1)?,
        holds,
    })
}

fn can_all_hold(conditions: &[Condition]) -> bool {
    conditions.iter().all(|first| {
        let same = || conditions.iter().filter(|it| it.variable == first.variable);
        let mut values =
            same().flat_map(|it| [it.number - 1, it.number, it.number + 1]).chain(0..256);
        values.any(|value| {
            value >= 0 && same().all(|it| test_passes(value, it.test, it.number) == it.holds)
        })
    })
}
