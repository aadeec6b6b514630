// What a pasted snippet takes for granted. A checkout's own headers declare it all again.
typedef uint8_t u8, bool8;
typedef uint16_t u16, bool16;
typedef uint32_t u32, bool32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;

#define FALSE 0
#define TRUE 1
#define TAG_NONE 65535
#define UNUSED
#define ALIGNED(bytes)
#define EWRAM_DATA
#define IWRAM_DATA
#define Q_8_8(real) ((s16)(256 * (real)))
#define ARRAY_COUNT(list) (sizeof(list) / sizeof(*(list)))
#define TILE_SIZE_4BPP 32
#define TILE_SIZE_8BPP 64

union AnimCmd {
    s16 type;
    struct AnimFrameCmd { u32 imageValue:16, duration:6, hFlip:1, vFlip:1; } frame;
    struct AnimLoopCmd { u32 type:16, count:6; } loop;
    struct AnimJumpCmd { u32 type:16, target:6; } jump;
};
#define ANIMCMD_FRAME(fields...) {.frame = {fields}}
#define ANIMCMD_LOOP(times) {.loop = {-3, times}}
#define ANIMCMD_JUMP(index) {.jump = {-2, index}}
#define ANIMCMD_END {-1}

union AffineAnimCmd {
    s16 type;
    struct AffineAnimFrameCmd { s16 xScale, yScale; u8 rotation, duration; } frame;
    struct AffineAnimLoopCmd { s16 type, count; } loop;
    struct AffineAnimJumpCmd { s16 type; u16 target; } jump;
    struct AffineAnimEndCmdAlt { s16 type; u16 val; } end;
};
enum { AFFINEANIMCMDTYPE_LOOP = 32765, AFFINEANIMCMDTYPE_JUMP, AFFINEANIMCMDTYPE_END };
#define AFFINEANIMCMD_FRAME(x, y, turn, frames) {.frame = {.xScale = x, y, turn, frames}}
#define AFFINEANIMCMD_LOOP(times) {.loop = {AFFINEANIMCMDTYPE_LOOP, times}}
#define AFFINEANIMCMD_JUMP(index) {.jump = {AFFINEANIMCMDTYPE_JUMP, index}}
#define AFFINEANIMCMD_END {AFFINEANIMCMDTYPE_END}
#define AFFINEANIMCMD_END_ALT(value) {.end = {AFFINEANIMCMDTYPE_END, value}}

struct OamData {
    u32 y:8, affineMode:2, objMode:2, mosaic:1, bpp:1, shape:2, x:9, matrixNum:5, size:2;
    u16 tileNum:10, priority:2, paletteNum:4, affineParam;
};
enum { ST_OAM_AFFINE_OFF, ST_OAM_AFFINE_NORMAL, ST_OAM_AFFINE_ERASE, ST_OAM_AFFINE_DOUBLE };
enum { ST_OAM_OBJ_NORMAL, ST_OAM_OBJ_BLEND, ST_OAM_OBJ_WINDOW };
enum { ST_OAM_4BPP, ST_OAM_8BPP };
enum { ST_OAM_HFLIP = 8, ST_OAM_VFLIP = 16 };
enum { ST_OAM_SQUARE, ST_OAM_H_RECTANGLE, ST_OAM_V_RECTANGLE };
enum { ST_OAM_SIZE_0, ST_OAM_SIZE_1, ST_OAM_SIZE_2, ST_OAM_SIZE_3 };
enum {
    SPRITE_SIZE_8x8 = 0, SPRITE_SIZE_16x8, SPRITE_SIZE_8x16,
    SPRITE_SIZE_16x16 = 4, SPRITE_SIZE_32x8, SPRITE_SIZE_8x32,
    SPRITE_SIZE_32x32 = 8, SPRITE_SIZE_32x16, SPRITE_SIZE_16x32,
    SPRITE_SIZE_64x64 = 12, SPRITE_SIZE_64x32, SPRITE_SIZE_32x64,
};
#define SPRITE_SIZE(pixels) (SPRITE_SIZE_##pixels / 4)
#define SPRITE_SHAPE(pixels) (SPRITE_SIZE_##pixels % 4)

struct SpriteSheet { const void *data; u16 size, tag; };
struct CompressedSpriteSheet { const u32 *data; u16 size, tag; };
struct SpritePalette { const u16 *data; u16 tag; };
struct CompressedSpritePalette { const u32 *data; u16 tag; };

struct SpriteFrameImage { const void *data; u16 size; bool8 relativeFrames; };
#define obj_frame_tiles(tiles) {(u8 *)tiles, sizeof(tiles)}
#define overworld_frame(tiles, across, down, index) \
    {(u8 *)tiles + 32 * (across * down * index), 32 * (across * down)}
#define overworld_ascending_frames(tiles, across, down) {(u8 *)tiles, 32 * (across * down), TRUE}

struct Subsprite { s8 x, y; u16 shape:2, size:2, tileOffset:10, priority:2; };
struct SubspriteTable { u8 subspriteCount; const struct Subsprite *subsprites; };
struct MonCoords { u8 size, y_offset; };
#define MON_COORDS_SIZE(across, down) (((across) + 7) / 8 * 16 + ((down) + 7) / 8)

// Emerald and FireRed have `disableReflectionPaletteLoad` where the Expansion has `compressed`.
struct ObjectEventGraphicsInfo {
    u16 tileTag, paletteTag, reflectionPaletteTag, size;
    s16 width, height;
    u8 paletteSlot:4, shadowSize:2, inanimate:1, disableReflectionPaletteLoad:1, tracks;
    const struct OamData *oam;
    const struct SubspriteTable *subspriteTables;
    const union AnimCmd *const *anims;
    const struct SpriteFrameImage *images;
    const union AffineAnimCmd *const *affineAnims;
    u8 compressed;
};

typedef void (*SpriteCallback)(struct Sprite *);
struct SpriteTemplate {
    u16 tileTag, paletteTag;
    const struct OamData *oam;
    const union AnimCmd *const *anims;
    const struct SpriteFrameImage *images;
    const union AffineAnimCmd *const *affineAnims;
    SpriteCallback callback;
};
