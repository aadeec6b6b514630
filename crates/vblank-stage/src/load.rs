//! From a script and its art to a program.

use alloc::{sync::Arc, vec::Vec};
use core::fmt;

use vblank_core::{Image, Rgba, Size};

use crate::{
    compile::{self, Failure, Origin},
    problem::{LoadError, Problem},
    program::{Compiled, symbol::value_of},
};

/// A compiled script with its art. Clones are cheap, and any number of stages can share one.
#[derive(Clone)]
pub struct Program(pub(crate) Arc<Compiled>);

impl Program {
    /// Compiles a script whose pictures the host has decoded. Each goes by the name that the script
    /// writes between quotes.
    pub fn compile(script: &str, images: &[(&str, Image)]) -> Result<Self, LoadError> {
        Self::compile_with_includes(script, &[], images)
    }

    /// Like [`Program::compile`], with the texts of the files that the script includes. Texts and
    /// pictures go by their names from the folder of `script`, as in `foes/bat.png`.
    pub fn compile_with_includes(
        script: &str,
        texts: &[(&str, &str)],
        images: &[(&str, Image)],
    ) -> Result<Self, LoadError> {
        Self::new(compile::script("", script, Origin::Memory { texts, images }))
            .map_err(|failure| LoadError { file: None, problems: failure.problems })
    }

    fn new(compiled: Result<Compiled, Failure>) -> Result<Self, Failure> {
        compiled.map(|compiled| Self(Arc::new(compiled)))
    }

    /// The value of a box's name, or of an animation, art or palette that the script uses as a value.
    pub fn value_of(&self, name: &str) -> Option<i32> {
        Some(value_of(name)).filter(|&value| self.name_of(value) == Some(name))
    }

    /// The name that a value stands for.
    pub fn name_of(&self, value: i32) -> Option<&str> {
        self.0.symbols.get(value).map(|symbol| symbol.name.as_str())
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

    /// Whether both are clones of one program.
    pub fn is(&self, other: &Self) -> bool {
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
    use alloc::{
        string::{String, ToString},
        vec,
    };
    use std::path::Path;

    use vblank_files::Files;

    use super::Program;
    use crate::{
        compile::{self, Failure, Origin},
        problem::{LoadError, Problem, Span},
        program::SourceFile,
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
            Self::read(files, path).map_err(|failure| LoadError {
                file: Some(path.display().to_string()),
                problems: failure.problems,
            })
        }

        pub(crate) fn read(files: &Files, path: &Path) -> Result<Self, Failure> {
            let origin = Origin::Folder(files, path.parent().unwrap_or(Path::new("")));
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            #[cfg(feature = "aseprite")]
            if compile::is_aseprite(&name) {
                return Self::new(compile::aseprite(&name, origin));
            }
            let text = files.text(path).map_err(|error| Failure {
                sources: [SourceFile { name: None, text: String::new() }].into(),
                problems: vec![Problem::new(rules::BAD_FILE, Span::default(), error.to_string())],
            })?;
            Self::new(compile::script(&name, text.as_str(), origin))
        }
    }
}
