//! Where a source is: on the disk, or among the built-in examples.

use std::path::{Path, PathBuf};

use vblank_files::{Files, Outputs, Overwrite};
use vblank_system::Result;

/// The folder in which the built-in examples seem to lie.
const EXAMPLES: &str = "(built in)";

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Origin {
    Disk(PathBuf),
    /// By its path among the examples.
    Example(PathBuf),
}

impl Origin {
    pub(crate) fn demo() -> Self {
        Self::Example(vblank_examples::DEMO.into())
    }

    pub(crate) fn path(&self) -> PathBuf {
        match self {
            Self::Disk(path) => path.clone(),
            Self::Example(path) => Path::new(EXAMPLES).join(path),
        }
    }

    pub(crate) fn files(&self) -> Files {
        match self {
            Self::Disk(_) => Files::default(),
            Self::Example(_) => vblank_examples::files()
                .fold(Files::default(), |files, (path, content)| {
                    files.with(Self::Example(path).path(), content)
                }),
        }
    }

    /// Its file or folder's own name.
    pub(crate) fn title(&self) -> String {
        let path = vblank_files::absolute(&self.path());
        path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Writes all the examples into `folder`, as `edited` holds them, and says where this one went.
    pub(crate) fn copy_examples(&self, edited: &Files, folder: &Path) -> Result<Self> {
        let outputs = Outputs::new(edited, Overwrite::No);
        let claim = |(path, _): (PathBuf, _)| {
            let output = outputs.claim(&folder.join(&path), |_| false)?;
            Ok((output, edited.read(&Self::Example(path).path())?))
        };
        for (output, content) in vblank_examples::files().map(claim).collect::<Result<Vec<_>>>()? {
            output.write(&content)?;
        }
        Ok(match self {
            Self::Example(path) => Self::Disk(folder.join(path)),
            Self::Disk(_) => self.clone(),
        })
    }
}
