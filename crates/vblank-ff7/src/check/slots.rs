//! Slots that keep each other from running, or run each other's scripts.

use vblank_core::words::list;

use super::analysis::{Analysis, EntityCode, extremes};
use super::rules::{CROSS_HIDDEN, GO_SWALLOWS, SHARED_SLOT};
use crate::Role;
use crate::line::Slot;
use crate::opcode::{Instruction, Op};
use crate::player::OPCODES_PER_TURN;

pub(super) fn check(analysis: &Analysis) {
    for owner in &analysis.entities {
        let role = owner.role();
        shared(analysis, owner, role);
        if role == Role::Line {
            hidden_cross(analysis, owner);
            slow_go(analysis, owner);
        }
    }
}

/// Where a slot's script starts, unless it is empty.
fn script_of(analysis: &Analysis, owner: &EntityCode, slot: u8) -> Option<u16> {
    analysis
        .field
        .script
        .has_script(owner.index, slot)
        .then(|| owner.entity.slots[usize::from(slot)])
}

fn shared(analysis: &Analysis, owner: &EntityCode, role: Role) {
    let raisable = (1..=6).filter(|&slot| role.slot_names(slot).is_some());
    let mut starts: Vec<(u16, u8)> =
        raisable.filter_map(|slot| Some((script_of(analysis, owner, slot)?, slot))).collect();
    starts.retain(|(offset, _)| owner.code.contains_key(offset));
    starts.sort_unstable();
    for group in starts.chunk_by(|a, b| a.0 == b.0) {
        let offset = group[0].0;
        let mut titles: Vec<String> =
            group.iter().map(|&(_, slot)| role.slot_title(slot)).collect();
        let first = if offset == owner.entity.slots[0] {
            "init".to_owned()
        } else if owner.mains.contains(&offset) {
            "main".to_owned()
        } else {
            titles.remove(0)
        };
        if titles.is_empty() {
            continue;
        }
        let (verb, sharers) =
            (if titles.len() == 1 { "shares" } else { "share" }, list(titles, "and"));
        let finding = SHARED_SLOT.report(format!(
            "in `{}`, {sharers} {verb} the script of {first}, and the game runs it for each",
            owner.label
        ));
        analysis.report(
            offset,
            finding.with_help(
                "a slot is empty only if it starts with a RET, so give it one of its own",
            ),
        );
    }
}

fn hidden_cross(analysis: &Analysis, owner: &EntityCode) {
    let [on_move, on_cross] =
        [Slot::Move, Slot::Cross].map(|slot| script_of(analysis, owner, slot.number()));
    // Nothing is lost if Move runs on into Cross, or does the same.
    let is_lost = |&(on_move, on_cross): &(u16, u16)| {
        let [first, second] =
            [on_move, on_cross].map(|start| analysis.field.script.reachable([start]));
        !first.contains_key(&on_cross)
            && !first.values().map(Instruction::bytes).eq(second.values().map(Instruction::bytes))
    };
    if let Some((on_move, on_cross)) = on_move.zip(on_cross).filter(is_lost) {
        let message = format!(
            "Cross (slot 3) of `{}` will hardly ever run: a step that crosses raises Move (slot 2) too, which comes first",
            owner.label
        );
        let finding =
            CROSS_HIDDEN.report(message).with_note("Move starts here", (analysis.locate)(on_move));
        analysis.report(
            on_cross,
            finding.with_help("empty slot 2, or give each script a line of its own"),
        );
    }
}

fn slow_go(analysis: &Analysis, owner: &EntityCode) {
    let [go, go_away] =
        [Slot::Go, Slot::GoAway].map(|slot| script_of(analysis, owner, slot.number()));
    let Some((go, go_away)) = go.zip(go_away) else { return };
    // After these the script means to take over, and the player is not just walking out.
    let takes_over = |instruction: &Instruction, next: u16| match instruction.op() {
        Op::Uc => instruction.number(0) == Some(1),
        Op::Linon => instruction.number(0) == Some(0),
        Op::Ifkey | Op::Ifkeyon | Op::Ifkeyoff => next == instruction.end(),
        _ => false,
    };
    let code = analysis.field.script.reachable_by_edges([go], |from, next| !takes_over(from, next));
    let (_, longest) = extremes(&code, go, |_| true);
    let (offset, cause) = match code.values().find(|instruction| instruction.can_end_turn()) {
        Some(slow) => {
            (slow.offset(), format!("{} makes it outlast its frame", slow.opcode().mnemonic()))
        }
        None if longest > OPCODES_PER_TURN => (
            go,
            format!("it runs up to {longest} opcodes, and a frame has room for {OPCODES_PER_TURN}"),
        ),
        None => return,
    };
    let message = format!(
        "Go (slot 4) of `{}` can be busy on the one frame when Go away is offered: {cause}",
        owner.label
    );
    let finding = GO_SWALLOWS
        .report(message)
        .with_note("Go away, which is then dropped, starts here", (analysis.locate)(go_away));
    analysis.report(
        offset,
        finding.with_help("let Go only REQ a script of another entity, and return"),
    );
}
