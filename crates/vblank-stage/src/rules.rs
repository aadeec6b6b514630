//! Every kind of problem that a script can have.
// The list of all rules, and the rule for faults, serve the adapter alone.
#![cfg_attr(not(feature = "adapter"), allow(dead_code))]
#![allow(unreachable_pub)]

vblank_core::rules! {
    SYNTAX = error("syntax", "the text is not in the stage language");
    UNKNOWN_NAME = error("unknown-name", "a name is not declared");
    DUPLICATE_NAME = error("duplicate-name", "a name is declared twice");
    MISUSE = error("misuse", "a command or value stands where it cannot work");
    OUT_OF_RANGE = error("out-of-range", "a number lies outside what its place allows");
    BAD_FILE = error("bad-file", "a file cannot be read or used");
    LIMIT = error("limit", "the script is past one of the limits");
    ENDLESS_LOOP = error("endless-loop", "a loop never waits and never ends");
    SWITCH_SHAPE = error("switch-shape", "a smooth switch joins animations whose commands differ");
    MISSING_VARIABLE = error("missing-variable", "a type runs a script that needs a variable or slot which it lacks");
    FAULT = error("fault", "a script has to be stopped when `main` is played");
    VANISHING_FRAME = warning("vanishing-frame", "a last frame vanishes because its animation ends");
    NO_LINE = warning("no-line", "a type has line handlers, but never a line");
    BLEND_MODE = warning("blend-mode", "an Aseprite layer is drawn with normal blending in place of its own");
}
