//! Bounds that stop runaway input, each far above what real projects need.

/// Files open inside one another.
pub(crate) const MAX_INCLUDE_DEPTH: usize = 200;
/// `#include` lines followed in one translation unit.
pub(crate) const MAX_INCLUDES: usize = 50_000;
/// Bytes of text read in one translation unit, counting a file each time it is included.
pub(crate) const MAX_UNIT_BYTES: usize = 256 << 20;
/// Macros being expanded inside one another.
pub(crate) const MAX_MACRO_DEPTH: usize = 200;
/// Tokens that one use of a macro may produce.
pub(crate) const MAX_MACRO_TOKENS: usize = 1 << 20;
/// Tokens that all the macros of one translation unit may produce.
pub(crate) const MAX_UNIT_MACRO_TOKENS: usize = 40 << 20;
/// Bytes in a token made by `#` or `##`.
pub(crate) const MAX_TOKEN_BYTES: usize = 1 << 16;
/// Brackets, statements, declarators or types inside one another.
pub(crate) const MAX_NESTING: usize = 100;
/// Levels of an expression's tree, which a chain such as `a + b + c` deepens without nesting.
pub(crate) const MAX_EXPRESSION_DEPTH: u16 = 500;
/// Elements in an array's initialiser.
pub(crate) const MAX_ELEMENTS: u32 = 1 << 16;
/// Values in the initialisers of one translation unit.
pub(crate) const MAX_UNIT_VALUES: usize = 4 << 20;
/// Problems kept for one translation unit.
pub(crate) const MAX_PROBLEMS: usize = 1000;
