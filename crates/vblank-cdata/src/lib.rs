//! Constant data out of C source, with spans and without a compiler.
//!
//! A [`Program`] preprocesses each file as GCC would, evaluates the initialisers of the types that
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

mod library;
mod limits;
mod number;
mod options;
mod parse;
mod preprocess;
mod program;
mod search;
mod span;
mod text;
mod unit;
mod value;
mod word;

pub use options::{BUILT_IN, Options};
pub use program::{ObjectId, Program};
pub use span::{Problem, Span};
pub use unit::{Interest, Linkage, Object, Shape, Unit};
pub use value::{Address, Call, Data, Target, Value};
pub use word::{Word, is_identifier};
