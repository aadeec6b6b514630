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
