#include "palette.h"

static const u16 *sLoaded[32];
static _Alignas(4) u16 sShown[32][16];

void LoadPalette(s32 palette, const u16 *colors)
{
    sLoaded[palette] = colors;
    TintPalette(palette, 0, 0);
}

// Shows a palette's own colours, moved part of the way to `color`.
void TintPalette(s32 palette, u16 color, s32 sixteenths)
{
    for (s32 i = 0; i < 16; i++)
    {
        u16 mixed = 0;

        for (s32 shift = 0; shift < 15; shift += 5)
        {
            s32 own = sLoaded[palette][i] >> shift & 31;
            s32 other = color >> shift & 31;

            mixed |= (own + (other - own) * sixteenths / 16) << shift;
        }
        sShown[palette][i] = mixed;
    }
}

void TransferPalettes(void)
{
    CpuFastSet(sShown, PALETTE_RAM, sizeof(sShown) / 4);
}
