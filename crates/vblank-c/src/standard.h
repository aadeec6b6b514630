// What GCC and its standard headers would declare on a 32-bit target.
#define __STDC__ 1
// A run must not depend on the day, and GCC gives these where it cannot tell the time.
#define __DATE__ "??? ?? ????"
#define __TIME__ "??:??:??"

typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t, intptr_t, ptrdiff_t;
typedef unsigned uint32_t, uintptr_t, size_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
typedef int8_t int_least8_t;
typedef uint8_t uint_least8_t;
typedef int16_t int_least16_t;
typedef uint16_t uint_least16_t;
typedef int int_least32_t, int_fast8_t, int_fast16_t, int_fast32_t;
typedef unsigned uint_least32_t, uint_fast8_t, uint_fast16_t, uint_fast32_t;
typedef int64_t int_least64_t, int_fast64_t, intmax_t;
typedef uint64_t uint_least64_t, uint_fast64_t, uintmax_t;
typedef _Bool bool;
enum { false, true };

#define NULL ((void *)0)
#define CHAR_BIT 8
#define INT8_MIN (-128)
#define INT8_MAX 127
#define UINT8_MAX 255
#define INT16_MIN (-32768)
#define INT16_MAX 32767
#define UINT16_MAX 65535
#define INT32_MIN (-2147483647 - 1)
#define INT32_MAX 2147483647
#define UINT32_MAX 4294967295u
#define SCHAR_MIN INT8_MIN
#define SCHAR_MAX INT8_MAX
#define UCHAR_MAX UINT8_MAX
#define SHRT_MIN INT16_MIN
#define SHRT_MAX INT16_MAX
#define USHRT_MAX UINT16_MAX
#define INT_MIN INT32_MIN
#define INT_MAX INT32_MAX
#define UINT_MAX UINT32_MAX
#define LONG_MIN INT32_MIN
#define LONG_MAX INT32_MAX
#define ULONG_MAX UINT32_MAX
#define SIZE_MAX UINT32_MAX
#define INT64_MIN (-9223372036854775807 - 1)
#define INT64_MAX 9223372036854775807
#define UINT64_MAX 18446744073709551615u
#define LLONG_MIN INT64_MIN
#define LLONG_MAX INT64_MAX
#define ULLONG_MAX UINT64_MAX
#define UINTPTR_MAX UINT32_MAX
#define INT32_C(number) number##l
#define UINT32_C(number) number##ul
#define INT64_C(number) number##ll
#define UINT64_C(number) number##ull
#define FLT_EPSILON 0x1p-23f
#define FLT_MAX 0x1.fffffep127f
#define DBL_EPSILON 0x1p-52
#define RAND_MAX INT32_MAX
#define offsetof(type, member) ((size_t)&((type *)0)->member)

typedef char *__builtin_va_list, *va_list;
#define va_start(list, ...) __builtin_va_start(list, 0)
#define va_arg __builtin_va_arg
#define va_copy __builtin_va_copy
#define va_end __builtin_va_end
#define alloca __builtin_alloca

void *memcpy(void *, const void *, size_t), *memmove(void *, const void *, size_t);
void *memset(void *, int, size_t);
int memcmp(const void *, const void *, size_t);
size_t strlen(const char *);
char *strcpy(char *, const char *), *strncpy(char *, const char *, size_t);
char *strcat(char *, const char *), *strchr(const char *, int), *strrchr(const char *, int);
int strcmp(const char *, const char *), strncmp(const char *, const char *, size_t);
void *memchr(const void *, int, size_t);
char *strstr(const char *, const char *);
double fabs(double);
float fabsf(float);
long long llabs(long long);

// Other spellings of keywords.
#define __alignof _Alignof
#define __alignof__ _Alignof
#define __asm __asm__
#define __attribute __attribute__
#define __const const
#define __extension__
#define __inline inline
#define __inline__ inline
#define __restrict restrict
#define __restrict__ restrict
#define __signed__ signed
#define __typeof typeof
#define __typeof__ typeof
#define __volatile volatile
#define __volatile__ volatile
#define __FUNCTION__ __func__
#define __PRETTY_FUNCTION__ __func__
#define _Alignas(alignment) __attribute__((aligned(alignment)))
#define _Noreturn
#define _Pragma(text)
#define alignas _Alignas
#define alignof _Alignof
#define static_assert _Static_assert

// The built-in functions that need no help from the parser.
#define __builtin_add_overflow(a, b, result) __overflows(a, +, b, result)
#define __builtin_mul_overflow(a, b, result) __overflows(a, *, b, result)
#define __builtin_sub_overflow(a, b, result) __overflows(a, -, b, result)
#define __overflows(a, operator, b, result) ({ \
    long long __exact = (long long)(a) operator (b); \
    __builtin_choose_expr(sizeof(a) <= 4 && sizeof(b) <= 4 && sizeof(*(result)) <= 4, \
        (*(result) = __exact) != __exact, __overflow_of_64_bit_numbers); })
#define __builtin_assume_aligned(pointer, ...) ((void *)(pointer))
#define __builtin_bswap16(x) ((uint16_t)(__builtin_bswap32((uint16_t)(x)) >> 16))
#define __builtin_expect(value, likely) (value)
#define __builtin_expect_with_probability(value, ...) (value)
#define __builtin_fabs fabs
#define __builtin_fabsf fabsf
#define __builtin_frame_address(level) NULL
#define __builtin_memcmp memcmp
#define __builtin_memcpy memcpy
#define __builtin_memmove memmove
#define __builtin_memset memset
#define __builtin_offsetof(type, member) ((size_t)&((type *)0)->member)
#define __builtin_parity(x) (__builtin_popcount(x) & 1)
#define __builtin_prefetch(address, ...) ((void)(address))
#define __builtin_return_address(level) NULL
#define __builtin_strcmp strcmp
#define __builtin_strlen strlen
#define __builtin_unreachable() ((void)0)
#define __builtin_va_copy(to, from) ((void)((to) = (from)))
#define __builtin_va_end(list) ((void)0)
