//! Where the files that a script names come from.

use alloc::{
    format,
    string::{String, ToString},
    vec::Vec,
};
use core::fmt::Display;
#[cfg(feature = "files")]
use std::path::{Path, PathBuf};

use vblank_core::Image;
#[cfg(feature = "files")]
use vblank_files::{Files, normalize};
use vblank_gba::AffineCmd;

use super::{Checked, Compiler, unknown};
use crate::{problem::Problem, program::SourceFile, rules, syntax::ast::Name};

/// All names here count from the folder of the script's first file.
#[derive(Clone, Copy)]
pub(crate) enum Origin<'a> {
    /// Texts, and pictures that the host has decoded.
    Memory { texts: &'a [(&'a str, &'a str)], images: &'a [(&'a str, Image)] },
    #[cfg(feature = "files")]
    Folder(&'a Files, &'a Path),
}

pub(super) fn bad_file(file: Name, cause: impl Display) -> Problem {
    Problem::new(rules::BAD_FILE, file.span, cause.to_string())
}

#[cfg(not(all(feature = "aseprite", feature = "c-import", feature = "ff5-import")))]
pub(super) fn needs_feature(file: Name, feature: &str) -> Problem {
    bad_file(file, format!("`{}` needs the feature `{feature}` of vblank-stage", file.text))
}

/// A name that `file` writes, as the script's first file would write it.
pub(super) fn beside(file: &SourceFile, name: &str) -> String {
    match file.name.as_deref().and_then(|own| own.rsplit_once(['/', '\\'])) {
        Some((folder, _)) if !name.starts_with(['/', '\\']) && !name.contains(':') => {
            without_dots(&format!("{folder}/{name}"))
        }
        _ => name.into(),
    }
}

fn without_dots(name: &str) -> String {
    let mut parts = Vec::new();
    for part in name.split(['/', '\\']).filter(|&part| part != ".") {
        if part != ".." || parts.pop_if(|last| !matches!(*last, "" | "..")).is_none() {
            parts.push(part);
        }
    }
    parts.join("/")
}

fn given<'a, T>(list: &'a [(&str, T)], what: &str, file: Name) -> Checked<&'a T> {
    let found = list.iter().find(|(name, _)| *name == file.text);
    found
        .map(|(_, content)| content)
        .ok_or_else(|| unknown(what, file, list.iter().map(|(name, _)| *name)))
}

impl<'a> Origin<'a> {
    /// Whether the files come from a [`Loader`](crate::Loader).
    pub(super) fn is_fetched(self) -> bool {
        match self {
            Self::Memory { .. } => false,
            #[cfg(feature = "files")]
            Self::Folder(files, _) => files.is_in_memory(),
        }
    }

    /// The same for all ways to name one file.
    pub(super) fn identity(self, name: &str) -> String {
        match self {
            Self::Memory { .. } => without_dots(name),
            #[cfg(feature = "files")]
            Self::Folder(_, folder) => {
                let path = path_in(folder, name);
                normalize(&std::path::absolute(&path).unwrap_or(path)).display().to_string()
            }
        }
    }

    pub(super) fn text(self, file: Name) -> Checked<String> {
        match self {
            Self::Memory { texts, .. } => given(texts, "script", file).map(|&text| text.into()),
            #[cfg(feature = "files")]
            Self::Folder(..) => {
                let (files, path) = self.locate(file)?;
                files
                    .text(&path)
                    .map(|text| text.as_str().into())
                    .map_err(|error| bad_file(file, error))
            }
        }
    }

    pub(super) fn image(self, file: Name) -> Checked<Image> {
        match self {
            Self::Memory { images, .. } => given(images, "image", file).cloned(),
            #[cfg(feature = "files")]
            Self::Folder(..) => {
                let (files, path) = self.locate(file)?;
                files.png(&path).map(|picture| picture.image).map_err(|error| bad_file(file, error))
            }
        }
    }

    /// The path of a file that exists.
    #[cfg(feature = "files")]
    pub(super) fn locate(self, file: Name) -> Checked<(&'a Files, PathBuf)> {
        let Self::Folder(files, folder) = self else {
            return Err(bad_file(
                file,
                format!("`{}` can only be read by a script that is loaded from a file", file.text),
            ));
        };
        let path = path_in(folder, file.text);
        if files.is_file(&path) || files.is_folder(&path) {
            return Ok((files, path));
        }
        // What has been fetched so far is no guide to a misspelt name.
        let folder = path.parent().filter(|_| !self.is_fetched());
        let beside = folder.and_then(|folder| files.list(folder).ok()).unwrap_or_default();
        let names = beside.iter().filter_map(|path| path.file_name()?.to_str());
        let wanted = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        Err(bad_file(file, format!("there is no file `{}`", path.display()))
            .suggesting(wanted, names))
    }
}

/// Either slash separates folders, on every system.
#[cfg(feature = "files")]
pub(crate) fn path_in(folder: &Path, name: &str) -> PathBuf {
    normalize(&folder.join(name.replace('\\', "/")))
}

impl<'a> Compiler<'a> {
    /// Reads a file that is named from the folder of the file which names it.
    pub(super) fn import<T>(
        &self,
        file: Name,
        read: fn(Origin<'a>, Name) -> Checked<T>,
    ) -> Checked<T> {
        let text = &beside(&self.out.sources[usize::from(file.span.file)], file.text);
        read(self.origin, Name { text, ..file })
    }

    /// An array of a C file, or of a whole checkout.
    #[cfg(feature = "c-import")]
    pub(super) fn import_affine(&self, file: Name, symbol: Name) -> Checked<Vec<AffineCmd>> {
        let (files, path) = self.import(file, Origin::locate)?;
        let checkout = vblank_gba::Checkout::open(files.clone(), &path, &[])
            .map_err(|error| bad_file(file, error))?;
        checkout.affine_commands(symbol.text).map_err(|error| bad_file(symbol, error))
    }

    #[cfg(not(feature = "c-import"))]
    pub(super) fn import_affine(&self, file: Name, _: Name) -> Checked<Vec<AffineCmd>> {
        Err(needs_feature(file, "c-import"))
    }
}
