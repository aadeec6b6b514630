//! The system's own dialogs for choosing a file.

use std::path::PathBuf;

use crate::session::ExportKind;

#[derive(Clone, Copy)]
pub(super) enum Chooser {
    File,
    Folder,
    /// A file to write, which may be of one kind.
    NewFile(#[cfg_attr(not(feature = "window"), expect(dead_code))] Option<ExportKind>),
}

impl Chooser {
    /// Waits for the user, who starts with `name` filled in. `None` if they cancel.
    #[cfg(feature = "window")]
    pub(super) fn ask(self, name: &str) -> Option<PathBuf> {
        let dialog = rfd::FileDialog::new().set_file_name(name);
        match self {
            Self::File => dialog.pick_file(),
            Self::Folder => dialog.pick_folder(),
            Self::NewFile(None) => dialog.save_file(),
            Self::NewFile(Some(kind)) => {
                dialog.add_filter(kind.label(), &[kind.extension()]).save_file()
            }
        }
    }

    #[cfg(not(feature = "window"))]
    pub(super) fn ask(self, _name: &str) -> Option<PathBuf> {
        None
    }
}
