//! Data that a build step would put into the source.

use std::sync::Arc;

use vblank_c::{AssetCall, AssetSizes};

/// Gives the data of calls such as `INCBIN_U8("…")`.
pub trait Assets: Send + Sync {
    /// The bytes that `name(arguments…)` stands for, with any terminator.
    ///
    /// Adjacent literals have been joined, and their escapes are as written. The same call may be
    /// asked for again, after each [`Program::reopen`](crate::Program::reopen) at least.
    fn load(&self, name: &str, arguments: &[String]) -> Result<Arc<[u8]>, String>;
}

/// For a program in plain C.
pub struct NoAssets;

impl Assets for NoAssets {
    fn load(&self, name: &str, _: &[String]) -> Result<Arc<[u8]>, String> {
        Err(format!("nothing gives the data of `{name}`"))
    }
}

/// The host's assets, with the names of the calls that stand for them.
#[derive(Clone)]
pub(crate) struct NamedAssets {
    pub names: Arc<[String]>,
    pub assets: Arc<dyn Assets>,
}

impl NamedAssets {
    pub(crate) fn load(&self, call: &AssetCall) -> Result<Arc<[u8]>, String> {
        self.assets.load(&call.name, &call.arguments)
    }
}

impl AssetSizes for NamedAssets {
    fn is_asset(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    fn size(&self, call: &AssetCall) -> Result<u32, String> {
        self.load(call).map(|bytes| bytes.len() as u32)
    }
}
