//! Calls that a build step replaces with data before the compiler sees them.

/// Something like `INCBIN_U32("a.4bpp", "b.4bpp")`, which stands for a list of bytes.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct AssetCall {
    /// What is called.
    pub name: String,
    /// The strings, as written between their quotes.
    pub arguments: Vec<String>,
}

/// What the parser must know of assets.
pub trait AssetSizes {
    /// Whether calling this undeclared name with strings is an [`AssetCall`].
    fn is_asset(&self, name: &str) -> bool;

    /// The bytes that a call stands for. Only `sizeof` and local arrays ask.
    fn size(&self, call: &AssetCall) -> Result<u32, String>;
}

/// For plain C, in which every call is to a function.
pub struct NoAssets;

impl AssetSizes for NoAssets {
    fn is_asset(&self, _: &str) -> bool {
        false
    }

    fn size(&self, call: &AssetCall) -> Result<u32, String> {
        Err(format!("`{}` is not an asset", call.name))
    }
}
