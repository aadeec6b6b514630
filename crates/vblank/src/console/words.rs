//! Small phrases.

use vblank_core::Location;
use vblank_project::Project;

/// "1 file", "2 files", "3 entries".
pub(crate) fn count(number: usize, noun: &str) -> String {
    match (number, noun.strip_suffix('y')) {
        (1, _) => format!("1 {noun}"),
        (_, Some(stem)) => format!("{number} {stem}ies"),
        (_, None) => format!("{number} {noun}s"),
    }
}

/// A location without the folder that everything in `project` shares.
pub(crate) fn place(location: &Location, project: &Project) -> String {
    let inside = project.path().ancestors().take(2).find_map(|folder| {
        location.file.strip_prefix(folder).ok().filter(|rest| rest.file_name().is_some())
    });
    let file = inside.map_or_else(|| location.file.clone(), Into::into);
    Location { file, place: location.place.clone() }.to_string()
}
