// The sprites of the moves. Each starts at the centre of a battler, with the script's numbers in
// `args`, and its callback works out from its age where it is.
#include "battle_anim.h"
#include "motion.h"

static void AnimFlipbook(struct Sprite *sprite);
static void AnimFireball(struct Sprite *sprite);
static void AnimScatter(struct Sprite *sprite);
static void AnimPop(struct Sprite *sprite);
static void AnimRing(struct Sprite *sprite);
static void AnimRise(struct Sprite *sprite);
static void AnimCloud(struct Sprite *sprite);
static void AnimBolt(struct Sprite *sprite);
static void AnimWhirl(struct Sprite *sprite);
static void AnimGather(struct Sprite *sprite);
static void AnimFallingStar(struct Sprite *sprite);

static const u32 sFlameTiles[] = INCGFX_U32("graphics/effects/flame.png", ".4bpp.lz");
static const u16 sFlameColors[] = INCGFX_U16("graphics/effects/flame.png", ".gbapal");
static const u32 sBurstTiles[] = INCGFX_U32("graphics/effects/burst.png", ".4bpp.lz");
static const u16 sBurstColors[] = INCGFX_U16("graphics/effects/burst.png", ".gbapal");
static const u32 sCinderTiles[] = INCGFX_U32("graphics/effects/cinder.png", ".4bpp.lz");
static const u16 sCinderColors[] = INCGFX_U16("graphics/effects/cinder.png", ".gbapal");
static const u32 sImpactTiles[] = INCGFX_U32("graphics/effects/impact.png", ".4bpp.lz");
static const u16 sImpactColors[] = INCGFX_U16("graphics/effects/impact.png", ".gbapal");
static const u32 sRingTiles[] = INCGFX_U32("graphics/effects/ring.png", ".4bpp.lz");
static const u16 sRingColors[] = INCGFX_U16("graphics/effects/ring.png", ".gbapal");
static const u32 sBubbleTiles[] = INCGFX_U32("graphics/effects/bubble.png", ".4bpp.lz");
static const u16 sBubbleColors[] = INCGFX_U16("graphics/effects/bubble.png", ".gbapal");
static const u32 sCloudTiles[] = INCGFX_U32("graphics/effects/cloud.png", ".4bpp.lz");
static const u16 sCloudColors[] = INCGFX_U16("graphics/effects/cloud.png", ".gbapal");
static const u32 sBoltTiles[] = INCGFX_U32("graphics/effects/bolt.png", ".4bpp.lz");
static const u16 sBoltColors[] = INCGFX_U16("graphics/effects/bolt.png", ".gbapal");
static const u32 sLeafTiles[] = INCGFX_U32("graphics/effects/leaf.png", ".4bpp.lz");
static const u16 sLeafColors[] = INCGFX_U16("graphics/effects/leaf.png", ".gbapal");
static const u32 sStarTiles[] = INCGFX_U32("graphics/effects/star.png", ".4bpp.lz");
static const u16 sStarColors[] = INCGFX_U16("graphics/effects/star.png", ".gbapal");
static const u32 sSparkleTiles[] = INCGFX_U32("graphics/effects/sparkle.png", ".4bpp.lz");
static const u16 sSparkleColors[] = INCGFX_U16("graphics/effects/sparkle.png", ".gbapal");
static const u32 sSnoreTiles[] = INCGFX_U32("graphics/effects/snore.png", ".4bpp.lz");
static const u16 sSnoreColors[] = INCGFX_U16("graphics/effects/snore.png", ".gbapal");

static const struct Art sFlameArt = {sFlameTiles, sFlameColors, .side = 32, .frames = 4};
static const struct Art sBurstArt = {sBurstTiles, sBurstColors, .side = 32, .frames = 6};
static const struct Art sCinderArt = {sCinderTiles, sCinderColors, .side = 8, .frames = 4};
static const struct Art sImpactArt = {sImpactTiles, sImpactColors, .side = 32, .frames = 1};
static const struct Art sRingArt = {sRingTiles, sRingColors, .side = 64, .frames = 1};
static const struct Art sBubbleArt = {sBubbleTiles, sBubbleColors, .side = 16, .frames = 4};
static const struct Art sCloudArt = {sCloudTiles, sCloudColors, .side = 64, .frames = 1};
static const struct Art sBoltArt = {sBoltTiles, sBoltColors, .side = 64, .frames = 3};
static const struct Art sLeafArt = {sLeafTiles, sLeafColors, .side = 16, .frames = 1};
static const struct Art sStarArt = {sStarTiles, sStarColors, .side = 32, .frames = 1};
static const struct Art sSparkleArt = {sSparkleTiles, sSparkleColors, .side = 16, .frames = 4};
static const struct Art sSnoreArt = {sSnoreTiles, sSnoreColors, .side = 16, .frames = 1};

const struct Template gFireballTemplate = {&sFlameArt, AnimFireball, .frameTime = 2};
const struct Template gBurstTemplate = {&sBurstArt, AnimFlipbook, .frameTime = 3};
const struct Template gCinderTemplate = {&sCinderArt, AnimFlipbook, .frameTime = 3};
const struct Template gImpactTemplate = {&sImpactArt, AnimPop, .frameTime = 0};
const struct Template gRingTemplate = {&sRingArt, AnimRing, .frameTime = 0};
const struct Template gBubbleTemplate = {&sBubbleArt, AnimRise, .frameTime = 5};
const struct Template gCloudTemplate = {&sCloudArt, AnimCloud, .frameTime = 0};
const struct Template gBoltTemplate = {&sBoltArt, AnimBolt, .frameTime = 3};
const struct Template gLeafTemplate = {&sLeafArt, AnimWhirl, .frameTime = 0};
const struct Template gFallingStarTemplate = {&sStarArt, AnimFallingStar, .frameTime = 0};
const struct Template gTwinkleTemplate = {&sSparkleArt, AnimFlipbook, .frameTime = 3};
const struct Template gSparkTemplate = {&sSparkleArt, AnimScatter, .frameTime = 3};
const struct Template gGatheringSparkTemplate = {&sSparkleArt, AnimGather, .frameTime = 3};
const struct Template gRisingSparkTemplate = {&sSparkleArt, AnimRise, .frameTime = 4};
const struct Template gSnoreTemplate = {&sSnoreArt, AnimRise, .frameTime = 0};

// Destroys a sprite at the age of `life`, and says whether it did.
static bool Expires(struct Sprite *sprite, s32 life)
{
    if (sprite->age >= life)
        DestroySprite(sprite);
    return !sprite->inUse;
}

// Makes another sprite where this one is shown.
static void Spawn(const struct Sprite *sprite, const struct Template *template, s32 spread)
{
    s32 x = sprite->x + sprite->dx + RandomBetween(-spread, spread);
    s32 y = sprite->y + sprite->dy + RandomBetween(-spread, spread);

    CreateSpriteAt(template, x, y);
}

// The first two arguments of most sprites are an offset, which is mirrored for the opponent.
static void MoveToOffset(struct Sprite *sprite)
{
    sprite->dx = sprite->args[0] * GetAnimFacing();
    sprite->dy = sprite->args[1];
}

static void SetScale(struct Sprite *sprite, s32 scale)
{
    sprite->xScale = scale;
    sprite->yScale = scale;
}

// Shows each frame once. Arguments: x, y.
static void AnimFlipbook(struct Sprite *sprite)
{
    MoveToOffset(sprite);
    Expires(sprite, sprite->template->art->frames * sprite->template->frameTime);
}

// Flies to the target in an arc, and bursts. Arguments: x and y at the target, height, frames.
static void AnimFireball(struct Sprite *sprite)
{
    const struct Sprite *target = GetAnimBattler(ANIM_TARGET);
    s32 height = sprite->args[2], frames = sprite->args[3];
    s32 startX = 16 * GetAnimFacing(), startY = -4;
    s32 endX = target->x - sprite->x + sprite->args[0] * GetAnimFacing();
    s32 endY = target->y - sprite->y + sprite->args[1];
    // The derivative of the path, for the whole flight. 3 stands in for pi.
    s32 speedY = endY - startY - Cos(128 * sprite->age / frames, 3 * height);

    sprite->dx = Lerp(startX, endX, sprite->age, frames);
    sprite->dy = Lerp(startY, endY, sprite->age, frames) - Hump(height, sprite->age, frames);
    sprite->angle = ArcTan2(speedY, endX - startX) >> 8; // the art falls straight down
    if (sprite->age % 2)
        Spawn(sprite, &gCinderTemplate, 4);
    if (Expires(sprite, frames))
        Spawn(sprite, &gBurstTemplate, 0);
}

// Is thrown outwards, and falls. Arguments: angle, distance, frames.
static void AnimScatter(struct Sprite *sprite)
{
    s32 angle = sprite->args[0], frames = sprite->args[2];
    s32 distance = Sin(64 * sprite->age / frames, sprite->args[1]);

    sprite->dx = Cos(angle, distance);
    sprite->dy = -Sin(angle, distance) + sprite->age * sprite->age / 32;
    Expires(sprite, frames);
}

// Swells and shrinks. Arguments: x, y, frames.
static void AnimPop(struct Sprite *sprite)
{
    MoveToOffset(sprite);
    SetScale(sprite, LIFE_SIZE / 2 + Hump(LIFE_SIZE, sprite->age, sprite->args[2]));
    Expires(sprite, sprite->args[2]);
}

// Spreads over the ground, and flickers out. Arguments: x, y, frames.
static void AnimRing(struct Sprite *sprite)
{
    s32 frames = sprite->args[2];

    MoveToOffset(sprite);
    sprite->xScale = 32 + Sin(64 * sprite->age / frames, 400);
    sprite->yScale = sprite->xScale * 3 / 8;
    sprite->invisible = sprite->age > frames * 2 / 3 && sprite->age % 2;
    Expires(sprite, frames);
}

// Floats up, swaying. Arguments: x, y, height, frames.
static void AnimRise(struct Sprite *sprite)
{
    s32 frames = sprite->args[3];

    MoveToOffset(sprite);
    sprite->dx += Sin(sprite->age * 8, 3);
    sprite->dy -= Lerp(0, sprite->args[2], sprite->age, frames);
    SetScale(sprite, Ramp(LIFE_SIZE, sprite->age, frames, 6));
    Expires(sprite, frames);
}

// Billows out, hangs, and melts away. Arguments: x, y, frames.
static void AnimCloud(struct Sprite *sprite)
{
    MoveToOffset(sprite);
    sprite->dy += Sin(sprite->age * 5 + sprite->args[0] * 4, 2);
    SetScale(sprite, Ramp(LIFE_SIZE, sprite->age, sprite->args[2], 14));
    Expires(sprite, sprite->args[2]);
}

// Crackles in place. Arguments: x, y, frames.
static void AnimBolt(struct Sprite *sprite)
{
    MoveToOffset(sprite);
    Expires(sprite, sprite->args[2]);
}

// Climbs round the target in a widening spiral. Arguments: first angle, frames.
static void AnimWhirl(struct Sprite *sprite)
{
    s32 frames = sprite->args[1];
    s32 angle = sprite->args[0] + sprite->age * 11;
    s32 radius = Lerp(18, 44, sprite->age, frames);
    s32 nearness = Sin(angle, radius / 4);

    sprite->dx = Cos(angle, radius);
    sprite->dy = Lerp(26, -38, sprite->age, frames) + nearness;
    sprite->angle = angle * 2;
    sprite->depth = nearness < 0 ? GetAnimBattler(ANIM_TARGET)->depth - 1 : DEPTH_FRONT;
    SetScale(sprite, Ramp(LIFE_SIZE + nearness * 8, sprite->age, frames, 5));
    Expires(sprite, frames);
}

// Spirals in to its battler. Arguments: first angle, radius, frames.
static void AnimGather(struct Sprite *sprite)
{
    s32 frames = sprite->args[2];
    s32 angle = sprite->args[0] + Lerp(0, 96, sprite->age, frames);
    s32 radius = Cos(64 * sprite->age / frames, sprite->args[1]);

    sprite->dx = Cos(angle, radius);
    sprite->dy = Sin(angle, radius * 3 / 4);
    Expires(sprite, frames);
}

// Streaks down from above the attacker, and bursts. Arguments: x, y, scale, frames.
static void AnimFallingStar(struct Sprite *sprite)
{
    s32 frames = sprite->args[3];

    MoveToOffset(sprite);
    sprite->dx = Lerp(sprite->dx - 130 * GetAnimFacing(), sprite->dx, sprite->age, frames);
    sprite->dy = Lerp(-sprite->y - 24, sprite->dy, sprite->age, frames);
    sprite->angle = -10 * GetAnimFacing() * sprite->age;
    SetScale(sprite, sprite->args[2]);
    if (sprite->age % 2)
        Spawn(sprite, &gTwinkleTemplate, 6);
    if (Expires(sprite, frames))
        Spawn(sprite, &gBurstTemplate, 0);
}
