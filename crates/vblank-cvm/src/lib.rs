//! Runs C for 32-bit ARM from its source, with no toolchain.
//!
//! This crate is internal to vblank, and its API changes freely.
//!
//! A [`Program`] compiles a function to bytecode when it is first called, and lays out an object
//! when it is first used. So an unknown name or a mistake spoils only what reaches it, and a large
//! project starts quickly. A [`Machine`] is one run of it, as plain data. The code can reach nothing
//! but that machine's memory and the [`Host`].
//!
//! ```
//! use std::sync::Arc;
//! use vblank_cvm::{Machine, NoAssets, NoHost, Options, Program};
//! use vblank_files::Files;
//!
//! let source = "static int total;
//!     int add(int n) { return total += n; }
//!     int broken(void) { return no_such_name; }";
//! let mut options = Options::default();
//! options.c.sources.push("add.c".into());
//! let mut program = Program::new(Files::default().with("add.c", source), options, Arc::new(NoAssets));
//!
//! let (add, mut machine) = (program.address_of("add").unwrap(), Machine::default());
//! machine.call(&mut program, &mut NoHost, add, &[40])?;
//! assert_eq!(machine.clone().call(&mut program, &mut NoHost, add, &[2])?, 42);
//! assert_eq!(machine.call(&mut program, &mut NoHost, add, &[1])?, 41);
//! # Ok::<(), vblank_cvm::Fault>(())
//! ```

mod assets;
mod bytecode;
mod compile;
mod fault;
mod layout;
mod link;
mod options;
mod run;

pub use assets::{Assets, NoAssets};
pub use fault::{Fault, FaultKind, Frame};
pub use layout::{Layout, LayoutKind};
pub use link::{Blob, Compared, Comparison, FunctionFacts, Pair, Program, Relocation, Symbol};
pub use options::Options;
pub use run::{Host, Invocation, Machine, Memory, NoHost, OutOfBounds, Trace, Width};
pub use vblank_c::Declaration;
