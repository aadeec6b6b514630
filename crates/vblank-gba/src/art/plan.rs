//! Which files a build product is made from, and how.

use std::path::{Path, PathBuf};

use vblank_files::{Files, has_extension, normalize};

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
    /// `-mwidth` and `-mheight`: the tiles of a block that is stored in one piece.
    pub block: (usize, usize),
    /// `-num_tiles` or `-num_colors`.
    pub count: Option<usize>,
    /// `-Wnum_tiles`: `count` is ignored if it would cut off a tile that is not blank.
    pub cuts_only_blanks: bool,
}

impl GfxInput {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self {
            path,
            is_palette: false,
            bits: 4,
            block: (1, 1),
            count: None,
            cuts_only_blanks: false,
        }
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
        let option = |name: &str| {
            let pair = options.windows(2).find(|pair| pair[0].as_ref() == name)?;
            pair[1].as_ref().parse::<u16>().ok().filter(|&value| value > 0).map(usize::from)
        };
        let is = |format: &str| product.split('.').skip(1).any(|extension| extension == format);
        let block = (option("-mwidth").unwrap_or(1), option("-mheight").unwrap_or(1));
        let (bits, block) = match FONTS.iter().find(|(font, _)| is(font)) {
            Some(&(_, block)) => (2, block),
            None if is("1bpp") => (1, block),
            None => (if is("8bpp") { 8 } else { 4 }, block),
        };
        self.plan.push(GfxInput {
            path: normalize(&self.root.join(source)),
            is_palette: is("gbapal"),
            bits,
            block,
            count: option("-num_tiles").or(option("-num_colors")),
            cuts_only_blanks: options.iter().any(|option| option.as_ref() == "-Wnum_tiles"),
        });
    }
}
