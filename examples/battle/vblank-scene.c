// The scene: how vblank starts this engine, and steps it once a frame.
#include "battle_anim.h"
#include "motion.h"
#include "palette.h"
#include "scanline.h"
#include "task.h"
#include "constants/moves.h"

enum { SCENE_MOVE, SCENE_STATUS, SCENE_GENERAL, SCENE_SPECIAL, SCENE_LABEL };

// vblank fills these in by name.
struct Scene
{
    s32 species[MAX_BATTLERS];
    s32 terrain;
    s32 attacker, target, turn, seed;
    s32 kind, index;
    const u8 *script;
};

void Scene_Begin(const struct Scene *scene)
{
    StartBattle(scene->species, scene->terrain);
}

s32 Scene_Target(const struct Scene *scene)
{
    bool targetsItsUser = scene->kind == SCENE_STATUS || (scene->kind == SCENE_MOVE && scene->index == MOVE_BASK);

    return targetsItsUser ? scene->attacker : scene->attacker ^ 1;
}

void Scene_Launch(const struct Scene *scene)
{
    SeedRandom(scene->seed);
    LaunchAnimation(scene->script, scene->attacker, scene->target, scene->turn);
}

void Scene_Pass(void)
{
    RunAnimationScript();
    RunTasks();
    AnimateSprites();
    BuildOam();
}

void Scene_VBlank(void)
{
    TransferOam();
    TransferPalettes();
    RestartScanlineDma();
}
