#include "battle_anim.h"
#include "task.h"

#define MAX_CALL_DEPTH 4

bool gAnimScriptActive;

static const u8 *sBattleAnimScriptPtr;
static const u8 *sReturnAddresses[MAX_CALL_DEPTH];
static s32 sCallDepth;
static s32 sFramesToWait;
static s32 sBattlers[2];
static s32 sTurn;

struct Sprite *GetAnimBattler(s32 whom)
{
    return gBattlerSprites[sBattlers[whom]];
}

s32 GetAnimFacing(void)
{
    return IS_OPPONENT(sBattlers[ANIM_ATTACKER]) ? -1 : 1;
}

void LaunchAnimation(const u8 *script, s32 attacker, s32 target, s32 turn)
{
    sBattleAnimScriptPtr = script;
    sBattlers[ANIM_ATTACKER] = attacker;
    sBattlers[ANIM_TARGET] = target;
    sTurn = turn;
    sCallDepth = 0;
    sFramesToWait = 0;
    gAnimScriptActive = TRUE;
}

// Operands are not aligned, so they are read a byte at a time.
static u32 Read(s32 bytes)
{
    u32 value = 0;

    for (s32 i = 0; i < bytes; i++)
        value |= (u32)*sBattleAnimScriptPtr++ << 8 * i;
    return value;
}

static uintptr_t ReadAddress(void)
{
    return Read(4);
}

// Reads a count and that many arguments, and stores them unless `args` is NULL.
static void ReadArgs(s16 *args)
{
    for (s32 count = Read(1), i = 0; i < count; i++)
    {
        s16 value = Read(2);

        if (args)
            args[i] = value;
    }
}

// The battlers have the first sprites, and all others belong to the animation.
static bool IsAnythingRunning(void)
{
    for (s32 slot = gBattlerCount; slot < MAX_SPRITES; slot++)
    {
        if (gSprites[slot].inUse)
            return TRUE;
    }
    for (s32 slot = 0; slot < MAX_TASKS; slot++)
    {
        if (gTasks[slot].isActive)
            return TRUE;
    }
    return FALSE;
}

static void RunCreateSprite(void)
{
    const struct Template *template = (const struct Template *)ReadAddress();
    const struct Sprite *battler = GetAnimBattler(Read(1));
    s32 slot = CreateSpriteAt(template, battler->x, battler->y);

    ReadArgs(slot < MAX_SPRITES ? gSprites[slot].args : NULL);
}

static void RunCreateVisualTask(void)
{
    s32 slot = CreateTask((TaskFunc)ReadAddress());

    ReadArgs(slot < MAX_TASKS ? gTasks[slot].args : NULL);
}

// Runs one command, and says whether the next can run in the same frame.
static bool RunCommand(void)
{
    u8 command = Read(1);

    if ((command == CMD_END || command == CMD_WAITFORVISUALFINISH) && IsAnythingRunning())
    {
        sBattleAnimScriptPtr--; // try again in the next frame
        return FALSE;
    }

    switch (command)
    {
    case CMD_END:
        FreeArtFrom(gBattlerCount);
        gAnimScriptActive = FALSE;
        return FALSE;
    case CMD_DELAY:
        sFramesToWait = Read(1);
        return sFramesToWait == 0;
    case CMD_CREATESPRITE:
        RunCreateSprite();
        break;
    case CMD_CREATEVISUALTASK:
        RunCreateVisualTask();
        break;
    case CMD_PLAYSE:
        m4aSongNumStart(Read(2));
        break;
    case CMD_CALL:
        sReturnAddresses[sCallDepth++] = sBattleAnimScriptPtr + 4;
        sBattleAnimScriptPtr = (const u8 *)ReadAddress();
        break;
    case CMD_RETURN:
        sBattleAnimScriptPtr = sReturnAddresses[--sCallDepth];
        break;
    case CMD_GOTO:
        sBattleAnimScriptPtr = (const u8 *)ReadAddress();
        break;
    case CMD_CHOOSETWOTURNANIM:
        sBattleAnimScriptPtr += sTurn % 2 * 4;
        sBattleAnimScriptPtr = (const u8 *)ReadAddress();
        break;
    }
    return TRUE;
}

void RunAnimationScript(void)
{
    if (!gAnimScriptActive || (sFramesToWait > 0 && --sFramesToWait > 0))
        return;
    while (RunCommand())
        continue;
}
