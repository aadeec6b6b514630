//! Every code that a check of a field can report.

vblank_core::rules! {
    CROSS_HIDDEN = warning("cross-hidden", "a line's Cross script (slot 3) is hidden by its Move script (slot 2)");
    SHARED_SLOT = note("shared-slot", "a slot that the player can raise runs another slot's script");
    GO_SWALLOWS = warning("go-swallows-go-away", "a Go script can still be running on the one frame when Go away is offered");
    ZERO_LENGTH = error("line-zero-length", "a line's ends are one point, so the game divides by zero");
    OUT_OF_REACH = warning("line-out-of-reach", "no point of the walkmesh is within the player's radius of a line");
    OVERLAP = warning("lines-overlap", "the zones of two lines that are on together overlap, so one step can fire both. It is a note if either only sets variables or tests something first, or if both are the same exit");
    TOO_MANY_LINES = error("too-many-lines", "more than 32 LINEs can run, and the game ignores the rest");
    NO_LINE = error("no-line", "LINON, SLINE or SLIP runs in an entity that has run no LINE");
    TOO_MANY_CHARS = error("too-many-chars", "more CHARs can run than the model loader has entries");
    CHAR_CONDITIONAL = warning("char-conditional", "init can skip a CHAR, which shifts the model of every later entity");
    CHAR_DOUBLED = warning("char-doubled", "an entity can run CHAR twice, and use up two models");
    CHAR_LATE = warning("char-late", "a CHAR runs after init, so its model comes after all the others");
    CHAR_OPERAND = note("char-operand", "a CHAR's operand is not the model that it gets");
    BROKEN_SUBTRACTION = warning("broken-subtraction", "MINUS2! or DEC2!, which in the game store -32768");
    INTO_INSTRUCTION = error("jump-into-instruction", "a jump lands in the middle of an instruction");
    RUNS_OUT_OF_CODE = error("runs-out-of-code", "a script can start at or reach bytes that are no instruction, or leave the code");
    MISSING_RET = warning("missing-ret", "a script runs on into another entity's init");
    WRONG_TRIANGLE = warning("wrong-triangle", "an XYZI or XYI names no triangle, or one that lies well away from its point. It is a note for a model that never walks and is not solid");
    TOO_MANY_ENTITIES = error("too-many-entities", "a field has more than 48 entities, and the game crashes");
    TOO_MANY_MODELS = error("too-many-models", "a field has more than 16 models, and the game crashes");
    BAD_OPERAND = warning("bad-operand", "an operand names an entity, text or bank that does not exist, or divides by zero");
    INIT_HANGS = warning("init-hangs", "with a new game's variables, an init never reaches its RET");
}
