// Work of the kind that a frame of a game is made of: callbacks, bit-fields, tables and a sort.
struct Attributes { unsigned y:8, mode:2, shape:2, x:9; unsigned short tile:10, priority:2; };
struct Sprite {
    struct Attributes attributes;
    void (*callback)(struct Sprite *);
    short x, y, data[8];
    unsigned char inUse:1, hidden:1, depth;
};

static const short sWave[16] = { 0, 98, 181, 237, 256, 237, 181, 98, 0, -98, -181, -237, -256, -237, -181, -98 };
static struct Sprite sSprites[64];
static unsigned char sOrder[64];
static struct Attributes sShown[64];

static short Wave(short angle, short size) { return size * sWave[angle & 15] >> 8; }

static void Orbit(struct Sprite *sprite)
{
    sprite->x = 120 + Wave(sprite->data[0] + 4, sprite->data[1]);
    sprite->y = 80 + Wave(sprite->data[0]++, sprite->data[1] / 2);
    sprite->hidden = sprite->data[0] % 5 == 0;
}

void Begin(void)
{
    for (unsigned char i = 0; i < 64; i++) {
        sSprites[i] = (struct Sprite){ .callback = Orbit, .data = { i, i + 8 }, .inUse = i % 4 != 0, .depth = i / 8 };
        sOrder[i] = i;
    }
}

static int Key(unsigned char index) { return sSprites[index].depth << 8 | sSprites[index].attributes.y; }

void Frame(void)
{
    unsigned char shown = 0;
    for (unsigned char i = 0; i < 64; i++) {
        struct Sprite *sprite = &sSprites[i];
        if (sprite->inUse) {
            sprite->callback(sprite);
            sprite->attributes.x = sprite->x;
            sprite->attributes.y = sprite->y;
        }
    }
    for (unsigned char i = 1; i < 64; i++) {
        unsigned char index = sOrder[i], at = i;
        for (; at > 0 && Key(sOrder[at - 1]) > Key(index); at--)
            sOrder[at] = sOrder[at - 1];
        sOrder[at] = index;
    }
    for (unsigned char i = 0; i < 64; i++)
        if (sSprites[sOrder[i]].inUse && !sSprites[sOrder[i]].hidden)
            sShown[shown++] = sSprites[sOrder[i]].attributes;
}
