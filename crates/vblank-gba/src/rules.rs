//! Every kind of finding.

use vblank_core::Rule;

vblank_core::rules! {
    UNREADABLE = error("unreadable", "a definition has a mistake, or a value that cannot be worked out");
    NO_TERMINATOR = error("no-terminator", "an array has no END or JUMP, so play runs on past it");
    CONTROL_AS_FRAME = error("control-as-frame", "a LOOP, JUMP or END stands where the engine reads a FRAME");
    JUMP_OUT_OF_RANGE = error("jump-out-of-range", "a JUMP leaves its array");
    ENDLESS_LOOP = error("endless-loop", "LOOPs repeat for ever, or freeze the game");
    NEGATIVE_IMAGE = error("negative-image", "an image value of 0x8000 or more crashes the game");
    MISSING_PALETTE = error("missing-palette", "an object's palette tag is not in `sObjectEventSpritePalettes`");
    BAD_POINTER = warning("bad-pointer", "a pointer leads outside its array, to another type, or to something that no C file defines");
    MISSING_HEADER = warning("missing-header", "a header is not found, and an `#if` after it takes an unknown name to be 0");
    VALUE_TRUNCATED = warning("value-truncated", "a value does not fit its field");
    UNREACHABLE_COMMAND = warning("unreachable-command", "commands follow the END or JUMP, and nothing leads to them");
    TABLE_DISABLED = warning("table-disabled", "entry 0 of an affine table begins with END, which stops every entry");
    SCALE_THROUGH_ZERO = warning("scale-through-zero", "the scale comes so near 0 that the hardware cannot draw it");
    CLIPPED = warning("clipped", "a scaled or turned sprite is cut off at its box");
    IMAGE_OUT_OF_RANGE = warning("image-out-of-range", "an image lies outside the list, sheet or picture");
    IMAGE_SIZE_MISMATCH = warning("image-size-mismatch", "an image has fewer bytes than the sprite shows");
    BAD_PICTURE = warning("bad-picture", "a picture or palette is missing, or the build would refuse it");
    TILE_ORDER = warning("tile-order", "a picture is converted with the wrong `-mwidth` or `-mheight`, so its sprite is drawn in pieces");
    SHORT_PALETTE = warning("short-palette", "a picture uses a colour number that its palette lacks");
    BLANK_IMAGE = warning("blank-image", "a Pokémon or a trainer shows a wholly transparent image");
    TAG_OUT_OF_PLACE = warning("tag-out-of-place", "a row of a table of battle effects is not at the index of its tag");
    OFFSET_MISMATCH = note("offset-mismatch", "a battler's y offset is not the number of empty rows under its picture");
    SCALE_MIRRORS = note("scale-mirrors", "the scale steps over 0, which mirrors the sprite");
    FLIP_IGNORED = note("flip-ignored", "a frame flips an affine sprite, which has no effect");
    AFFINE_IGNORED = note("affine-ignored", "a sprite has affine animations but its affine mode is off");
}

/// Said beside a picture, and never by a check.
pub(crate) const STAND_IN: Rule = Rule::note("stand-in", "the art may not be what the game shows");
