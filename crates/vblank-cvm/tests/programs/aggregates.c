#include "check.h"

struct Flags { unsigned low:3; int delta:5; unsigned wide:20; _Bool on:1; long long huge:40; };
struct __attribute__((packed)) Tight { char tag; unsigned bits:27; int word; };
struct Point { short x, y, z; };
struct Shape { union { int id; char bytes[4]; }; struct Point corners[2]; const char *name; };

static const struct Shape sShapes[] = {
    [1] = { .id = 0x01020304, { 1, 2, 3, { 4, 5 } }, "one" },
    [2 ... 3].corners[1].y = 9,
};
static const short *const sInner = &sShapes[1].corners[1].y;
static struct Node { struct Node *next; int value; } sRing[2] = { { &sRing[1], 1 }, { sRing, 2 } };

static struct Point moved(struct Point point, int by)
{
    point.x += by;
    return point;
}

int main(void)
{
    struct Flags flags = { 9, -3, .on = 4, -5 };
    struct Tight tight = { 1, 0x7FFFFFF, -2 };
    struct Point a = { .y = 7 }, b = moved(a, 2), *p = &(struct Point){ 1, 2, 3 };
    char text[8] = "hi", grid[2][3] = { "ab", { 'c' } };

    CHECK(flags.low == 1 && flags.delta == -3 && flags.on == 1 && flags.huge == -5 && flags.low - 2 < 0);
    CHECK((flags.delta = 17) == -15 && flags.wide-- == 0 && flags.wide == 0xFFFFF && flags.low == 1);
    flags.huge = 1ll << 39;
    CHECK(flags.huge < 0 && flags.on);
    tight.bits++;
    CHECK(tight.tag == 1 && tight.bits == 0 && tight.word == -2);
    CHECK(a.x == 0 && b.x == 2 && b.y == 7 && moved(moved(*p, 1), 1).x == 3 && p->x == 1);
    a = b = *p;
    CHECK(a.z == 3 && (0 ? a : moved(b, 4)).x == 5);
    CHECK(sizeof sShapes / sizeof *sShapes == 4 && sShapes[1].bytes[0] == 4 && sShapes[3].corners[1].y == 9);
    CHECK(*sInner == 5 && sShapes[1].name[2] == 'e' && !sShapes[0].name && &sShapes[3] - sShapes == 3);
    CHECK(sRing->next->next->next->value == 2);
    CHECK(text[7] == 0 && strlen(text) == 2 && grid[1][0] == 'c' && 1[grid[0]] == 'b');
    memmove(text + 1, strcat(text, "gh"), 5);
    CHECK(strcmp(text, "hhigh") == 0 && memcmp(memset(text, 'x', 2), "xxi", 3) == 0);
    return 0;
}
