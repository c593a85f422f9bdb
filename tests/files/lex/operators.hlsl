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
