//! Finds the mistakes that make a trigger miss, a character wear the wrong model, or the game crash.
//!
//! ```
//! use vblank_ff7::{check, text};
//! use vblank_files::Text;
//!
//! let source = "entity lamp\n script init\n LINON 1\n RET\n script main\n RET";
//! let assembly = text::assemble(Text::new("lamp.ff7", source)).unwrap();
//! let findings = check::check(&assembly.field, &|offset| assembly.locate(offset));
//! assert_eq!(findings[0].code, "no-line");
//! assert_eq!(findings[0].location.as_ref().unwrap().line(), Some(3));
//! ```

mod analysis;
mod chars;
mod code;
mod limits;
mod lines;
mod overlap;
mod placements;
mod rules;
mod slots;

use vblank_core::{Diagnostic, Location};

use analysis::Analysis;
pub use rules::RULES;

use crate::Field;

/// What is wrong with a field by the game's rules. `locate` says where an offset of its code is.
pub fn check(field: &Field, locate: &dyn Fn(u16) -> Location) -> Vec<Diagnostic> {
    let analysis = Analysis::new(field, locate);
    [slots::check, lines::check, chars::check, code::check, placements::check, limits::check]
        .iter()
        .for_each(|check| check(&analysis));
    analysis.findings()
}
