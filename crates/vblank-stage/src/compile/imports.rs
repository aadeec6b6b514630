//! Where the files that a script names come from.

use alloc::{format, string::ToString, vec::Vec};
use core::fmt::Display;

use vblank_core::Image;
use vblank_gba::AffineCmd;

use super::{Checked, unknown};
use crate::{problem::Problem, rules, syntax::ast::Name};

#[derive(Clone, Copy)]
pub(crate) enum Imports<'a> {
    /// Pictures that the host has decoded, by the names that the script gives them.
    Images(&'a [(&'a str, Image)]),
    /// Files, from the script's folder.
    #[cfg(feature = "files")]
    Folder(&'a vblank_files::Files, &'a std::path::Path),
}

pub(super) fn bad_file(file: Name, cause: impl Display) -> Problem {
    Problem::new(rules::BAD_FILE, file.span, cause.to_string())
}

#[cfg(not(all(feature = "aseprite", feature = "c-import", feature = "ff5-import")))]
pub(super) fn needs_feature(file: Name, feature: &str) -> Problem {
    bad_file(file, format!("`{}` needs the feature `{feature}` of vblank-stage", file.text))
}

#[cfg(feature = "files")]
fn needs_files(file: Name) -> Problem {
    bad_file(
        file,
        format!("`{}` can only be read by a script that is loaded from a file", file.text),
    )
}

impl Imports<'_> {
    pub(super) fn image(self, file: Name) -> Checked<Image> {
        match self {
            Self::Images(images) => match images.iter().find(|(name, _)| *name == file.text) {
                Some((_, image)) => Ok(image.clone()),
                None => Err(unknown("image", file, images.iter().map(|(name, _)| *name))),
            },
            #[cfg(feature = "files")]
            Self::Folder(..) => {
                let (files, path) = self.locate(file)?;
                files.png(&path).map(|picture| picture.image).map_err(|error| bad_file(file, error))
            }
        }
    }
}

#[cfg(not(feature = "c-import"))]
impl Imports<'_> {
    pub(super) fn affine(self, file: Name, _: Name) -> Checked<Vec<AffineCmd>> {
        Err(needs_feature(file, "c-import"))
    }
}

#[cfg(feature = "files")]
impl<'a> Imports<'a> {
    /// An array of a C file, or of a whole checkout.
    #[cfg(feature = "c-import")]
    pub(super) fn affine(self, file: Name, symbol: Name) -> Checked<Vec<AffineCmd>> {
        let (files, path) = self.locate(file)?;
        let checkout = vblank_gba::Checkout::open(files.clone(), &path, &[])
            .map_err(|error| bad_file(file, error))?;
        checkout.affine_commands(symbol.text).map_err(|error| bad_file(symbol, error))
    }

    /// The path of a file that exists. Either slash separates folders, on every system.
    pub(super) fn locate(
        self,
        file: Name,
    ) -> Checked<(&'a vblank_files::Files, std::path::PathBuf)> {
        let Self::Folder(files, folder) = self else { return Err(needs_files(file)) };
        let path = vblank_files::normalize(&folder.join(file.text.replace('\\', "/")));
        if files.is_file(&path) || files.is_folder(&path) {
            return Ok((files, path));
        }
        let beside = path.parent().and_then(|folder| files.list(folder).ok()).unwrap_or_default();
        let names = beside.iter().filter_map(|path| path.file_name()?.to_str());
        let wanted = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
        Err(bad_file(file, format!("there is no file `{}`", path.display()))
            .suggesting(wanted, names))
    }
}
