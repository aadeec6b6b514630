//! From pictures and palettes to the bytes that `gbagfx` makes of them.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use vblank_core::{Diagnostic, Location, Rgb555};
use vblank_files::{ColorType, FileError, Files, Picture, Text, has_extension};

use super::plan::{GfxInput, GfxPlan, Planner};
use super::{colors, jasc, tiles};
use crate::make::Makefile;
use crate::rules::BAD_PICTURE;

/// Bytes of tiles in one product: half a cartridge.
const MAX_BYTES: usize = 16 << 20;

type Decoded = Result<Arc<Picture>, Diagnostic>;

/// A product, made as well as it can be, and what the build would say against it.
#[derive(Default)]
pub(crate) struct Converted<T> {
    pub content: Vec<T>,
    /// One about an option has no place, since only the caller knows where that is written.
    pub refusals: Vec<Diagnostic>,
}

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
        let (bytes, refusals) = if plan.iter().all(|input| input.is_palette) {
            let Converted { content, refusals } = self.colors(plan)?;
            (content.into_iter().flat_map(|color| color.0.to_le_bytes()).collect(), refusals)
        } else {
            plan.iter().find_map(|input| self.rgb_refusal(&input.path)).map_or(Ok(()), Err)?;
            let Converted { content, refusals } = self.tiles(plan, &[])?;
            (content, refusals)
        };
        refusals.into_iter().next().map_or(Ok(bytes), Err)
    }

    /// The tiles that `plan` makes. `palette` is needed only for a picture saved as RGB.
    pub(crate) fn tiles(
        &self,
        plan: &[GfxInput],
        palette: &[Rgb555],
    ) -> Result<Converted<u8>, Diagnostic> {
        let mut all = Converted::default();
        for input @ GfxInput { path, .. } in plan {
            if has_extension(path, &["png"]) {
                let cut = tiles::cut(&*self.picture(path)?, input, palette)
                    .map_err(|why| bad_picture(path, &why))?;
                all.content.extend(cut.bytes);
                all.refusals.extend(self.option_refusal(input));
                all.refusals.extend(self.rgb_refusal(path));
                all.refusals.extend(
                    cut.refusal
                        .map(|why| refused("picture", &why).at(Location::whole(path.as_path()))),
                );
            } else {
                all.content.extend(self.files.read(path).map_err(unreadable)?);
            }
            if all.content.len() > MAX_BYTES {
                return Err(bad_picture(
                    path,
                    &format!("its tiles pass the limit of {} MiB", MAX_BYTES >> 20),
                ));
            }
        }
        Ok(all)
    }

    /// The colours that `plan` makes.
    pub(crate) fn colors(&self, plan: &[GfxInput]) -> Result<Converted<Rgb555>, Diagnostic> {
        let mut all = Converted::default();
        for input @ GfxInput { path, .. } in plan {
            if has_extension(path, &["png"]) {
                let picture = self.picture(path)?;
                all.content
                    .extend(colors::of_picture(&picture).map_err(|why| bad_picture(path, why))?);
                all.refusals.extend(self.rgb_refusal(path));
                if input.is_palette && picture.color_type == ColorType::Grey {
                    let finding =
                        refused("picture", "it is greyscale, so it has no palette to give");
                    all.refusals
                        .push(finding.at(Location::whole(path.as_path())).with_help(SAVE_INDEXED));
                }
            } else if has_extension(path, &["pal"]) {
                let bytes = self.files.read(path).map_err(unreadable)?;
                // The build reads bytes, so a byte-order mark must stay in what is judged.
                let refusal = jasc::refusal(&String::from_utf8_lossy(&bytes)).map(|(line, why)| {
                    refused("palette", &why).at(Location::text(path.as_path(), line, 0..0))
                });
                let mut own = jasc::colors(Text::decode(path, &bytes).as_str());
                if let Some(refusal) = refusal.as_ref().filter(|_| own.is_empty()) {
                    return Err(refusal.clone());
                }
                own.resize(input.options.count.unwrap_or(own.len()), Rgb555(0));
                all.content.extend(own);
                all.refusals.extend(self.option_refusal(input).into_iter().chain(refusal));
            } else {
                let bytes = self.files.read_range(path, 0..1 << 16).map_err(unreadable)?;
                all.content.extend(colors::of_bytes(&bytes));
            }
        }
        Ok(all)
    }

    /// For each tile that `plan` makes: the index of its input, and its column and row in that
    /// picture. `None` unless all of the inputs are PNGs that are cut into tiles.
    pub(crate) fn tile_places(&self, plan: &[GfxInput]) -> Option<Vec<(usize, usize, usize)>> {
        let mut places = Vec::new();
        for (index, input) in plan.iter().enumerate() {
            let picture = self.picture(&input.path).ok().filter(|_| !input.options.is_plain)?;
            let kept = match input.options.count {
                Some(_) => tiles::cut(&picture, input, &[]).ok()?.bytes.len() / (8 * input.bits),
                None => usize::MAX,
            };
            let own = tiles::tile_places(picture.image.size(), input.options.block).take(kept);
            places.extend(own.map(|(column, row)| (index, column, row)));
        }
        Some(places)
    }

    fn option_refusal(&self, input: &GfxInput) -> Option<Diagnostic> {
        let (mistake, path) = (input.options.mistake.as_ref()?, &input.path);
        let file = path.strip_prefix(&self.root).unwrap_or(path).display();
        Some(BAD_PICTURE.report(format!("the build cannot convert {file}: {mistake}")))
    }

    fn rgb_refusal(&self, path: &Path) -> Option<Diagnostic> {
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

fn refused(what: &str, why: &str) -> Diagnostic {
    BAD_PICTURE.report(format!("the build refuses this {what}: {why}"))
}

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
