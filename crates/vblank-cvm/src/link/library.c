// The functions of the C library that a game is likely to call. A project's own come first.

int memcmp(const void *a, const void *b, size_t count)
{
    const char *left = a, *right = b;
    for (; count > 0; count--, left++, right++)
        if (*left != *right)
            return *left - *right;
    return 0;
}

size_t strlen(const char *text)
{
    const char *end = text;
    while (*end)
        end++;
    return end - text;
}

int strncmp(const char *a, const char *b, size_t count)
{
    for (; count > 0 && (*a || *b); count--, a++, b++)
        if (*a != *b)
            return *a - *b;
    return 0;
}

int strcmp(const char *a, const char *b)
{
    return strncmp(a, b, SIZE_MAX);
}

char *strcpy(char *to, const char *from)
{
    return memcpy(to, from, strlen(from) + 1);
}

char *strncpy(char *to, const char *from, size_t count)
{
    for (size_t i = 0; i < count; i++)
        to[i] = *from ? *from++ : 0;
    return to;
}

char *strcat(char *to, const char *from)
{
    strcpy(to + strlen(to), from);
    return to;
}

char *strchr(const char *text, int wanted)
{
    for (; *text != (char)wanted; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

char *strrchr(const char *text, int wanted)
{
    for (const char *at = text + strlen(text) + 1; at > text;)
        if (*--at == (char)wanted)
            return (char *)at;
    return NULL;
}

int abs(int value)
{
    return __builtin_abs(value);
}

long labs(long value) { return __builtin_abs(value); }
long long llabs(long long value) { return value < 0 ? -value : value; }
double fabs(double value) { return value <= 0 ? 0 - value : value; }
float fabsf(float value) { return fabs(value); }

void *memchr(const void *bytes, int wanted, size_t count)
{
    for (const char *at = bytes; count > 0; count--, at++)
        if (*at == (char)wanted)
            return (void *)at;
    return NULL;
}

char *strstr(const char *text, const char *wanted)
{
    for (size_t length = strlen(wanted); strncmp(text, wanted, length) != 0; text++)
        if (!*text)
            return NULL;
    return (char *)text;
}

size_t strnlen(const char *text, size_t most)
{
    const char *end = memchr(text, 0, most);

    return end ? end - text : most;
}

// The generator of newlib, which the modern build links.
static uint64_t sRandomState = 1;

void srand(unsigned seed) { sRandomState = seed; }
int rand(void) { return (sRandomState = sRandomState * 6364136223846793005u + 1) >> 32 & RAND_MAX; }

// C leaves the order of equal elements open. Here they keep theirs.
void qsort(void *elements, size_t count, size_t size, int (*compare)(const void *, const void *))
{
    char *first = elements, spare[size];

    for (size_t sorted = 1; sorted < count; sorted++)
    {
        for (char *at = first + sorted * size; at > first && compare(at - size, at) > 0; at -= size)
        {
            memcpy(spare, at, size);
            memcpy(at, at - size, size);
            memcpy(at - size, spare, size);
        }
    }
}
