//! Small fields, written in a line or two, and runs of them.

use crate::adapter::run::Run;
use crate::player::Event;
use crate::text::{self, Assembly};
use serde_json::Value;
use vblank_core::Diagnostic;
use vblank_files::Text;

pub(crate) const FLOOR: &str = "floor -500,-500,0, 500,-500,0, 500,500,0, -500,500,0\n";
/// Along x through the origin. Its zone reaches from y = -33 to 33.
pub(crate) const LINE: &str = "LINE -100,0,0, 100,0,0";

/// An entity with this init and an empty main. In `scripts`, as in `init`, ` / ` ends a statement.
pub(crate) fn entity(label: &str, init: &str, scripts: &str) -> String {
    format!("entity {label} / script init / {init} / RET / script main / RET / {scripts}\n")
        .replace(" / ", "\n")
}

pub(crate) fn hero() -> String {
    entity("hero", "CHAR 0 / PC 0", "")
}

/// A line each of whose `slots` plays the sound of its own number.
pub(crate) fn chime(slots: &[u8]) -> String {
    let scripts: Vec<String> =
        slots.iter().map(|slot| format!("script {slot} / SOUND {slot}, 0 / RET")).collect();
    entity("chime", LINE, &scripts.join(" / "))
}

pub(crate) fn try_assemble(source: &str) -> Result<Assembly, Vec<Diagnostic>> {
    text::assemble(Text::new("room.ff7", source))
}

pub(crate) fn assemble(source: &str) -> Assembly {
    try_assemble(source).unwrap_or_else(|errors| panic!("{}\n{source}", errors[0]))
}

/// Every frame of a run until it is over.
pub(crate) fn play(source: &str, setup: Value) -> Vec<Run> {
    let mut run =
        Run::new(assemble(source).field, &serde_json::from_value(setup).unwrap()).unwrap();
    let mut frames = Vec::new();
    while frames.is_empty() || !run.is_over() {
        run.tick(None);
        frames.push(run.clone());
        assert!(frames.len() < 5000, "the run does not end");
    }
    frames
}

/// Each sound, with its frame.
pub(crate) fn timed_sounds(frames: &[Run]) -> Vec<(u32, u16)> {
    let sound = |run: &Run, event: &Event| {
        if let Event::Sound { id, .. } = *event { Some((run.frame(), id)) } else { None }
    };
    frames
        .iter()
        .flat_map(|run| run.events().iter().filter_map(move |event| sound(run, event)))
        .collect()
}

pub(crate) fn sounds(frames: &[Run]) -> Vec<u16> {
    timed_sounds(frames).into_iter().map(|(_, id)| id).collect()
}

pub(crate) fn story(frames: &[Run]) -> Vec<String> {
    frames.iter().flat_map(Run::log_entries).map(|entry| entry.brief()).collect()
}

pub(crate) fn end(frames: &[Run]) -> [i32; 3] {
    frames.last().unwrap().player().hero().position().into()
}
