#include "scanline.h"

// Enabled, repeating at each H-blank, and always to the same address.
#define DMA_EACH_LINE 0xA2400000

u16 gScanlineValues[DISPLAY_HEIGHT + 1];
volatile u16 *gScanlineRegister;

// H-blank comes after a line, so the first line's value is written here.
void RestartScanlineDma(void)
{
    REG_DMA0CNT = 0;
    if (gScanlineRegister == NULL)
        return;

    *gScanlineRegister = gScanlineValues[0];
    REG_DMA0SAD = (uintptr_t)&gScanlineValues[1];
    REG_DMA0DAD = (uintptr_t)gScanlineRegister;
    REG_DMA0CNT = DMA_EACH_LINE | 1;
}
