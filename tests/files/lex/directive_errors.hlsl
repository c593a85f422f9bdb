// RUN: -P -fno-caret-diagnostics
#bogus
#define
#define 1
#define defined
#define A(x, x)
#define B(x
#define C(1)
#define D(x) #y
#define E ## x
#line x
#line 1 x
#error it's wrong
#else
#endif
#if 1 +
#elif (1
#elif 1 / 0
#elif 1.5
#elif 1 2
#elif defined(A
#else
#else
#endif
#include nothing
#pragma message 1
#pragma push_macro(A)
_Pragma(1)
#define PAIR(a, b)
PAIR(1) PAIR(1, 2, 3)
#if 1
PAIR(
