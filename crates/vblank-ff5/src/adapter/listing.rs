//! Effects, routines and rows in words.

use vblank_system::{Command, CommandId, Entry, Length, Script, Table};

use crate::format::{Row, Special};
use crate::spellbook::{Effect, Spellbook};

pub(super) fn entry(
    name: String,
    book: &Spellbook,
    effect: &Effect,
    length: Option<Length>,
) -> Entry {
    let special = Special::find(effect.parts.special).map_or("a broken special", |it| it.name);
    let number = book.rom().map(|_| format!("0x{:02X}, ", effect.row)).unwrap_or_default();
    let detail = format!("{number}routine {}, {special}", book.routine_name(effect.parts.routine));
    let kind = match effect {
        Effect { lead_in: true, .. } => "lead-in",
        Effect { summon: Some(_), .. } => "summon",
        _ => "effect",
    };
    Entry { name, kind, location: effect.location.clone(), length, detail }
}

pub(super) fn command_id(routine: u16, offset: usize) -> CommandId {
    CommandId(u64::from(routine) << 32 | offset as u64)
}

pub(super) fn script(book: &Spellbook, routine: u16) -> Script {
    let commands = book.explain(routine).into_iter().map(|line| Command {
        id: command_id(routine, line.offset),
        location: line.location,
        text: line.text,
        meaning: line.meaning,
    });
    Script {
        title: format!("routine {}", book.routine_name(routine)),
        commands: commands.collect(),
    }
}

/// What each effect of a chain is made of.
pub(super) fn rows(book: &Spellbook, chain: &[&Effect]) -> Table {
    let describe = |effect: &&Effect| {
        let row = effect.parts;
        let mut special = Special::find(row.special).map_or_else(
            || format!("${:02X}, which is broken", row.special),
            |special| format!("{}: {}", special.name, special.help),
        );
        special.extend(row.fast.then_some(" A tick is one frame."));
        special.extend(row.once.then_some(" It plays once, at slot 0."));
        let sound = match row.sound {
            Row::NO_SOUND => "none".to_owned(),
            sound => format!("${sound:02X}"),
        };
        let graphics = name_or_number(row.graphics, book.sheets());
        vec![
            effect.name.clone(),
            graphics,
            name_or_number(row.palette, book.palettes()),
            sound,
            special,
        ]
    };
    Table {
        title: "Rows".to_owned(),
        columns: vec!["effect", "graphics", "palette", "sound", "special"],
        rows: chain.iter().map(describe).collect(),
    }
}

fn name_or_number<'a>(
    number: u8,
    mut known: impl Iterator<Item = (u8, Option<&'a str>)>,
) -> String {
    let name = known.find(|&(known, _)| known == number).and_then(|(_, name)| name);
    name.map_or_else(|| format!("${number:02X}"), str::to_owned)
}
