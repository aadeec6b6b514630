#include "sprite.h"
#include "generated.h"
#include "data/anims.h"

static const struct SpriteSheet sSheets[] = {{gPair_Gfx, 256, TAG_PAIR}, {gJoined_Gfx, 384, TAG_JOINED}};

const struct SpriteTemplate gTemplates[] =
{
    [SPECIES_MOTH] = {TAG_PAIR, TAG_PAIR, &gSmallOam, sAnims_Swap},
};
const struct SpriteTemplate gJoined = {TAG_JOINED, TAG_PAIR, &gSmallOam, sAnims_Swap};
const struct SpriteTemplate gSpark = {TAG_SPARK, TAG_SPARK, &gSmallOam, sAnims_Swap};

static const u32 sWalker_Gfx[] = INCGFX_U32("graphics/pair.png", ".4bpp", "-mwidth 2 -mheight 2");
static const struct SpriteFrameImage sWalker_Images[] = {overworld_ascending_frames(sWalker_Gfx, 2, 2)};
static const union AnimCmd sAnim_Walk[] = {ANIMCMD_FRAME(1, 4), ANIMCMD_JUMP(0)};
static const union AnimCmd *const sAnims_Walk[] = {sAnim_Walk};
const struct ObjectEventGraphicsInfo gWalker = {TAG_NONE, TAG_PAIR, &gSmallOam, sAnims_Walk, sWalker_Images};

static const u32 sMoth_Gfx[] = INCGFX_U32("graphics/moth.png", ".4bpp.smol");
const struct SpeciesInfo gSpeciesInfo[] =
{
    [SPECIES_MOTH] =
    {
        .frontAnimFrames = (const union AnimCmd *const[]){(const union AnimCmd[]){ANIMCMD_FRAME(0, 3), ANIMCMD_END}},
        .frontPic = sMoth_Gfx,
        .palette = gWarm_Pal,
    },
};

void SquashBattler(u8 taskId)
{
    PrepareAffineAnimInTaskData(&gTasks[taskId], 0, gSquash);
}
