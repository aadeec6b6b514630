#include "check.h"

static uint8_t narrow(int value) { return value; }

int main(void)
{
    int minus = -7, two = 2;
    unsigned one = 1;
    int8_t small = 127;
    uint16_t half = 65535;
    long long big = 0x123456789;
    unsigned long long top = 1ull << 63;
    float third = 1 / 3.0f;
    double real = -2.75;
    _Bool flag = 0.5;

    CHECK(minus / two == -3 && minus % two == -1 && minus >> 1 == -4);
    CHECK((minus < one) == 0 && minus / (one + 1) == 2147483644);
    CHECK(++small == -128 && half++ == 65535 && half == 0 && narrow(300) == 44);
    CHECK((char)200 + (signed char)200 == 144 && ~half == -1 && -one == 4294967295);
    CHECK(big >> 4 == 0x12345678 && (int)big == 0x23456789 && big % 1000 == 345 && minus * big < 0);
    CHECK(top > big && top / 3 == 3074457345618258602 && (long long)top >> 63 == -1);
    CHECK(third != 1 / 3.0 && (int)real == -2 && (int)(real * two) == -5 && (double)top == 9223372036854775808.0);
    CHECK(flag == 1 && (flag += 2) == 1 && !real == 0);
    small = 100, small *= 2.5 - two;
    CHECK(small == 50);
    CHECK(__builtin_clz(one) == 31 && __builtin_ctz(two * 16) == 5 && __builtin_popcountll(big) == 15);
    CHECK(__builtin_bswap32(one) == 1 << 24 && __builtin_ffs(two) == 2 && __builtin_abs(minus) == 7);
    return 0;
}
