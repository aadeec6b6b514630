//! Paths and file names.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

/// `path` without `.` and with each `name/..` taken out, so that one file has one spelling.
pub fn normalize(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if plain.file_name().is_some() => drop(plain.pop()),
            _ => plain.push(component),
        }
    }
    plain
}

/// Whether `path` ends in one of `extensions`, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension()
        .is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// The one spelling of `path` from the root, without following links.
pub fn absolute(path: &Path) -> PathBuf {
    normalize(std::path::absolute(Path::new(".").join(path)).as_deref().unwrap_or(path))
}

/// `path` as a file in `folder` should spell it: relative, with `/`, so that it gives away nothing
/// about the user's machine. Only a path on another drive stays absolute.
///
/// ```
/// use std::path::Path;
///
/// assert_eq!(vblank_files::relative(Path::new("roms/a.sfc"), Path::new("edits")), "../roms/a.sfc");
/// ```
pub fn relative(path: &Path, folder: &Path) -> String {
    let (path, folder) = (absolute(path), absolute(folder));
    let shared = path.components().zip(folder.components()).take_while(|(a, b)| a == b).count();
    if shared == 0 {
        return path.to_string_lossy().into_owned();
    }
    let up = folder.components().skip(shared).map(|_| Component::ParentDir);
    let parts = up.chain(path.components().skip(shared));
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// A file stem that is safe on every system, for a name out of a user's file.
///
/// Different names can give one stem, which [`FileStems`] avoids.
///
/// ```
/// assert_eq!(vblank_files::file_name_for("../src/a.c:sAnim[2]"), "src_a_c_sAnim_2");
/// assert_eq!(vblank_files::file_name_for("con"), "con_");
/// ```
pub fn file_name_for(name: &str) -> String {
    const MAX_LENGTH: usize = 100;
    let words = name
        .split(|c: char| !c.is_ascii_alphanumeric() && c != '-')
        .filter(|word| !word.is_empty());
    let mut stem = words.collect::<Vec<_>>().join("_").trim_start_matches('-').to_owned();
    stem.truncate(MAX_LENGTH);
    let device = stem.trim_end_matches(|c: char| c.is_ascii_digit()).to_ascii_lowercase();
    if stem.is_empty() || ["con", "prn", "aux", "nul", "com", "lpt"].contains(&device.as_str()) {
        stem.push('_');
    }
    stem
}

/// Gives out file stems that are safe, and differ even where file names ignore case.
///
/// ```
/// let mut stems = vblank_files::FileStems::default();
/// assert_eq!(["a/b", "A:B", "a_b_2"].map(|name| stems.take(name)), ["a_b", "A_B.2", "a_b_2"]);
/// ```
#[derive(Debug, Default)]
pub struct FileStems {
    uses: HashMap<String, u32>,
}

impl FileStems {
    /// A stem for `name` that has not been given out before.
    pub fn take(&mut self, name: &str) -> String {
        let stem = file_name_for(name);
        let uses = self.uses.entry(stem.to_lowercase()).or_default();
        *uses += 1;
        // No stem has a dot of its own.
        if *uses == 1 { stem } else { format!("{stem}.{uses}") }
    }
}
