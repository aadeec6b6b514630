//! Which files make up a project.

use std::path::{Path, PathBuf};

use vblank_files::{FileError, Files, has_extension, normalize};

/// `gflib` held the sprite engine in pokeemerald until 2024.
const SOURCE_FOLDERS: [&str; 2] = ["src", "gflib"];
const INCLUDE_FOLDERS: [&str; 2] = ["include", "gflib"];
const EXTENSIONS: &[&str] = &["c", "h"];

pub(super) struct Layout {
    /// Where the Makefile is, and where the paths of pictures start.
    pub root: PathBuf,
    /// The one file that was asked for. The rest of its checkout only answers its references.
    pub focus: Option<PathBuf>,
    pub sources: Vec<PathBuf>,
    pub fragments: Vec<PathBuf>,
}

impl Layout {
    pub(super) fn fits(files: &Files, path: &Path) -> bool {
        let holds_c = |folder: &Path| {
            files.list(folder).is_ok_and(|paths| paths.iter().any(|path| is_source(path)))
        };
        if files.is_folder(path) {
            holds_c(&path.join("src")) || holds_c(path)
        } else {
            has_extension(path, EXTENSIONS)
        }
    }

    pub(super) fn of(files: &Files, path: &Path) -> Result<Self, FileError> {
        if files.is_folder(path) {
            let mut layout = Self::of_checkout(files, normalize(path))?;
            if layout.sources.is_empty() {
                let loose = files.list(path)?.into_iter().filter(|path| is_source(path));
                layout.sources.extend(loose.map(|path| normalize(&path)));
            }
            return Ok(layout);
        }
        files.size(path)?;
        let file = normalize(path);
        let mut layout = match checkout_around(files, &file) {
            Some(root) => Self::of_checkout(files, root)?,
            None => {
                let folder = file.with_file_name("");
                let root = if folder.ends_with("src") { folder.with_file_name("") } else { folder };
                Self { root, focus: None, sources: Vec::new(), fragments: Vec::new() }
            }
        };
        // Opened from inside `src`, the same file has a path that goes up and down again.
        let absolute = |path: &Path| std::path::absolute(path).ok().map(|path| normalize(&path));
        let mut known = layout.sources.iter().chain(&layout.fragments);
        let known = known
            .find(|own| own.file_name() == file.file_name() && absolute(own) == absolute(&file))
            .cloned();
        layout.sources.extend(known.is_none().then(|| file.clone()));
        Ok(Self { focus: known.or(Some(file)), ..layout })
    }

    fn of_checkout(files: &Files, root: PathBuf) -> Result<Self, FileError> {
        let mut paths = Vec::new();
        for folder in SOURCE_FOLDERS.map(|folder| root.join(folder)) {
            if files.is_folder(&folder) {
                paths.extend(files.walk(&folder)?);
            }
        }
        paths.retain(|path| has_extension(path, EXTENSIONS));
        let (sources, fragments) = paths.into_iter().partition(|path| is_source(path));
        Ok(Self { root, focus: None, sources, fragments })
    }

    pub(super) fn include_folders(&self) -> Vec<PathBuf> {
        INCLUDE_FOLDERS.map(|folder| self.root.join(folder)).into()
    }

    /// A path as the project's own files would spell it.
    pub(super) fn spell(&self, path: &Path) -> String {
        path.strip_prefix(&self.root).unwrap_or(path).to_string_lossy().replace('\\', "/")
    }
}

fn is_source(path: &Path) -> bool {
    has_extension(path, &["c"]) && !has_extension(&path.with_extension(""), &["inc"])
}

fn checkout_around(files: &Files, file: &Path) -> Option<PathBuf> {
    let depth = std::path::absolute(file).ok()?.components().count();
    let folders =
        std::iter::successors(Some(file.to_owned()), |path| Some(normalize(&path.join(".."))));
    let has_engine = |root: &PathBuf| {
        INCLUDE_FOLDERS.iter().any(|folder| files.is_file(&root.join(folder).join("sprite.h")))
    };
    folders.skip(1).take(depth).find(has_engine)
}
