#include "check.h"

static int sCalls;

static int count(int result) { sCalls++; return result; }
static int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }
static int next_id(void) { static int id = 10; return id++; }

static int classify(int value)
{
    int result = 0;
    switch (value) {
    case -1: result += 1;
    case 0: result += 2; break;
    case 1: case 2: case 3: case 5: return 30;
    default: result = -1; break;
    case 10 ... 19: return 40;
    case 100000: return 50;
    }
    return result;
}

static int sum(int count, ...)
{
    va_list list;
    int total = 0;
    va_start(list, count);
    while (count--)
        total += va_arg(list, int) * (int)va_arg(list, double);
    va_end(list);
    return total;
}

int main(void)
{
    int (*const table[])(int) = { fibonacci, &classify }, total = 0, i = 0;

    CHECK(table[0](15) == 610 && (*table[1])(-1) == 3 && table[0] != table[1]);
    CHECK(classify(0) == 2 && classify(4) == -1 && classify(5) == 30 && classify(19) == 40 && classify(100000) == 50);
    CHECK((count(0) && count(1)) == 0 && (count(2) || count(1)) == 1 && sCalls == 2);
    CHECK(next_id() == 10 && next_id() == 11 && sum(2, (char)3, 2.5f, 4, 10.0) == 46);
    for (int i = 0; i < 10; i++) {
        if (i % 2)
            continue;
        switch (i) { case 2: continue; case 4: break; }
        if (i == 8)
            break;
        total += i;
    }
    CHECK(total == 10 && i == 0);
    goto inside;
    do {
        total = 0;
    inside:
        total++;
    } while (++i < 1);
    CHECK(total == 11);
    // A long loop must give each array's stack back.
    for (i = 1; i < 2000; i++) {
        int values[i % 50 + 100];
        values[99] = i;
        total = values[99] + sizeof values;
    }
    CHECK(total == 1999 + 149 * 4);
    return 0;
}
