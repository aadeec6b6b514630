//! The older version of a project: another path, or a git revision.
//!
//! A revision is the working tree with the files that differ laid over it in memory. Nothing is
//! checked out, and files that git ignores, such as a ROM, serve both versions.

use std::io::{BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use vblank_core::{Location, Rule};
use vblank_files::{Files, absolute, normalize};
use vblank_system::{Error, Result, Setup, ValueKind, WithNotes};

use crate::{Project, SYSTEMS};

/// What git gives as the mode of a file that a version lacks.
const NO_FILE: &str = "000000";
/// How the modes of ordinary files begin. Links and submodules have others.
const ORDINARY: &str = "100";
const LFS_POINTER: &[u8] = b"version https://git-lfs";

/// Opens `old`, which is a path if there is one, and otherwise a revision of the repository that holds `new`.
pub fn open_old(old: &Path, new: &Project, setup: &Setup) -> Result<WithNotes<Project>> {
    let old = open_path_or_revision(old, new, setup)?;
    new.refuse_keys_unused_with(Some(&old.value))?;
    Ok(old)
}

fn open_path_or_revision(old: &Path, new: &Project, setup: &Setup) -> Result<WithNotes<Project>> {
    if old.symlink_metadata().is_ok() {
        let old = Project::open_with_others(old, new.files().clone(), setup)?;
        return Ok(in_place_of(new, &old, setup).unwrap_or(old).into());
    }
    let unknown = |cause: Error| {
        Rule::FAILED
            .report(format!(
                "there is no such file or folder, and git finds no such revision: {cause}"
            ))
            .at(Location::whole(old))
            .with_help("in a shallow clone, fetch the revision first")
    };
    let repository = Repository::holding(new.path()).map_err(unknown)?;
    let commit = format!("{}^{{commit}}", old.to_string_lossy());
    let commit = repository
        .text(&["rev-parse", "--verify", "--end-of-options", &commit])
        .map_err(unknown)?;
    let WithNotes { value: files, omitted, .. } =
        repository.files_at(commit.trim(), new.files().clone())?;

    let Repository { source, inner, .. } = &repository;
    if repository.text(&["cat-file", "-e", &format!("{}:{inner}", commit.trim())]).is_err() {
        let note = Rule::note(Rule::FAILED.code, "")
            .report(format!("revision {} does not have this", old.display()));
        let note = note.at(Location::whole(new.path()));
        return Ok(WithNotes::new(Project::absent(source, files), vec![note]));
    }
    Ok(WithNotes {
        omitted,
        ..Project::open_after(read_through(new), source, files, setup)?.into()
    })
}

/// `old`, opened as if its files lay where those of `new` do, so that the two share what is alike.
fn in_place_of(new: &Project, old: &Project, setup: &Setup) -> Option<Project> {
    let inner = |project: &Project| {
        Some(absolute(project.path()).strip_prefix(absolute(project.root()?)).ok()?.to_owned())
    };
    // A file that a key names is one file for both versions, wherever it lies.
    let mut keys = SYSTEMS.iter().flat_map(|system| system.keys());
    let names_a_file =
        keys.any(|it| it.flag == Some(ValueKind::Path) && setup.get(it.name).is_some());
    if inner(old)? != inner(new)? || names_a_file {
        return None;
    }
    let files = new.files().clone().with_folder(new.root()?, old.root()?);
    Project::open_after(read_through(new), new.path(), files, setup).ok()
}

/// `new` with its files read, if an older version gains by being opened after it.
fn read_through(new: &Project) -> Option<&Project> {
    new.root().map(|_| new).inspect(|new| _ = new.index())
}

/// The root of the git repository that holds `path`, if one does.
pub fn repository_root(path: &Path) -> Option<PathBuf> {
    Repository::holding(path).ok().map(|repository| repository.root)
}

struct Repository {
    root: PathBuf,
    /// The project's path, spelt without links so that it agrees with git's paths.
    source: PathBuf,
    /// The same from `root`.
    inner: String,
}

impl Repository {
    fn holding(path: &Path) -> Result<Self> {
        let real = path.canonicalize().map_err(|cause| Error::new(cause.to_string()))?;
        let source = if real == absolute(path) { path.to_owned() } else { real.clone() };
        let folder = real.parent().filter(|_| real.is_file()).unwrap_or(&real).to_owned();
        let mut repository = Self { root: folder, source, inner: String::new() };
        let way_up = repository.text(&["rev-parse", "--show-cdup"])?;
        repository.root = normalize(&repository.root.join(way_up.trim_end()));
        repository.inner = vblank_files::relative(&real, &repository.root);
        Ok(repository)
    }

    /// `files` as they were at `commit`.
    fn files_at(&self, commit: &str, mut files: Files) -> Result<WithNotes<Files>> {
        for untracked in
            self.text(&["ls-files", "-z", "--others", "--exclude-standard"])?.split_terminator('\0')
        {
            files = files.without(self.root.join(untracked));
        }
        let changes =
            self.text(&["diff-index", "-z", "--raw", "--no-renames", "--no-abbrev", commit, "--"])?;
        let (mut wanted, mut omitted) = (Vec::new(), Vec::new());
        for [change, path] in changes.split_terminator('\0').collect::<Vec<_>>().as_chunks().0 {
            match change.trim_start_matches(':').split(' ').collect::<Vec<_>>()[..] {
                [NO_FILE, mode, ..] if mode.starts_with(ORDINARY) => {
                    files = files.without(self.root.join(path))
                }
                [mode, _, object, ..] if mode.starts_with(ORDINARY) => wanted.push((object, *path)),
                [mode, new_mode, object, new_object, ..]
                    if (mode, object) != (new_mode, new_object)
                        && Path::new(path).starts_with(&self.inner) =>
                {
                    omitted.push(
                        Rule::FAILED
                            .report("this link or submodule has changed, and its older files cannot be read from git")
                            .at(Location::whole(self.root.join(path)))
                            .with_help("check the older version out, and give its path"),
                    );
                }
                _ => {}
            }
        }
        let objects: String = wanted.iter().map(|(object, _)| format!("{object}\n")).collect();
        let batch = self.git(&["cat-file", "--batch"], objects.as_bytes())?;
        let mut batch = batch.as_slice();
        for (_, path) in wanted {
            let mut content = next_blob(&mut batch)
                .ok_or_else(|| Error::new(format!("git does not have the older {path}")))?;
            if content.starts_with(LFS_POINTER) {
                content = self.git(&["cat-file", "--filters", &format!("{commit}:{path}")], &[])?;
            }
            files = files.with(self.root.join(path), content);
        }
        Ok(WithNotes { omitted, ..files.into() })
    }

    fn text(&self, arguments: &[&str]) -> Result<String> {
        Ok(String::from_utf8_lossy(&self.git(arguments, &[])?).into_owned())
    }

    fn git(&self, arguments: &[&str], input: &[u8]) -> Result<Vec<u8>> {
        let run = || {
            let mut git = Command::new("git");
            git.arg("-C").arg(&self.root).args(arguments);
            let mut git =
                git.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
            let stdin = git.stdin.take();
            // git answers while it reads, so the input goes in from a thread of its own.
            std::thread::scope(|scope| {
                scope.spawn(|| stdin.map(|mut stdin| stdin.write_all(input)));
                git.wait_with_output()
            })
        };
        match run() {
            Ok(output) if output.status.success() => Ok(output.stdout),
            Ok(output) => Err(Error::new(
                String::from_utf8_lossy(&output.stderr).trim().trim_start_matches("fatal: "),
            )),
            Err(cause) => Err(Error::new(format!("cannot run git: {cause}"))),
        }
    }
}

/// Takes one answer of `git cat-file --batch`: a line that ends in the size, the bytes, and a line end.
fn next_blob(batch: &mut &[u8]) -> Option<Vec<u8>> {
    let mut header = String::new();
    batch.read_line(&mut header).ok()?;
    let mut content = vec![0; header.trim_end().rsplit(' ').next()?.parse().ok()?];
    batch.read_exact(&mut content).ok()?;
    batch.skip_until(b'\n').ok()?;
    Some(content)
}
