//! Which of a check's findings the user is shown.

mod merge;
mod silence;
mod since;

pub use silence::Silencer;
pub use since::findings_since;
