#include "sprite.h"

const u32 gPair_Gfx[] = INCBIN_U32("graphics/pair.4bpp.lz");
const u32 gJoined_Gfx[] = INCGFX_U32("graphics/joined.4bpp", ".smol");
const u16 gWarm_Pal[] = INCBIN_U16("graphics/warm.gbapal.lz");

const struct OamData gSmallOam = {.shape = SPRITE_SHAPE(16x16), .size = SPRITE_SIZE(16x16)};
const struct CompressedSpriteSheet gBattleAnimPicTable[] = {{gPair_Gfx, 256, TAG_SPARK}};
const struct SpritePalette gBattleAnimPaletteTable[] = {{gWarm_Pal, TAG_SPARK}};
const struct SpritePalette gShared = {gWarm_Pal, TAG_PAIR};

const union AffineAnimCmd gSquash[] = {AFFINEANIMCMD_FRAME(-8, 8, 0, 4), AFFINEANIMCMD_END};
