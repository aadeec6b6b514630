//! Final Fantasy VII: archives, loose fields and field texts.

mod assembly;
mod clip;
mod context;
mod fingerprint;
mod lanes;
mod map;
mod member;
mod playback;
mod source;
mod tables;

use crate::{check, text};

use vblank_system::Scope::{Assembly, Playback};
use vblank_system::ValueKind::{Integer, List, Switch, Text};
use vblank_system::{SetupKey, System};

/// This system, for the list in `vblank-project`.
pub const SYSTEM: System = System {
    id: "ff7",
    name: "Final Fantasy VII",
    sources: "an FF7 archive (flevel.lgp), a PC or PlayStation field, a field text (.ff7), or a folder of fields",
    text_extensions: &[text::EXTENSION],
    line_comment: ";",
    setup_keys: &[&[
        SetupKey::new(
            Playback,
            "from",
            "Where the player arrives; add ,Z to choose between floors",
        )
        .flag(Text("X,Y")),
        SetupKey::new(Playback, "cross", "Walk across this entity's line; may be repeated")
            .flag(List("ENTITY")),
        SetupKey::new(Playback, "to", "Then walk to this point; may be repeated").flag(List("X,Y")),
        SetupKey::new(Playback, "run", "Run, at four times the speed of walking").flag(Switch),
        SetupKey::new(Playback, "ok", "Press OK on nearing each line, and at each --to")
            .flag(Switch),
        SetupKey::new(Playback, "magnify", "Draw the map K times closer, following the player")
            .flag(Integer("K")),
        SetupKey::new(Playback, "rules", "game (the default), documented, pc or psx")
            .flag(Text("RULES")),
        SetupKey::new(Playback, "party", "One to three character ids, leader first, such as 0,1,2")
            .flag(Text("IDS")),
        SetupKey::new(
            Playback,
            "vars",
            "Set a variable before entering, such as 'var[2][0]=100'; may be repeated",
        )
        .flag(List("VAR=N")),
        SetupKey::new(
            Assembly,
            assembly::INTO,
            "The field of the archive that the text replaces, if not its namesake",
        )
        .flag(Text("NAME")),
        SetupKey::new(
            Assembly,
            assembly::ROOM,
            "Also write the text's walkmesh, gateways and order of models",
        )
        .flag(Switch),
    ]],
    rules: || {
        check::RULES
            .iter()
            .copied()
            .chain([text::BAD_TEXT, member::DAMAGED, playback::FAULT])
            .collect()
    },
    help: text::help,
    recognizes: member::is_source,
    sources_in: member::sources_in,
    open: source::open,
};
