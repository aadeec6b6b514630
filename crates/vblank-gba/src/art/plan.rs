//! Which files a build product is made from, and how.

use std::path::{Path, PathBuf};

use vblank_files::{Files, has_extension, normalize};

use super::options::GfxOptions;
use crate::make::Makefile;

/// The game unpacks these again, so they change nothing.
const COMPRESSIONS: &[&str] = &["lz", "rl", "smol", "fastSmol", "smolTM"];
/// Each kind of font, with the tiles across and down that it stores in one piece.
const FONTS: [(&str, (usize, usize)); 5] = [
    ("latfont", (2, 2)),
    ("fwlatfont", (2, 2)),
    ("hwlatfont", (1, 2)),
    ("hwjpnfont", (1, 1)),
    ("fwjpnfont", (16, 2)),
];
/// Steps in making one product. Rules that need their own target stop here.
const MAX_STEPS: usize = 1024;
/// Products that are made from one another.
const MAX_DEPTH: usize = 16;

/// Files that are converted and then joined, in order.
pub(crate) type GfxPlan = Vec<GfxInput>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GfxInput {
    pub path: PathBuf,
    /// Whether its colours are wanted, and not its pixels.
    pub is_palette: bool,
    /// The bits of a pixel: 1, 4 or 8, or 2 for a font.
    pub bits: usize,
    pub options: GfxOptions,
}

impl GfxInput {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, is_palette: false, bits: 4, options: GfxOptions::default() }
    }
}

pub(super) struct Planner<'a> {
    files: &'a Files,
    root: &'a Path,
    makefile: &'a Makefile,
    plan: GfxPlan,
    steps: usize,
}

impl<'a> Planner<'a> {
    pub(super) fn new(files: &'a Files, root: &'a Path, makefile: &'a Makefile) -> Self {
        Self { files, root, makefile, plan: GfxPlan::new(), steps: 0 }
    }

    /// The plan of `INCBIN_…(products…)` or `INCGFX_…(source, conversions, options)`.
    pub(super) fn plan(mut self, function: &str, arguments: &[String]) -> Option<GfxPlan> {
        match arguments {
            _ if function.starts_with("INCBIN") => {
                arguments.iter().try_for_each(|product| self.product(product, 0))?;
            }
            [source, conversions, options @ ..] if function.starts_with("INCGFX") => {
                let options = options.iter().flat_map(|options| options.split_whitespace());
                self.convert(source, conversions, &options.collect::<Vec<_>>(), 0)?;
            }
            _ => return None,
        }
        (!self.plan.is_empty()).then_some(self.plan)
    }

    fn product(&mut self, product: &str, depth: usize) -> Option<()> {
        self.steps += 1;
        if self.steps > MAX_STEPS || depth > MAX_DEPTH {
            return None;
        }
        let (stem, extension) = product.rsplit_once('.').unwrap_or((product, ""));
        let command = self.makefile.command_for(product).unwrap_or_default();
        let command: Vec<&str> = command.iter().map(String::as_str).collect();
        // The converter's name may expand to nothing, so its input is found from its output.
        let output = command.iter().position(|word| *word == product).filter(|&at| at > 0);
        if let ["cat", parts @ ..] = &command[..] {
            let mut parts = parts.iter().take_while(|part| !part.starts_with('>'));
            parts.try_for_each(|part| self.product(part, depth + 1))
        } else if let Some(at) = output {
            self.convert(command[at - 1], product, &command[at + 1..], depth + 1)
        } else if COMPRESSIONS.contains(&extension) {
            self.product(stem, depth + 1)
        } else {
            let sources: &[&str] = match extension {
                "1bpp" | "4bpp" | "8bpp" => &["png"],
                _ if FONTS.iter().any(|(font, _)| *font == extension) => &["png"],
                "gbapal" => &["pal", "png"],
                _ => &[],
            };
            let mut sources: Vec<String> =
                sources.iter().map(|source| format!("{stem}.{source}")).collect();
            sources.push(product.to_owned());
            let found = sources.iter().find(|source| self.files.is_file(&self.root.join(source)));
            let options = self.makefile.words("$(GFX_OPTS)", product);
            self.add(found.unwrap_or(&sources[0]), product, &options);
            Some(())
        }
    }

    fn convert(
        &mut self,
        source: &str,
        product: &str,
        options: &[&str],
        depth: usize,
    ) -> Option<()> {
        if !has_extension(Path::new(source), &["png", "pal"]) {
            return self.product(source, depth);
        }
        self.add(source, product, options);
        Some(())
    }

    fn add(&mut self, source: &str, product: &str, options: &[impl AsRef<str>]) {
        let words: Vec<&str> = options.iter().map(AsRef::as_ref).collect();
        let is = |format: &str| product.split('.').skip(1).any(|extension| extension == format);
        let (path, is_palette) = (normalize(&self.root.join(source)), is("gbapal"));
        let font = FONTS.iter().find(|(font, _)| is(font));
        let options = match font {
            Some(&(_, block)) => GfxOptions { block, ..GfxOptions::default() },
            None if has_extension(&path, &["pal"]) => GfxOptions::of_palette(&words),
            // `gbagfx` does not look at its options when it takes the colours of a PNG.
            None if is_palette || !has_extension(&path, &["png"]) => GfxOptions::default(),
            None => GfxOptions::of_tiles(&words),
        };
        let bits = match font {
            Some(_) => 2,
            None if is("1bpp") => 1,
            None if is("8bpp") => 8,
            None => 4,
        };
        self.plan.push(GfxInput { path, is_palette, bits, options });
    }
}
