//! Which files a build product is made from, and how.

use std::path::{Path, PathBuf};

use vblank_files::{Files, has_extension, normalize};

use crate::make::Makefile;

/// The game unpacks these again, so they change nothing.
const COMPRESSIONS: &[&str] = &["lz", "rl", "smol", "fastSmol"];
/// Steps in making one product. Rules that need their own target stop here.
const MAX_STEPS: usize = 1024;
/// Products that are made from one another.
const MAX_DEPTH: usize = 16;

/// Files that are converted and then joined, in order.
pub(crate) type GfxPlan = Vec<GfxInput>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct GfxInput {
    pub path: PathBuf,
    /// 8 for `.8bpp`, and otherwise 4.
    pub bits: usize,
    /// `-mwidth` and `-mheight`: the tiles of a block that is stored in one piece.
    pub block: (usize, usize),
    /// `-num_tiles` or `-num_colors`.
    pub count: Option<usize>,
}

impl GfxInput {
    pub(crate) fn new(path: PathBuf) -> Self {
        Self { path, bits: 4, block: (1, 1), count: None }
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
                "4bpp" | "8bpp" => &["png"],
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
        self.plan.push(GfxInput {
            path: normalize(&self.root.join(source)),
            bits: if product.contains(".8bpp") { 8 } else { 4 },
            block: (option("-mwidth").unwrap_or(1), option("-mheight").unwrap_or(1)),
            count: option("-num_tiles").or(option("-num_colors")),
        });
    }
}
