//! Every kind of finding that playing gives.

vblank_core::rules! {
    MOVE_HANGS = error("move-hangs", "a move's script never ends");
    MOVE_CRASHES = error("move-crashes", "a script or its code jumps to something that is not a script or a function");
    OUT_OF_SPRITES = error("out-of-sprites", "a sprite cannot be created, because all 64 are in use");
    OUT_OF_TASKS = error("out-of-tasks", "a task cannot be created, because all 16 are in use");
    OUT_OF_TILES = error("out-of-tiles", "a sheet does not fit in sprite memory");
    GRAPHICS_NOT_LOADED = error("graphics-not-loaded", "a visible sprite is created while its tiles or palette are not loaded");
    TOO_MANY_ARGUMENTS = error("too-many-arguments", "a command gives more than 8 arguments");
    FAILED_ASSERTION = error("failed-assertion", "one of the game's own assertions fails during a move");
    MISSING_ARGUMENT = warning("missing-argument", "a callback's first call reads an argument that its command did not give");
    DIVISION_BY_ZERO = warning("division-by-zero", "a move's code divides by zero, whose result differs between compilers");
    OUT_OF_BOUNDS = warning("out-of-bounds", "a move's code reads or writes outside an array");
    MOVE_LEAKS = warning("move-leaks", "tiles, a palette, a sprite, a task or heap memory is never given back");
    SCENE_NOT_RESTORED = warning("scene-not-restored", "a Pokémon stays hidden, moved or tinted, or the backdrop stays changed");
    RUNS_INTO_NEXT_MOVE = warning("runs-into-next-move", "a move has no `end`, and runs on into the next");
}
