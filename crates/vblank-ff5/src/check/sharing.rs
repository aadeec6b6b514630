//! Edits that reach rows which their author may not have in mind.

use std::collections::{BTreeMap, BTreeSet};

use vblank_core::words::list;
use vblank_core::{Diagnostic, Location};

use crate::rules::SHARED_EDIT;
use crate::spellbook::{Part, Spellbook, Unused};

/// A finding for each edited part that is used by a row with no `effect` section, or by the game.
pub(super) fn shared_edits(book: &Spellbook, base: &Spellbook) -> Vec<Diagnostic> {
    let mut reached: BTreeMap<Part, BTreeSet<u16>> = BTreeMap::new();
    let changed = book.changed_rows().iter().filter_map(|&row| book.effect(row));
    for effect in changed.filter(|effect| !book.defines(Part::Row(effect.row))) {
        for part in book.chain(effect).into_iter().flat_map(|link| book.parts_changed(base, link)) {
            reached.entry(part).or_default().insert(effect.row);
        }
    }
    for part in (0..128).map(Part::Palette).chain((0..16).map(Part::MaskPalette)) {
        if book.part_differs(base, part) && !book.other_users(part).is_empty() {
            reached.entry(part).or_default();
        }
    }
    let reached = Vec::from_iter(reached);
    let mut unused = None;
    // The frames of one movement are one edit.
    let groups = reached.chunk_by(|(a, rows), (b, others)| {
        matches!((a, b), (Part::Frame(_), Part::Frame(_))) && rows == others
    });
    let findings = groups.map(|group| {
        let (parts, rows) = (
            Vec::from_iter(group.iter().map(|(part, _)| *part)),
            Vec::from_iter(group[0].1.iter().copied()),
        );
        let users = (!rows.is_empty())
            .then(|| book.list_rows(&rows))
            .into_iter()
            .chain(book.other_users(parts[0]));
        let unused = unused.get_or_insert_with(|| Unused::of(book, &[]));
        SHARED_EDIT
            .report(format!(
                "this edit of {} also changes {}",
                describe(&parts),
                list(users, "and")
            ))
            .with_help(help(&parts, unused))
            .at(place(book, parts[0]))
    });
    findings.collect()
}

fn describe(parts: &[Part]) -> String {
    let numbers = list(parts.iter().map(|part| format!("${:02X}", part.number())), "and");
    format!("{}{} {numbers}", parts[0].noun(), if parts.len() > 1 { "s" } else { "" })
}

fn help(parts: &[Part], unused: &mut Unused) -> String {
    const OWN: &str = "start from `vblank disasm ROM NAME --own`";
    const MEANT: &str = "if you mean to change a row, give it an `effect` section";
    let number = match parts[0] {
        Part::Row(_) => return format!("those go on with this row by `then`; {MEANT}"),
        Part::Palette(_) => unused.take_palette(None, 8).ok().map(u16::from),
        Part::MaskPalette(_) => unused.take_mask_palette().map(u16::from),
        Part::Routine(_) => unused.take_routines(None, 1).ok(),
        Part::Frame(first) => {
            let frames: BTreeSet<u16> = parts.iter().map(|part| part.number()).collect();
            let bank = |frame: u16, by: i16| frame.wrapping_add_signed(by) / 128;
            let in_one_bank = |by| frames.iter().all(|&frame| bank(frame, by) == bank(first, by));
            unused.take_frames(&frames, in_one_bank).ok().map(|by| first.wrapping_add_signed(by))
        }
    };
    match number {
        Some(number) => format!("use the unused number ${number:02X}, or {OWN}; {MEANT}"),
        None => format!("the ROM has no unused number for it; {MEANT}"),
    }
}

/// Where the edit is written. A part that has changed without being written has no such place.
fn place(book: &Spellbook, part: Part) -> Option<Location> {
    book.definition_of(part).cloned().or_else(|| Some(Location::whole(book.rom()?.path())))
}
