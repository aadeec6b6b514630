#include "check.h"

#define MAX(a, b) ({ typeof(a) x = (a); __auto_type y = (b); x > y ? x : y; })
#define KIND(value) _Generic((value), int: 1, unsigned: 2, char *: 3, default: 4)
#define FIRST(a, ...) a
#define OR(fallback, ...) FIRST(__VA_OPT__(__VA_ARGS__,) fallback)
#define TEXT(...) #__VA_ARGS__

static int sTotal;

int real(int a, int b) { return a - b; }
int other(int, int) __attribute__((alias("real")));
static int bump(void) { sTotal = 100; return 1; }

// A body is parsed late, but with the macros and names that were in force where it stands.
#define SLOT 1
static int early(void) { return SLOT; }
#undef SLOT
#define SLOT 2
static int late(void)
{
    int first = SLOT;
#undef SLOT
#define SLOT 30
#if SLOT > 2
    return first + SLOT;
#endif
}
#undef SLOT

typedef int T;

#define SIGN(n) ({ __label__ done; int sign = -1; if ((n) < 0) goto done; sign = (n) > 0; done: sign; })

static int interpret(const char *code)
{
    static const void *const handlers[] = { &&stop, &&increment, &&twice };
    int total = 0;

    goto *handlers[*code++];
increment:
    total++;
    goto *handlers[*code++];
twice:
    total *= 2;
    goto *handlers[*code++];
stop:
    return total;
}

static int descending(const void *a, const void *b) { return *(const short *)b - *(const short *)a; }

int main(void)
{
    int n = 4;
    char *scratch = alloca(n);
    union Either { int whole; float real; } either = (union Either)n;
    struct T { char c[3]; } local;

    _Static_assert(sizeof(T) == 4, "T");
    CHECK(MAX(n++, 2) == 4 && n == 5 && (n ?: 9) == 5 && (n - 5 ?: 9) == 9);
    CHECK(KIND(n) == 1 && KIND(n + 1u) == 2 && KIND(scratch) == 3 && KIND(1.0) == 4);
    CHECK(OR(1) == 1 && OR(1, 2) == 2 && strcmp(TEXT(a  + "b\n"), "a + \"b\\n\"") == 0);
    CHECK(other(5, 3) == 2 && early() == 1 && late() == 32 && either.whole == 4);
    CHECK(__builtin_choose_expr(__builtin_constant_p(3), 7, local) == 7 && offsetof(struct T, c[2]) == 2);
    CHECK(strcmp(__func__, "main") == 0 && '\x41' == 65 && '\101' == 'A' && 0b101 == 5);
    CHECK(interpret("\1\2\1\2") == 6 && SIGN(-4) + SIGN(n) * 10 + SIGN(0) == 9 && 0x1.8p1 == 3);
    {
        [[maybe_unused]] short sorted[] = { 2, 7, -1, 4 };
        unsigned char byte;

        qsort(sorted, 4, sizeof(short), descending);
        CHECK(sorted[0] == 7 && sorted[1] == 4 && sorted[3] == -1 && fabs(-n / 2.0) == 2.5);
        CHECK(__builtin_sub_overflow(1, 2, &byte) && byte == 255 && !__builtin_mul_overflow(n, 51, &byte));
        CHECK(strcmp(strstr("ember", "be"), "ber") == 0 && !memchr("ember", 'r', 4));
    }
    sTotal += bump();
    CHECK(sTotal == 101);
    {
        T T = 3;
        asm("");
        asm("nop\n\tnop");
        CHECK(T * 2 == 6);
    }
    return 0;
}
