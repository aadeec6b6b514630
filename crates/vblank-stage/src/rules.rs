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
    SWITCH_SHAPE = error("switch-shape", "a smooth switch joins animations whose commands differ, and which are not both plain loops of frames");
    MISSING_VARIABLE = error("missing-variable", "a type runs a script that needs a variable or slot which it lacks");
    FAULT = error("fault", "a script has to be stopped when `main` is played");
    VANISHING_FRAME = warning("vanishing-frame", "a frame is replaced or removed before it is seen, or a last frame vanishes");
    NO_LINE = warning("no-line", "a type has line handlers, but never a line");
    OTHER_LACKS_VARIABLE = warning("other-lacks-variable", "a handler uses a variable of the other actor, which a type that can set it off lacks");
    STUCK_LAYER = warning("stuck-layer", "`play` stops a layer and `add` restarts it, tick after tick");
    AMBIGUOUS_NAME = warning("ambiguous-name", "several layers of an Aseprite file have this name");
    UNUSED_COLOR = warning("unused-color", "a palette swaps a colour that its art does not have");
}
