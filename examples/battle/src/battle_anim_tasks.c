// The tasks of the moves, which act on the battlers and on the whole screen.
#include "battle_anim.h"
#include "motion.h"
#include "palette.h"
#include "scanline.h"
#include "task.h"

// The distance from a battler's centre to its feet.
#define BATTLER_FEET 27

static const u32 sWaterTiles[] = INCGFX_U32("graphics/backdrops/water.png", ".4bpp.lz");
static const u16 sWaterColors[] = INCGFX_U16("graphics/backdrops/water.png", ".gbapal");
static const struct Backdrop sWater = {sWaterTiles, sWaterColors};

// Destroys a task at the age of `life`, and says whether it did.
static bool Expires(struct Task *task, s32 life)
{
    if (task->age >= life)
        DestroyTask(task);
    return !task->isActive;
}

// A swing to and fro that dies away.
static s32 Tremor(s32 distance, s32 age, s32 frames)
{
    return Lerp(age & 2 ? -distance : distance, 0, age, frames);
}

// Arguments: battler, distance, frames.
void AnimTask_Shake(struct Task *task)
{
    GetAnimBattler(task->args[0])->dx = Tremor(task->args[1], task->age, task->args[2]);
    Expires(task, task->args[2]);
}

// Arguments: distance, frames.
void AnimTask_ShakeGround(struct Task *task)
{
    REG_BG3HOFS = Tremor(task->args[0], task->age, task->args[1]);
    Expires(task, task->args[1]);
}

// Moves a battler along the attacker's line of sight, and back. Arguments: battler, distance, frames.
void AnimTask_Lunge(struct Task *task)
{
    struct Sprite *battler = GetAnimBattler(task->args[0]);
    s32 distance = Hump(task->args[1], task->age, task->args[2]) * GetAnimFacing();

    battler->dx = distance;
    battler->dy = -distance / 2;
    Expires(task, task->args[2]);
}

// Flattens a battler, or stretches it if the amount is negative. Arguments: battler, amount, frames.
void AnimTask_Squash(struct Task *task)
{
    struct Sprite *battler = GetAnimBattler(task->args[0]);
    s32 amount = Hump(task->args[1], task->age, task->args[2]);

    battler->xScale = LIFE_SIZE + amount;
    battler->yScale = LIFE_SIZE - amount;
    battler->dy = BATTLER_FEET * amount / LIFE_SIZE;
    Expires(task, task->args[2]);
}

// Arguments: battler or ANIM_BACKDROP, colour, first and last strength in sixteenths, frames.
void AnimTask_Tint(struct Task *task)
{
    s32 whom = task->args[0], frames = task->args[4];
    s32 palette = whom == ANIM_BACKDROP ? PALETTE_BACKDROP : OBJ_PALETTE(GetAnimBattler(whom)->oam.paletteNum);

    TintPalette(palette, task->args[1], Lerp(task->args[2], task->args[3], task->age, frames));
    Expires(task, frames);
}

// Fades through black to another environment, or with -1 to the battle's own.
// Arguments: environment, frames.
void AnimTask_ChangeEnvironment(struct Task *task)
{
    s32 environment = task->args[0], frames = task->args[1];

    if (task->age == frames / 2)
        LoadEnvironment(environment < 0 ? gBattleEnvironment : environment);
    TintPalette(PALETTE_BACKDROP, RGB_BLACK, Hump(16, task->age, frames));
    Expires(task, frames);
}

// Raises translucent water over the screen, and lets it ebb. Each line is scrolled on its own to
// make the ripples. Arguments: depth, frames.
void AnimTask_Flood(struct Task *task)
{
    s32 frames = task->args[1];
    s32 surface = DISPLAY_HEIGHT - Ramp(task->args[0], task->age, frames, frames / 3);
    s32 drift = -2 * GetAnimFacing() * task->age;

    if (task->age == 0)
    {
        LoadOverlay(&sWater);
        REG_DISPCNT |= DISPCNT_ON(LAYER_BG1) | DISPCNT_WIN0_ON;
        REG_BLDCNT = BLDCNT_MIX(LAYER_BG1, LAYER_BG3 | LAYER_OBJ);
        REG_BLDALPHA = BLDALPHA(10, 8);
        // The map repeats, so a window hides the copy of the water that lies above its surface.
        REG_WIN0H = DISPLAY_WIDTH;
        REG_WININ = LAYER_ALL | WINDOW_EFFECTS;
        REG_WINOUT = LAYER_BG3 | LAYER_OBJ;
        gScanlineRegister = &REG_BG1HOFS;
    }

    REG_BG1VOFS = -surface;
    REG_WIN0V = surface << 8 | DISPLAY_HEIGHT;
    for (s32 line = surface; line < DISPLAY_HEIGHT; line++)
        gScanlineValues[line] = drift + Sin((line - surface) * 7 + task->age * 6, 5);

    if (Expires(task, frames))
    {
        REG_DISPCNT &= ~(DISPCNT_ON(LAYER_BG1) | DISPCNT_WIN0_ON);
        REG_BLDCNT = 0;
        gScanlineRegister = NULL;
    }
}

static s32 ClampToScreen(s32 x)
{
    return x < 0 ? 0 : x > DISPLAY_WIDTH ? DISPLAY_WIDTH : x;
}

// Lets a slanting beam of light fall on a battler. The beam is a window whose edges move on each
// line. Arguments: battler, half its width, frames.
void AnimTask_Beam(struct Task *task)
{
    const struct Sprite *battler = GetAnimBattler(task->args[0]);
    s32 frames = task->args[2];
    s32 radius = Ramp(task->args[1], task->age, frames, 20);
    s32 ground = battler->y + BATTLER_FEET - 2, rim = 10;

    if (task->age == 0)
    {
        REG_DISPCNT |= DISPCNT_WIN0_ON;
        REG_BLDCNT = BLDCNT_BRIGHTEN(LAYER_BG3);
        REG_BLDY = 11;
        REG_WIN0V = ground + rim;
        REG_WININ = LAYER_ALL | WINDOW_EFFECTS;
        REG_WINOUT = LAYER_ALL;
        gScanlineRegister = &REG_WIN0H;
    }

    for (s32 line = 0; line < ground + rim; line++)
    {
        s32 below = line - ground;
        s32 centre = battler->x - (below < 0 ? below / 3 : 0);
        s32 half = below < 0 ? Lerp(radius / 3, radius, line, ground) : radius - radius * below * below / (rim * rim);

        gScanlineValues[line] = ClampToScreen(centre - half) << 8 | ClampToScreen(centre + half);
    }

    if (Expires(task, frames))
    {
        REG_DISPCNT &= ~DISPCNT_WIN0_ON;
        REG_BLDCNT = 0;
        gScanlineRegister = NULL;
    }
}
