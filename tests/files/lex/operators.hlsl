// RUN: -P
// RUN: -P -flegacy-macro-expansion
#define SLOT 3
#define TEXT(x) #x
#define JOIN(a, b) a##b
#define JOIN3(a, b, c) a ## b ## c
#define CALL(f, ...) f(0, ##__VA_ARGS__)
#define NAMED(rest...) {rest}
strings: TEXT(  two   words "quoted\n" ) TEXT() TEXT(SLOT)
pastes: JOIN(t, SLOT) JOIN(<<, =) JOIN(, x) JOIN(x, ) JOIN3(a, , c) JOIN3(, , ) JOIN(1, .5f)
variadic: CALL(f) CALL(f, 1, 2) NAMED(1, 2) NAMED()
_Pragma("pack_matrix(row_major)") after

// ---- Expected output; `make refresh` rewrites what follows. ----
//
// ==== -P
// #line 9 "operators.hlsl"
// strings: "two words \"quoted\\n\"" "" "SLOT"
// pastes: tSLOT <<= x x ac 1.5f
// variadic: f(0) f(0, 1, 2) {1, 2} {}
// #pragma pack_matrix(row_major)
// #line 12 "operators.hlsl"
//                                   after
//
// ==== -P -flegacy-macro-expansion
// #line 9 "operators.hlsl"
// strings: "two words \"quoted\\n\"" "" "SLOT"
// pastes: t3 <<= x x ac 1.5f
// variadic: f(0) f(0, 1, 2) {1, 2} {}
// #pragma pack_matrix(row_major)
// #line 12 "operators.hlsl"
//                                   after
