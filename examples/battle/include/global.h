// Types, and the parts of the console that the engine uses.
#pragma once

typedef unsigned char u8;
typedef unsigned short u16;
typedef unsigned int u32;
typedef signed short s16;
typedef signed int s32;
typedef unsigned long uintptr_t;
typedef _Bool bool;

#define TRUE  1
#define FALSE 0
#define NULL  ((void *)0)

#define ARRAY_COUNT(array) ((s32)(sizeof(array) / sizeof((array)[0])))

#define DISPLAY_WIDTH  240
#define DISPLAY_HEIGHT 160

#define PALETTE_RAM ((u16 *)0x05000000)
#define BG_VRAM     ((u8 *)0x06000000)
#define OBJ_VRAM    ((u8 *)0x06010000)
#define OAM         ((void *)0x07000000)
#define TILE_SIZE   32

#define REG16(offset) (*(volatile u16 *)(0x04000000UL + (offset)))
#define REG32(offset) (*(volatile u32 *)(0x04000000UL + (offset)))
#define REG_DISPCNT   REG16(0x00)
#define REG_BG1CNT    REG16(0x0A)
#define REG_BG3CNT    REG16(0x0E)
#define REG_BG1HOFS   REG16(0x14)
#define REG_BG1VOFS   REG16(0x16)
#define REG_BG3HOFS   REG16(0x1C)
#define REG_WIN0H     REG16(0x40)
#define REG_WIN0V     REG16(0x44)
#define REG_WININ     REG16(0x48)
#define REG_WINOUT    REG16(0x4A)
#define REG_BLDCNT    REG16(0x50)
#define REG_BLDALPHA  REG16(0x52)
#define REG_BLDY      REG16(0x54)
#define REG_DMA0SAD   REG32(0xB0)
#define REG_DMA0DAD   REG32(0xB4)
#define REG_DMA0CNT   REG32(0xB8)

// A bit for each layer, as the display, window and blend registers all have them.
#define LAYER_BG1 0x02
#define LAYER_BG3 0x08
#define LAYER_OBJ 0x10
#define LAYER_ALL 0x1F

#define DISPCNT_OBJ_1D_MAP 0x0040
#define DISPCNT_ON(layers) ((layers) << 8)
#define DISPCNT_WIN0_ON    0x2000
#define WINDOW_EFFECTS     0x20

#define BGCNT(priority, charBlock, screenBlock) ((priority) | (charBlock) << 2 | (screenBlock) << 8)
#define BLDCNT_MIX(upper, lower)                ((upper) | 0x40 | (lower) << 8)
#define BLDCNT_BRIGHTEN(layers)                 ((layers) | 0x80)
#define BLDALPHA(upper, lower)                  ((upper) | (lower) << 8)

struct ObjAffineSource
{
    s16 xStep, yStep; // 256 is life size, and more is smaller
    u16 angle;        // 0x10000 is a whole turn
};

// The BIOS.
void CpuFastSet(const void *source, void *destination, u32 words);
void LZ77UnCompVram(const void *source, void *destination);
void ObjAffineSet(const struct ObjAffineSource *source, void *destination, s32 count, s32 stride);
u16 ArcTan2(s16 x, s16 y);

// The sound driver.
void m4aSongNumStart(u16 song);
