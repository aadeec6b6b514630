//! Final Fantasy VII: archives, loose fields and field texts.

mod assembly;
mod clip;
mod context;
mod lanes;
mod map;
mod member;
mod playback;
mod source;
mod tables;

use vblank_ff7::{check, text};

use crate::interface::Scope::{Assembly, Playback};
use crate::interface::ValueKind::{Integer, List, Switch, Text};
use crate::interface::{Setting, System};

pub(super) const SYSTEM: System = System {
    name: "Final Fantasy VII",
    sources: "an FF7 archive (flevel.lgp), a PC or PlayStation field, a field text (.ff7), or a folder of fields",
    text_extensions: &[text::EXTENSION],
    line_comment: ";",
    settings: &[
        Setting::new(
            Playback,
            "from",
            Text("X,Y"),
            "Where the player arrives; add ,Z to choose between floors",
        ),
        Setting::new(
            Playback,
            "cross",
            List("ENTITY"),
            "Walk across this entity's line; may be repeated",
        ),
        Setting::new(Playback, "to", List("X,Y"), "Then walk to this point; may be repeated"),
        Setting::new(Playback, "run", Switch, "Run, at four times the speed of walking"),
        Setting::new(Playback, "ok", Switch, "Press OK on nearing each line, and at each --to"),
        Setting::new(
            Playback,
            "magnify",
            Integer("K"),
            "Draw the map K times closer, following the player",
        ),
        Setting::new(Playback, "rules", Text("RULES"), "game (the default), documented, pc or psx"),
        Setting::new(
            Playback,
            "party",
            Text("IDS"),
            "One to three character ids, leader first, such as 0,1,2",
        ),
        Setting::new(
            Playback,
            "vars",
            List("VAR=N"),
            "Set a variable before entering, such as 'var[2][0]=100'; may be repeated",
        ),
        Setting::new(
            Assembly,
            assembly::INTO,
            Text("NAME"),
            "The field of the archive that the text replaces, if not its namesake",
        ),
        Setting::new(
            Assembly,
            assembly::ROOM,
            Switch,
            "Also write the text's walkmesh, gateways and order of models",
        ),
    ],
    rules: || {
        check::RULES
            .iter()
            .copied()
            .chain([text::BAD_TEXT, member::DAMAGED, playback::FAULT])
            .collect()
    },
    help: text::help,
    recognizes: member::is_source,
    open: source::open,
};
