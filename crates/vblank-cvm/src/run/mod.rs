//! The machine that runs bytecode.

mod call;
mod fast_path;
mod host;
mod machine;
mod memory;
mod slow_path;
mod trace;

pub use host::{Host, NoHost, OutOfBounds};
pub use machine::Machine;
pub use memory::{Memory, Width};
pub use trace::{Invocation, Trace};
