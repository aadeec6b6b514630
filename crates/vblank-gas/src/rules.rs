//! The codes of the assembler's findings.

vblank_core::rules! {
    ERROR = error("asm-error", "a line of a script does not assemble");
    WARNING = warning("asm-warning", "a line of a script assembles with a warning, such as a value cut to fit");
}
