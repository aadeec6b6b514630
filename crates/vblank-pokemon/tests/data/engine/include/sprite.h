#pragma once

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef short s16;
typedef int s32;

#define MAX_SPRITES 8
#define TAG_NONE 0xFFFF
enum { ANIM_TAG_DOT = 10000, ANIM_TAG_RING, ANIM_TAG_STAR, ANIM_TAG_WALL = 10020 };
enum { EFFECT_HIT, EFFECT_TELEPORT };

struct Sprite
{
    struct { u8 paletteNum, objMode, affineMode, matrixNum; } oam;
    const struct SpriteTemplate *template;
    const union AnimCmd *const *anims;
    void (*callback)(struct Sprite *);
    s16 x, y, x2, y2, data[2];
    u16 sheetTileStart;
    u8 inUse, invisible, animNum, animCmdIndex, animBeginning, affineAnimBeginning;
};

union AnimCmd
{
    s16 type;
    struct { u32 imageValue:16, duration:6, hFlip:1, vFlip:1; } frame;
    struct { u32 type:16, count:6; } loop;
    struct { u32 type:16, target:6; } jump;
};

struct SpriteTemplate
{
    u16 tileTag, paletteTag;
    void (*callback)(struct Sprite *);
    const union AnimCmd *const *anims;
    const struct SpriteFrameImage *images;
};

struct Task { void (*func)(u32); u8 isActive; s16 timer; };

extern struct Sprite gSprites[MAX_SPRITES + 1];
extern struct Task gTasks[4];
extern s16 gBattleAnimArgs[8];
extern u16 gPlttBufferFaded[512];
extern u8 gRunning, gAnimMoveTurn, gAttacker, gBattlers;

void *AllocInternal(void *heap, u32 bytes);
void FreeInternal(void *heap, void *block);
void StartEngine(u32 battlers);
void Launch(const u8 *script);
void StepEngine(void);
