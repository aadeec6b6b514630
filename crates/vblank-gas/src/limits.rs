//! The bounds on a script. Past one, the statement that went too far is an error.

/// Files that `.include` may bring in, counting each time.
pub const MAX_INCLUDES: usize = 4096;
/// Bytes of text, with all the includes.
pub const MAX_TEXT_BYTES: usize = 64 << 20;
/// Bytes of output: the size of the largest cartridge.
pub const MAX_OUTPUT_BYTES: usize = 32 << 20;
/// Levels of includes, of macro calls and repeats, of brackets, and of symbols that wait for others.
pub const MAX_DEPTH: usize = 100;
/// Steps for one statement with all that it expands to. A step is a line, or 64 bytes of one.
pub const MAX_STATEMENT_STEPS: usize = 500_000;
/// Steps for the whole script.
pub const MAX_STEPS: usize = 8_000_000;
/// Parameters of a macro.
pub const MAX_PARAMETERS: usize = 256;
/// Findings. Later warnings are dropped, and later errors share one.
pub const MAX_FINDINGS: usize = 1000;
