// A sprite is a picture with a callback, which runs once a frame.
#pragma once

#include "global.h"
#include "constants/battle_anim.h"

#define MAX_SPRITES 40
#define LIFE_SIZE   256

// Back to front.
enum Depth
{
    DEPTH_BEHIND_OPPONENTS,
    DEPTH_OPPONENTS,
    DEPTH_BEHIND_PLAYERS,
    DEPTH_PLAYERS,
    DEPTH_FRONT,
    DEPTH_COUNT,
};

// One entry of the console's object memory.
struct OamData
{
    u32 y : 8;
    u32 affineMode : 2;
    u32 objMode : 2;
    u32 mosaic : 1;
    u32 bpp : 1;
    u32 shape : 2;
    u32 x : 9;
    u32 matrixNum : 5;
    u32 size : 2;
    u16 tileNum : 10;
    u16 priority : 2;
    u16 paletteNum : 4;
    s16 matrixTerm;
};

// Square frames, one below another.
struct Art
{
    const u32 *tiles; // compressed
    const u16 *palette;
    u8 side; // 8, 16, 32 or 64
    u8 frames;
};

struct Sprite;

// A kind of sprite.
struct Template
{
    const struct Art *art;
    void (*callback)(struct Sprite *sprite);
    u8 frameTime; // how long each frame shows; with 0, the callback chooses the frame
};

struct Sprite
{
    struct OamData oam;
    const struct Template *template;
    void (*callback)(struct Sprite *sprite);
    s16 x, y;   // where its centre started
    s16 dx, dy; // how far from there it is shown
    s16 xScale, yScale;
    u8 angle; // anticlockwise
    u8 frame;
    u8 depth;
    bool inUse;
    bool invisible;
    u16 firstTile;
    s16 age; // frames since it was made
    s16 args[MAX_ANIM_ARGS];
};

extern struct Sprite gSprites[MAX_SPRITES];

s32 CreateSpriteAt(const struct Template *template, s32 x, s32 y);
void DestroySprite(struct Sprite *sprite);
void FreeArtFrom(s32 count);
void AnimateSprites(void);
void BuildOam(void);
void TransferOam(void);
