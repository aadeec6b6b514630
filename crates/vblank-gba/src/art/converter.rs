//! From pictures and palettes to the bytes that `gbagfx` makes of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use vblank_core::{Diagnostic, Location, Rgb555};
use vblank_files::{ColorType, FileError, Files, Picture, has_extension};

use super::plan::{GfxInput, GfxPlan, Planner};
use super::{colors, tiles};
use crate::make::Makefile;
use crate::rules::BAD_PICTURE;

/// Bytes of tiles in one product: half a cartridge.
const MAX_BYTES: usize = 16 << 20;

type Decoded = Result<Arc<Picture>, Diagnostic>;

/// A project's pictures and the rules for converting them. Each is decoded once.
pub(crate) struct GfxConverter {
    files: Files,
    root: PathBuf,
    pub makefile: Makefile,
    pictures: Mutex<HashMap<PathBuf, Arc<OnceLock<Decoded>>>>,
}

impl GfxConverter {
    pub(crate) fn new(files: Files, root: PathBuf, makefile: Makefile) -> Self {
        Self { files, root, makefile, pictures: Mutex::default() }
    }

    /// The plan of a call of `INCBIN_…` or `INCGFX_…`.
    pub(crate) fn plan(&self, function: &str, arguments: &[String]) -> Option<GfxPlan> {
        Planner::new(&self.files, &self.root, &self.makefile).plan(function, arguments)
    }

    pub(crate) fn picture(&self, path: &Path) -> Decoded {
        let mut pictures = self.pictures.lock().unwrap_or_else(PoisonError::into_inner);
        let slot = pictures.entry(path.to_owned()).or_default().clone();
        drop(pictures);
        slot.get_or_init(|| self.files.png(path).map(Arc::new).map_err(unreadable)).clone()
    }

    /// The bytes that `plan` makes. What the build would refuse is an error.
    pub(crate) fn bytes(&self, plan: &[GfxInput]) -> Result<Vec<u8>, Diagnostic> {
        if let Some(error) = plan.iter().find_map(|input| self.build_error(&input.path)) {
            return Err(error);
        }
        if !plan.iter().all(|input| input.is_palette) {
            return self.tiles(plan, &[]);
        }
        Ok(self.colors(plan)?.into_iter().flat_map(|color| color.0.to_le_bytes()).collect())
    }

    /// The tiles that `plan` makes. `palette` is needed only for a picture saved as RGB.
    pub(crate) fn tiles(
        &self,
        plan: &[GfxInput],
        palette: &[Rgb555],
    ) -> Result<Vec<u8>, Diagnostic> {
        let mut bytes = Vec::new();
        for input @ GfxInput { path, .. } in plan {
            bytes.extend(if has_extension(path, &["png"]) {
                tiles::cut(&*self.picture(path)?, input, palette)
                    .map_err(|why| bad_picture(path, &why))?
            } else {
                self.files.read(path).map_err(unreadable)?
            });
            if bytes.len() > MAX_BYTES {
                return Err(bad_picture(
                    path,
                    &format!("its tiles pass the limit of {} MiB", MAX_BYTES >> 20),
                ));
            }
        }
        Ok(bytes)
    }

    /// The colours that `plan` makes.
    pub(crate) fn colors(&self, plan: &[GfxInput]) -> Result<Vec<Rgb555>, Diagnostic> {
        let mut all = Vec::new();
        for GfxInput { path, count, .. } in plan {
            let mut own = if has_extension(path, &["png"]) {
                colors::of_picture(&*self.picture(path)?).map_err(|why| bad_picture(path, why))?
            } else if has_extension(path, &["pal"]) {
                let at = |line| Location::text(path.as_path(), line, 0..0);
                colors::of_jasc(self.files.text(path).map_err(unreadable)?.as_str())
                    .map_err(|(line, why)| BAD_PICTURE.report(why).at(at(line)))?
            } else {
                colors::of_bytes(&self.files.read_range(path, 0..1 << 16).map_err(unreadable)?)
            };
            own.resize(count.unwrap_or(own.len()), Rgb555(0));
            all.extend(own);
        }
        Ok(all)
    }

    /// What the build would say against a picture that can be shown all the same.
    pub(crate) fn build_error(&self, path: &Path) -> Option<Diagnostic> {
        let is_rgb = has_extension(path, &["png"])
            && self.picture(path).ok()?.color_type == ColorType::TrueColor;
        is_rgb.then(|| {
            let finding =
                BAD_PICTURE.report("this picture was saved as RGB, which the build refuses");
            finding.at(Location::whole(path)).with_help(SAVE_INDEXED)
        })
    }
}

const SAVE_INDEXED: &str = "save it as an indexed PNG of 16 colours, the transparent one first";

fn bad_picture(path: &Path, why: &str) -> Diagnostic {
    let finding = BAD_PICTURE.report(format!("cannot use this picture: {why}"));
    finding
        .at(Location::whole(path))
        .maybe_help(why.contains("RGB").then(|| SAVE_INDEXED.to_owned()))
}

fn unreadable(error: FileError) -> Diagnostic {
    let Diagnostic { message, location, .. } = error.into();
    BAD_PICTURE.report(message).at(location)
}
