// RUN: -P
#define TWO 2
#if TWO * 3 + 1 == 7 && defined TWO && !defined(THREE) && UNDEFINED == 0 && true
arithmetic
#endif
#if -1 < 0 && -1 > 0u && (1 ? -1 : 0u) > 0 && -8 >> 1 == -4 && 0x10 + 010 + 'a' == 121
signedness
#endif
#if 0 && 1 / 0
wrong
#elif 0
  it's "not /* lexed
  /*
#else
  */
  #if 1
    #bogus
  #else
  #endif
#elif TWO
third_branch
#elif 1 / 0
wrong
#else
wrong
#endif
#if __has_include("include/guarded.hlsli") && !__has_include(<missing.h>)
has_include
#endif
#define HEADER "include/guarded.hlsli"
#define HAS(name) __has_include(name)
#if __has_include(HEADER) && HAS(HEADER) && !HAS(<missing.h>) && !__has_include(<no//such it's.h>)
has_include_through_macros
#endif

// ---- Expected output; `make refresh` rewrites what follows. ----
// #line 4 "conditions.hlsl"
// arithmetic
//
//
// signedness
// #line 21 "conditions.hlsl"
// third_branch
//
//
//
//
//
//
// has_include
//
//
//
//
// has_include_through_macros
