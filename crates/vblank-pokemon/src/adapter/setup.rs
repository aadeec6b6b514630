//! The setup keys that bear on reading a checkout.

use vblank_system::{ValueKind, setup_keys};

setup_keys! {
    /// The keys that bear on reading the source.
    pub(super) struct SourceKeys: Source {
        /// Sets a C macro and, given a value, the Makefile variable of that name.
        define: Vec<String> { flag(ValueKind::List("NAME[=VALUE]")), short('D') }
    }
}
