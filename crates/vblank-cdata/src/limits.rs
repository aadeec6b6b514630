//! Bounds that stop runaway input, each far above what real projects need.

/// Files open inside one another.
pub(crate) const INCLUDE_DEPTH: usize = 200;
/// `#include` lines followed in one translation unit.
pub(crate) const INCLUDES: usize = 50_000;
/// Bytes of text read in one translation unit, counting a file each time it is included.
pub(crate) const UNIT_BYTES: usize = 256 << 20;
/// Macros being expanded inside one another.
pub(crate) const MACRO_DEPTH: usize = 200;
/// Tokens that one use of a macro may produce.
pub(crate) const MACRO_TOKENS: usize = 1 << 20;
/// Tokens that all the macros of one translation unit may produce.
pub(crate) const UNIT_MACRO_TOKENS: usize = 40 << 20;
/// Bytes in a token made by `#` or `##`.
pub(crate) const TOKEN_BYTES: usize = 1 << 16;
/// Brackets, operators, declarators or types inside one another.
pub(crate) const NESTING: usize = 100;
/// Elements in an array that is evaluated.
pub(crate) const ELEMENTS: u32 = 1 << 16;
/// Values kept for one translation unit.
pub(crate) const UNIT_VALUES: usize = 4 << 20;
/// Problems kept for one translation unit.
pub(crate) const PROBLEMS: usize = 1000;
