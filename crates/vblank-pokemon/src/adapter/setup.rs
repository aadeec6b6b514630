//! The setup keys that bear on reading a checkout.

use std::path::PathBuf;

use vblank_system::{ValueKind, setup_keys};

setup_keys! {
    /// The keys that bear on reading the source.
    pub(super) struct SourceKeys: Source {
        /// Sets a C macro and, given a value, the Makefile variable of that name.
        define: Vec<String> { flag(ValueKind::List("NAME[=VALUE]")), short('D') }
        /// A C file that sets up the battle in which moves play.
        scene_file: Option<PathBuf> { default("the checkout's `vblank-scene.c`, or else vblank's own"), flag(ValueKind::Path), label("Scene file") }
    }
}
