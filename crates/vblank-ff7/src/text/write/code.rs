//! Writing entities and their scripts.

use super::{Lines, commented, rows};
use crate::field::{HEADER_BYTES, Piece};
use crate::opcode::{Instruction, Kind};
use crate::text::{Listing, notation};

const BYTES: &str = "        bytes";

pub(super) fn entities(listing: &Listing) -> Vec<Lines> {
    let script = listing.script;
    match script.entities().len() {
        0 => vec![
            rows("bytes", &script.bytes()[script.code().start.into()..script.code().end.into()])
                .collect(),
        ],
        count => (0..count).map(|index| entity(listing, index)).collect(),
    }
}

fn entity(listing: &Listing, index: usize) -> Lines {
    let script = listing.script;
    let label = &script.entities()[index].label;
    let name = notation::spell_name(&script.bytes()[HEADER_BYTES + 8 * index..][..8]);
    let mut lines = vec![if name.trim_matches('"') == label {
        format!("entity {label}")
    } else {
        format!("entity {label} {name}")
    }];
    for (offset, slots) in listing.foreign_slots(index) {
        let slots = notation::spell_slots(listing.roles[index], &slots).join(", ");
        lines.push(format!("    script {slots} at {}", listing.target(Some(index), offset.into())));
    }
    for range in listing.ranges(index) {
        if !range.slots.is_empty() {
            let heading = format!("    script {}", range.slots);
            let is_shared = range.slots.contains([',', '-'])
                && script.bytes().get(usize::from(range.start)).is_some_and(|&byte| byte != 0);
            lines.push(if is_shared {
                commented(heading, "shared: each of these slots runs this script")
            } else {
                heading
            });
        }
        let are_one_row = |a: &Piece, b: &Piece| {
            a.1.is_none() && b.1.is_none() && listing.label_at(b.0).is_none()
        };
        for run in range.pieces.chunk_by(are_one_row) {
            let (offset, instruction) = run[0];
            lines.extend(label_line(listing, offset));
            match instruction {
                Some(instruction) => lines.push(statement(listing, &instruction)),
                None => lines.extend(rows(BYTES, &script.bytes()[offset.into()..][..run.len()])),
            }
        }
    }
    if index + 1 == script.entities().len() {
        lines.extend(label_line(listing, script.code().end));
    }
    lines
}

fn label_line(listing: &Listing, offset: u16) -> Option<String> {
    listing.label_at(offset).map(|label| format!("      {label}:"))
}

/// An instruction, with the start of its text or, where they are many, the names of its operands.
fn statement(listing: &Listing, instruction: &Instruction) -> String {
    const PREVIEW: usize = 48;
    let line = format!("        {}", listing.spell(instruction));
    let operands: Vec<_> = instruction.arguments().map(|argument| argument.operand).collect();
    match listing.text_of(instruction) {
        Some(text) if text.chars().count() > PREVIEW => {
            commented(line, &(text.chars().take(PREVIEW).collect::<String>() + "..."))
        }
        Some(text) if !text.is_empty() => commented(line, &text),
        _ if operands.len() > 2 && operands.iter().all(|operand| operand.kind != Kind::Compare) => {
            commented(
                line,
                &operands.iter().map(|operand| operand.name).collect::<Vec<_>>().join(", "),
            )
        }
        _ => line,
    }
}
