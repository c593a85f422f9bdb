// RUN: -P -D FROM_COMMAND=7 -D FLAG
#define SQUARE(x) ((x) * (x))
#define SELF SELF + 1
#define PING PONG
#define PONG PING
#define APPLY(f, v) f(v)
#define LATER SQUARE
#define EMPTY
nested: SQUARE(SQUARE(FROM_COMMAND)) FLAG
recursion: SELF PING PONG
as_argument: APPLY(SQUARE, (1, 2))
rescan: LATER(3) SQUARE EMPTY (4) SQUARE;
#define NEGATE(x) -x
no_merging: -NEGATE(-1) +EMPTY+
counter: __COUNTER__ __COUNTER__ __LINE__ __FILE__
#pragma push_macro("FLAG")
#undef FLAG
#define FLAG inner
pushed: FLAG
#pragma pop_macro("FLAG")
popped: FLAG

// ---- Expected output; `make refresh` rewrites what follows. ----
// #line 9 "expansion.hlsl"
// nested: ((((7) * (7))) * (((7) * (7)))) 1
// recursion: SELF + 1 PING PONG
// as_argument: (((1, 2)) * ((1, 2)))
// rescan: ((3) * (3)) SQUARE (4) SQUARE;
//
// no_merging: - - -1 + +
// counter: 0 1 15 "expansion.hlsl"
//
//
//
// pushed: inner
//
// popped: 1
