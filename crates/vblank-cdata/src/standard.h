// What the standard headers would declare on a 32-bit target.
typedef signed char int8_t;
typedef unsigned char uint8_t;
typedef short int16_t;
typedef unsigned short uint16_t;
typedef int int32_t, intptr_t, ptrdiff_t;
typedef unsigned uint32_t, uintptr_t, size_t;
typedef long long int64_t;
typedef unsigned long long uint64_t;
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

#define __extension__
#define __inline inline
#define __inline__ inline
#define _Alignas(alignment)
#define _Pragma(text)
