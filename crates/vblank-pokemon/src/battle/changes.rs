//! Which of the files that a battle is made from differ between two versions of a checkout.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use vblank_files::has_extension;

use super::game::{Game, SCRIPT_FILE};
use super::reach::is_animation_code;

/// The folders that hold a game's C and pictures.
const FOLDERS: [&str; 4] = ["src", "gflib", "include", "graphics"];
/// The animations' C files that the rest of the battle calls too.
const SHARED_CODE: [&str; 2] = ["battle_anim.c", "battle_anim_mons.c"];
/// What the build leaves in those folders, which is never read while its source is there.
const BUILD_PRODUCTS: &[&str] = &["o", "lz", "rl", "smol", "fastSmol", "smolTM"];

/// How far the differences between two versions go.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Changes {
    /// No further than the script.
    Script,
    /// To the C files of the animations too, which [`Game::reach`] follows.
    Callbacks,
    /// To other C, headers, pictures or the build's rules.
    Game,
}

impl Game {
    pub(crate) fn changes_since(&self, old: &Self) -> Changes {
        let (Some(before), Some(after)) = (old.input_files(), self.input_files()) else {
            return Changes::Game;
        };
        let differs = |[old_path, path]: [&Path; 2]| {
            old.files.read(old_path).ok() != self.files.read(path).ok()
        };
        if differs([&old.scene_file, &self.scene_file]) {
            return Changes::Game;
        }
        let mut changes = Changes::Script;
        for path in before
            .union(&after)
            .filter(|path| differs([&old.root.join(path), &self.root.join(path)]))
        {
            if !is_animation_code(path) || SHARED_CODE.iter().any(|name| path.ends_with(name)) {
                return Changes::Game;
            }
            changes = Changes::Callbacks;
        }
        let is_engine_changed =
            changes == Changes::Callbacks && self.engine_digest() != old.engine_digest();
        if is_engine_changed { Changes::Game } else { changes }
    }

    /// From the root. The script and what it includes are left out: they are compared as assembled.
    fn input_files(&self) -> Option<BTreeSet<PathBuf>> {
        let mut all = self.files.list(&self.root.join(".")).ok()?;
        all.retain(|path| {
            has_extension(path, &["mk"])
                || path.ends_with("Makefile")
                || path.ends_with("charmap.txt")
        });
        for folder in
            FOLDERS.map(|name| self.root.join(name)).iter().filter(|it| self.files.is_folder(it))
        {
            all.extend(self.files.walk(folder).ok()?);
        }
        all.retain(|path| !has_extension(path, BUILD_PRODUCTS) && !path.ends_with(SCRIPT_FILE));
        all.iter().map(|path| Some(path.strip_prefix(&self.root).ok()?.to_owned())).collect()
    }
}
