//! Paths as seen from the project, which say nothing of the machine that it is on.

use std::path::{MAIN_SEPARATOR, Path};

use vblank_core::Location;
use vblank_files::{absolute, relative};

use super::Project;

impl Project {
    /// `location`, with its file's path from the project's folder.
    pub fn place(&self, location: &Location) -> Location {
        let file = relative(&location.file, self.folder());
        let file = if file.is_empty() {
            location.file.file_name().unwrap_or_default()
        } else {
            file.as_ref()
        };
        Location { file: Path::new(file).into(), place: location.place.clone() }
    }

    /// `message`, with each path in it that leads through the project's folder, or from the root
    /// to beside it, made to start from that folder.
    pub fn with_relative_paths(&self, message: &str) -> String {
        let mut message = replace_folder(message, self.folder(), "");
        let real = self.folder().canonicalize().ok();
        for folder in real.into_iter().chain([absolute(self.folder())]) {
            for (depth, ancestor) in
                folder.ancestors().enumerate().filter(|(_, it)| it.parent().is_some())
            {
                message = replace_folder(&message, ancestor, &"../".repeat(depth));
            }
        }
        message
    }

    /// The folder that was opened, or the one that holds the file.
    fn folder(&self) -> &Path {
        let parent = self.path.parent().filter(|_| !self.files.is_folder(&self.path));
        parent.unwrap_or(&self.path)
    }
}

/// Replaces `folder` and its separator wherever a path in `text` starts with them.
fn replace_folder(text: &str, folder: &Path, replacement: &str) -> String {
    let folder = folder.to_string_lossy();
    let folder = format!("{}{MAIN_SEPARATOR}", folder.trim_end_matches(['/', MAIN_SEPARATOR]));
    let mut pieces = text.split(&folder);
    let mut replaced = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let starts_a_path = folder.len() > 1
            && replaced.chars().next_back().is_none_or(|before| " `'\"(".contains(before));
        replaced.push_str(if starts_a_path { replacement } else { &folder });
        replaced.push_str(piece);
    }
    replaced
}

#[test]
fn only_the_start_of_a_path_is_replaced() {
    let text = format!("`a{0}b.png` is not data{0}a{0}b.png", MAIN_SEPARATOR);
    assert_eq!(replace_folder(&text, Path::new("a"), ""), text.replacen(&text[1..3], "", 1));
}
