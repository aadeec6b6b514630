// The 32 palettes: 16 for backgrounds, then 16 for sprites.
#pragma once

#include "global.h"

#define OBJ_PALETTE(number) (16 + (number))

void LoadPalette(s32 palette, const u16 *colors);
void TintPalette(s32 palette, u16 color, s32 sixteenths);
void TransferPalettes(void);
