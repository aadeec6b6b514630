//! A field, explained: its scripts, its tables and its lanes.

pub(super) mod lanes;
pub(super) mod tables;

use vblank_system::{Command, CommandId, Script};

use super::member::Origin;
use crate::text::Listing;

pub(super) fn scripts(script: &crate::Script, origin: &Origin) -> Vec<Script> {
    let listing = Listing::new(script);
    let mut scripts = Vec::new();
    for (index, entity) in script.entities().iter().enumerate() {
        // A lone RET is an empty slot, which the tables show in less room.
        let mut ranges = listing.ranges(index);
        ranges.retain(|range| range.instructions().any(|instruction| !instruction.is_return()));
        scripts.extend(ranges.iter().map(|range| {
            let commands = range.instructions().map(|instruction| Command {
                id: CommandId(instruction.offset().into()),
                location: Some(origin.locate(instruction.offset())),
                text: listing.spell(&instruction),
                meaning: listing.explain(&instruction),
            });
            let title = format!("{}: {}", entity.label, range.slots);
            Script { title, commands: commands.collect() }
        }));
    }
    scripts
}
