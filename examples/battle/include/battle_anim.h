// The player of animation scripts.
#pragma once

#include "battle.h"

extern bool gAnimScriptActive;

void LaunchAnimation(const u8 *script, s32 attacker, s32 target, s32 turn);
void RunAnimationScript(void);

// The sprite of ANIM_ATTACKER or ANIM_TARGET.
struct Sprite *GetAnimBattler(s32 whom);

// 1 if the attacker faces right, as the player does, and else -1.
s32 GetAnimFacing(void);
