//! A C front end for 32-bit ARM that parses each definition when it is first needed.
//!
//! This crate is internal to vblank, and its API changes freely.
//!
//! Reading a [`Unit`] preprocesses a file as GCC would and parses its declarations, but only notes
//! where each function body and initialiser starts. They become typed [`tree`]s on demand, with the
//! macros that were in force there. Missing headers are normal, and a mistake spoils only the
//! definition that holds it.
//!
//! ```
//! use vblank_c::{NoAssets, Options, Sources};
//! use vblank_files::Files;
//!
//! let source = "#define COUNT 3
//!     struct Tile { char x; short y; };
//!     const struct Tile tiles[] = { [COUNT] = { 1, 2 } };";
//! let mut options = Options::default();
//! options.sources.push("tiles.c".into());
//!
//! let sources = Sources::new(Files::default().with("tiles.c", source), options);
//! let mut unit = sources.read(0, &NoAssets);
//! assert_eq!(unit.integer("sizeof tiles + tiles[COUNT].y", &NoAssets), Some(18));
//! ```

mod assembly;
mod assets;
mod constant;
mod index;
mod layered;
mod library;
mod limits;
mod literal;
mod member_cache;
mod number;
mod operator;
mod options;
mod parallel;
mod parse;
mod preprocess;
mod scope;
mod search;
mod sources;
mod span;
mod text;
pub mod tree;
mod types;
mod typing;
mod unit;
mod word;

pub use assembly::Assembly;
pub use assets::{AssetCall, AssetSizes, NoAssets};
pub use constant::fold;
pub use number::{IntType, Number};
pub use operator::{BinaryOp, UnaryOp};
pub use options::{BUILT_IN, Options};
pub use scope::{BadDeclaration, Definition, DefinitionKind, Linkage};
pub use sources::Sources;
pub use span::{Problem, Span};
pub use types::{
    BitField, InnerId, Member, Parameter, Record, RecordId, Signature, SignatureId, Type, Types,
};
pub use unit::{Declaration, SourceMap, Unit};
pub use word::{Name, Word, WordMap, is_identifier};
