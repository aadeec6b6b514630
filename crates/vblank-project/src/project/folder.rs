//! Finding every system's sources in a folder.

use rayon::prelude::*;
use vblank_system::Result;

use super::member::{Member, Opener};
use crate::SYSTEMS;

/// Opens the sources in and below the project's folder, other than `main`. Those that are the
/// folder itself come first, and the rest in the order of their paths.
pub(super) fn members(opener: Opener, main: Option<&Member>) -> Result<Vec<Member>> {
    let Opener { root, files, .. } = opener;
    let inside = files.walk(root)?;
    let mut found = Vec::new();
    for &system in SYSTEMS {
        let paths = (system.sources_in)(files, root, &inside).into_iter();
        let paths = paths.filter(|path| !main.is_some_and(|main| main.is(system, path)));
        found.extend(paths.map(|path| (path, system)));
    }
    found.sort_by(|(a, _), (b, _)| a.cmp(b));
    Ok(found.into_par_iter().map(|(path, system)| opener.open(system, &path)).collect())
}
