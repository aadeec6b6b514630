#include "sprite.h"

static void End(u32 task) { gTasks[task].isActive = 0; gRunning--; }

static void Live(struct Sprite *sprite)
{
    if (--sprite->data[0] == 0)
        sprite->inUse = 0, gRunning--;
}

// Arguments: its frames.
static void Dot(struct Sprite *sprite)
{
    sprite->data[0] = gBattleAnimArgs[0];
    sprite->data[1] = 60 / gBattleAnimArgs[0];
    sprite->data[0] += sprite->data[0] == 0;
    sprite->callback = Live;
}

static void Timer(struct Sprite *sprite) { sprite->invisible = 1; Dot(sprite); }

// Arguments: its frames, and its frame animation.
static void Card(struct Sprite *sprite) { sprite->animNum = gBattleAnimArgs[1]; sprite->sheetTileStart = 0; Dot(sprite); }

static const union AnimCmd sFirst[] = {{.frame = {0, 1}}, {-1}}, sMissing[] = {{.frame = {1, 1}}, {-1}};
static const union AnimCmd *const sCardAnims[] = {sFirst, sMissing};
static const struct SpriteFrameImage { const void *data; u16 size; } sCardImages[] = {{0, 32}};

const struct SpriteTemplate gDot = {ANIM_TAG_DOT, ANIM_TAG_DOT, Dot};
const struct SpriteTemplate gStar = {ANIM_TAG_DOT, ANIM_TAG_STAR, Dot};
const struct SpriteTemplate gTimer = {0, 0, Timer};
const struct SpriteTemplate gCard = {TAG_NONE, TAG_NONE, Card, sCardAnims, sCardImages};

void Pause(u32 task) { if (++gTasks[task].timer == 3) End(task); }
void Quit(u32 task) { gTasks[task].isActive = 0; }
void Linger(u32 task) { if (gTasks[task].timer++ == 0) gRunning--; }
void Fade(u32 task) { Linger(task); gTasks[task].isActive = gTasks[task].timer < 30; }
void Hide(u32 task) { gSprites[gAttacker].invisible = gBattleAnimArgs[0]; End(task); }
void Slide(u32 task) { gSprites[gAttacker].y2 += gBattleAnimArgs[0]; End(task); }
void Tint(u32 task) { gPlttBufferFaded[gBattleAnimArgs[0]] ^= 1; End(task); }
void Borrow(u32 task) { void *block = AllocInternal(0, 16); if (gBattleAnimArgs[0]) FreeInternal(0, block); End(task); }
void Peek(u32 task) { static const u8 sSpeeds[2] = {1, 2}; gTasks[task].timer = sSpeeds[gBattleAnimArgs[0]]; End(task); }
void QuitForOpponent(u32 task) { gAttacker == 1 ? Quit(task) : End(task); }
void QuitInDoubles(u32 task) { gBattlers == 4 ? Quit(task) : End(task); }
void QuitOnSecondTurn(u32 task) { gAnimMoveTurn == 1 ? Quit(task) : End(task); }
void QuitOnThirdTurn(u32 task) { gAnimMoveTurn == 2 ? Quit(task) : End(task); }
s32 Div(s32 dividend, s32 divisor);
void Divide(u32 task) { Div(1, gTasks[task].timer); End(task); }

// Read as a script, this is `wait` and `end`.
const u8 gNoScript[] = {1, 0};
void MgbaAssert(const char *file, s32 line, const char *expression, u32 stops);
void Insist(u32 task) { MgbaAssert("effects.c", 1, "index < 2", 1); Peek(task); }
