//! The sizes past which a script is refused, or stopped with a fault.

/// Bytes of a script, with all that it includes.
pub const SCRIPT_BYTES: usize = 8 << 20;
/// Files of one script.
pub const SCRIPT_FILES: usize = 4096;
/// Types that extend one another, and parts of parts.
pub const ANCESTORS: usize = 16;
/// Width or height of a sheet that frames are packed onto. A larger frame gets a sheet of its own.
pub const SHEET_SIDE: u32 = 4096;
/// Levels of blocks, brackets and operators, one inside another.
pub const NESTING: usize = 128;
/// Commands of a script, counting each frame of each `show` and Aseprite tag.
pub const COMMANDS: usize = 1 << 20;
/// Names of one kind: animations, functions, global variables and so on.
pub const NAMES: usize = 60_000;
/// Types.
pub const TYPES: usize = 2048;
/// Different names of variables and list slots, over all types.
pub const FIELDS: usize = 4096;
/// Variables and list slots of one type, and local variables of one function.
pub const VARIABLES: usize = 250;
/// Global variables, counting each element of an array.
pub const GLOBAL_WORDS: usize = 1 << 20;
/// Sprite frames.
pub const SPRITES: usize = 1 << 18;
/// Boxes and hotspots of one sprite frame.
pub const BOXES: usize = 32;
/// Pixels of all the art of a script. Of Aseprite files and JSON sheets, only the box around what
/// each frame draws counts.
pub const PIXELS: usize = 1 << 26;
/// Width or height of the scene.
pub const SCENE_SIDE: i32 = 4096;
/// Actors at one time, unless the scene asks for another number.
pub const DEFAULT_ACTORS: usize = 4096;
/// The most actors that a scene can ask for.
pub const ACTORS: usize = 1 << 20;
/// Animations that one actor runs at a time.
pub const LAYERS: usize = 16;
/// Handlers and started functions that one owner runs at a time.
pub const SCRIPTS: usize = 64;
/// Animations and scripts of all owners together.
pub const THREADS: usize = 1 << 22;
/// Variables of all actors and waiting scripts together.
pub const WORDS: usize = 1 << 26;
/// Faults that one tick reports.
pub const FAULTS: usize = 1000;
/// Tiles that one backdrop needs to fill the scene.
pub const TILES: usize = 1 << 14;
/// Backdrops.
pub const BACKDROPS: usize = 64;
/// Function calls, one inside another.
pub const CALL_DEPTH: u8 = 64;
/// Scripts that start one another within one tick.
pub const START_DEPTH: u32 = 256;
/// Bytecode steps of one script between two waits.
pub const STEPS: u32 = 1_000_000;
/// Steps of all scripts in one tick, besides [`STEPS_PER_ACTOR`].
pub const TICK_STEPS: u64 = 5_000_000;
/// Steps that each actor adds to a tick, and that a script still gets once those are spent.
pub const STEPS_PER_ACTOR: u32 = 1000;
/// Overlapping pairs of boxes in one tick, besides 16 for each actor.
pub const OVERLAPS: usize = 1 << 16;
/// Effects in flight.
pub const CASTS: usize = 16;
/// Targets of one effect.
pub const TARGETS: usize = 8;
/// Files that effects come from.
pub const EFFECT_FILES: usize = 256;
/// Actors that own a line.
pub const LINES: usize = 1024;
