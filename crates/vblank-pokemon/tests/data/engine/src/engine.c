#include "sprite.h"

struct Sprite gSprites[MAX_SPRITES + 1];
struct Task gTasks[4];
s16 gBattleAnimArgs[8];
u16 gPlttBufferFaded[512];
u8 gRunning, gAnimMoveTurn, gAttacker, gBattlers, gAnimScriptActive;
u8 gBattlerSpriteIds[4] = {0, 1, 2, 3};
const struct { u8 effect; } gBattleMoves[] = {{EFFECT_HIT}, {EFFECT_TELEPORT}};

static const u8 *sBattleAnimScriptPtr, *sReturn;
static u16 sSpriteTileRangeTags[4], sSpritePaletteTags[16], sFreedAtEnd[2];
static struct { u8 animNum; s16 xScale, yScale; u16 rotation; } sAffineAnimStates[1];
static u8 sFreeTiles = 32, sIsWaiting, sHeap[64];

void *AllocInternal(void *heap, u32 bytes) { return sHeap; }
void FreeInternal(void *heap, void *block) {}

static s32 Find(const u16 *tags, s32 count, u32 tag)
{
    while (--count >= 0 && tags[count] != tag) {}
    return count;
}

static void Replace(u16 *tags, s32 count, u32 old, u32 tag)
{
    s32 at = Find(tags, count, old);
    if (at >= 0)
        tags[at] = tag;
}

static u32 TilesOf(u32 tag) { return tag - ANIM_TAG_DOT + 1; }

s16 AllocSpriteTiles(u32 count)
{
    if (count > sFreeTiles)
        return -1;
    return sFreeTiles -= count;
}

void AllocSpriteTileRange(u32 tag) { Replace(sSpriteTileRangeTags, 4, TAG_NONE, tag); }
void AllocSpritePalette(u32 tag) { Replace(sSpritePaletteTags, 15, TAG_NONE, tag); }

static void Unload(u32 tag)
{
    if (tag != TAG_NONE && Find(sSpriteTileRangeTags, 4, tag) >= 0)
        sFreeTiles += TilesOf(tag);
    Replace(sSpriteTileRangeTags, 4, tag, TAG_NONE);
    Replace(sSpritePaletteTags, 15, tag, TAG_NONE);
    Replace(sFreedAtEnd, 2, tag, TAG_NONE);
}

u32 CreateSpriteAt(const struct SpriteTemplate *template)
{
    for (u32 slot = 0; slot < MAX_SPRITES; slot++)
    {
        if (gSprites[slot].inUse)
            continue;
        gSprites[slot] = (struct Sprite){.template = template, .callback = template->callback, .inUse = 1};
        gSprites[slot].anims = template->anims;
        gSprites[slot].sheetTileStart = Find(sSpriteTileRangeTags, 4, template->tileTag);
        gSprites[slot].oam.paletteNum = Find(sSpritePaletteTags, 15, template->paletteTag) & 15;
        return slot;
    }
    return MAX_SPRITES;
}

u32 CreateTask(void (*func)(u32))
{
    for (u32 slot = 0; slot < 4; slot++)
    {
        if (!gTasks[slot].isActive)
            return gTasks[slot] = (struct Task){func, 1}, slot;
    }
    return 0;
}

static u32 Read(u32 bytes)
{
    u32 value = 0;
    for (u32 i = 0; i < bytes; i++)
        value |= *sBattleAnimScriptPtr++ << 8 * i;
    return value;
}

static void *ReadCall(void)
{
    void *target = (void *)Read(4);
    for (u32 i = 0, count = Read(1); i < count; i++)
        gBattleAnimArgs[i] = Read(2);
    gRunning++;
    return target;
}

static void Cmd_wait(void)
{
    sIsWaiting = gRunning != 0;
    sBattleAnimScriptPtr -= sIsWaiting;
}

static void Cmd_end(void)
{
    Cmd_wait();
    gAnimScriptActive = sIsWaiting;
    for (u32 i = 0; i < 2 && !sIsWaiting; i++)
        Unload(sFreedAtEnd[i]);
}

static void Cmd_load(void)
{
    u32 tag = Read(2);
    if (AllocSpriteTiles(TilesOf(tag)) >= 0)
        AllocSpriteTileRange(tag);
    AllocSpritePalette(tag);
    Replace(sFreedAtEnd, 2, TAG_NONE, tag);
}

static void Cmd_unload(void) { Unload(Read(2)); }

static void Cmd_sprite(void)
{
    u32 slot = CreateSpriteAt(ReadCall());
    if (slot != MAX_SPRITES)
        gSprites[slot].callback(&gSprites[slot]);
}

static void Cmd_task(void)
{
    void (*func)(u32) = ReadCall();
    func(CreateTask(func));
}

static void Cmd_goto(void) { sBattleAnimScriptPtr = (const u8 *)Read(4); }
static void Cmd_call(void) { sReturn = sBattleAnimScriptPtr + 4; Cmd_goto(); }
static void Cmd_return(void) { sBattleAnimScriptPtr = sReturn; sIsWaiting = 1; }
static void Cmd_turns(void) { sBattleAnimScriptPtr += 4 * (gAnimMoveTurn & 1); Cmd_goto(); }
static void Cmd_setarg(void) { u32 index = Read(1); gBattleAnimArgs[index] = Read(2); }

static void (*const sCommands[])(void) =
    {Cmd_end, Cmd_wait, Cmd_load, Cmd_unload, Cmd_sprite, Cmd_task, Cmd_goto, Cmd_call, Cmd_return, Cmd_turns, Cmd_setarg};

void StartEngine(u32 battlers)
{
    gBattlers = battlers;
    for (u32 i = 0; i < 16; i++)
        sSpritePaletteTags[i] = sSpriteTileRangeTags[i % 4] = sFreedAtEnd[i % 2] = TAG_NONE;
    for (u32 i = 0; i < battlers; i++)
        gSprites[i] = (struct Sprite){.oam.paletteNum = i, .inUse = 1};
}

void Launch(const u8 *script)
{
    sBattleAnimScriptPtr = script;
    gAnimScriptActive = 1;
}

void StepEngine(void)
{
    for (sIsWaiting = 0; gAnimScriptActive && !sIsWaiting;)
        sCommands[Read(1)]();
    for (u32 slot = gBattlers; slot < MAX_SPRITES; slot++)
    {
        if (gSprites[slot].inUse)
            gSprites[slot].callback(&gSprites[slot]);
    }
    for (u32 slot = 0; slot < 4; slot++)
    {
        if (gTasks[slot].isActive)
            gTasks[slot].func(slot);
    }
}
