// The battlefield: its backdrop and its creatures.
#pragma once

#include "sprite.h"

// Battlers 0 and 2 are the player's, and 1 and 3 the opponent's.
#define MAX_BATTLERS         4
#define IS_OPPONENT(battler) ((battler) & 1)

// Background palettes.
#define PALETTE_BACKDROP 0
#define PALETTE_OVERLAY  1

// A picture of 256 by 160 pixels.
struct Backdrop
{
    const u32 *tiles; // compressed
    const u16 *palette;
};

extern s32 gBattlerCount;
extern s32 gBattleEnvironment;
extern struct Sprite *gBattlerSprites[MAX_BATTLERS];

void StartBattle(const s32 species[MAX_BATTLERS], s32 environment);
void LoadEnvironment(s32 environment);
void LoadOverlay(const struct Backdrop *overlay);
