// Three sprites, written as they would be in pokeemerald. They play without a checkout:
//
//     vblank list sprites.c
//     vblank render sprites.c gSlimeTemplate --anim 1 --affine-anim 1 -o slime.gif
//     vblank studio sprites.c
#include "global.h"
#include "sprite.h"

enum { TAG_SLIME = 1000, TAG_STAR, TAG_GOLD };

// The build would make each .4bpp and .gbapal from the PNG of the same name.
static const u32 sSlime_Gfx[] = INCBIN_U32("slime.4bpp");
static const u16 sSlime_Pal[] = INCBIN_U16("slime.gbapal");
static const u32 sStar_Gfx[] = INCBIN_U32("star.4bpp");
static const u32 sCoin_Gfx[] = INCBIN_U32("coin.4bpp");
static const u16 sGold_Pal[] = INCBIN_U16("coin.gbapal");

static const struct SpriteSheet sSheets[] =
{
    {sSlime_Gfx, 4 * 512, TAG_SLIME},
    {sStar_Gfx, 512, TAG_STAR},
};

static const struct SpritePalette sPalettes[] =
{
    {sSlime_Pal, TAG_SLIME},
    {sGold_Pal, TAG_GOLD},
};

// With ST_OAM_AFFINE_NORMAL, whatever grows past 32x32 is cut off. Try it, and run `vblank check`.
static const struct OamData sOam_Roomy =
{
    .affineMode = ST_OAM_AFFINE_DOUBLE,
    .shape = SPRITE_SHAPE(32x32),
    .size = SPRITE_SIZE(32x32),
};

// The slime has a sheet, so its image values count tiles: 16 to an image.
#define SLIME_IMAGE(n) ((n) * 16)

static const union AnimCmd sAnim_SlimeIdle[] =
{
    ANIMCMD_FRAME(SLIME_IMAGE(0), 20),
    ANIMCMD_FRAME(SLIME_IMAGE(1), 20),
    ANIMCMD_LOOP(1),
    ANIMCMD_FRAME(SLIME_IMAGE(0), 10),
    ANIMCMD_FRAME(SLIME_IMAGE(2), 6),
    ANIMCMD_JUMP(0),
};

static const union AnimCmd sAnim_SlimeCheer[] =
{
    ANIMCMD_FRAME(SLIME_IMAGE(2), 9),
    ANIMCMD_FRAME(SLIME_IMAGE(3), 31),
    ANIMCMD_FRAME(SLIME_IMAGE(0), 20),
    ANIMCMD_JUMP(0),
};

static const union AffineAnimCmd sAffineAnim_Still[] =
{
    AFFINEANIMCMD_FRAME(256, 256, 0, 0),
    AFFINEANIMCMD_END,
};

static const union AffineAnimCmd sAffineAnim_Bounce[] =
{
    AFFINEANIMCMD_FRAME(256, 256, 0, 0),    // Duration 0 sets the pose. 256 is life size.
    AFFINEANIMCMD_FRAME(10, -10, 0, 8),     // Any other adds to it on each frame: squash,
    AFFINEANIMCMD_FRAME(-24, 32, 0, 6),     // spring,
    AFFINEANIMCMD_FRAME(12, -18, 0, 8),     // and wobble back.
    AFFINEANIMCMD_FRAME(-4, 4, 0, 8),
    AFFINEANIMCMD_FRAME(0, 0, 0, 29),
    AFFINEANIMCMD_JUMP(0),
};

static const union AnimCmd *const sAnims_Slime[] = {sAnim_SlimeIdle, sAnim_SlimeCheer};
static const union AffineAnimCmd *const sAffineAnims_Slime[] = {sAffineAnim_Still, sAffineAnim_Bounce};

const struct SpriteTemplate gSlimeTemplate =
{
    .tileTag = TAG_SLIME,
    .paletteTag = TAG_SLIME,
    .oam = &sOam_Roomy,
    .anims = sAnims_Slime,
    .affineAnims = sAffineAnims_Slime,
    .callback = SpriteCallbackDummy,
};

static const union AffineAnimCmd sAffineAnim_StarAppear[] =
{
    AFFINEANIMCMD_FRAME(16, 16, 0, 0),
    AFFINEANIMCMD_FRAME(24, 24, 16, 10),    // 256 steps make a turn, counter-clockwise.
    AFFINEANIMCMD_FRAME(14, 14, 8, 8),
    AFFINEANIMCMD_FRAME(2, 2, 4, 8),
    AFFINEANIMCMD_LOOP(0),                  // Marks where the next LOOP goes back to.
    AFFINEANIMCMD_FRAME(0, 0, 2, 5),
    AFFINEANIMCMD_FRAME(0, 0, -2, 10),
    AFFINEANIMCMD_FRAME(0, 0, 2, 5),
    AFFINEANIMCMD_LOOP(1),
    AFFINEANIMCMD_FRAME(-8, -8, 0, 16),
    AFFINEANIMCMD_FRAME(0, 0, 0, 30),
    AFFINEANIMCMD_END,
};

static const union AffineAnimCmd *const sAffineAnims_Star[] = {sAffineAnim_StarAppear};

const struct SpriteTemplate gStarTemplate =
{
    .tileTag = TAG_STAR,
    .paletteTag = TAG_GOLD,
    .oam = &sOam_Roomy,
    .anims = gDummySpriteAnimTable,
    .affineAnims = sAffineAnims_Star,
    .callback = SpriteCallbackDummy,
};

// The coin has no sheet, so its image values index this list.
static const struct SpriteFrameImage sImages_Coin[] =
{
    overworld_frame(sCoin_Gfx, 2, 2, 0),
    overworld_frame(sCoin_Gfx, 2, 2, 1),
    overworld_frame(sCoin_Gfx, 2, 2, 2),
    overworld_frame(sCoin_Gfx, 2, 2, 3),
};

static const union AnimCmd sAnim_CoinSpin[] =
{
    ANIMCMD_FRAME(0, 10),
    ANIMCMD_FRAME(1, 5),
    ANIMCMD_FRAME(2, 4),
    ANIMCMD_FRAME(3, 4),
    ANIMCMD_FRAME(2, 4, .hFlip = TRUE),
    ANIMCMD_FRAME(1, 5, .hFlip = TRUE),
    ANIMCMD_JUMP(0),
};

static const union AnimCmd *const sAnims_Coin[] = {sAnim_CoinSpin};
static const struct OamData sOam_Coin = {.shape = SPRITE_SHAPE(16x16), .size = SPRITE_SIZE(16x16)};

const struct SpriteTemplate gCoinTemplate =
{
    .tileTag = TAG_NONE,
    .paletteTag = TAG_GOLD,
    .oam = &sOam_Coin,
    .anims = sAnims_Coin,
    .images = sImages_Coin,
    .affineAnims = gDummySpriteAffineAnimTable,
    .callback = SpriteCallbackDummy,
};
