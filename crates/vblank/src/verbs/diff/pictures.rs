//! Before and after, as one picture or a folder of them.

use std::collections::HashSet;
use std::path::{Path, PathBuf, is_separator};

use rayon::prelude::*;
use vblank_core::words::count;
use vblank_files::{FileStems, Files, Outputs, has_extension};
use vblank_project::{
    Change, Difference, Pair, PictureFile, RenderOptions, Versions, is_side_by_side_gif,
    save_side_by_side,
};

use crate::console;
use crate::outcome::Result;

/// More rows than this would make a picture too tall to take in.
const MAX_ROWS: usize = 6;

pub(super) struct Pictures<'a> {
    pub versions: Versions<'a>,
    pub options: RenderOptions,
    pub outputs: Outputs,
}

impl Pictures<'_> {
    pub(super) fn write(&self, differences: Vec<Difference>, output: &Path) -> Result<()> {
        let is_folder = output.extension().is_none()
            || output.is_dir()
            || output.to_string_lossy().ends_with(is_separator);
        if is_folder {
            self.write_folder(&differences, output)
        } else {
            self.write_rows(differences, output)
        }
    }

    fn write_folder(&self, differences: &[Difference], folder: &Path) -> Result<()> {
        let playable: Vec<_> =
            differences.par_iter().filter(|it| self.clips(it).is_some()).collect();
        let mut stems = FileStems::default();
        let paths: Vec<_> =
            playable.iter().map(|it| folder.join(stems.take(it.name()) + ".gif")).collect();
        let files = paths.iter().map(|path| PictureFile::claim(&self.outputs, path));
        let files = files.collect::<vblank_system::Result<Vec<_>>>()?;
        remove_earlier_pictures(folder, &paths)?;
        playable.into_par_iter().zip(files).try_for_each(|(difference, file)| {
            save_side_by_side(self.clips(difference).as_slice(), self.options, &file)
        })?;
        if !paths.is_empty() {
            console::say(format!("Wrote {} into {}.", count(paths.len(), "GIF"), folder.display()));
        }
        Ok(())
    }

    fn write_rows(&self, mut differences: Vec<Difference>, path: &Path) -> Result<()> {
        differences.retain(|it| it.old.is_some() || it.new.is_some());
        if differences.is_empty() {
            console::say(format!("So {} was not written.", path.display()));
            return Ok(());
        }
        differences.sort_by_key(|it| !matches!(it.change, Change::Plays { picture: Some(_), .. }));
        let pairs: Vec<Pair> =
            differences.iter().filter_map(|it| self.clips(it)).take(MAX_ROWS).collect();
        save_side_by_side(&pairs, self.options, &PictureFile::claim(&self.outputs, path)?)?;
        console::say(format!("Wrote {}.", path.display()));
        if differences.len() > MAX_ROWS {
            let (shown, all) = (pairs.len(), differences.len());
            console::say(format!("It shows {shown} of {all}; name a folder for a GIF of each."));
        }
        Ok(())
    }

    fn clips(&self, difference: &Difference) -> Option<Pair> {
        Some(self.versions.clips(difference)).filter(|pair| pair.iter().any(Option::is_some))
    }
}

/// An earlier run's pictures would look like changes of this one.
fn remove_earlier_pictures(folder: &Path, current: &[PathBuf]) -> Result<()> {
    let (disk, current) = (Files::default(), HashSet::<_>::from_iter(current));
    for path in disk.list(folder).unwrap_or_default() {
        if has_extension(&path, &["gif"]) && !current.contains(&path) {
            vblank_files::remove_earlier_output(&path, is_side_by_side_gif)?;
        }
    }
    Ok(())
}
