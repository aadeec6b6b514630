// The arithmetic of movement. An angle of 256 is a whole turn.
#pragma once

#include "global.h"

s32 Sin(s32 angle, s32 radius);
s32 Cos(s32 angle, s32 radius);
s32 Lerp(s32 from, s32 to, s32 step, s32 steps);
s32 Hump(s32 height, s32 step, s32 steps);
s32 Ramp(s32 height, s32 step, s32 steps, s32 slopeSteps);
void SeedRandom(u32 seed);
s32 RandomBetween(s32 low, s32 high);
