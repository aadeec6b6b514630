//! What a checkout's build would give its compiler and assembler, without running it.

use std::collections::HashMap;
use std::path::Path;
use std::sync::{Arc, Mutex, PoisonError};

use vblank_core::{Diagnostic, Rule};
use vblank_files::{Files, Version};

use crate::art::{GfxConverter, GfxPlan};
use crate::make::Makefile;

/// A checkout's Makefile: its flags, and its rules for converting pictures.
pub struct Build {
    files: Files,
    converter: GfxConverter,
    products: Arc<Mutex<HashMap<GfxPlan, Product>>>,
}

/// Converted bytes, with the version of each file that they were made from.
type Product = (Vec<Option<Version>>, Arc<[u8]>);

impl Build {
    /// Reads the Makefile in `root`. Each `NAME=VALUE` of `defines` acts as on make's command line.
    pub fn read(files: Files, root: &Path, defines: &[String]) -> Self {
        let settings: Vec<_> = defines.iter().filter_map(|define| define.split_once('=')).collect();
        let makefile = Makefile::read(&files, root, &settings);
        Self {
            converter: GfxConverter::new(files.clone(), root.to_owned(), makefile),
            files,
            products: Arc::default(),
        }
    }

    /// The same, which converts again only the pictures that have changed since `previous` did.
    #[must_use]
    pub fn after(self, previous: &Self) -> Self {
        Self { products: previous.products.clone(), ..self }
    }

    /// The macros that the preprocessor is given, each as `NAME` or `NAME=VALUE`.
    pub fn macros(&self) -> Vec<String> {
        self.converter.makefile.defines()
    }

    /// All of the preprocessor's flags.
    pub fn preprocessor_flags(&self) -> Vec<String> {
        self.converter.makefile.words("$(CPPFLAGS)", "")
    }

    /// The symbols that `--defsym` gives the assembler.
    pub fn assembler_symbols(&self) -> Vec<(String, i64)> {
        let flags = self.converter.makefile.words("$(ASFLAGS)", "");
        let symbol = |pair: &[String]| {
            let (name, value) = pair[1].split_once('=').filter(|_| pair[0] == "--defsym")?;
            Some((name.to_owned(), value.parse().ok()?))
        };
        flags.windows(2).filter_map(symbol).collect()
    }

    /// The bytes of a call of `INCBIN_…` or `INCGFX_…`, before any compression.
    pub fn asset(&self, function: &str, arguments: &[String]) -> Result<Arc<[u8]>, Diagnostic> {
        let plan = self.converter.plan(function, arguments).ok_or_else(|| {
            Rule::FAILED.report(format!("no rule makes `{}`", arguments.join("`, `")))
        })?;
        let versions: Vec<_> = plan.iter().map(|input| self.files.version(&input.path)).collect();
        let products = || self.products.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, bytes)) = products().get(&plan).filter(|(own, _)| *own == versions) {
            return Ok(bytes.clone());
        }
        let bytes: Arc<[u8]> = self.converter.bytes(&plan)?.into();
        products().insert(plan, (versions, bytes.clone()));
        Ok(bytes)
    }
}
