//! How far the search follows the C.
//!
//! Some branch of the battle's code leads to every screen of the game: the loader of palettes can
//! remove an NPC, and a text box can end a phone call. So beyond the animations' own code, the
//! search keeps to the files that ran as the scene was set up, and to those that they call.

use std::path::Path;
use std::sync::Arc;

use vblank_cvm::FunctionFacts;

use crate::battle::is_animation_code;

/// The file that has the movements of species.
const MOVEMENTS_FILE: &str = "pokemon_animation.c";
/// How the games name the main function of a screen.
const SCREEN_PREFIX: &str = "CB2_";

/// What sort of code the search is in.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Distance {
    /// An animation's own, or a helper that it calls in any file that the scene does not run.
    Own,
    /// A file that the scene runs.
    Scene,
    /// A file that only those lead to. The search goes on to no other.
    Beyond,
}

/// The function through which the search has come.
#[derive(Clone)]
pub(super) struct Caller {
    pub distance: Distance,
    /// `None` before the first function.
    pub file: Option<Arc<Path>>,
}

impl Caller {
    /// The same for a function that this calls or points to; `None` if the search stops before it.
    pub(super) fn enter(&self, name: &str, function: FunctionFacts, is_call: bool) -> Option<Self> {
        let FunctionFacts { file, has_run, has_file_run, .. } = function;
        let distance = match self.distance {
            _ if is_animation_code(&file) || file.ends_with(MOVEMENTS_FILE) => Distance::Own,
            _ if has_run => Distance::Scene,
            _ if name.starts_with(SCREEN_PREFIX) => return None,
            same if self.file.as_ref().is_none_or(|own| Arc::ptr_eq(own, &file)) => same,
            Distance::Own if is_call && !has_file_run => Distance::Own,
            Distance::Own | Distance::Scene if is_call && has_file_run => Distance::Scene,
            Distance::Own => Distance::Beyond,
            Distance::Scene if is_call => Distance::Beyond,
            Distance::Scene | Distance::Beyond => return None,
        };
        Some(Self { distance, file: Some(file) })
    }
}
