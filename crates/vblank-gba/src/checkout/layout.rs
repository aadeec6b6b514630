//! Which files make up a project.

use std::collections::{BTreeSet, HashMap};
use std::path::{Component, Path, PathBuf};

use vblank_files::{FileError, Files, has_extension, normalize};

/// `gflib` held the sprite engine in pokeemerald until 2024.
const SOURCE_FOLDERS: [&str; 2] = ["src", "gflib"];
const INCLUDE_FOLDERS: [&str; 2] = ["include", "gflib"];
const EXTENSIONS: &[&str] = &["c", "h"];

/// The files of a project.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Layout {
    /// Where the Makefile is, and where the paths of pictures start.
    pub root: PathBuf,
    /// The part that was asked for. The rest of the checkout only answers its references.
    pub focus: Focus,
    /// The file of each translation unit.
    pub sources: Vec<PathBuf>,
    /// The headers among the sources, which may hold definitions.
    pub fragments: Vec<PathBuf>,
    /// Whether `root` holds a whole game, and not just some C files.
    pub is_checkout: bool,
}

/// The part of a project that was asked for.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Focus {
    /// All of it.
    #[default]
    Whole,
    /// A folder inside it.
    Folder(PathBuf),
    /// One file.
    File(PathBuf),
}

impl Focus {
    /// Whether a file lies in this part.
    pub fn covers(&self, file: &Path) -> bool {
        match self {
            Self::Whole => true,
            Self::Folder(path) | Self::File(path) => file.starts_with(path),
        }
    }
}

impl Layout {
    pub(super) fn fits(files: &Files, path: &Path) -> bool {
        if files.is_folder(path) {
            locate(files, path).is_some()
        } else {
            has_extension(path, EXTENSIONS) || is_script(path) && locate(files, path).is_some()
        }
    }

    pub(super) fn of(files: &Files, path: &Path) -> Result<Self, FileError> {
        let is_folder = files.is_folder(path);
        if !is_folder {
            files.size(path)?;
        }
        let (mut layout, path) = match locate(files, path) {
            Some((root, inside)) if inside.as_os_str().is_empty() => {
                return Self::of_checkout(files, root);
            }
            Some((root, inside)) => (Self::of_checkout(files, root.clone())?, root.join(inside)),
            None if is_folder => (Self::of_checkout(files, normalize(path))?, path.to_owned()),
            None => {
                let folder = normalize(path).with_file_name("");
                let root = if folder.ends_with("src") { folder.with_file_name("") } else { folder };
                (Self { root, ..Self::default() }, normalize(path))
            }
        };
        let is_known =
            layout.sources.iter().chain(&layout.fragments).any(|own| own.starts_with(&path));
        if !is_folder {
            layout.sources.extend((!is_known && !is_script(&path)).then(|| path.clone()));
            layout.focus = Focus::File(path);
        } else if normalize(&path) == layout.root {
            layout.add_sources(files.list(&path)?);
        } else {
            layout.add_sources(if is_known { Vec::new() } else { files.walk(&path)? });
            layout.focus = Focus::Folder(path);
        }
        Ok(layout)
    }

    fn add_sources(&mut self, paths: Vec<PathBuf>) {
        self.sources
            .extend(paths.iter().filter(|path| is_source(path)).map(|path| normalize(path)));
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
        Ok(Self {
            is_checkout: is_checkout(files, &root),
            root,
            focus: Focus::Whole,
            sources,
            fragments,
        })
    }

    /// Where `#include` looks.
    pub fn include_folders(&self) -> Vec<PathBuf> {
        INCLUDE_FOLDERS.map(|folder| self.root.join(folder)).into()
    }

    /// A path as the project's own files would spell it, such as `graphics/balls/net.png`.
    pub fn spell(&self, path: &Path) -> String {
        spell_from(&self.root, path)
    }

    /// The file with which the names of a unit's items begin: its path from what was opened.
    pub(super) fn name_prefix(&self, source: &Path) -> Option<String> {
        match &self.focus {
            Focus::File(file) if file == source => None,
            Focus::Folder(folder) if source.starts_with(folder) => Some(spell_from(folder, source)),
            _ => Some(self.spell(source)),
        }
    }
}

/// The paths to open so as to cover each C file of `inside`, which are the files in and below `folder`.
pub(super) fn paths_covering(files: &Files, folder: &Path, inside: &[PathBuf]) -> Vec<PathBuf> {
    if locate(files, folder).is_some() {
        let is_ours = |path: &PathBuf| has_extension(path, EXTENSIONS) || is_script(path);
        return Vec::from_iter(inside.iter().any(is_ours).then(|| folder.to_owned()));
    }
    let mut checkouts = HashMap::new();
    let mut project_of = |file: &Path| {
        let mut folders: Vec<&Path> =
            file.ancestors().skip(1).take_while(|it| it.starts_with(folder)).collect();
        folders.reverse();
        let mut is_root =
            |it: &Path| *checkouts.entry(it.to_owned()).or_insert_with(|| is_checkout(files, it));
        let holds_file =
            |it: &Path| SOURCE_FOLDERS.iter().any(|name| file.starts_with(it.join(name)));
        let root =
            folders.iter().find(|it| is_root(it)).or(folders.iter().find(|it| holds_file(it)));
        root.or(folders.last()).map_or(folder, |root| root).to_owned()
    };
    let projects: BTreeSet<PathBuf> =
        inside.iter().filter(|it| is_source(it)).map(|it| project_of(it)).collect();
    // A pasted header has no C file beside it to include it.
    let headers = inside.iter().filter(|path| {
        has_extension(path, &["h"])
            && !path.ancestors().any(|folder| projects.contains(folder))
            && files.text(path).is_ok_and(|text| text.as_str().contains("ANIMCMD_"))
    });
    projects.iter().chain(headers).cloned().collect()
}

fn spell_from(folder: &Path, path: &Path) -> String {
    path.strip_prefix(folder).unwrap_or(path).to_string_lossy().replace('\\', "/")
}

fn is_source(path: &Path) -> bool {
    has_extension(path, &["c"]) && !has_extension(&path.with_extension(""), &["inc"])
}

fn is_script(path: &Path) -> bool {
    has_extension(path, &["s"])
}

fn is_checkout(files: &Files, folder: &Path) -> bool {
    let has_header = |name: &&str| files.is_file(&folder.join(name).join("sprite.h"));
    // A checkout must be listed, which a host that fetches files by name cannot do.
    !files.is_in_memory() && INCLUDE_FOLDERS.iter().any(has_header)
}

/// The root of the checkout that is or holds `path`, and the way from there to `path`.
fn locate(files: &Files, path: &Path) -> Option<(PathBuf, PathBuf)> {
    locate_as_spelt(files, path).or_else(|| locate_as_spelt(files, &without_links(path)?))
}

fn locate_as_spelt(files: &Files, path: &Path) -> Option<(PathBuf, PathBuf)> {
    let absolute = normalize(&std::path::absolute(Path::new(".").join(path)).ok()?);
    let spelt =
        std::iter::successors(Some(normalize(path)), |path| Some(normalize(&path.join(".."))));
    let (root, above) =
        spelt.zip(absolute.ancestors()).find(|(root, _)| is_checkout(files, root))?;
    Some((root, absolute.strip_prefix(above).ok()?.to_owned()))
}

/// `path` with its symbolic links followed. A relative path stays relative.
fn without_links(path: &Path) -> Option<PathBuf> {
    let real = path.canonicalize().ok()?;
    if path.is_absolute() {
        return Some(real);
    }
    let here = Path::new(".").canonicalize().ok()?;
    let (steps, shared) =
        here.ancestors().enumerate().find(|(_, above)| real.starts_with(above))?;
    let up: PathBuf = std::iter::repeat_n(Component::ParentDir, steps).collect();
    Some(up.join(real.strip_prefix(shared).ok()?))
}
