#pragma once

enum { TAG_PAIR = 7, TAG_JOINED, TAG_SPARK = 10003 };
enum { SPECIES_NONE, SPECIES_MOTH };

struct ObjectEventGraphicsInfo {
    u16 tileTag, paletteTag;
    const struct OamData *oam;
    const union AnimCmd *const *anims;
    const struct SpriteFrameImage *images;
};

struct SpeciesInfo {
    u8 speed;
    const union AnimCmd *const *frontAnimFrames;
    const u32 *frontPic;
    const u16 *palette;
};

extern const struct OamData gSmallOam;
extern const u32 gPair_Gfx[], gJoined_Gfx[];
extern const u16 gWarm_Pal[];
extern const union AffineAnimCmd gSquash[];
