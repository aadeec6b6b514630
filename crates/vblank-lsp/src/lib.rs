//! The language server: findings as you type, completion, help, navigation, rename and frame hints.
//!
//! It knows no game. All that it says comes from each system's `Language` and `Source`. This crate
//! is internal.

mod checker;
mod document;
mod findings;
mod protocol;
mod requests;
mod server;
mod workspace;

use lsp_server::Connection;
use vblank_system::{Error, Result};

pub use server::serve;

/// Serves one editor over standard input and output, until it says to exit.
pub fn run() -> Result<()> {
    let (connection, threads) = Connection::stdio();
    serve(connection)?;
    threads.join().map_err(|cause| Error::new(format!("the editor's connection failed: {cause}")))
}
