//! Slots that keep each other from running, or run each other's scripts.

use super::rules::{CROSS_HIDDEN, GO_SWALLOWS, SHARED_SLOT};
use super::survey::{Subject, Survey, extremes};
use crate::Role;
use crate::line::Slot;
use crate::player::OPCODES_PER_TURN;

pub(super) fn check(survey: &Survey) {
    for subject in &survey.entities {
        let role = subject.role();
        shared(survey, subject, role);
        if role == Role::Line {
            hidden_cross(survey, subject);
            slow_go(survey, subject);
        }
    }
}

/// Where a slot's script starts, unless it is empty.
fn script_of(survey: &Survey, subject: &Subject, slot: u8) -> Option<u16> {
    survey
        .field
        .script
        .has_script(subject.index, slot)
        .then(|| subject.entity.slots[usize::from(slot)])
}

fn shared(survey: &Survey, subject: &Subject, role: Role) {
    let raisable = (1..=6).filter(|&slot| role.slot_names(slot).is_some());
    let mut starts: Vec<(u16, u8)> =
        raisable.filter_map(|slot| Some((script_of(survey, subject, slot)?, slot))).collect();
    starts.sort_unstable();
    let mains = survey.field.script.main_starts(subject.entity);
    for group in starts.chunk_by(|a, b| a.0 == b.0) {
        let offset = group[0].0;
        let mut titles: Vec<String> =
            group.iter().map(|&(_, slot)| role.slot_title(slot)).collect();
        let owner = match () {
            () if offset == subject.entity.slots[0] => "init".to_owned(),
            () if mains.contains(&offset) => "main".to_owned(),
            () => titles.remove(0),
        };
        let (sharers, verb) = match titles.as_slice() {
            [] => continue,
            [only] => (only.clone(), "shares"),
            [others @ .., last] => (format!("{} and {last}", others.join(", ")), "share"),
        };
        let finding = SHARED_SLOT.report(format!(
            "in `{}`, {sharers} {verb} the script of {owner}, and the game runs it for each",
            subject.label
        ));
        survey.report(
            offset,
            finding.with_help(
                "a slot is empty only if it starts with a RET, so give it one of its own",
            ),
        );
    }
}

fn hidden_cross(survey: &Survey, subject: &Subject) {
    let [on_move, on_cross] =
        [Slot::Move, Slot::Cross].map(|slot| script_of(survey, subject, slot.number()));
    if let Some((on_move, on_cross)) =
        on_move.zip(on_cross).filter(|(on_move, on_cross)| on_move != on_cross)
    {
        let message = format!(
            "Cross (slot 3) of `{}` will hardly ever run: a step that crosses raises Move (slot 2) too, which comes first",
            subject.label
        );
        let finding =
            CROSS_HIDDEN.report(message).with_note("Move starts here", (survey.locate)(on_move));
        survey.report(
            on_cross,
            finding.with_help("empty slot 2, or give each script a line of its own"),
        );
    }
}

fn slow_go(survey: &Survey, subject: &Subject) {
    let [go, go_away] =
        [Slot::Go, Slot::GoAway].map(|slot| script_of(survey, subject, slot.number()));
    let Some((go, go_away)) = go.zip(go_away) else { return };
    let code = survey.field.script.reachable([go]);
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
        subject.label
    );
    let finding = GO_SWALLOWS
        .report(message)
        .with_note("Go away, which is then dropped, starts here", (survey.locate)(go_away));
    survey.report(
        offset,
        finding.with_help("let Go only REQ a script of another entity, and return"),
    );
}
