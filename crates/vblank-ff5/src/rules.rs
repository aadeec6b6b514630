//! Every kind of finding.

vblank_core::rules! {
    BAD_ROM = error("bad-rom", "the file is not Final Fantasy V, or is cut short");
    BAD_PATCH = error("bad-patch", "a patch is damaged, or is for another ROM");
    DOUBTFUL_PATCH = warning("doubtful-patch", "an IPS patch sets a checksum that is not that of the patched ROM");
    PATCH_CONFLICT = warning("patch-conflict", "two patches write different bytes to one place");
    WILD_POINTER = warning("wild-pointer", "a pointer of the ROM leads outside the place where its data belongs");
    SYNTAX = error("syntax", "a line of an effect text cannot be read");
    UNDEFINED = error("undefined", "a routine, frame, palette, sheet, row or label is used but does not exist");
    DEFINED_TWICE = error("defined-twice", "one name or number has two different definitions, and neither is what the ROM has");
    BAD_SHEET = error("bad-sheet", "a sheet is not whole cells, has more than 15 colours, or has colours that its palette lacks");
    UNUSED_SHEET = warning("unused-sheet", "no effect has a sheet of an edit, so it is not put into the ROM");
    MISSING_CELL = warning("missing-cell", "an effect shows a cell that lies past the end of its picture, and so is blank");
    NEW_PALETTE = note("new-palette", "a sheet's own colours were put into an unused palette");
    NEAREST_MASK = warning("nearest-mask", "a spell's mask palette found no room, so it uses the ROM's nearest");
    BAD_NAME = error("bad-name", "a `name=` is too long, has a letter that the game lacks, or is for a row with no name");
    NAME_CUT = note("name-cut", "a new name is cut short in the translation's narrower menus");
    LABEL_ONLY = note("label-only", "an effect's quoted label is not the game's name for the row");
    SHARED_EDIT = warning("shared-edit", "an edit also changes rows that have no `effect` section, or weapons");
    BANK_FULL = error("bank-full", "the ROM has no room for the routines, frames, art, palettes or rows");
    MOVED = note("moved", "the routines, the frames or a graphics set were moved to a free bank");
    UNSHARED = note("unshared", "routines that had one body now have their own");
    UNKNOWN_COMMAND = error("unknown-command", "F5 above 21, F6 above 1F or 87 above 04, on which the game hangs");
    UNKNOWN_SHAPE = error("unknown-shape", "a shape above 35, with which the game overwrites its memory");
    BROKEN_SPECIAL = error("broken-special", "special 23, or one above 3A");
    ROUTINE_TOO_LONG = error("routine-too-long", "a routine has more than 256 bytes, and so never ends");
    RUNS_ON = warning("runs-on", "a mote reads past the end of its routine, into whatever follows");
    INSTANT_MOVE = warning("instant-move", "a mover replays no frame byte, so the whole move takes no time");
    MISALIGNED_REPLAY = warning("misaligned-replay", "replayed bytes start inside an operand or the header");
    NESTED_LOOP = error("nested-loop", "a loop inside another of its kind, which never ends");
    UNOPENED_LOOP = warning("unopened-loop", "a loop's end has no start, so the header runs as commands 256 times");
    ENDLESS_LOOP = error("endless-loop", "a mote repeats without showing a frame, which freezes the game");
    NEVER_ENDS = error("never-ends", "the effect goes on for ever, and the battle with it");
    CHAIN_CYCLE = error("chain-cycle", "rows chained by `then` form a circle");
    BAD_WAKE = error("bad-wake", "a mote is woken that the special never set up");
    IDLE_SPAWN = warning("idle-spawn", "`spawn` under a special with eight motes, where it does nothing");
    UNSET_OSCILLATOR = warning("unset-oscillator", "a mover has no start command, so it depends on earlier effects");
    PAST_TABLE = warning("past-table", "a command is run by a mote for which its table has no entry");
    TOO_MANY_SPRITES = error("too-many-sprites", "the motes need more than 54 sprites at once");
    BAD_FRAME = error("bad-frame", "a frame does not fill the mote's shape exactly");
    FLASH_OUT_OF_RANGE = warning("flash-out-of-range", "`flash` takes the level outside 0-31, which colours it wrongly");
    MAY_STOP_EARLY = warning("may-stop-early", "`whirl` damages the count of finished motes, which can end the effect");
    FLASHING = warning("flashing", "the screen flashes more than three times in a second");
}
