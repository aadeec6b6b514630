#include "sprite.h"

struct Scene { s32 species[4], attacker, turn; const u8 *script; };

void Scene_Begin(const struct Scene *scene) { StartEngine(scene->species[2] ? 4 : 2); }

void Scene_Launch(const struct Scene *scene)
{
    gAttacker = scene->attacker;
    gAnimMoveTurn = scene->turn;
    Launch(scene->script);
}

void Scene_Pass(void) { StepEngine(); }
void Scene_VBlank(void) { *(volatile u16 *)0x5000000 = gPlttBufferFaded[32]; }
