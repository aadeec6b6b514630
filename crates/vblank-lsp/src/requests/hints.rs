//! The frame on which each command first runs, at the end of its line.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use vblank_core::Location;
use vblank_files::absolute;
use vblank_project::{Project, StartFrames};
use vblank_system::Setup;

use super::query::{Answer, Query};

/// A command that has not run after a minute gets no hint.
const MAX_FRAMES: u32 = 3600;

/// Several entries may run one command. Its frame is that of the entry defined nearest above it,
/// so an animation's commands count from its own start, and not from that of the scene.
pub(super) fn hints(query: &Query) -> Answer {
    if query.syntax.language.is_foreign {
        return Ok(Value::Null);
    }
    let (setup, visible) =
        (Setup::default(), query.params.range.start.line..=query.params.range.end.line);
    let line_of = |location: &Location| {
        Some(location.line()? - 1).filter(|_| absolute(&location.file) == query.path)
    };
    let mut hints: BTreeMap<u32, Value> = BTreeMap::new();
    for source in query.workspace.sources_of(&query.path) {
        let Ok(project) = Project::open(&source, query.workspace.files(), &setup) else { continue };
        let mut entries = project.entries().map(|all| all.value).unwrap_or_default();
        entries.sort_by_cached_key(|entry| line_of(&entry.location));
        // Later entries win, so those below the visible lines go first.
        let below =
            entries.partition_point(|entry| line_of(&entry.location) <= Some(*visible.end()));
        entries.rotate_left(below);
        for entry in entries {
            query.unless_outdated()?;
            let Ok(clip) = project.clip(Some(&entry.name), &setup) else { continue };
            let commands = clip.scripts().into_iter().flat_map(|script| script.commands);
            let commands = commands.filter_map(|it| Some((line_of(it.location.as_ref()?)?, it.id)));
            let commands: Vec<_> = commands.filter(|(line, _)| visible.contains(line)).collect();
            if commands.is_empty() {
                continue;
            }
            let (starts, own_line) =
                (StartFrames::of(&*clip, MAX_FRAMES), line_of(&entry.location));
            // Backwards, so that the first command of a line has the last word.
            for (line, id) in commands.into_iter().rev() {
                let is_nearer = own_line <= Some(line) || !hints.contains_key(&line);
                if let Some(frame) = starts.get(id).filter(|_| is_nearer) {
                    let hint = json!({
                        "position": query.document.end_of_line(line),
                        "label": format!("frame {frame}"),
                        "tooltip": format!("first runs on frame {frame} of {}", entry.name),
                        "paddingLeft": true,
                    });
                    hints.insert(line, hint);
                }
            }
        }
    }
    Ok(hints.into_values().collect())
}
