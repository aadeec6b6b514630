//! From a script and its art to a program.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use vblank_core::{Image, Rgba, Size};

use crate::{
    compile::{self, Imports},
    problem::{LoadError, Problem},
    program::Compiled,
};

/// A compiled script with its art. Clones are cheap, and any number of stages can share one.
#[derive(Clone)]
pub struct Program(pub(crate) Arc<Compiled>);

impl Program {
    /// Compiles a script whose pictures the host has decoded. Each goes by the name that the script
    /// writes between quotes.
    pub fn compile(script: &str, images: &[(&str, Image)]) -> Result<Self, LoadError> {
        Self::new(compile::script(script, Imports::Images(images)))
            .map_err(|problems| LoadError { file: None, problems })
    }

    fn new(compiled: Result<Compiled, Vec<Problem>>) -> Result<Self, Vec<Problem>> {
        compiled.map(|compiled| Self(Arc::new(compiled)))
    }

    /// The sheets that [`Sprite::image`](crate::Sprite::image) counts. Make a texture of each.
    pub fn images(&self) -> &[Image] {
        &self.0.images
    }

    /// The size of the scene.
    pub fn size(&self) -> Size {
        self.0.scene.size
    }

    /// The colour behind everything in the scene.
    pub fn color(&self) -> Rgba {
        self.0.scene.color
    }

    /// What looks wrong in the script, though it can run.
    pub fn problems(&self) -> &[Problem] {
        &self.0.problems
    }

    pub(crate) fn is(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Program {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Program")
            .field("types", &self.0.type_names().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}

#[cfg(feature = "files")]
mod files {
    use alloc::{string::ToString, vec, vec::Vec};
    use std::path::Path;

    use vblank_files::{Files, Text};

    use super::Program;
    use crate::{
        compile::{self, Imports},
        problem::{LoadError, Problem, Span},
        rules,
    };

    impl Program {
        /// Reads a script, and the files that it names from the script's folder.
        ///
        /// An Aseprite file loads too, as a program whose animations are its tags.
        pub fn load(path: impl AsRef<Path>) -> Result<Self, LoadError> {
            Self::load_from(&Files::default(), path)
        }

        /// Like [`Program::load`], from files that may be in memory, such as those of `include_bytes!`.
        pub fn load_from(files: &Files, path: impl AsRef<Path>) -> Result<Self, LoadError> {
            let path = path.as_ref();
            Self::read(files, path)
                .1
                .map_err(|problems| LoadError { file: Some(path.display().to_string()), problems })
        }

        /// Also gives the text that its spans count in.
        pub(crate) fn read(files: &Files, path: &Path) -> (Text, Result<Self, Vec<Problem>>) {
            let imports = Imports::Folder(files, path.parent().unwrap_or(Path::new("")));
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            #[cfg(feature = "aseprite")]
            if compile::is_aseprite(&name) {
                return (Text::new(path, ""), Self::new(compile::aseprite(&name, imports)));
            }
            match files.text(path) {
                Ok(text) => {
                    let program = Self::new(compile::script(text.as_str(), imports));
                    (text, program)
                }
                Err(error) => (
                    Text::new(path, ""),
                    Err(vec![Problem::new(rules::BAD_FILE, Span::default(), error.to_string())]),
                ),
            }
        }
    }
}
