//! What the build's `preproc` tool puts into C: converted pictures, and text in the game's encoding.

mod charmap;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use vblank_agb::lz77_literals;
use vblank_files::{Files, has_extension};
use vblank_gba::Build;

use self::charmap::Charmap;

/// The calls that [`Assets`] replaces.
pub(crate) const CALLS: &[&str] = &[
    "INCBIN_U8",
    "INCBIN_S8",
    "INCBIN_U16",
    "INCBIN_S16",
    "INCBIN_U32",
    "INCBIN_S32",
    "INCBIN_COMP",
    "INCGFX_U8",
    "INCGFX_U16",
    "INCGFX_U32",
    "INCGFX_COMP",
    "_",
    "__",
    "COMPOUND_STRING",
];
/// The game picks its decoder from a stream's header, so LZ77 serves for all of these.
const LZ77_LIKE: &[&str] = &["lz", "smol", "fastSmol", "smolTM"];
const END_OF_STRING: u8 = 0xFF;

/// Makes each asset when the game first needs it.
pub(crate) struct Assets {
    build: Arc<Build>,
    files: Files,
    charmap_path: PathBuf,
    charmap: OnceLock<Result<Charmap, String>>,
}

impl Assets {
    pub(crate) fn new(build: Arc<Build>, files: Files, root: &Path) -> Self {
        Self { build, files, charmap_path: root.join("charmap.txt"), charmap: OnceLock::new() }
    }

    fn text(&self, written: &str) -> Result<Vec<u8>, String> {
        let charmap = self.charmap.get_or_init(|| {
            let text = self.files.text(&self.charmap_path).map_err(|error| error.to_string())?;
            Ok(Charmap::parse(text.as_str()))
        });
        charmap.as_ref().map_err(String::clone)?.encode(written)
    }

    /// One converted file, compressed as the end of `product` says.
    fn file(&self, function: &str, arguments: &[String], product: &str) -> Result<Vec<u8>, String> {
        let bytes = self.build.asset(function, arguments).map_err(|error| error.to_string())?;
        let product = PathBuf::from(format!("product{product}"));
        Ok(if function.ends_with("_COMP") || has_extension(&product, LZ77_LIKE) {
            lz77_literals(&bytes)
        } else if has_extension(&product, &["rl"]) {
            run_length_literals(&bytes)
        } else {
            bytes.to_vec()
        })
    }
}

impl vblank_cvm::Assets for Assets {
    fn load(&self, function: &str, arguments: &[String]) -> Result<Arc<[u8]>, String> {
        let parts = match (function, arguments) {
            ("__", _) => vec![self.text(&arguments.concat())?],
            ("_" | "COMPOUND_STRING", _) => {
                vec![self.text(&arguments.concat())?, vec![END_OF_STRING]]
            }
            (_, [_, conversions, ..]) if function.starts_with("INCGFX") => {
                vec![self.file(function, arguments, conversions)?]
            }
            _ => {
                let file = |product| self.file(function, std::slice::from_ref(product), product);
                arguments.iter().map(file).collect::<Result<_, _>>()?
            }
        };
        Ok(parts.concat().into())
    }
}

/// `bytes` as a run-length stream with no runs in it.
fn run_length_literals(bytes: &[u8]) -> Vec<u8> {
    let mut stream = ((bytes.len() as u32) << 8 | 0x30).to_le_bytes().to_vec();
    for literals in bytes.chunks(128) {
        stream.push(literals.len() as u8 - 1);
        stream.extend(literals);
    }
    stream.resize(stream.len().next_multiple_of(4), 0);
    stream
}
