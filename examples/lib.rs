//! The example scripts and art, built in.
//!
//! ```
//! assert!(vblank_examples::files().any(|(path, _)| path.ends_with(vblank_examples::DEMO)));
//! ```

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

/// The path of the demo's script among [`files`].
pub const DEMO: &str = "demo/demo.stage";

/// The path of the battle's script among [`files`]. The rest of its folder is opened with it.
pub const BATTLE: &str = "battle/data/battle_anim_scripts.s";

/// The one script of the fight that no other includes.
const FIGHT: &str = "fight/fight.stage";

const SCRIPTS: [&str; 4] = ["stage", "c", "ff5", "ff7"];

const FOLDERS: [(&str, Dir); 7] = [
    ("demo", include_dir!("$CARGO_MANIFEST_DIR/demo")),
    ("stage", include_dir!("$CARGO_MANIFEST_DIR/stage")),
    ("fight", include_dir!("$CARGO_MANIFEST_DIR/fight")),
    ("battle", include_dir!("$CARGO_MANIFEST_DIR/battle")),
    ("gba", include_dir!("$CARGO_MANIFEST_DIR/gba")),
    ("ff5", include_dir!("$CARGO_MANIFEST_DIR/ff5")),
    ("ff7", include_dir!("$CARGO_MANIFEST_DIR/ff7")),
];

/// Every example file, by its path in a folder of them all.
pub fn files() -> impl Iterator<Item = (PathBuf, &'static [u8])> {
    FOLDERS.into_iter().flat_map(|(name, folder)| {
        files_in(folder)
            .into_iter()
            .map(move |(path, content)| (Path::new(name).join(path), content))
    })
}

/// The paths of those that are scripts, each of which is a source to open.
pub fn scripts() -> impl Iterator<Item = PathBuf> {
    let is_script =
        |path: &PathBuf| path.extension().is_some_and(|it| SCRIPTS.iter().any(|own| it == *own));
    let paths = files().map(|(path, _)| path);
    paths.filter(move |path| {
        let is_part = path.starts_with("battle") || path.starts_with("fight");
        if is_part {
            [BATTLE, FIGHT].map(Path::new).contains(&path.as_path())
        } else {
            is_script(path)
        }
    })
}

fn files_in(folder: Dir<'static>) -> Vec<(&'static Path, &'static [u8])> {
    let own = folder.files().map(|file| (file.path(), file.contents()));
    own.chain(folder.dirs().cloned().flat_map(files_in)).collect()
}
