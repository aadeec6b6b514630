//! Every kind of finding.

vblank_core::rules! {
    BAD_ROM = error("bad-rom", "the file is not Final Fantasy V, or is cut short");
    BAD_PATCH = error("bad-patch", "a patch is damaged, or is for another ROM");
    WILD_POINTER = warning("wild-pointer", "a pointer of the ROM leads outside the place where its data belongs");
    SYNTAX = error("syntax", "a line of an effect text cannot be read");
    UNDEFINED = error("undefined", "a routine, frame, palette, sheet, row or label is used but does not exist");
    DEFINED_TWICE = error("defined-twice", "one name or number has two different definitions");
    BAD_SHEET = error("bad-sheet", "a sheet is not whole cells, or has colours that its palette lacks");
    BANK_FULL = error("bank-full", "the routines or frames no longer fit in their bank");
    MOVED = note("moved", "the routines or frames were moved to a free bank");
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
