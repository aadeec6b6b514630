#include "motion.h"

static u32 sRandomState;

// Bhaskara's approximation, which is within 0.2% and needs no table.
s32 Sin(s32 angle, s32 radius)
{
    s32 half = angle & 127;
    s32 product = half * (128 - half);
    s32 height = radius * 4 * product / (20480 - product);

    return (angle & 128) ? -height : height;
}

s32 Cos(s32 angle, s32 radius)
{
    return Sin(angle + 64, radius);
}

s32 Lerp(s32 from, s32 to, s32 step, s32 steps)
{
    return from + (to - from) * step / steps;
}

// Rises from 0 to `height`, and falls back.
s32 Hump(s32 height, s32 step, s32 steps)
{
    return Sin(128 * step / steps, height);
}

// Eases up to `height` over the first `slopeSteps`, and down again over the last.
s32 Ramp(s32 height, s32 step, s32 steps, s32 slopeSteps)
{
    s32 fromEnd = step < steps - step ? step : steps - step;

    return fromEnd < slopeSteps ? Sin(64 * fromEnd / slopeSteps, height) : height;
}

void SeedRandom(u32 seed)
{
    sRandomState = seed;
}

s32 RandomBetween(s32 low, s32 high)
{
    sRandomState = sRandomState * 1664525 + 1013904223;
    return low + (s32)(sRandomState >> 16) % (high - low + 1);
}
