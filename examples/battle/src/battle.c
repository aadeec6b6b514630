#include "battle.h"
#include "palette.h"
#include "constants/battle.h"
#include "constants/species.h"

#define BACKDROP_TILES (32 * 20)

static const u32 sKindlekitTiles[] = INCBIN_U32("graphics/creatures/kindlekit.4bpp.lz");
static const u16 sKindlekitColors[] = INCBIN_U16("graphics/creatures/kindlekit.gbapal");
static const u32 sPuddletTiles[] = INCBIN_U32("graphics/creatures/puddlet.4bpp.lz");
static const u16 sPuddletColors[] = INCBIN_U16("graphics/creatures/puddlet.gbapal");
static const u32 sMossbackTiles[] = INCBIN_U32("graphics/creatures/mossback.4bpp.lz");
static const u16 sMossbackColors[] = INCBIN_U16("graphics/creatures/mossback.gbapal");

static const u32 sMeadowTiles[] = INCBIN_U32("graphics/backdrops/meadow.4bpp.lz");
static const u16 sMeadowColors[] = INCBIN_U16("graphics/backdrops/meadow.gbapal");
static const u32 sShoreTiles[] = INCBIN_U32("graphics/backdrops/shore.4bpp.lz");
static const u16 sShoreColors[] = INCBIN_U16("graphics/backdrops/shore.gbapal");
static const u32 sNightTiles[] = INCBIN_U32("graphics/backdrops/night.4bpp.lz");
static const u16 sNightColors[] = INCBIN_U16("graphics/backdrops/night.gbapal");

// Frame 0 is a creature's front, and frame 1 its back.
static const struct Art sSpeciesArt[] =
{
    [SPECIES_KINDLEKIT] = {sKindlekitTiles, sKindlekitColors, .side = 64, .frames = 2},
    [SPECIES_PUDDLET]   = {sPuddletTiles, sPuddletColors, .side = 64, .frames = 2},
    [SPECIES_MOSSBACK]  = {sMossbackTiles, sMossbackColors, .side = 64, .frames = 2},
};

static const struct Backdrop sEnvironments[] =
{
    [BATTLE_ENVIRONMENT_MEADOW] = {sMeadowTiles, sMeadowColors},
    [BATTLE_ENVIRONMENT_SHORE]  = {sShoreTiles, sShoreColors},
    [BATTLE_ENVIRONMENT_NIGHT]  = {sNightTiles, sNightColors},
};

// The centre of each battler, in a single and in a double battle.
static const struct { s16 x, y; } sPositions[2][MAX_BATTLERS] =
{
    {{64, 116}, {176, 58}},
    {{36, 116}, {202, 59}, {92, 118}, {150, 57}},
};

s32 gBattlerCount;
s32 gBattleEnvironment;
struct Sprite *gBattlerSprites[MAX_BATTLERS];

// Each battler has its own copy of its art, so that two of one species can be tinted apart.
static struct Art sBattlerArt[MAX_BATTLERS];
static struct Template sBattlerTemplates[MAX_BATTLERS];

// Tile 0 stays blank, for the rows of the map below the picture.
static void LoadBackdrop(const struct Backdrop *backdrop, s32 charBlock, s32 palette)
{
    LZ77UnCompVram(backdrop->tiles, BG_VRAM + charBlock * 0x4000 + TILE_SIZE);
    LoadPalette(palette, backdrop->palette);
}

static void FillMap(s32 screenBlock, s32 palette)
{
    u16 *map = (u16 *)(BG_VRAM + screenBlock * 0x800);

    for (s32 tile = 0; tile < BACKDROP_TILES; tile++)
        map[tile] = (tile + 1) | palette << 12;
}

// The environment is BG3, behind everything.
void LoadEnvironment(s32 environment)
{
    LoadBackdrop(&sEnvironments[environment], 0, PALETTE_BACKDROP);
}

// The overlay is BG1, in front of the battlers. It shows once a task switches that layer on.
void LoadOverlay(const struct Backdrop *overlay)
{
    LoadBackdrop(overlay, 2, PALETTE_OVERLAY);
}

void StartBattle(const s32 species[MAX_BATTLERS], s32 environment)
{
    bool isDouble = species[2] != SPECIES_NONE;

    REG_DISPCNT = DISPCNT_OBJ_1D_MAP | DISPCNT_ON(LAYER_BG3 | LAYER_OBJ);
    REG_BG3CNT = BGCNT(3, 0, 31);
    REG_BG1CNT = BGCNT(0, 2, 30);
    FillMap(31, PALETTE_BACKDROP);
    FillMap(30, PALETTE_OVERLAY);
    gBattleEnvironment = environment;
    LoadEnvironment(environment);

    gBattlerCount = isDouble ? 4 : 2;
    for (s32 battler = 0; battler < gBattlerCount; battler++)
    {
        s32 x = sPositions[isDouble][battler].x, y = sPositions[isDouble][battler].y;
        struct Sprite *sprite;

        sBattlerArt[battler] = sSpeciesArt[species[battler]];
        sBattlerTemplates[battler].art = &sBattlerArt[battler];
        sprite = &gSprites[CreateSpriteAt(&sBattlerTemplates[battler], x, y)];
        sprite->frame = IS_OPPONENT(battler) ? 0 : 1;
        sprite->depth = IS_OPPONENT(battler) ? DEPTH_OPPONENTS : DEPTH_PLAYERS;
        gBattlerSprites[battler] = sprite;
    }
}
