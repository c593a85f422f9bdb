// RUN: -T lib_6_6
// Each struct holds the one before it twice, so whatever visits every member never ends.
#define TWICE(inner, outer) struct outer { inner a, b; };
#define LEVELS(inner, name) \
  TWICE(inner, name##1) TWICE(name##1, name##2) TWICE(name##2, name##3) TWICE(name##3, name##4) \
  TWICE(name##4, name##5) TWICE(name##5, name##6) TWICE(name##6, name##7) TWICE(name##7, name)
struct Empty {};
LEVELS(Empty, A) LEVELS(A, B) LEVELS(B, C) LEVELS(C, D) LEVELS(D, E)

export void take(inout E value) {}

// ---- Expected output; `make refresh` rewrites what follows. ----
// (accepted without a message)
