// Gives one video register a value of its own on each line of the screen.
#pragma once

#include "global.h"

// DMA reads one value past the last line.
extern u16 gScanlineValues[DISPLAY_HEIGHT + 1];

// The register, or NULL for none.
extern volatile u16 *gScanlineRegister;

void RestartScanlineDma(void);
