//! What an animation takes and never gives back.

use std::collections::{BTreeMap, HashMap};

use vblank_core::words;
use vblank_cvm::{Memory, Width};

use super::report::{Blame, Report};
use super::rules::MOVE_LEAKS;
use super::variables::{TAG_NONE, Variables, numbers};
use crate::battle::{Actor, Moment};

/// The sheets, palettes and tiles that are in use.
#[derive(Default)]
struct Holdings {
    sheet_tags: Vec<i64>,
    palette_tags: Vec<i64>,
    tiles: u32,
}

impl Holdings {
    fn of(variables: &Variables, memory: &mut Memory) -> Self {
        Self {
            sheet_tags: numbers(memory, &variables.sheet_tags),
            palette_tags: numbers(memory, &variables.palette_tags),
            tiles: numbers(memory, &variables.tile_bitmap).into_iter().map(i64::count_ones).sum(),
        }
    }
}

pub(super) struct Leaks {
    before: Holdings,
    /// Who last loaded each tag.
    loaders: HashMap<i64, Blame>,
    last_tiles: Blame,
    /// The size of the block that is being allocated.
    wanted_bytes: u32,
    /// The heap's new blocks by address, each with its size.
    blocks: BTreeMap<u32, (u32, Blame)>,
}

impl Leaks {
    pub(super) fn new(variables: &Variables, memory: &mut Memory) -> Self {
        let (loaders, last_tiles, wanted_bytes, blocks) = Default::default();
        Self { before: Holdings::of(variables, memory), loaders, last_tiles, wanted_bytes, blocks }
    }

    pub(super) fn call(&mut self, function: &str, arguments: &[u32], moment: &mut Moment) {
        let tag = match (function, arguments) {
            ("AllocSpriteTileRange" | "AllocSpritePalette", [tag, ..]) => *tag,
            ("LoadSpritePalette", [palette, ..]) => {
                moment.memory.read(palette + 4, Width::Half).unwrap_or(0)
            }
            ("AllocSpriteTiles", _) => return self.last_tiles = Blame::of_call(moment),
            ("AllocInternal", [_, bytes, ..]) => return self.wanted_bytes = *bytes,
            ("FreeInternal", [_, block, ..]) => return drop(self.blocks.remove(block)),
            _ => return,
        };
        self.loaders.insert((tag & 0xFFFF).into(), Blame::of_call(moment));
    }

    pub(super) fn block_is_allocated(&mut self, address: u32, moment: &mut Moment) {
        if address != 0 {
            self.blocks.insert(address, (self.wanted_bytes, Blame::of_call(moment)));
        }
    }

    /// Once the animation has come to rest. `actors` are those that still live.
    pub(super) fn judge(
        &self,
        actors: &[&Actor],
        variables: &Variables,
        memory: &mut Memory,
        report: &mut Report,
    ) {
        if let Some(actor) = actors.first() {
            let others = (actors.len() > 1).then(|| format!(", nor are {} more", actors.len() - 1));
            let message = format!(
                "the {} `{}` is never destroyed{}",
                actor.kind.name(),
                actor.name,
                others.unwrap_or_default()
            );
            report.add(
                MOVE_LEAKS,
                message,
                &Blame::on(actor.command),
                "it keeps its slot for the rest of the battle; destroy it when it is done",
            );
            // Whatever it holds has the same cause.
            return;
        }
        let now = Holdings::of(variables, memory);
        let [sheets, palettes] = [
            (&self.before.sheet_tags, &now.sheet_tags),
            (&self.before.palette_tags, &now.palette_tags),
        ]
        .map(|(before, now)| {
            let count = |tags: &[i64], tag: i64| tags.iter().filter(|&&own| own == tag).count();
            now.iter()
                .copied()
                .filter(|&tag| tag != TAG_NONE && count(now, tag) > count(before, tag))
                .collect::<Vec<_>>()
        });
        for tag in sheets.iter().chain(&palettes) {
            let what = match (sheets.contains(tag), palettes.contains(tag)) {
                (true, true) => "tiles and palette",
                (true, false) => "tiles",
                (false, _) => "colours",
            };
            let message = format!(
                "the {what} of {} are never freed",
                report.game.tag_name(memory.program(), *tag as u32)
            );
            let help = "`end` frees only the first 8 tags that the script loads, so unload any more, and free what C loads";
            report.add(
                MOVE_LEAKS,
                message,
                self.loaders.get(tag).unwrap_or(&Blame::default()),
                help,
            );
        }
        if sheets.is_empty() && now.tiles > self.before.tiles {
            let message = format!(
                "{} of sprite memory are never freed",
                words::count(now.tiles - self.before.tiles, "tile")
            );
            report.add(
                MOVE_LEAKS,
                message,
                &self.last_tiles,
                "free them when the sprite is destroyed",
            );
        }
        for (bytes, blame) in self.blocks.values() {
            report.add(
                MOVE_LEAKS,
                format!("a block of {} on the heap is never freed", words::count(bytes, "byte")),
                blame,
                "call `Free` when it is no longer needed",
            );
        }
    }
}
