// vblank's battle scene for pokeemerald, pokefirered and the Expansion. It stands in for the game's
// main loop; docs/reference/gba-scene.md says when each Scene_ function is called.
//
// Forks merge single changes, so the scene asks which names are declared, not which version this is.
// A function is compiled at its first call. That is why each spelling has a function of its own.
#include "global.h"
#include "battle.h"
#include "battle_anim.h"
#include "battle_gfx_sfx_util.h"
#include "battle_interface.h"
#include "battle_util2.h"
#include "bg.h"
#include "dma3.h"
#include "gpu_regs.h"
#include "load_save.h"
#include "main.h"
#include "malloc.h"
#include "pokemon.h"
#include "random.h"
#include "reshow_battle_screen.h"
#include "task.h"
#include "constants/battle_anim.h"
#include "constants/battle_move_effects.h"
#include "constants/items.h"
#include "constants/moves.h"

enum { SCENE_MOVE, SCENE_STATUS, SCENE_GENERAL, SCENE_SPECIAL, SCENE_LABEL, SCENE_ENTRANCE };
enum { SCENE_ANY_GENDER, SCENE_MALE, SCENE_FEMALE };

struct Scene
{
    s32 species[4];
    s32 terrain;
    s32 attacker, target, turn, seed, power, damage, friendship, weather, argument;
    s32 shiny, gender;
    s32 kind, index;
    const u8 *script;
};

// vblank supplies these.
bool32 Scene_Declares(const char *name);
s32 Scene_Constant(const char *expression);
s32 Scene_ParameterCount(const char *function);
void *Scene_Address(const char *name);

// FireRed declares this in another header.
void SetDefaultFontsPointer(void);

#define LEVEL 50
#define IV 15
#define PERSONALITY 0x12345678
#define HALF_A_HEALTHBOX (64 * 32)

static bool8 sSceneStepsScript;
static struct Pokemon *sSceneEnteringMon;
static u32 sSceneCounters[32];
static void (*sSceneAdvanceRandom)(void);
static bool8 sSceneIsFireRed;

static void UseEmeraldSaveBlocks(void)
{
    gSaveBlock1Ptr = (void *)&gSaveblock1;
    gSaveBlock2Ptr = (void *)&gSaveblock2;
}

static void UseFireRedSaveBlocks(void)
{
    gSaveBlock1Ptr = &gSaveBlock1;
    gSaveBlock2Ptr = &gSaveBlock2;
}

static void SetEnvironment(s32 terrain) { gBattleEnvironment = terrain; }
static void SetTerrain(s32 terrain) { gBattleTerrain = terrain; }

static struct Pokemon *MonOfBattler(s32 battler) { return GetBattlerMon(battler); }
static struct Pokemon *MonOfParty(s32 battler) { return (battler & 1 ? gEnemyParty : gPlayerParty) + battler / 2; }

static void CreateWithFlags(struct Pokemon *mon, s32 species, u32 personality, u32 trainerId)
{
    CreateMon(mon, species, LEVEL, IV, TRUE, personality, OT_ID_PRESET, trainerId);
}

static void CreateWithIVs(struct Pokemon *mon, s32 species, u32 personality, u32 trainerId)
{
    CreateMonWithIVs(mon, species, LEVEL, personality, OTID_STRUCT_PRESET(trainerId), IV);
}

static void CopyToBattleMon(struct Pokemon *mon, s32 battler) { PokemonToBattleMon(mon, &gBattleMons[battler]); }

static struct Pokemon *CreateBattler(s32 battler, s32 species, u32 personality, u32 trainerId)
{
    struct Pokemon *mon;

    gBattlerPositions[battler] = battler;
    gBattlerPartyIndexes[battler] = battler / 2;
    mon = Scene_Declares("GetBattlerMon") ? MonOfBattler(battler) : MonOfParty(battler);
    if (Scene_ParameterCount("CreateMon") == 8)
        CreateWithFlags(mon, species, personality, trainerId);
    else
        CreateWithIVs(mon, species, personality, trainerId);
    if (Scene_Declares("PokemonToBattleMon"))
        CopyToBattleMon(mon, battler);
    return mon;
}

static void CallAdvanceRandom(void) { AdvanceRandom(); }
static void CallRandom(void) { Random(); }

void Scene_Begin(const struct Scene *scene)
{
    s32 battler;

    sSceneIsFireRed = !Scene_Declares("gSaveblock1");
    if (sSceneIsFireRed)
        UseFireRedSaveBlocks();
    else
        UseEmeraldSaveBlocks();
    sSceneAdvanceRandom = Scene_Declares("AdvanceRandom") ? CallAdvanceRandom : CallRandom;
    REG_IME = 1;
    InitGpuRegManager();
    ClearDma3Requests();
    ResetBgs();
    SetDefaultFontsPointer();
    InitHeap(gHeap, HEAP_SIZE);
    ResetTasks();

    gMain.inBattle = TRUE;
    gBattleTypeFlags = BATTLE_TYPE_IS_MASTER;
    gBattlersCount = 2;
    if (scene->species[2] != SPECIES_NONE)
    {
        gBattleTypeFlags |= BATTLE_TYPE_DOUBLE;
        gBattlersCount = 4;
    }
    if (Scene_Declares("gBattleEnvironment"))
        SetEnvironment(scene->terrain);
    else
        SetTerrain(scene->terrain);
    AllocateBattleResources();
    AllocateBattleSpritesData();
    AllocateMonSpritesGfx();
    ClearBattleAnimationVars();

    for (battler = 0; battler < 4; battler++)
        gBattlerPositions[battler] = 0xFF;
    for (battler = 0; battler < gBattlersCount; battler++)
        CreateBattler(battler, scene->species[battler], PERSONALITY, 0);

    // The display as the opening of a battle leaves it.
    SetGpuReg(REG_OFFSET_DISPCNT, DISPCNT_OBJWIN_ON | DISPCNT_WIN0_ON | DISPCNT_OBJ_ON | DISPCNT_OBJ_1D_MAP);
    SetGpuReg(REG_OFFSET_WININ, 0x3F3F);
    SetGpuReg(REG_OFFSET_WINOUT, 0x3F3F);
    ReshowBattleScreenAfterMenu();
}

static bool32 TargetsUserByFlag(s32 move) { return gBattleMoves[move].target & MOVE_TARGET_USER; }

static bool32 TargetsUserByBattlerFlag(s32 attacker, s32 move)
{
    return GetBattlerMoveTargetType(attacker, move) & MOVE_TARGET_USER;
}

static s32 TargetByType(s32 attacker, s32 move)
{
    s32 type = GetBattlerMoveTargetType(attacker, move);

    if (type == Scene_Constant("TARGET_ALLY") && gBattlersCount == 4)
        return attacker ^ 2;
    if (type == Scene_Constant("TARGET_USER") || type == Scene_Constant("TARGET_USER_AND_ALLY")
     || type == Scene_Constant("TARGET_USER_OR_ALLY"))
        return attacker;
    return attacker ^ 1;
}

s32 Scene_Target(const struct Scene *scene)
{
    s32 attacker = scene->attacker;

    if (scene->kind == SCENE_STATUS)
        return attacker;
    if (scene->kind == SCENE_GENERAL || scene->kind == SCENE_SPECIAL || scene->index == MOVE_NONE)
        return attacker ^ 1;
    if (!Scene_Declares("GetBattlerMoveTargetType"))
        return TargetsUserByFlag(scene->index) ? attacker : attacker ^ 1;
    if (Scene_Declares("MOVE_TARGET_USER"))
        return TargetsUserByBattlerFlag(attacker, scene->index) ? attacker : attacker ^ 1;
    return TargetByType(attacker, scene->index);
}

static s32 EffectInBattleMoves(s32 move) { return gBattleMoves[move].effect; }
static s32 EffectInMovesInfo(s32 move) { return gMovesInfo[move].effect; }
static bool32 HasStrikeCount(s32 move) { return gMovesInfo[move].strikeCount > 1; }
static bool32 IsMultiHit(s32 move) { return IsMultiHitMove(move); }

// The battle counts gAnimMoveTurn up for these. For any other move, it picks a variant with it.
static const char *const sEffectsOfSeveralTurns[] =
{
    "EFFECT_TWO_TURNS_ATTACK", "EFFECT_SEMI_INVULNERABLE", "EFFECT_SOLAR_BEAM", "EFFECT_RAZOR_WIND",
    "EFFECT_SKY_ATTACK", "EFFECT_SKULL_BASH", "EFFECT_GEOMANCY", "EFFECT_SKY_DROP", "EFFECT_METEOR_BEAM",
    "EFFECT_BIDE", "EFFECT_MULTI_HIT", "EFFECT_DOUBLE_HIT", "EFFECT_TRIPLE_KICK", "EFFECT_BEAT_UP",
};

bool32 Scene_PlaysTurnsInARow(const struct Scene *scene)
{
    bool32 hasMovesInfo = Scene_Declares("gMovesInfo");
    s32 move = scene->index, effect;
    u32 i;

    if (scene->kind != SCENE_MOVE && scene->kind != SCENE_LABEL)
        return FALSE;
    if (move == MOVE_NONE || (hasMovesInfo && HasStrikeCount(move)) || (Scene_Declares("IsMultiHitMove") && IsMultiHit(move)))
        return TRUE;
    effect = hasMovesInfo ? EffectInMovesInfo(move) : EffectInBattleMoves(move);
    for (i = 0; i < ARRAY_COUNT(sEffectsOfSeveralTurns); i++)
    {
        if (effect == Scene_Constant(sEffectsOfSeveralTurns[i]))
            return TRUE;
    }
    return FALSE;
}

// FireRed and the Expansion copy the opponent's health box from past the end of its data, which
// puts heap addresses into tiles that are never shown. Cleared, they hash alike in every build.
static void ClearUnusedHealthboxTiles(void)
{
    const u32 *compressed = Scene_Address("gHealthboxSinglesOpponentGfx");

    if (compressed != NULL && *compressed >> 8 <= HALF_A_HEALTHBOX)
    {
        u8 *tiles = (u8 *)OBJ_VRAM0 + GetSpriteTileStartByTag(TAG_HEALTHBOX_OPPONENT1_TILE) * 32;
        CpuFill32(0, tiles + HALF_A_HEALTHBOX, HALF_A_HEALTHBOX);
    }
}

static void SeedSecondGenerator(s32 seed) { SeedRng2(seed); }
static void SetActiveBattler(s32 battler) { gActiveBattler = battler; }
static void *DisableStructOf(s32 battler) { return &gDisableStructs[battler]; }

static void SeedGenerators(s32 seed)
{
    SeedRng(seed);
    if (Scene_Address("SeedRng2") != NULL)
        SeedSecondGenerator(seed);
}

static void LaunchMove(const struct Scene *scene)
{
    gCurrentMove = scene->index;
    SetBattlerSpriteAffineMode(ST_OAM_AFFINE_OFF);
    DoMoveAnim(scene->index);
    sSceneStepsScript = TRUE;
}

static void RedirectScript(const u8 *script)
{
    const u8 **pointer = Scene_Address("sBattleAnimScriptPtr");

    *pointer = script;
}

static bool32 IsThrownByTrainer(const struct Scene *scene)
{
    s32 row = scene->index;

    if (scene->kind == SCENE_SPECIAL)
        return row == Scene_Constant("B_ANIM_BALL_THROW_WITH_TRAINER");
    return scene->kind == SCENE_GENERAL
        && (row == Scene_Constant("B_ANIM_POKEBLOCK_THROW") || row == Scene_Constant("B_ANIM_BAIT_THROW")
         || row == Scene_Constant("B_ANIM_ROCK_THROW"));
}

// Puts the player in place of their Pokémon, as the Safari Zone does.
static void ShowTrainer(void)
{
    bool8 (*loadGraphics)(u8 battler) = Scene_Address("LoadBattlerSpriteGfx");
    void (*createSprite)(u8 battler) = Scene_Address("CreateBattlerSprite");

    DestroySprite(&gSprites[gBattlerSpriteIds[0]]);
    SetHealthboxSpriteInvisible(gHealthboxSpriteIds[0]);
    gBattleTypeFlags |= BATTLE_TYPE_SAFARI;
    loadGraphics(0);
    createSprite(0);
}

static void LaunchSpecial(const struct Scene *scene)
{
    gLastUsedItem = ITEM_POKE_BALL;
    gBattleSpritesDataPtr->animationData->ballThrowCaseId = scene->argument;
    InitAndLaunchSpecialAnimation(scene->attacker, scene->attacker, scene->target, scene->index);
}

void Scene_Launch(const struct Scene *scene)
{
    s32 attacker = scene->attacker;

    if (gBattlersCount == 2 && (sSceneIsFireRed || Scene_Declares("gMovesInfo")))
        ClearUnusedHealthboxTiles();
    if (IsThrownByTrainer(scene))
        ShowTrainer();
    SeedGenerators(scene->seed);
    if (Scene_Declares("gActiveBattler"))
        SetActiveBattler(attacker);
    gBattlerAttacker = attacker;
    gEffectBattler = gBattlerTarget = scene->target;
    gAnimMoveTurn = scene->turn;
    gAnimMovePower = scene->power;
    gAnimMoveDmg = scene->damage;
    gAnimFriendship = scene->friendship;
    gWeatherMoveAnim = scene->weather;
    gAnimDisableStructPtr = Scene_Declares("gDisableStructs") ? DisableStructOf(attacker) : (void *)sSceneCounters;

    switch (scene->kind)
    {
    case SCENE_MOVE:
        LaunchMove(scene);
        break;
    case SCENE_LABEL:
        LaunchMove(scene);
        RedirectScript(scene->script);
        break;
    // The game steps the other kinds from a task of its own.
    case SCENE_STATUS:
        LaunchStatusAnimation(attacker, scene->index);
        break;
    case SCENE_GENERAL:
        TryHandleLaunchBattleTableAnimation(attacker, attacker, scene->target, scene->index, scene->argument);
        break;
    case SCENE_SPECIAL:
        LaunchSpecial(scene);
        break;
    }
}

// The personality decides the nature, and so which of its three back movements a species makes.
// Its low byte decides the gender. A Pokémon is shiny if its trainer's number matches it.
void Scene_BeginEntrance(const struct Scene *scene)
{
    u32 personality = PERSONALITY + 0x01010101u * scene->seed;

    if (scene->gender != SCENE_ANY_GENDER)
        personality = (personality & ~0xFF) | (scene->gender == SCENE_MALE ? 0xFF : 0);
    Scene_Begin(scene);
    // Nothing is drawn before the first pass, so the Pokémon can still be replaced.
    sSceneEnteringMon = CreateBattler(scene->attacker, scene->species[scene->attacker], personality,
                                      scene->shiny ? personality : personality ^ 0x8000);
}

static void AnimateEntrance(struct Sprite *sprite, s32 battler, s32 species)
{
    if (battler == 0)
        BattleAnimateBackSprite(sprite, species);
    else
        BattleAnimateFrontSprite(sprite, species, FALSE, 1);
}

// In FireRed a Pokémon has no movement, and only a shiny one's stars play.
s32 Scene_LaunchEntrance(const struct Scene *scene)
{
    s32 battler = scene->attacker;

    SeedGenerators(scene->seed);
    if (Scene_Declares("BattleAnimateFrontSprite"))
        AnimateEntrance(&gSprites[gBattlerSpriteIds[battler]], battler, scene->species[battler]);
    TryShinyAnimation(battler, sSceneEnteringMon);
    return gBattlerSpriteIds[battler];
}

// The game's battle controllers wait for the same two things.
bool32 Scene_IsEntering(const struct Scene *scene)
{
    return gSprites[gBattlerSpriteIds[scene->attacker]].callback != SpriteCallbackDummy
        || !gBattleSpritesDataPtr->healthBoxesData[scene->attacker].finishedShinyMonAnim;
}

void Scene_Pass(void)
{
    if (sSceneStepsScript)
    {
        gAnimScriptCallback();
        if (!gAnimScriptActive)
        {
            SetBattlerSpriteAffineMode(ST_OAM_AFFINE_NORMAL);
            sSceneStepsScript = FALSE;
        }
    }
    gMain.callback2();
}

void Scene_VBlank(void)
{
    // In FireRed the first counter is a pointer.
    if (!sSceneIsFireRed)
        gMain.vblankCounter1++;
    if (gMain.vblankCallback)
        gMain.vblankCallback();
    gMain.vblankCounter2++;
    CopyBufferedValuesToGpuRegs();
    ProcessDma3Requests();
    sSceneAdvanceRandom(); // the game's interrupt handler draws a number too
}

void Scene_HBlank(void)
{
    if (gMain.hblankCallback)
        gMain.hblankCallback();
}
