#include "sprite.h"
#include "palette.h"

#define MAX_ART      16
#define MAX_TILES    1024
#define MAX_MATRICES 32

enum { AFFINE_OFF, AFFINE_NORMAL, AFFINE_HIDDEN, AFFINE_DOUBLE };

struct Sprite gSprites[MAX_SPRITES];

// The art that is in video memory. Each has the palette of its own index.
static struct
{
    const struct Art *art;
    u16 firstTile, endTile;
} sLoaded[MAX_ART];
static s32 sLoadedCount;

static struct OamData sOam[128];
static s32 sOamCount = ARRAY_COUNT(sOam);

static s32 TilesPerFrame(const struct Art *art)
{
    return art->side * art->side / 64;
}

// Gives the art's index in sLoaded, or MAX_ART if there is no room for it.
static s32 LoadArt(const struct Art *art)
{
    s32 firstTile = sLoadedCount ? sLoaded[sLoadedCount - 1].endTile : 0;
    s32 endTile = firstTile + TilesPerFrame(art) * art->frames;

    for (s32 index = 0; index < sLoadedCount; index++)
    {
        if (sLoaded[index].art == art)
            return index;
    }
    if (sLoadedCount == MAX_ART || endTile > MAX_TILES)
        return MAX_ART;

    LZ77UnCompVram(art->tiles, OBJ_VRAM + firstTile * TILE_SIZE);
    LoadPalette(OBJ_PALETTE(sLoadedCount), art->palette);
    sLoaded[sLoadedCount].art = art;
    sLoaded[sLoadedCount].firstTile = firstTile;
    sLoaded[sLoadedCount].endTile = endTile;
    return sLoadedCount++;
}

// Frees all but the first `count` pieces of art.
void FreeArtFrom(s32 count)
{
    sLoadedCount = count;
}

// Gives the sprite's slot, or MAX_SPRITES if there is no room for it or for its art.
s32 CreateSpriteAt(const struct Template *template, s32 x, s32 y)
{
    s32 art = LoadArt(template->art);
    s32 side = template->art->side;
    s32 slot = 0;

    while (slot < MAX_SPRITES && gSprites[slot].inUse)
        slot++;
    if (slot == MAX_SPRITES || art == MAX_ART)
        return MAX_SPRITES;

    gSprites[slot] = (struct Sprite){
        .oam = {.size = side == 64 ? 3 : side / 16, .paletteNum = art},
        .template = template,
        .callback = template->callback,
        .x = x,
        .y = y,
        .xScale = LIFE_SIZE,
        .yScale = LIFE_SIZE,
        .depth = DEPTH_FRONT,
        .inUse = TRUE,
        .firstTile = sLoaded[art].firstTile,
    };
    return slot;
}

void DestroySprite(struct Sprite *sprite)
{
    sprite->inUse = FALSE;
}

void AnimateSprites(void)
{
    for (struct Sprite *sprite = gSprites; sprite < gSprites + MAX_SPRITES; sprite++)
    {
        if (!sprite->inUse)
            continue;
        if (sprite->template->frameTime)
            sprite->frame = sprite->age / sprite->template->frameTime % sprite->template->art->frames;
        if (sprite->callback)
            sprite->callback(sprite);
        sprite->age++;
    }
}

// The console wants the inverse of a scale.
static s16 StepFor(s32 scale)
{
    return 0x10000 / (scale < 4 ? 4 : scale);
}

// Brings a sprite's `oam` up to date, and says whether any of it can be on the screen.
static bool PlaceSprite(struct Sprite *sprite, s32 *matrices)
{
    bool isPlain = sprite->xScale == LIFE_SIZE && sprite->yScale == LIFE_SIZE && sprite->angle == 0;
    bool isAffine = !isPlain && *matrices < MAX_MATRICES;
    s32 reach = sprite->template->art->side / (isAffine ? 1 : 2);
    s32 x = sprite->x + sprite->dx, y = sprite->y + sprite->dy;

    if (x <= -reach || x >= DISPLAY_WIDTH + reach || y <= -reach || y >= DISPLAY_HEIGHT + reach)
        return FALSE;

    sprite->oam.x = x - reach;
    sprite->oam.y = y - reach;
    sprite->oam.tileNum = sprite->firstTile + sprite->frame * TilesPerFrame(sprite->template->art);
    sprite->oam.priority = sprite->depth == DEPTH_FRONT ? 0 : 1; // the overlay lies between
    sprite->oam.affineMode = isAffine ? AFFINE_DOUBLE : AFFINE_OFF;
    sprite->oam.matrixNum = isAffine ? *matrices : 0;
    if (isAffine)
    {
        struct ObjAffineSource source = {StepFor(sprite->xScale), StepFor(sprite->yScale), sprite->angle << 8};

        // A matrix's four terms lie in four entries.
        ObjAffineSet(&source, &sOam[4 * (*matrices)++].matrixTerm, 1, sizeof(struct OamData));
    }
    return TRUE;
}

// Lists the sprites from front to back, as the console draws the first on top.
void BuildOam(void)
{
    s32 count = 0, matrices = 0;

    for (s32 depth = DEPTH_COUNT - 1; depth >= 0; depth--)
    {
        for (struct Sprite *sprite = gSprites; sprite < gSprites + MAX_SPRITES; sprite++)
        {
            if (sprite->inUse && sprite->depth == depth && !sprite->invisible && PlaceSprite(sprite, &matrices))
            {
                sprite->oam.matrixTerm = sOam[count].matrixTerm;
                sOam[count++] = sprite->oam;
            }
        }
    }
    for (s32 unused = count; unused < sOamCount; unused++)
        sOam[unused].affineMode = AFFINE_HIDDEN;
    sOamCount = count;
}

void TransferOam(void)
{
    CpuFastSet(sOam, OAM, sizeof(sOam) / 4);
}
