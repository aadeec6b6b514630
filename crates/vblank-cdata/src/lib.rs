//! Constant data out of C source, with spans and without a compiler.
//!
//! A [`Program`] reads each file with [`vblank_c`], evaluates the initialisers of the types that
//! are of [`Interest`], and skips the rest. Missing headers are normal, and a mistake spoils only
//! the definition that holds it. Sizes and arithmetic are those of 32-bit ARM.
//!
//! ```
//! use vblank_cdata::{Options, Program, Word};
//! use vblank_files::Files;
//!
//! let source = "struct Tile { int x, y; };
//!     #define TILE(n) { .x = (n) % 4, (n) / 4 }
//!     const struct Tile tiles[] = { TILE(0), TILE(9) };";
//! let mut options = Options::default();
//! options.sources.push("tiles.c".into());
//! options.interest.records.push(Word::of("Tile"));
//!
//! let program = Program::new(Files::default().with("tiles.c", source), options);
//! let unit = program.unit(0);
//! let tile = unit.objects()[0].value.as_ref().and_then(|tiles| tiles.item(1)).unwrap();
//! assert_eq!(tile.member("y").unwrap().integer(), Ok(2));
//! assert_eq!(unit.quote(tile.span), "TILE(9)");
//! ```

mod layout;
mod options;
mod program;
mod reader;
mod unit;
mod value;

pub use layout::{Field, Layout};
pub use options::{Interest, Options};
pub use program::{ObjectId, Program};
pub use unit::{FunctionText, Object, Shape, Unit};
pub use value::{Address, Data, Target, Value};
pub use vblank_c::{AssetCall, Linkage, Problem, Span, Word, is_identifier};
